"""CORUM, the mammalian complexes, with the headers of version 5 and of those before."""

from copurify.formats.complexes.assembly import Memberships, one_a_row
from copurify.formats.job import Job
from copurify.formats.layout import Format
from copurify.formats.table import Table


def read(table: Table, job: Job) -> Memberships:
    job.select_organism(table, table.labels("organism"))
    owner, subunits = table.labels("members").split(";")
    return one_a_row(table, owner, subunits.replace("^None$"))


FORMAT = Format(
    read,
    columns={
        "id": "complexid",
        "complex": "complexname",
        "members": "subunitsuniprotids subunitsuniprotid",
        "organism": "organism",
    },
    needs=("complex", "members"),
    header=lambda keys: any(key.startswith("subunitsuniprot") for key in keys),
)
