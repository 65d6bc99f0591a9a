"""STRING's links files: `taxon.protein` twice, each pair both ways, scores out of 1000."""

from copurify.formats.job import Job
from copurify.formats.layout import Format
from copurify.formats.network.assembly import Pairs, weights
from copurify.formats.table import Table

_TAXON = r"^([0-9]+)\."


def read(table: Table, job: Job) -> Pairs:
    ends = table.labels("a"), table.labels("b")
    kept = job.select_organism(table, *(end.extract(_TAXON) for end in ends))
    a, b = table.proteins(*(end[kept].replace(_TAXON) for end in ends))
    weight = weights(table)
    if weight is not None and weight.max(initial=0) > 1:
        job.receipt.note("STRING's scores are divided by 1000.")
        weight = weight / 1000
    return Pairs(a, b, weight)


FORMAT = Format(
    read,
    columns={"a": "protein1", "b": "protein2", "weight": "combinedscore"},
    needs=("a", "b"),
    header=lambda keys: "combinedscore" in keys,
)
