"""BioGRID's tab3 (and tab2): one row for each piece of evidence, physical or genetic."""

from copurify.formats.job import Job
from copurify.formats.labels import Labels
from copurify.formats.layout import Format
from copurify.formats.network.assembly import Pairs, weights
from copurify.formats.table import Table
from copurify.model.identifiers import SYSTEMATIC


def read(table: Table, job: Job) -> Pairs:
    table.drop(table.labels("type").matches("(?i)genetic"), "genetic interaction")
    table.drop(table.labels("system").matches("RNA$"), "not a protein")
    job.select_organism(table, table.labels("organism_a"), table.labels("organism_b"))
    a, b = table.proteins(*(_identifiers(table, end, end in job.columns) for end in "ab"))
    job.name_genes(a, table.labels("gene_a"))
    job.name_genes(b, table.labels("gene_b"))
    return Pairs(a, b, weights(table))


def _identifiers(table: Table, end: str, chosen: bool) -> Labels:
    names = table.labels(end)
    if chosen:
        return names.first("|")
    # Outside yeast the systematic name is mostly missing, or that of a clone.
    return names.only(names.matches(f"^{SYSTEMATIC}$"), table.labels(f"gene_{end}"))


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
