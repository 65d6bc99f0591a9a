"""The bait-prey graph, on which CODEC and CACHET work."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.random import Generator

from copurify.clustering.shuffling import dealt
from copurify.model import Purifications, arrays
from copurify.model.arrays import Flags, Ints
from copurify.scoring.spokes import Spokes


@dataclass(frozen=True, eq=False)
class Bipartite:
    """Edge k joins `bait[k]` and `prey[k]`, in order of bait. Each bait is its own prey too.

    Both sides number the proteins alike. Baits from `proteins` up to `nodes` are mere labels.
    """

    proteins: int
    nodes: int
    bait: Ints
    prey: Ints

    @classmethod
    def of(cls, data: Purifications) -> "Bipartite":
        spokes = Spokes.of(data)
        own = np.unique(spokes.bait[spokes.real])
        bait, prey = np.append(spokes.bait, own), np.append(spokes.prey, own)
        order = np.lexsort((prey, bait))
        return cls(spokes.proteins, len(spokes.runs), bait[order], prey[order])

    @property
    def pairs(self) -> Flags:
        """Whether each edge joins two different proteins."""
        return np.asarray((self.bait < self.proteins) & (self.bait != self.prey))

    @cached_property
    def by_bait(self) -> tuple[Ints, Ints]:
        """Where each bait's preys start, and those preys."""
        return arrays.offsets(np.bincount(self.bait, minlength=self.nodes)), self.prey

    @cached_property
    def by_prey(self) -> tuple[Ints, Ints]:
        """Where each prey's baits start, and those baits, the ones with the fewest preys first."""
        degree = np.diff(self.by_bait[0])
        order = np.argsort(self.prey * (self.nodes + 1) + degree[self.bait], kind="stable")
        return arrays.offsets(np.bincount(self.prey, minlength=self.nodes)), self.bait[order]

    def shuffled(self, rng: Generator) -> "Bipartite":
        """A random graph with the same degrees on both sides."""
        source = dealt(*self.by_bait, np.arange(self.nodes), np.unique(self.bait), rng)
        return replace(self, prey=self.prey[source])


def memberships(groups: Sequence[Collection[int]]) -> tuple[Ints, Ints]:
    """The group and the member of every membership, from groups of vertices."""
    owner = arrays.owners(arrays.offsets([len(group) for group in groups]))
    return owner, np.fromiter(chain.from_iterable(groups), np.int64, len(owner))
