"""SAINTexpress's list.txt: one scored row for each bait and prey."""

from collections import defaultdict

from copurify.formats.job import Job
from copurify.formats.labels import share
from copurify.formats.layout import Format
from copurify.formats.network.assembly import Pairs, weights
from copurify.formats.table import Table


def read(table: Table, job: Job) -> Pairs:
    bait, prey = table.proteins("a", "b")
    job.name_genes(prey, table.labels("gene"))
    # Baits are often gene names while preys are accessions.
    preys, of_gene = set(prey.values), defaultdict(list)
    for protein, gene in job.gene_names.items():
        of_gene[gene.casefold()].append(protein)

    def protein_of(label: str) -> str:
        found = of_gene[label.casefold()]
        return found[0] if label not in preys and len(found) == 1 else label

    bait, prey = share(bait.map(protein_of), prey)
    # The bait's own row may hold dots for numbers.
    own = bait.codes == prey.codes
    table.drop(own, "self-pair")
    return Pairs(bait[~own], prey[~own], weights(table), bait_prey_only=True)


FORMAT = Format(
    read,
    columns={"a": "bait", "b": "prey", "gene": "preygene", "weight": "saintscore avgp bfdr"},
    needs=("a", "b"),
    header=lambda keys: "saintscore" in keys or "avgp" in keys or "bfdr" in keys,
)
