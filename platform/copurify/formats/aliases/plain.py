"""Any table of an identifier and its aliases, one or several to a row and to a cell."""

import re

from copurify.formats import layout
from copurify.formats.aliases.assembly import Entries
from copurify.formats.job import Job
from copurify.formats.layout import Format
from copurify.formats.source import key
from copurify.formats.table import Table

_SEPARATOR = r"[;|]|, "
# Columns that describe a gene and do not name it.
_no_name = re.compile(
    r"description|function|comment|note|organism|species|taxon|type|chromosome|status|source"
).search


def read(table: Table, job: Job) -> Entries:
    for role, at in layout.named(FORMAT, table.header, job.columns).items():
        if at not in table.roles.values():
            table.roles.setdefault(role, at)
    if "id" not in job.columns and table.header[:1] == [""]:
        # The first column is the row numbers of R or pandas.
        table.roles = {role: at for role, at in table.roles.items() if at != 1} | {"id": 1}
    (ids,) = table.proteins("id")
    titles = dict(enumerate(map(key, table.header)))
    aliases = [
        table.labels(at).split(_SEPARATOR)
        for at in range(table.width)
        if at not in (table.roles["id"], table.roles.get("length"))
        and titles.get(at) != ""
        and not _no_name(titles.get(at, ""))
    ]
    name = table.labels("name").replace(f"^.*(?:{_SEPARATOR}).*$")
    return Entries(ids, name, table.numbers("length", whole=True), aliases)


FORMAT = Format(
    read,
    columns={
        "id": "",
        "name": "symbol genesymbol approvedsymbol standardname genename gene name",
        "length": "length proteinlength sequencelength",
    },
    needs=("id",),
    positions=lambda _: {"id": 0},
    fits=lambda rows: len(rows[0]) > 1,
    general=True,
    ragged=True,
)
