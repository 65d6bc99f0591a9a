"""A table with one complex a row and its members in one cell, such as ClusterONE's CSV."""

import re

from copurify.formats.complexes.assembly import Memberships, one_a_row
from copurify.formats.job import Job
from copurify.formats.labels import Labels
from copurify.formats.layout import Format, Rows
from copurify.formats.table import Table
from copurify.model import arrays

# The comma of ADE5,7 separates nothing, but that of 604,9759 does.
_member = re.compile(r"[A-Za-z]{3}[0-9]+,[0-9]{1,2}\b|[^\s;|,]+").findall


def read(table: Table, job: Job) -> Memberships:
    job.select_organism(table, table.labels("organism"))
    lists = [_member(cell) for cell in table.labels("members").texts()]
    owner = arrays.owners(arrays.offsets([len(members) for members in lists]))
    return one_a_row(table, owner, Labels.of(member for members in lists for member in members))


def _fits(rows: Rows) -> bool:
    several = sum(len(_member(row[-1])) > 1 for row in rows)
    distinct = len({row[0] for row in rows}) == len(rows) == len({row[-1] for row in rows})
    return all(len(row) == 2 for row in rows) and distinct and several * 2 > len(rows)


FORMAT = Format(
    read,
    columns={
        "complex": "complex complexname name cluster module complexid clusterid id",
        "members": "members subunits proteins genes components",
        "id": "complexid clusterid id",
        "organism": "organism species taxid",
    },
    needs=("complex", "members"),
    positions=lambda _: {"complex": 0, "members": 1},
    fits=_fits,
)
