"""Any table with a column of proteins and a column of counts or intensities for each run."""

from copurify.formats import layout
from copurify.formats.job import Job
from copurify.formats.layout import Format, Rows
from copurify.formats.numbers import is_number
from copurify.formats.purifications import wide
from copurify.formats.purifications.detections import Detections
from copurify.formats.source import key
from copurify.formats.table import Table

# Numbers that describe the protein, not a run.
_NO_RUN = {
    "", "id", "total", "sum", "mean", "average", "score", "coverage", "peptides", "uniquepeptides",
    "mw", "mwkda", "molweight", "molecularweight", "pi", "entrez", "entrezid", "geneid", "taxid",
}  # fmt: skip
# Headers that show a long table, or a table of pairs.
_NOT_WIDE = {"bait", "run", "count", "intensity", "spectralcount", "weight"}


def read(table: Table, job: Job) -> Detections:
    named = [wide.family(table, job, role, [], after=False) for role in wide.FAMILIES]
    if any(named):
        return wide.read(table, job, *named)
    runs = wide.unclaimed(table, lambda title: key(title) not in _NO_RUN)
    return wide.read(table, job, *wide.by_size(table, job, wide.distinct(table, runs)))


def _fits(rows: Rows) -> bool:
    """Names above and beside a block of numbers, whatever stands in the corner."""
    header, rest = rows[0], rows[1:]
    cells = layout.usual_width(rest)
    return (
        cells > 2
        and not any(map(is_number, header))
        and _NOT_WIDE.isdisjoint(map(key, header))
        and layout.textual(rest, 0)
        and all(layout.numeric(rest, at) for at in (1, 2))
    )


FORMAT = Format(
    read,
    columns={
        "protein": wide.PROTEIN,
        "gene": "gene genename genenames genes genesymbol symbol alternateid",
        "length": "length proteinlength sequencelength",
    },
    needs=("protein",),
    header=lambda keys: len(keys) > 2 and not _NOT_WIDE.intersection(keys),
    positions=lambda _: {"protein": 0},
    fits=_fits,
    headed=True,
    families=wide.FAMILIES,
)
