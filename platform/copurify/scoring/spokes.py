"""Detections grouped by bait and prey: the spokes of the spoke model."""

from dataclasses import dataclass

import numpy as np

from copurify.errors import CopurifyError
from copurify.model import Network, Purifications, arrays
from copurify.model.arrays import Flags, Floats, Ints, Names
from copurify.scoring.grouped import sums


@dataclass(frozen=True, eq=False)
class Spokes:
    """Spoke k is `bait[k]` with `prey[k]`, in ascending order. No bait is its own prey.

    A label that is no protein is a bait too, numbered after the proteins. `runs` counts the runs
    of each bait. `detections` lists the data's detections spoke by spoke, from `indptr[k]` on.
    """

    proteins: int
    runs: Ints
    bait: Ints
    prey: Ints
    indptr: Ints
    detections: Ints

    @classmethod
    def of(cls, data: Purifications, counted: Flags | bool = True) -> "Spokes":
        proteins = len(data.proteins)
        bait = baits_or_labels(data)
        owner = bait[data.run]
        others = np.flatnonzero((owner != data.prey) & counted)
        code = owner[others] * proteins + data.prey[others]
        order = np.argsort(code, kind="stable")
        first = arrays.run_starts(code[order])
        pair = np.divmod(code[order[first]], max(proteins, 1))
        runs = np.bincount(bait, minlength=proteins)
        return cls(proteins, runs, *pair, np.append(first, len(order)), others[order])

    @property
    def seen(self) -> Ints:
        """How many runs of the bait detect the prey."""
        return np.diff(self.indptr)

    @property
    def real(self) -> Flags:
        """Whether the spoke joins two proteins, and so can be a pair."""
        return self.bait < self.proteins

    @property
    def spoke(self) -> Ints:
        """The spoke of each of `detections`."""
        return arrays.owners(self.indptr)

    def total(self, values: Floats) -> Floats:
        """Each spoke's sum, from one value for each of `detections`."""
        return sums(self.spoke, values, len(self.bait))

    def compared_baits(self, score: str) -> int:
        """The number of baits, for a score that has no meaning with only one."""
        baits = int(np.count_nonzero(self.runs))
        if baits < 2:
            raise CopurifyError(
                f"{score} compares baits with each other, and this data has only one. "
                "Score it together with a data set of other baits."
            )
        return baits

    def network(self, proteins: Names, weight: Floats) -> Network:
        """The spokes as pairs. One that was seen both ways round keeps its larger weight."""
        real = self.real
        if len(real) and not real.any():
            raise CopurifyError(
                "This score pairs baits with preys, and no bait here is a protein. In the sample "
                "sheet, name each bait by the identifier that it has as a prey."
            )
        bait, prey = self.bait[real], self.prey[real]
        return Network.from_rows(proteins, bait, prey, weight[real], bait_prey_only=True)


def baits_or_labels(data: Purifications) -> Ints:
    """Each run's bait; or, where that is no protein, its label, numbered after the proteins."""
    bait = data.bait.astype(np.int64)
    labels = data.label[bait < 0]
    bait[bait < 0] = len(data.proteins) + arrays.positions(labels, arrays.sorted_names(labels))
    return bait
