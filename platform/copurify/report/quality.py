"""How good the runs of a data set look."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from copurify.model import Purifications
from copurify.model.arrays import Flags, Floats, Ints


@dataclass(frozen=True, eq=False)
class Quality:
    """One entry for each run that is not a control.

    `preys` leaves out the bait. `recovered` is 1 where the bait is among its own preys, and NaN
    where the bait is no protein. `agreement` is the mean Jaccard index of the run's preys with
    those of the other runs of its bait and condition, and NaN where it has none.
    """

    tagged: Purifications
    controls: int
    preys: Ints
    recovered: Floats
    agreement: Floats

    @property
    def baits(self) -> int:
        return len(set(self.tagged.label))

    def weakest(self, most: int) -> Ints:
        """Runs that lost their bait or have under half the usual agreement, worst first."""
        known = self.agreement[~np.isnan(self.agreement)]
        usual = np.median(known) if len(known) else 0
        lost, odd = self.recovered == 0, self.agreement < usual / 2
        if not np.nansum(self.recovered):
            # A file that never lists a bait as its own prey says nothing of recovery.
            lost[:] = False
        order = np.lexsort((self.preys, ~(lost & odd)))
        return np.asarray(order[(lost | odd)[order]][:most])


def quality(data: Purifications) -> Quality:
    """
    >>> found = quality(Purifications.from_runs([("A", "ABC"), ("A", "CD"), ("B", "B")]))
    >>> found.preys.tolist(), found.recovered.tolist(), found.agreement.round(2).tolist()
    ([2, 2, 0], [1.0, 0.0, 1.0], [0.33, 0.33, nan])
    """
    tagged = data.keeping(runs=~data.control)
    own = tagged.prey == tagged.bait[tagged.run]
    preys = np.bincount(tagged.run[~own], minlength=len(tagged))
    recovered = np.where(tagged.bait >= 0, np.diff(tagged.indptr) - preys, np.nan)
    agreement = _agreement(tagged, ~own, preys)
    return Quality(tagged, int(data.control.sum()), preys, recovered, agreement)


def _agreement(data: Purifications, counted: Flags, preys: Ints) -> Floats:
    # By label, since a mutant is no replicate of the wild type.
    numbers: dict[tuple[str, str], int] = {}
    keys = zip(data.label, data.condition, strict=True)
    group = np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.int64)
    # With a column for each group and prey, only replicates meet in the product.
    run = data.run[counted]
    _, column = np.unique(group[run] * len(data.proteins) + data.prey[counted], return_inverse=True)
    seen = csr_array((np.ones(len(run)), (run, column)), shape=(len(data), len(run) + 1))
    shared = (seen @ seen.T).tocoo()
    jaccard = shared.data / (preys[shared.row] + preys[shared.col] - shared.data)
    total = np.bincount(shared.row, jaccard * (shared.row != shared.col), minlength=len(data))
    others = np.bincount(group)[group] - 1
    return np.where(others > 0, total / np.maximum(others, 1), np.nan)
