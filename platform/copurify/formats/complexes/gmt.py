"""GMT: one complex a line, after its name and a description."""

import re

import numpy as np

from copurify.formats.complexes.assembly import Memberships
from copurify.formats.job import Job
from copurify.formats.layout import Format, Rows
from copurify.formats.table import Table

_description = re.compile(r"(?i)^(?:|na|n/a|-|none|null|desc|description)$|\s|^https?:|^GO:").search


def read(table: Table, job: Job) -> Memberships:
    row, place, cells = table.records()
    names = np.full(row.max(initial=-1) + 1, "", dtype=object)
    names[row[place == 0]] = cells[place == 0].texts()
    member = place > 1
    return Memberships(names, row[member], table.identifiers(cells[member], row[member]))


def _fits(rows: Rows) -> bool:
    """Without its extension, GMT shows by a second field that is no protein."""
    rows = [row for row in rows if len(row) > 2]
    if not rows or any(" " in cell for row in rows for cell in row[2:]):
        return False
    described = sum(bool(_description(row[1])) or row[1] == row[0] for row in rows)
    # A protein may be called NA, but is not the second of one complex alone.
    return described * 2 > len(rows) and (len(rows) > 1 or rows[0][1] != "NA")


FORMAT = Format(read, fits=_fits, suffix=".gmt", ragged=True)
