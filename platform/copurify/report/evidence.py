"""The pair scores and the detections behind one complex, cut down to what a figure can show."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy.cluster.hierarchy import leaves_list, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from copurify.model import Network, Purifications, arrays
from copurify.model.arrays import Floats, Ints, Names
from copurify.report.overlap_map import strongest

MOST_PROTEINS = 60
PAIRS_A_PROTEIN = 5
OTHER_BAITS = 4


def rounded(values: Floats) -> list[float | None]:
    """Four digits are all that a figure shows, and JSON has no NaN."""
    return [float(f"{value:.4g}") if np.isfinite(value) else None for value in values.tolist()]


class Pairs:
    """Pair scores, looked up by positions among `proteins`."""

    def __init__(self, network: Network, proteins: Names) -> None:
        place = arrays.positions(network.proteins, proteins).astype(np.int64)
        a, b = place[network.a], place[network.b]
        codes = np.minimum(a, b) * len(proteins) + np.maximum(a, b)
        order = np.argsort(codes)
        self._proteins = len(proteins)
        # The last entry takes every search that runs off the end.
        self._codes = np.append(codes[order], np.iinfo(np.int64).max)
        self._weight = np.append(network.weight[order], np.nan)

    def among(self, members: Ints) -> Floats:
        """The square table of their scores, with NaN where there is none."""
        members = members.astype(np.int64)
        codes = np.minimum.outer(members, members) * self._proteins
        codes += np.maximum.outer(members, members)
        at = np.searchsorted(self._codes, codes)
        return np.where(self._codes[at] == codes, self._weight[at], np.nan)

    def ordered(self, members: Ints) -> Ints:
        """The same proteins with close partners side by side, which shows a complex's modules."""
        if not 3 < len(members) <= MOST_PROTEINS:
            return members
        weight = squareform(self.among(members), checks=False)
        if np.isnan(weight).all():
            return members
        # Ranks suit any scale of score, and put the unscored pairs last.
        distance = np.unique(-weight, return_inverse=True)[1].astype(np.float64)
        return np.asarray(members[leaves_list(linkage(distance, "average"))])

    def drawn(self, members: Ints) -> list[tuple[int, int, float | None]]:
        """Each protein's heaviest pairs, as two positions among `members` and a score."""
        weight = self.among(members)
        a, b = np.nonzero(~np.isnan(weight))
        a, b = strongest(a, b, weight[a, b], PAIRS_A_PROTEIN).T
        return list(zip(a.tolist(), b.tolist(), rounded(weight[a, b]), strict=True))


class Detections:
    """What each bait pulled down, over all its runs in all data sets.

    Row p is the bait `proteins[p]`, and one more row holds the controls together.
    """

    def __init__(self, datasets: Mapping[str, Purifications], proteins: Names) -> None:
        self.controls = len(proteins)
        shape = (len(proteins) + 1, len(proteins))
        self.runs = np.zeros(shape[0], dtype=np.int64)
        self._seen = self._amount = csr_array(shape, dtype=np.float64)
        # Amounts of different kinds, or of only some runs, would make a mean of nothing.
        kinds = ("count", "intensity")
        self.amount = next(
            (k for k in kinds if all(getattr(d, k) is not None for d in datasets.values())), None
        )
        for data in datasets.values():
            place = np.append(arrays.positions(data.proteins, proteins), -1)
            row = np.where(data.control, self.controls, place[data.bait])
            self.runs += np.bincount(row[row >= 0], minlength=shape[0])
            keep = row[data.run] >= 0
            cells = row[data.run][keep], place[data.prey][keep]
            self._seen = self._seen + csr_array((np.ones(keep.sum()), cells), shape=shape)
            if self.amount:
                amounts = np.nan_to_num(getattr(data, self.amount)[keep])
                self._amount = self._amount + csr_array((amounts, cells), shape=shape)
        self._by_prey = self._seen.T.tocsr()

    def dots(self, shown: Ints, members: int) -> dict[str, Any]:
        """Baits by preys for these proteins, of which the first `members` are in the complex.

        Each cell is a position among the baits, one among `shown`, the runs that saw it, and its
        mean amount in those runs. The bait -1 stands for the controls.
        """
        rows = np.concatenate((shown, self._other_baits(shown, members), [self.controls]))
        rows = rows[self.runs[rows] > 0]
        seen = self._seen[rows][:, shown].toarray()
        bait, prey = np.nonzero(seen)
        times = seen[bait, prey]
        cells = [bait.tolist(), prey.tolist(), times.astype(int).tolist()]
        if self.amount:
            cells.append(rounded(self._amount[rows][:, shown].toarray()[bait, prey] / times))
        return {
            "baits": np.where(rows == self.controls, -1, rows).tolist(),
            "runs": self.runs[rows].tolist(),
            "cells": list(zip(*cells, strict=True)),
        }

    def _other_baits(self, shown: Ints, members: int) -> Ints:
        """The baits from outside that pulled down the most members, and at least half of them."""
        baits, pulled = np.unique(self._by_prey[shown[:members]].indices, return_counts=True)
        keep = (pulled >= max(2, members / 2)) & ~np.isin(baits, shown) & (baits != self.controls)
        return np.asarray(baits[keep][np.argsort(-pulled[keep], kind="stable")][:OTHER_BAITS])
