"""BioPlex's networks: bait-prey pairs with the probability that each is an interaction."""

from copurify.formats.job import Job
from copurify.formats.layout import Format
from copurify.formats.network.assembly import Pairs, weights
from copurify.formats.table import Table


def read(table: Table, job: Job) -> Pairs:
    # A gene with no accession reads UNKNOWN; left so, all such genes would be one hub.
    ends = [
        table.labels(end).replace("^UNKNOWN$").otherwise(table.labels(f"gene_{end}"))
        for end in "ab"
    ]
    a, b = table.proteins(*ends)
    job.name_genes(a, table.labels("gene_a"))
    job.name_genes(b, table.labels("gene_b"))
    return Pairs(a, b, weights(table), bait_prey_only=True)


FORMAT = Format(
    read,
    columns={
        "a": "uniprota",
        "b": "uniprotb",
        "gene_a": "symbola",
        "gene_b": "symbolb",
        "weight": "pint pinteraction",
    },
    needs=("a", "b"),
    header=lambda keys: "pint" in keys or "pinteraction" in keys,
)
