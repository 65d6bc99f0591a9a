"""Which proteins occur in a run together, and how often: the counts behind the scores."""

from dataclasses import dataclass, replace

import numpy as np

from copurify import limits
from copurify.model import Purifications, arrays
from copurify.model.arrays import Flags, Ints
from copurify.model.jit import kernel

# Counting stops as soon as it passes the limit, so the full number is never known.
_PAIRS_SO_FAR = replace(limits.PAIRS, what="protein pairs, counting no further")
_BLOCK = 32


@dataclass(frozen=True, eq=False)
class Pairs:
    """Pair k is `a[k] < b[k]`, in ascending order. Protein i is `a` from `indptr[i]` on."""

    indptr: Ints
    a: Ints
    b: Ints
    shared: Ints

    def find(self, one: Ints, other: Ints) -> Ints:
        """The positions of pairs that are known to be here, given either way round."""
        low, high = np.minimum(one, other), np.maximum(one, other)
        found = np.empty(len(low), dtype=np.int64)
        _search(self.indptr, self.b, low.astype(np.int32), high.astype(np.int32), found)
        return found


@dataclass(frozen=True, eq=False)
class Members:
    """The proteins of every run, one entry each, sorted by run and then by protein."""

    proteins: int
    run: Ints
    protein: Ints
    is_bait: Flags

    @classmethod
    def detected(cls, data: Purifications) -> "Members":
        """Each run's detections."""
        run = data.run
        return cls(len(data.proteins), run, data.prey, data.prey == data.bait[run])

    @classmethod
    def of(cls, data: Purifications) -> "Members":
        """Each run's preys, and its bait once, whether or not it was detected."""
        proteins, run = len(data.proteins), data.run.astype(np.int64)
        unseen = data.bait >= 0
        unseen[run[data.prey == data.bait[run]]] = False
        added = np.flatnonzero(unseen)
        at = np.searchsorted(run * proteins + data.prey, added * proteins + data.bait[added])
        run, protein = np.insert(run, at, added), np.insert(data.prey, at, data.bait[added])
        return cls(proteins, run, protein, protein == data.bait[run])

    def keeping(self, keep: Flags) -> "Members":
        return Members(self.proteins, self.run[keep], self.protein[keep], self.is_bait[keep])

    def pairs(self, amount: Ints | Flags | None = None) -> Pairs:
        """Every pair that shares a run, with the sum over runs of the smaller of its amounts.

        With no amounts, that is the number of runs shared. Time follows the pairs within runs,
        and memory the distinct pairs.

        >>> both = Members.of(Purifications.from_runs([("A", "BC"), ("B", "A")])).pairs()
        >>> both.a.tolist(), both.b.tolist(), both.shared.tolist()
        ([0, 0, 1], [1, 2, 2], [2, 1, 1])
        """
        protein = self.protein.astype(np.int32)
        amounts = np.ones(len(protein), np.int64) if amount is None else amount.astype(np.int64)
        run_end = np.cumsum(np.bincount(self.run))[self.run]
        entries = np.argsort(protein, kind="stable")
        first_entry = arrays.offsets(np.bincount(protein, minlength=self.proteins))
        index = (protein, run_end, entries, first_entry)
        degree = np.zeros(self.proteins, dtype=np.int64)
        _count(*index, np.full(self.proteins, -1, np.int32), limits.PAIRS.most, degree)
        indptr = arrays.offsets(degree)
        _PAIRS_SO_FAR.check(indptr[-1])
        # The kernel writes one place ahead, which spares it a branch that no processor can predict.
        b, shared = np.empty(indptr[-1] + 1, np.int32), np.empty(indptr[-1] + 1, np.int64)
        blocks = self.proteins // _BLOCK + 1
        sums, touched = np.zeros(blocks * _BLOCK, np.int64), np.zeros(blocks, bool)
        _collect(*index, amounts, sums, touched, b, shared)
        return Pairs(indptr, arrays.owners(indptr), b[:-1], shared[:-1])


@kernel
def _count(
    protein: Ints,
    run_end: Ints,
    entries: Ints,
    first_entry: Ints,
    last_met: Ints,
    most: int,
    degree: Ints,
) -> None:
    """Count each protein's partners among the later ones, until there are too many in all."""
    for i in range(len(degree)):
        partners = 0
        for entry in entries[first_entry[i] : first_entry[i + 1]]:
            for j in protein[entry + 1 : run_end[entry]]:
                partners += last_met[j] != i
                last_met[j] = i
        degree[i] = partners
        most -= partners
        if most < 0:
            return


@kernel
def _collect(
    protein: Ints,
    run_end: Ints,
    entries: Ints,
    first_entry: Ints,
    amount: Ints,
    sums: Ints,
    touched: Flags,
    b: Ints,
    shared: Ints,
) -> None:
    """Add up one protein's row at a time. Reading back only the touched blocks sorts it cheaply.

    A sum is held doubled, with its lowest bit set, so that a pair whose sum is zero still shows.
    """
    at = 0
    for i in range(len(first_entry) - 1):
        for entry in entries[first_entry[i] : first_entry[i + 1]]:
            own = amount[entry]
            for other in range(entry + 1, run_end[entry]):
                j = protein[other]
                sums[j] = (sums[j] + 2 * min(own, amount[other])) | 1
                touched[j // _BLOCK] = True
        for block in range(i // _BLOCK, len(touched)):
            if touched[block]:
                touched[block] = False
                for k in range(block * _BLOCK, (block + 1) * _BLOCK):
                    b[at], shared[at] = k, sums[k] >> 1
                    at += sums[k] & 1
                    sums[k] = 0


@kernel
def _search(indptr: Ints, b: Ints, low: Ints, high: Ints, found: Ints) -> None:
    for k in range(len(found)):
        start, end = indptr[low[k]], indptr[low[k] + 1]
        while start < end:
            middle = (start + end) // 2
            if b[middle] < high[k]:
                start = middle + 1
            else:
                end = middle
        found[k] = start
