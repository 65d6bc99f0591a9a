"""BioGRID's tab3 (and tab2): one row for each piece of evidence, physical or genetic."""

from copurify.formats.job import Job
from copurify.formats.layout import Format
from copurify.formats.network.assembly import Pairs, weights
from copurify.formats.table import Table
from copurify.model.identifiers import is_systematic


def read(table: Table, job: Job) -> Pairs:
    table.drop(table.labels("type").where(lambda t: t.lower() == "genetic"), "genetic interaction")
    table.drop(table.labels("system").where(lambda t: t.endswith("RNA")), "not a protein")
    job.select_organism(table, table.labels("organism_a"), table.labels("organism_b"))
    # Outside yeast the systematic name is mostly missing, or that of a clone.
    ends = [
        table.labels(end).map(lambda text: text.partition("|")[0])
        if end in job.columns
        else table.labels(end)
        .map(lambda text: text if is_systematic(text) else "")
        .otherwise(table.labels(f"gene_{end}"))
        for end in "ab"
    ]
    a, b = table.proteins(*ends)
    job.name_genes(a, table.labels("gene_a"))
    job.name_genes(b, table.labels("gene_b"))
    return Pairs(a, b, weights(table))


FORMAT = Format(
    read,
    columns={
        "a": "systematicnameinteractora",
        "b": "systematicnameinteractorb",
        "gene_a": "officialsymbolinteractora",
        "gene_b": "officialsymbolinteractorb",
        "system": "experimentalsystem",
        "type": "experimentalsystemtype",
        "organism_a": "organismidinteractora organisminteractora",
        "organism_b": "organismidinteractorb organisminteractorb",
        # The Score column mixes the scales of many studies, so it is used only on request.
        "weight": "",
    },
    needs=("a", "b", "type"),
)
