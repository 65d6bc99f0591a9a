"""Any table with a column of proteins and a column of counts or intensities for each run."""

from copurify.formats.job import Job
from copurify.formats.layout import Format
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


FORMAT = Format(
    read,
    columns={
        "protein": "protein proteinid proteins accession accessionnumber uniprot uniprotid prey orf"
        " gene genename genesymbol id",
        "gene": "gene genename genenames genes genesymbol symbol",
        "length": "length proteinlength sequencelength",
    },
    needs=("protein",),
    header=lambda keys: len(keys) > 2 and not _NOT_WIDE.intersection(keys),
    families=wide.FAMILIES,
)
