"""One complex a line, after its name."""

import re

import numpy as np

from copurify.formats import layout
from copurify.formats.complexes.assembly import Memberships
from copurify.formats.job import Job
from copurify.formats.layout import Format, Rows
from copurify.formats.table import Table

_SIGNS_OF_A_NAME = [
    re.compile(pattern).search
    for pattern in (
        r"(?i)^(?:complex|cluster|module|cpx|c)[-_ .]?[0-9]+$",
        r"^[0-9]+$",
        r":(?:$| )",
        r"\s",
    )
]


def read(table: Table, job: Job) -> Memberships:
    row, place, cells = table.records()
    if table.head and layout.is_header(table.head[0]):
        job.receipt.rows_read -= 1
        row, place, cells = row[row > 0] - 1, place[row > 0], cells[row > 0]
    names = np.full(row.max(initial=-1) + 1, "", dtype=object)
    names[row[place == 0]] = cells[place == 0].replace(":(?:$| .*)").texts()
    # In `Exosome: RRP4, RRP40` the first cell holds a member too.
    members = cells.only(place > 0, cells.extract(": +(.+)"))
    job.receipt.note(f"Each line of {table.source.name} starts with the name of its complex.")
    return Memberships(names, row, table.identifiers(members, row))


def _fits(rows: Rows) -> bool:
    """The first fields are distinct, and unlike all the others."""
    if layout.is_header(rows[0]):
        return len(rows[0]) > 2 and all(map(_is_member_header, rows[0][1:]))
    names, members = [row[0] for row in rows], [cell for row in rows for cell in row[1:] if cell]
    if len(set(names)) < len(names) or len(rows) < 2 or not members:
        return False
    if any(map(layout.is_no_member, members)):
        return False
    if all(map(layout.has_scheme, members)) and not any(map(layout.has_scheme, names)):
        return True
    return any(
        sum(bool(sign(name)) for name in names) * 2 > len(names) and not any(map(sign, members))
        for sign in _SIGNS_OF_A_NAME
    )


def _is_member_header(title: str) -> bool:
    return re.fullmatch(r"(?i)(?:member|subunit|protein|gene)[\W_]*[0-9]+", title) is not None


FORMAT = Format(read, fits=_fits, ragged=True)
