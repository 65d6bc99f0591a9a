"""Sets of protein complexes, known or predicted."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import TYPE_CHECKING

import numpy as np

from copurify.model import arrays
from copurify.model.arrays import Flags, Floats, Ints, Names

if TYPE_CHECKING:
    import pandas as pd
    from scipy.sparse import csr_array


@dataclass(frozen=True, eq=False)
class ComplexSet:
    """Complex i is `names[i]`, with the proteins `proteins[members[indptr[i]:indptr[i + 1]]]`.

    `proteins` is sorted and holds only members; each complex lists its own in that order.
    `core` and `support` have one entry a membership, and `q_value` one a complex.
    """

    proteins: Names
    names: Names
    indptr: Ints
    members: Ints
    core: Flags
    q_value: Floats | None = None
    support: Floats | None = None

    def __post_init__(self) -> None:
        arrays.freeze(self)

    def __len__(self) -> int:
        return len(self.names)

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        flat = self.proteins[self.members].tolist()
        return (tuple(flat[start:end]) for start, end in pairwise(self.indptr.tolist()))

    def __repr__(self) -> str:
        return f"<ComplexSet of {len(self):,} complexes among {len(self.proteins):,} proteins>"

    @property
    def sizes(self) -> Ints:
        return np.diff(self.indptr)

    @property
    def owner(self) -> Ints:
        """The complex of each membership."""
        return arrays.owners(self.indptr)

    @property
    def shared_proteins(self) -> int:
        """How many proteins are in several complexes."""
        return int((np.bincount(self.members) > 1).sum())

    @property
    def significant(self) -> int | None:
        """How many complexes have a q-value of at most 0.05, if they have q-values."""
        return None if self.q_value is None else int((self.q_value <= 0.05).sum())

    @classmethod
    def from_memberships(
        cls,
        proteins: Names,
        names: Names,
        owner: Ints,
        members: Ints,
        *,
        core: Flags | None = None,
        q_value: Floats | None = None,
        support: Floats | None = None,
    ) -> "ComplexSet":
        """Build from one row a membership, in any order. A repeated membership counts once."""
        kept, new = arrays.compact(proteins, members)
        _, rows = np.unique(owner.astype(np.int64) * len(kept) + new[members], return_index=True)
        return cls(
            kept,
            names,
            arrays.offsets(np.bincount(owner[rows], minlength=len(names))),
            new[members[rows]],
            np.ones(len(rows), dtype=bool) if core is None else core[rows],
            q_value,
            None if support is None else support[rows],
        )

    @classmethod
    def from_members(
        cls, complexes: Iterable[Iterable[str]], names: Sequence[str] | None = None
    ) -> "ComplexSet":
        """Build from lists of proteins, in the order given. Unnamed ones become C1, C2, …

        >>> list(ComplexSet.from_members([["B", "A"], ["C", "B"]]))
        [('A', 'B'), ('B', 'C')]
        """
        groups = [list(group) for group in complexes]
        proteins = arrays.sorted_names(*groups)
        return cls.from_memberships(
            proteins,
            _numbered(len(groups)) if names is None else arrays.names(names),
            arrays.owners(arrays.offsets([len(group) for group in groups])),
            arrays.positions(chain(*groups), proteins),
        )

    @classmethod
    def from_clusters(
        cls, proteins: Names, owner: Ints, members: Ints, *, core: Flags | None = None
    ) -> "ComplexSet":
        """What a clustering method returns, from one row a membership, in any order.

        Single proteins are dropped, and equal clusters are kept once, with the larger core. The
        rest are named C1, C2, … from the largest down, whatever order they were found in.
        """
        count = int(owner.max(initial=-1)) + 1
        found = cls.from_memberships(proteins, np.empty(count, object), owner, members, core=core)
        flat, flags = found.members.tolist(), found.core.tolist()
        ranked = sorted(
            (start - end, flat[start:end], -sum(flags[start:end]), flags[start:end], at)
            for at, (start, end) in enumerate(pairwise(found.indptr.tolist()))
            if end - start > 1
        )
        chosen = [row[-1] for at, row in enumerate(ranked) if not at or row[1] != ranked[at - 1][1]]
        return found.take(np.array(chosen, dtype=np.int64), _numbered(len(chosen)))

    def take(self, chosen: Ints, names: Names | None = None) -> "ComplexSet":
        """The complexes at these distinct positions, in this order."""
        place = np.full(len(self), -1)
        place[chosen] = np.arange(len(chosen))
        owner = place[self.owner]
        keep = owner >= 0
        return self.from_memberships(
            self.proteins,
            self.names[chosen] if names is None else names,
            owner[keep],
            self.members[keep],
            core=self.core[keep],
            q_value=None if self.q_value is None else self.q_value[chosen],
            support=None if self.support is None else self.support[keep],
        )

    def keeping(self, memberships: Flags) -> "ComplexSet":
        """Only these memberships, and only the complexes left with two proteins or more."""
        kept = self._rebuilt(self.proteins, memberships)
        return kept.take(np.flatnonzero(kept.sizes > 1))

    def renamed(self, proteins: Names) -> "ComplexSet":
        """The same complexes with `proteins[i]` in place of each protein i."""
        return self._rebuilt(proteins, np.ones(len(self.members), dtype=bool))

    def _rebuilt(self, proteins: Names, keep: Flags) -> "ComplexSet":
        return self.from_memberships(
            proteins,
            self.names,
            self.owner[keep],
            self.members[keep],
            core=self.core[keep],
            q_value=self.q_value,
            support=None if self.support is None else self.support[keep],
        )

    def matrix(self, proteins: Names | None = None) -> "csr_array[np.int32]":
        """Complexes by proteins, 1 for a member. Members not among `proteins` are left out."""
        from scipy.sparse import csr_array

        columns = self.members
        if proteins is not None:
            columns = arrays.positions(self.proteins, proteins)[columns]
        keep = columns >= 0
        return csr_array(
            (np.ones(keep.sum(), dtype=np.int32), (self.owner[keep], columns[keep])),
            shape=(len(self), len(self.proteins if proteins is None else proteins)),
        )

    def to_frame(self) -> "pd.DataFrame":
        """One row a membership: complex, protein, role, and q_value and support where known."""
        import pandas as pd

        columns = {
            "complex": self.names[self.owner],
            "protein": self.proteins[self.members],
            "role": np.where(self.core, "core", "attachment"),
            "q_value": None if self.q_value is None else self.q_value[self.owner],
            "support": self.support,
        }
        return pd.DataFrame({name: c for name, c in columns.items() if c is not None})


def _numbered(count: int) -> Names:
    return arrays.names(f"C{number}" for number in range(1, count + 1))
