"""FragPipe's combined_protein.tsv."""

import re
from dataclasses import replace

from copurify.formats.job import Job
from copurify.formats.layout import Format
from copurify.formats.purifications import detections, wide
from copurify.formats.purifications.detections import Detections
from copurify.formats.table import Table

# Other columns with the same ending, and totals over all runs.
_no_run = re.compile(
    r"(?i)(.+)[ ._](?:unique|total|razor|maxlfq)|(?:combined|unique|total)"
).fullmatch
_of_a_run = re.compile(
    r"(?!(?:combined|total|unique|razor|lfq)+(?:spec|int)).+(?:spectralcount|intensity)"
).fullmatch


def read(table: Table, job: Job) -> Detections:
    job.mention_organisms(table, table.labels("organism").replace("^.*OX="))
    counts = wide.family(table, job, "count", ["Spectral Count"], after=True)
    intensities = wide.family(
        table, job, "intensity", ["MaxLFQ Intensity", "Intensity"], after=True
    )
    found = wide.read(table, job, _runs(counts), _runs(intensities))
    # A prefix may be on the FASTA name only.
    return replace(found, flag=found.flag.otherwise(detections.unflagged(table.labels("fasta"))[1]))


def _runs(columns: wide.Columns) -> wide.Columns:
    """A run may itself be called `lysate total`, so long as none is called `lysate`."""
    return {
        run: at
        for run, at in columns.items()
        if not (other := _no_run(run))
        or (other[1] and other[1] not in columns and other[1].lower() != "combined")
    }


FORMAT = Format(
    read,
    columns={
        "protein": "proteinid protein",
        "fasta": "protein",
        "gene": "gene genenames",
        "length": "proteinlength length",
        "organism": "organism",
    },
    needs=("protein",),
    header=lambda keys: "bait" not in keys and any(map(_of_a_run, keys)),
    families=wide.FAMILIES,
)
