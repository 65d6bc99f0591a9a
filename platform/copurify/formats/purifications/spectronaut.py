"""Spectronaut's pivot report of protein groups, with columns like `[1] run.raw.PG.Quantity`."""

import re

from copurify.formats.job import Job
from copurify.formats.layout import Format
from copurify.formats.purifications import sheet, wide
from copurify.formats.purifications.detections import Detections
from copurify.formats.table import Table


def read(table: Table, job: Job) -> Detections:
    job.mention_organisms(table, table.labels("organism"))
    columns = wide.family(table, job, "intensity", ["PG.Quantity"], after=True)
    runs = [(sheet.stem(re.sub(r"^\[[0-9]+\] (?=.)", "", run)), at) for run, at in columns.items()]
    return wide.read(table, job, {}, wide.distinct(table, runs))


FORMAT = Format(
    read,
    columns={
        "protein": "pgproteingroups pgproteinaccessions",
        "gene": "pggenes",
        "organism": "pgorganisms",
    },
    needs=("protein",),
    header=lambda keys: "pgquantity" not in keys and "bait" not in keys,
    families=("intensity",),
)
