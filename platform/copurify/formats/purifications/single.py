"""One file a run, such as FragPipe's protein.tsv. The run is named after the file."""

import re

from copurify.formats.job import Job
from copurify.formats.layout import Format
from copurify.formats.purifications import long, report, wide
from copurify.formats.purifications.detections import Detections
from copurify.formats.table import Table

_EXTENSIONS = re.compile(r"(?i)(?<=.)(?:\.(?:txt|tsv|csv|tab|xlsx?|gz|bz2|xz))+$")


def read(table: Table, job: Job) -> Detections:
    run = table.source.worksheet or _EXTENSIONS.sub("", table.source.name)
    count, intensity = ({run: table.roles[role]} if role in table else {} for role in wide.FAMILIES)
    return wide.read(table, job, count, intensity)


FORMAT = Format(
    read,
    columns={
        "protein": wide.PROTEIN,
        **{role: long.COLUMNS[role] for role in ("count", "intensity", "length", "gene")},
    },
    needs=("protein",),
    header=lambda keys: "bait" not in keys and report.has_amounts(keys),
)
