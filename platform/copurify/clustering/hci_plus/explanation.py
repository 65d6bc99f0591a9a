"""A screen explained by overlapping complexes and a background of contaminants."""

import math
from dataclasses import dataclass, replace

import numpy as np

from copurify.clustering.hci_plus.likelihood import Runs, refine
from copurify.clustering.shuffling import by_content
from copurify.model import Purifications, arrays
from copurify.model.arrays import Flags, Floats, Ints

# Passes over the members in one fit. Nearly all fits settle in three.
_PASSES = 6
# A protein's background starts from half a detection (Jeffreys' prior) in this many runs, so that
# a study of one complex does not take its subunits for contaminants.
_PRIOR_RUNS = 10


@dataclass(frozen=True, eq=False)
class Complex:
    """Members, and what they explain: `hazard` is added to that of `detections`."""

    members: Ints
    gain: float  # the log likelihood ratio less the members' prices, when it was fitted
    runs: Ints
    chance: Floats
    detections: Ints
    hazard: Floats
    rest: float  # the part of the log likelihood ratio that no other complex can change

    @property
    def holding(self) -> Ints:
        """The runs that more likely hold it than not."""
        return self.runs[self.chance > 0.5]


class Explanation:
    """The causes of each detection, as complexes come and go.

    `score` is the log likelihood less the prices of all memberships, up to a constant. A price is
    what it takes to name the protein: among the proteins of a run for its first complex, and
    among all proteins for each further one.
    """

    def __init__(self, data: Purifications) -> None:
        self.runs = _indexed(data)
        proteins = len(data.proteins)
        self.first_price = math.log(1 + len(self.runs.prey) / len(data))
        self.further_price = max(math.log(proteins), self.first_price)
        self.price = np.full(proteins, self.first_price)
        self.held = np.zeros(proteins, dtype=np.int64)
        self.background = self._background(np.ones(len(self.runs.prey)))
        self.hazard = self.background.copy()
        self.score = 0.0

    def fit(self, members: Ints, passes: int = _PASSES) -> Complex:
        """The best complex near these members, given those that are in. It is not yet added."""
        members, evidence, runs, chance, detections, hazard = refine(
            self.runs, self.hazard, self.price, members, passes
        )
        members.sort()
        gain = evidence - self.price[members].sum()
        rest = evidence - self._explains(detections, hazard)
        return Complex(members, gain, runs, chance, detections, hazard, rest)

    def confined(self, members: Ints, runs: Ints) -> Complex:
        """These members, explaining only these runs, which leaves the others to a sibling."""
        found = self.fit(members, passes=0)
        allowed = np.zeros(len(self.runs.bait), dtype=bool)
        allowed[runs] = True
        keep = allowed[self.runs.run[found.detections]]
        return replace(found, detections=found.detections[keep], hazard=found.hazard[keep])

    def add(self, one: Complex) -> Complex:
        self.score += self._worth(one)
        self.hazard[one.detections] += one.hazard
        self.held[one.members] += 1
        self.price[one.members] = self.further_price
        return one

    def remove(self, one: Complex) -> None:
        self.hazard[one.detections] -= one.hazard
        self.held[one.members] -= 1
        self.price[one.members[self.held[one.members] == 0]] = self.first_price
        self.score -= self._worth(one)

    def update_background(self) -> None:
        """Estimate the background again, from the detections that the complexes leave to it."""
        explained = self.hazard - self.background
        for _ in range(3):
            self.background = self._background(
                self.background / -np.expm1(-self.background - explained)
            )
        self.hazard = self.background + explained

    def runs_of(self, baits: Ints) -> Ints:
        return _gathered(self.runs.by_bait, self.runs.bait_start, baits)

    def table(self, runs: Ints, members: Ints) -> tuple[Flags, Flags]:
        """Runs by members: whether it is detected there as a prey, and whether it is the bait."""
        place = np.full(len(self.runs.bait), -1)
        place[runs] = np.arange(len(runs))
        detections = _gathered(self.runs.by_prey, self.runs.prey_start, members)
        # The spare last row takes the detections of all other runs.
        detected = np.zeros((len(runs) + 1, len(members)), dtype=bool)
        column = np.searchsorted(members, self.runs.prey[detections])
        detected[place[self.runs.run[detections]], column] = True
        return detected[:-1], self.runs.bait[runs, None] == members

    def _worth(self, one: Complex) -> float:
        prices: float = self.price[one.members].sum()
        return one.rest + self._explains(one.detections, one.hazard) - prices

    def _explains(self, detections: Ints, hazard: Floats) -> float:
        before = self.hazard[detections]
        return float(np.log(np.expm1(-before - hazard) / np.expm1(-before)).sum())

    def _background(self, share: Floats) -> Floats:
        """Each detection's hazard: the dirtiness of its run times the stickiness of its prey."""
        runs = self.runs
        dirt = np.bincount(runs.run, share, len(runs.bait)) + 1
        stickiness = (np.bincount(runs.prey, share) + 0.5) / (len(dirt) + _PRIOR_RUNS)
        return np.asarray(dirt[runs.run] / dirt.mean() * stickiness[runs.prey])


def _indexed(data: Purifications) -> Runs:
    order = by_content(data)
    is_prey = data.prey != data.bait[data.run]
    run = np.argsort(order)[data.run[is_prey]]
    by_run = np.argsort(run, kind="stable")
    prey, bait = data.prey[is_prey][by_run].astype(np.int64), data.bait[order].astype(np.int64)
    return Runs(
        bait,
        arrays.offsets(np.bincount(run, minlength=len(data))),
        run[by_run],
        prey,
        arrays.offsets(np.bincount(prey, minlength=len(data.proteins))),
        np.argsort(prey, kind="stable"),
        # Runs without a bait protein sort first, and belong to no group.
        np.cumsum(np.bincount(bait + 1, minlength=len(data.proteins) + 1)),
        np.argsort(bait, kind="stable"),
    )


def _gathered(values: Ints, start: Ints, groups: Ints) -> Ints:
    return np.concatenate([values[start[group] : start[group + 1]] for group in groups])
