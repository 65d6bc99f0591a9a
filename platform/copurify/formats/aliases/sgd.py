"""SGD_features.tab, the yeast genome's features. It has no header."""

import re

import numpy as np

from copurify.formats.aliases.assembly import Entries
from copurify.formats.job import Job
from copurify.formats.labels import Labels
from copurify.formats.layout import Format, Roles, Rows
from copurify.formats.table import Table

_sgd_id = re.compile("S[0-9]{9}").fullmatch
_CODING = "(?i)ORF|transposable.element.gene|pseudogene|blocked|not in|not phys"


def read(table: Table, job: Job) -> Entries:
    table.drop(~table.labels("type").matches(_CODING), "not a protein's gene")
    (ids,) = table.proteins(table.labels("id").otherwise(table.labels("name")))
    job.mention_organisms(table, Labels.repeat("yeast", len(table)))
    aliases = [table.labels("aliases").split(r"\|"), (np.arange(len(table)), table.labels("sgd"))]
    return Entries(ids, table.labels("name"), table.numbers("length"), aliases)


def _positions(rows: Rows) -> Roles:
    return {"sgd": 0, "type": 1, "id": 3, "name": 4, "aliases": 5}


def _fits(rows: Rows) -> bool:
    return all(_sgd_id(row[0]) for row in rows) and any(
        len(r) > 3 and re.search(_CODING, r[1]) for r in rows
    )


FORMAT = Format(read, positions=_positions, fits=_fits, ragged=True)
