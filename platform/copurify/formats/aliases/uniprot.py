"""UniProt's TSV download, with whichever of its columns of names were chosen."""

import re

from copurify.formats.aliases.assembly import Entries
from copurify.formats.job import Job
from copurify.formats.layout import Format
from copurify.formats.source import key
from copurify.formats.table import Table

_names = re.compile(
    r"genenames.*|entryname|from|sgd|flybase|wormbase|pombase|hgnc|mgi|geneid|refseq|araport"
).fullmatch


def read(table: Table, job: Job) -> Entries:
    job.select_organism(table, table.labels("organism"))
    (ids,) = table.proteins("id")
    # The first gene name is the standard one. An entry of several genes, `HHF1; HHF2`, has none.
    name = table.labels("name").replace(".*;.*").first(" ")
    columns = [at for at, title in enumerate(table.header) if _names(key(title))]
    aliases = [table.labels(at).split("[; ]") for at in columns]
    return Entries(ids, name, table.numbers("length", whole=True), aliases)


FORMAT = Format(
    read,
    columns={
        "id": "entry",
        "name": "genenamesprimary genenames",
        "length": "length",
        "organism": "organismid organism",
    },
    needs=("id",),
)
