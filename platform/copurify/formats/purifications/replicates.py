"""One row for each bait and prey, with a column of counts or intensities for each replicate."""

import re
from dataclasses import replace

import numpy as np

from copurify.errors import CopurifyError
from copurify.formats.job import Job
from copurify.formats.labels import Labels
from copurify.formats.layout import Format
from copurify.formats.purifications import detections, long, report, wide
from copurify.formats.purifications.detections import Detections
from copurify.formats.source import key
from copurify.formats.table import Table

_AMOUNT = "(?:spc|spec|counts?|spectralcounts?|psms?|intensity|lfq)"
_of_a_replicate = re.compile(
    rf"{_AMOUNT}?(?:rep|replicate|run|r|ip)[0-9]{{1,2}}{_AMOUNT}?|{_AMOUNT}[0-9]{{1,2}}"
).fullmatch


def read(table: Table, job: Job) -> Detections:
    columns = {title: at for at, title in enumerate(table.header) if _of_a_replicate(key(title))}
    if not columns:
        raise CopurifyError(f"{table.source.name} has no columns such as Rep1 and Rep2. Add them.")
    table.roles |= {f"replicate {at}": at for at in columns.values()}
    pairs = long.read(table, job)
    counted = bool(wide.by_size(table, job, columns)[0])
    values = detections.amounts(table, list(columns.values()), counts=counted)
    replicate, row = np.nonzero(values > 0)
    runs = [
        pairs.runs[name] | {"run": f"{name}_{title}", "replicate": title}
        for title in columns
        for name in pairs.run.values
    ]
    names = Labels.of(run["run"] for run in runs)
    return replace(
        pairs,
        runs={run["run"]: run for run in runs},
        row=row,
        run=names[replicate * len(pairs.run.values) + pairs.run.codes[row]],
        count=values[replicate, row] if counted else None,
        intensity=None if counted else values[replicate, row],
    )


FORMAT = Format(
    read,
    columns={r: names for r, names in long.COLUMNS.items() if r not in wide.FAMILIES},
    needs=("bait", "prey"),
    header=lambda keys: (
        sum(bool(_of_a_replicate(key)) for key in keys) > 1 and not report.has_amounts(keys)
    ),
)
