"""Any table of an identifier and its aliases, one or several to a row and to a cell."""

import re

from copurify.formats import layout
from copurify.formats.aliases.assembly import Entries
from copurify.formats.job import Job
from copurify.formats.layout import Format
from copurify.formats.source import key
from copurify.formats.table import Table

_SEPARATOR = r"[;|]"
_STRING = "stringproteinid"
# Columns that describe a gene and do not name it.
_no_name = re.compile(
    r"description|function|comment|note|remark|annotation|organism|species|taxon|taxid|type|status"
    r"|source|chromosome|location|locusgroup|strand|start|bp$|^end|^date|date$|mass|sequence$"
).search


def read(table: Table, job: Job) -> Entries:
    for role, at in layout.named(FORMAT, table.header, job.columns).items():
        if role == "name" or at not in table.roles.values():
            table.roles.setdefault(role, at)
    # An empty header stands above the row numbers of R or pandas.
    titles = dict(enumerate(map(key, table.header)))
    naming = [
        at
        for at in range(table.width)
        if at != table.roles.get("length")
        and titles.get(at) != ""
        and not _no_name(titles.get(at, ""))
    ]
    if "id" not in job.columns and naming:
        table.roles = {r: at for r, at in table.roles.items() if at != naming[0] or r == "name"}
        table.roles["id"] = naming[0]
    job.select_organism(table, table.labels("organism"))
    ids = table.labels("id")
    # STRING's identifiers are stored without their taxon.
    if titles.get(table.roles["id"]) == _STRING:
        ids = ids.replace(r"^[0-9]+\.")
    (ids,) = table.proteins(ids)
    aliases = [
        table.labels(at).replace(",([^0-9])", r";\1").split(_SEPARATOR)
        for at in naming
        if at != table.roles["id"]
    ]
    name = table.labels("name").replace(f"^.*(?:{_SEPARATOR}|, ).*$")
    return Entries(ids, name, table.numbers("length", whole=True), aliases)


FORMAT = Format(
    read,
    columns={
        "id": f"geneid {_STRING}",
        "name": "symbol genesymbol approvedsymbol standardname standard preferredname genename gene"
        " name",
        "length": "length proteinlength sequencelength proteinsize",
        "organism": "taxid",
    },
    needs=("id",),
    # NCBI's gene_info and STRING's tables have headers that look like comments.
    header=lambda keys: keys[0] in ("taxid", _STRING),
    positions=lambda _: {"id": 0},
    fits=lambda rows: len(rows[0]) > 1,
    general=True,
    ragged=True,
)
