"""REPRINT's matrix, as FragPipe writes it: the row under the header gives each run's bait."""

import re
from dataclasses import replace

import numpy as np

from copurify.errors import CopurifyError, some
from copurify.formats.job import Job
from copurify.formats.layout import Format
from copurify.formats.purifications import sheet, wide
from copurify.formats.purifications.detections import Detections, Run
from copurify.formats.source import key
from copurify.formats.table import Table

_SUFFIX = re.compile(r"(?i)(?<=.)_(?:SPC|NUMSPECSTOT|INT)$")


def read(table: Table, job: Job) -> Detections:
    suffixed = any(map(_SUFFIX.search, table.header))
    titles = [
        (title, at)
        for at, title in enumerate(table.header)
        if at not in table.roles.values() and (_SUFFIX.search(title) if suffixed else title)
    ]
    columns = wide.distinct(table, [(_SUFFIX.sub("", title), at) for title, at in titles])
    labels = _labels(table, columns)
    if (
        lacking := [table.title(columns[r]) for r in columns if not labels.get(r)]
    ) and not job.sheet:
        raise CopurifyError(
            f"{table.source.name} gives no bait for the column {some(lacking)}. "
            "Write its bait, or C for a control, in the row under the header."
        )
    left = set(range(len(table.header))) - {*columns.values(), *table.roles.values()}
    wide.note_ignored(table, sorted(left))
    intensities = any(title.upper().endswith("_INT") for title, _ in titles)
    found = wide.read(table, job, *(({}, columns) if intensities else (columns, {})))
    return replace(found, runs={run: _run(run, labels.get(run, "")) for run in columns})


def _labels(table: Table, columns: wide.Columns) -> dict[str, str]:
    first = np.arange(len(table)) == 0
    if not len(table) or key(table.labels("protein").texts()[0]) not in ("", "na", "protid"):
        return {}
    labels = {run: table.labels(at).texts()[0] for run, at in columns.items()}
    table.drop(first, "row of baits")
    return labels


def _run(name: str, label: str) -> Run:
    control = label.upper() in ("C", "CONTROL")
    return {"run": name, "bait": label, "control": sheet.YES if control else sheet.NO}


FORMAT = Format(
    read,
    columns={"protein": "protid", "gene": "geneid", "length": "protlen"},
    needs=("protein",),
)
