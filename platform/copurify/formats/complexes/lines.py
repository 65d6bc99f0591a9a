"""One complex a line, as mcl and ClusterONE write them: every field is a member."""

import numpy as np

from copurify.formats import layout
from copurify.formats.complexes.assembly import Memberships
from copurify.formats.job import Job
from copurify.formats.layout import Format, Rows
from copurify.formats.table import Table


def read(table: Table, job: Job) -> Memberships:
    row, _, cells = table.records()
    names = np.full(row.max(initial=-1) + 1, "", dtype=object)
    return Memberships(names, row, table.identifiers(cells, row))


def _fits(rows: Rows) -> bool:
    if layout.is_header(rows[0]):
        return False
    lists = [row for row in rows if len(row) > 1]
    return sum(any(map(layout.is_no_member, row)) for row in lists) * 2 <= len(lists)


FORMAT = Format(read, fits=_fits, ragged=True)
