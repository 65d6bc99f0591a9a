"""hu.MAP 2 and 3: one complex a row, its members split by blanks."""

from copurify.formats.complexes import lists
from copurify.formats.complexes.assembly import Memberships
from copurify.formats.job import Job
from copurify.formats.labels import Labels
from copurify.formats.layout import Format
from copurify.formats.table import Table


def read(table: Table, job: Job) -> Memberships:
    job.mention_organisms(table, Labels.repeat("human", len(table)))
    return lists.read(table, job)


FORMAT = Format(
    read,
    columns={"complex": "humap2id humap3id humapid", "members": "uniprotaccs"},
    needs=("complex", "members"),
)
