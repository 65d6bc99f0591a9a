"""A table with one complex a row and its members in one cell, such as ClusterONE's CSV."""

from copurify.formats.complexes import membership
from copurify.formats.complexes.assembly import Memberships, one_a_row
from copurify.formats.job import Job
from copurify.formats.labels import items_of
from copurify.formats.layout import Format, Rows
from copurify.formats.table import Table


def read(table: Table, job: Job) -> Memberships:
    if len(table.labels("members").items()[0]) == len(table):
        # Only the header is in the plural.
        table.roles["protein"] = table.roles["members"]
        return membership.read(table, job)
    job.select_organism(table, table.labels("organism"))
    return one_a_row(table, *table.labels("members").items())


def _fits(rows: Rows) -> bool:
    several = sum(len(items_of(row[-1])) > 1 for row in rows)
    distinct = len({row[0] for row in rows}) == len(rows) == len({row[-1] for row in rows})
    return all(len(row) == 2 for row in rows) and distinct and several * 2 > len(rows)


FORMAT = Format(
    read,
    columns={
        "complex": "complex complexname name cluster module complexid clusterid id",
        "members": "members subunits proteins genes components genesymbols genenames proteinids"
        " uniprotids nodeids",
        "id": "complexid clusterid id",
        "organism": "organism species taxid",
    },
    needs=("complex", "members"),
    positions=lambda _: {"complex": 0, "members": 1},
    fits=_fits,
)
