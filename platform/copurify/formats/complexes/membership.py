"""A table with a complex and one of its members in each row, such as CYC2008."""

import re
from collections import Counter

import numpy as np

from copurify.formats.complexes.assembly import Memberships
from copurify.formats.job import Job
from copurify.formats.layout import Format, Roles, Rows, has_scheme, numeric
from copurify.formats.table import Table
from copurify.model.arrays import Floats

_complex_name = re.compile(r"(?i)\s|complex|cluster|^CPX-|^[0-9]{1,4}$").search


def read(table: Table, job: Job) -> Memberships:
    (members,) = table.proteins("protein")
    job.name_genes(members, table.labels("gene"))
    names = table.labels("complex")
    table.refuse(
        names.blank(), "the complex is not named. Name it in every row; unmerge merged cells."
    )
    kept = job.select_organism(table, table.labels("organism"))
    # Some tables fill the other columns only in a complex's first row.
    ids = table.labels("id")
    titles, ids, owner = names[kept].paired(names[kept] if ids.blank().any() else ids)
    core = ~table.labels("role").among(["attachment"], any_case=True)
    rows = np.bincount(owner, minlength=len(titles))
    q_value = np.full(len(titles), np.nan)
    np.fmax.at(q_value, owner, _if_numbers(table, "q_value")[kept])
    support = _if_numbers(table, "support")[kept]
    return Memberships(
        titles.texts(), owner, members[kept], ids.texts(), rows, core, q_value, support
    )


def _if_numbers(table: Table, role: str) -> Floats:
    """A curated table's "support" may be a text, such as the papers behind a membership."""
    if role in table and numeric(table.head, table.roles[role]):
        return table.numbers(role)
    return np.full(len(table), np.nan)


def _positions(rows: Rows) -> Roles:
    named = [sum(bool(_complex_name(c)) for row in rows for c in row[at : at + 1]) for at in (0, 1)]
    return {"protein": 0, "complex": 1} if named[1] > named[0] else {"complex": 0, "protein": 1}


def _fits(rows: Rows) -> bool:
    """Two columns are a list of dimers, unless one repeats and names no member of the other."""
    if any(len(row) != 2 for row in rows):
        return False
    at = _positions(rows)["complex"]
    names, members = Counter(row[at] for row in rows), {row[1 - at] for row in rows}
    if len(names) == len(rows) or names.keys() & members or all(map(has_scheme, names)):
        return False
    repeated = sum(count for count in names.values() if count > 1)
    return all(map(_complex_name, names)) or (len(names) > 1 and repeated >= max(4, len(rows) - 1))


FORMAT = Format(
    read,
    columns={
        "complex": "complex complexname cluster clustername module complexid clusterid",
        "protein": "protein orf member subunit proteinid uniprot uniprotid accession systematicname"
        " gene geneid genename genesymbol symbol",
        "gene": "gene genename genesymbol symbol name",
        "id": "complexid clusterid",
        "role": "role",
        "q_value": "qvalue",
        "support": "support",
        "organism": "organism species taxid",
    },
    needs=("complex", "protein"),
    positions=_positions,
    fits=_fits,
    general=True,
)
