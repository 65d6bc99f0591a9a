"""Scored protein pairs."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from copurify import limits
from copurify.errors import CopurifyError
from copurify.model import arrays
from copurify.model.arrays import Floats, Ints, Names

if TYPE_CHECKING:
    import pandas as pd
    from scipy.sparse import csr_array

# Keeps the lightest pair above zero after normalisation.
_DELTA = 0.01


@dataclass(frozen=True, eq=False)
class Network:
    """Pair k joins `proteins[a[k]]` and `proteins[b[k]]`, with `a[k] < b[k]`.

    `proteins` is sorted and holds only proteins that have a pair. Each pair occurs once, in no
    promised order. `span` is the weight range before any threshold, once one has been applied.
    """

    proteins: Names
    a: Ints
    b: Ints
    weight: Floats
    bait_prey_only: bool = False
    span: tuple[float, float] | None = None

    def __post_init__(self) -> None:
        arrays.freeze(self)

    def __len__(self) -> int:
        return len(self.weight)

    def __repr__(self) -> str:
        return f"<Network of {len(self):,} pairs among {len(self.proteins):,} proteins>"

    @classmethod
    def from_indices(
        cls, proteins: Names, a: Ints, b: Ints, weight: Floats, *, bait_prey_only: bool = False
    ) -> "Network":
        """Build from pairs that are known to be distinct, and to join two different proteins."""
        limits.PAIRS.check(len(weight))
        kept, new = arrays.compact(proteins, a, b)
        a, b = new[a], new[b]
        # Adding zero turns -0.0 into 0.0, so that equal weights are equal bit for bit.
        weight = np.asarray(weight, dtype=np.float64) + 0.0
        if not np.isfinite(weight).all():
            raise CopurifyError("A pair's weight is NaN or infinite. Give each a finite number.")
        return cls(kept, np.minimum(a, b), np.maximum(a, b), weight, bait_prey_only)

    @classmethod
    def from_rows(
        cls, proteins: Names, a: Ints, b: Ints, weight: Floats, *, bait_prey_only: bool = False
    ) -> "Network":
        """Build from any pairs: self-pairs go, and a repeated pair keeps its heaviest weight."""
        proteins, new = arrays.compact(proteins, a, b)
        a, b = new[a], new[b]
        real = a != b
        code = (np.minimum(a, b).astype(np.int64) * len(proteins) + np.maximum(a, b))[real]
        order = np.argsort(code)
        code = code[order]
        first = arrays.run_starts(code)
        heaviest = np.maximum.reduceat(weight[real][order], first)
        a, b = np.divmod(code[first], len(proteins))
        return cls.from_indices(proteins, a, b, heaviest, bait_prey_only=bait_prey_only)

    @classmethod
    def from_pairs(cls, pairs: Iterable[tuple[str, str, float]]) -> "Network":
        """
        >>> Network.from_pairs([("A", "B", 0.4), ("B", "A", 0.9), ("A", "A", 1)]).pairs()
        [('A', 'B', 0.9)]
        """
        rows = list(pairs)
        left, right = [row[0] for row in rows], [row[1] for row in rows]
        proteins = arrays.sorted_names(left, right)
        a, b = arrays.positions(left, proteins), arrays.positions(right, proteins)
        return cls.from_rows(proteins, a, b, np.array([row[2] for row in rows], dtype=np.float64))

    def ranked(self) -> "Network":
        """The same pairs, heaviest first and then in identifier order."""
        order = np.argsort(self.a.astype(np.int64) * len(self.proteins) + self.b, kind="stable")
        order = order[np.argsort(-self.weight[order], kind="stable")]
        return replace(self, a=self.a[order], b=self.b[order], weight=self.weight[order])

    def thresholded(self, threshold: float | None) -> "Network":
        """The pairs that weigh at least `threshold`; all of them for None."""
        if threshold is None:
            return self
        keep = self.weight >= threshold
        if not keep.any():
            low, high = self._span()
            raise CopurifyError(
                f"No pair weighs {threshold:g} or more. Give a threshold from {low:g} to {high:g}."
            )
        kept = self.from_indices(self.proteins, self.a[keep], self.b[keep], self.weight[keep])
        return replace(kept, bait_prey_only=self.bait_prey_only, span=self._span())

    def normalised(self) -> "Network":
        """Weights moved into (0, 1], by the range that they had before any threshold."""
        low, high = self._span()
        return replace(self, weight=(self.weight - low + _DELTA) / (high - low + _DELTA), span=None)

    def _span(self) -> tuple[float, float]:
        if self.span or not len(self):
            return self.span or (0.0, 0.0)
        return float(self.weight.min()), float(self.weight.max())

    def matrix(self) -> "csr_array[np.float64]":
        """The symmetric weight matrix, with sorted rows. A pair of weight zero stays an entry."""
        from scipy.sparse import csr_array

        ends = np.concatenate((self.a, self.b)), np.concatenate((self.b, self.a))
        return csr_array((np.tile(self.weight, 2), ends), shape=(len(self.proteins),) * 2)

    def pairs(self) -> list[tuple[str, str, float]]:
        """Every pair, heaviest first."""
        n = self.ranked()
        return list(zip(n.proteins[n.a], n.proteins[n.b], n.weight.tolist(), strict=True))

    def to_frame(self) -> "pd.DataFrame":
        """One row a pair, heaviest first: a, b, weight."""
        import pandas as pd

        n = self.ranked()
        ids = pd.Index(n.proteins)
        return pd.DataFrame({"a": ids[n.a], "b": ids[n.b], "weight": n.weight})
