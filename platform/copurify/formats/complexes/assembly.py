"""What every format of complexes yields, and how those parts become one set."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from copurify.formats.job import Job
from copurify.formats.labels import Labels
from copurify.formats.table import Table
from copurify.model import ComplexSet, arrays
from copurify.model.arrays import Flags, Floats, Ints, Names


@dataclass(frozen=True)
class Memberships:
    """`members[i]` is in the complex `names[owner[i]]`; a name may be blank or repeated.

    One entry a complex: `ids`, to tell equal names apart; `rows`, how many the file spent; and
    `q_value`.
    """

    names: Names
    owner: Ints
    members: Labels
    ids: Names | None = None
    rows: Ints | None = None
    core: Flags | None = None
    q_value: Floats | None = None
    support: Floats | None = None


def one_a_row(table: Table, owner: Ints, members: Labels) -> Memberships:
    """The complexes of a table that has one a row, with the roles `complex` and `id`."""
    ids = table.labels("id")
    names = table.labels("complex").otherwise(ids).texts()
    return Memberships(names, owner, table.identifiers(members, owner), ids.texts())


def assemble(parts: Sequence[Memberships], job: Job) -> ComplexSet:
    starts = arrays.offsets([len(part.names) for part in parts])
    owner = np.concatenate([part.owner + start for part, start in zip(parts, starts, strict=False)])
    members = Labels.join([part.members for part in parts])
    core = np.concatenate(
        [np.ones(len(p.owner), bool) if p.core is None else p.core for p in parts]
    )
    rows = np.concatenate([np.ones(len(p.names), int) if p.rows is None else p.rows for p in parts])
    names = np.concatenate([part.names for part in parts])
    ids = np.concatenate([np.full(len(p.names), "") if p.ids is None else p.ids for p in parts])
    named = ~members.blank()
    support = _shares([part.support for part in parts])
    found = ComplexSet.from_memberships(
        members.values,
        names,
        owner[named],
        members.codes[named],
        core=core[named],
        q_value=_shares([part.q_value for part in parts]),
        support=None if support is None else support[named],
    )
    job.receipt.drop("fewer than two proteins", rows[found.sizes < 2].sum())
    kept = np.flatnonzero(found.sizes > 1)
    return found.take(kept, _unique(names[kept], ids[kept], job))


def _shares(columns: Sequence[Floats | None]) -> Floats | None:
    """The columns end to end, if every value is there and lies from 0 to 1."""
    joined = np.concatenate([[np.nan] if column is None else column for column in columns])
    return joined if ((joined >= 0) & (joined <= 1)).all() else None


def _unique(names: Names, ids: Names, job: Job) -> Names:
    """Unnamed complexes are numbered; equal names gain their id, or else a number."""
    wanted = [" ".join(name.split()) or f"C{at}" for at, name in enumerate(names, 1)]
    uses, taken = Counter(wanted), set(wanted)
    if len(uses) < len(wanted):
        job.receipt.note(
            f"{sum(n for n in uses.values() if n > 1):,} complexes share a name with another, "
            "and are told apart by an id or a number in brackets."
        )
    numbers: Counter[str] = Counter()
    for at, (name, own) in enumerate(zip(wanted, ids, strict=True)):
        if uses[name] > 1:
            new = f"{name} ({own})" if own and own != name else name
            while new in taken:
                numbers[name] += 1
                new = f"{name} ({numbers[name]})"
            wanted[at] = new
            taken.add(new)
    return arrays.names(wanted)
