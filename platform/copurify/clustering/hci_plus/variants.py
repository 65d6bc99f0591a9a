"""Variants of a complex, told apart by two of its baits that never retrieve each other.

Two misses are too little evidence for the likelihood, and happen by chance all the time. So they
are judged across the screen: against how often members of such complexes are missed in such runs.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from copurify.clustering.hci_plus.explanation import Complex, Explanation
from copurify.model.arrays import Flags, Floats, Ints

# Split where an exclusion is more likely real than chance.
_FALSE_SHARE = 0.5
# Each split halves the runs that the next one could rest on.
_DEPTH = 2


@dataclass(frozen=True, eq=False)
class _Table:
    """The runs that hold a complex, by its members."""

    members: Ints
    detected: Flags
    is_bait: Flags

    @cached_property
    def predictors(self) -> Floats:
        """For each cell: 1, and the log odds of a detection in the rest of its column and row."""
        missed = ~(self.detected | self.is_bait)

        def log_odds(axis: int) -> Floats:
            hits, misses = (x.sum(axis, keepdims=True) - x for x in (self.detected, missed))
            return np.asarray(np.log((hits + 1.5) / (misses + 0.5)))

        return np.stack((np.ones(missed.shape), log_odds(0), log_odds(1)), axis=-1)

    def bait_pairs(self, slopes: Floats) -> tuple[Ints, Ints, Floats, Flags]:
        """Each two baits, the chance that they would always miss each other, and if they do."""
        baits = np.flatnonzero(self.is_bait.any(axis=0))
        x, y = np.triu_indices(len(baits), 1)
        runs_of = self.is_bait[:, baits].T.astype(np.float64)
        surprise = runs_of @ np.logaddexp(0, self.predictors[:, baits] @ slopes)
        found = runs_of @ self.detected[:, baits]
        chance = np.exp(-surprise[x, y] - surprise[y, x])
        return baits[x], baits[y], chance, found[x, y] + found[y, x] == 0

    def variant(self, bait: int, rival: int) -> "_Table":
        """Without the members that came with the rival, and never with this bait."""
        seen = self.detected | self.is_bait
        keep = seen[self.is_bait[:, bait]].any(axis=0) | ~seen[self.is_bait[:, rival]].any(axis=0)
        cells = np.ix_(~self.is_bait[:, ~keep].any(axis=1), keep)
        return _Table(self.members[keep], self.detected[cells], self.is_bait[cells])


def with_variants(model: Explanation, complexes: list[Complex]) -> list[Ints]:
    """The members of each complex, or of its variants in its place."""
    dimers = [one.members for one in complexes if len(one.members) == 2]
    tables = [
        _Table(one.members, *model.table(one.holding, one.members))
        for one in complexes
        if len(one.members) > 2
    ]
    if tables:
        slopes = _detection_slopes(tables)
        threshold = _threshold(tables, slopes)
        for _ in range(_DEPTH):
            tables = [part for table in tables for part in _split(table, slopes, threshold)]
    return dimers + [table.members for table in tables]


def _detection_slopes(tables: list[_Table]) -> Floats:
    """A logistic regression of whether a bait detects a member, by Newton's method."""
    cells = [(t, t.is_bait.any(axis=1, keepdims=True) & ~t.is_bait) for t in tables]
    x = np.concatenate([table.predictors[asked] for table, asked in cells])
    y = np.concatenate([table.detected[asked] for table, asked in cells])
    slopes = np.zeros(3)
    for _ in range(8):
        p = 1 / (1 + np.exp(-x @ slopes))
        # A standard normal prior keeps the slopes finite on tiny screens.
        slopes += np.linalg.solve((x.T * p * (1 - p)) @ x + np.eye(3), x.T @ (y - p) - slopes)
    return slopes


def _threshold(tables: list[_Table], slopes: Floats) -> float:
    """The largest chance up to which exclusions are at least twice as many as expected."""
    *_, chances, exclusions = zip(*(table.bait_pairs(slopes) for table in tables), strict=True)
    chance, exclusive = np.concatenate(chances), np.concatenate(exclusions)
    order = np.lexsort((exclusive, chance))
    enough = 1 + np.cumsum(chance[order]) <= _FALSE_SHARE * np.cumsum(exclusive[order])
    return float(chance[order][enough].max(initial=-1))


def _split(table: _Table, slopes: Floats, threshold: float) -> list[_Table]:
    if len(table.members) < 3:
        return [table]
    x, y, chance, exclusive = table.bait_pairs(slopes)
    chance = np.where(exclusive, chance, np.inf)
    if chance.min(initial=np.inf) > threshold:
        return [table]
    best = chance.argmin()
    return [table.variant(x[best], y[best]), table.variant(y[best], x[best])]
