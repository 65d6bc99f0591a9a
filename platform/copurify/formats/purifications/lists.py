"""One row a purification, with all its preys in one cell."""

import numpy as np

from copurify.formats.job import Job
from copurify.formats.layout import Format
from copurify.formats.purifications import detections, long
from copurify.formats.purifications.detections import Detections
from copurify.formats.table import Table


def read(table: Table, job: Job) -> Detections:
    table.drop(table.labels("prey").blank(), "no prey")
    run, runs = long.runs(table)
    row, items = table.labels("prey").items()
    preys = table.identifiers(items, row)
    named = ~preys.blank()
    # The receipt counts a row for each prey.
    job.receipt.rows_read += int(named.sum()) - len(table)
    prey, flag = detections.unflagged(preys[named])
    length, each = np.full(len(prey), np.nan), np.arange(len(prey))
    return Detections(
        table.source.name, runs, prey, flag, length, each, run[row[named]], None, None, long=True
    )


FORMAT = Format(
    read,
    columns={role: names for role, names in long.COLUMNS.items() if role not in long.OF_A_PREY}
    | {"prey": "preys preylist preyproteins interactors partners"},
    needs=("bait", "prey"),
)
