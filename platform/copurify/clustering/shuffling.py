"""Preys dealt anew among runs, so that each run and each prey keeps its number of detections."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from copurify.model import Purifications
from copurify.model.arrays import Floats, Ints
from copurify.model.jit import kernel

# Each round deals every row anew, so a few leave no trace of the original.
_ROUNDS = 20


def by_content(data: Purifications) -> Ints:
    """The runs from the shortest up, in an order that does not depend on what they are called."""
    preys = [data.prey[start:end].tolist() for start, end in pairwise(data.indptr)]
    keys = list(zip(map(len, preys), data.bait.tolist(), preys, strict=True))
    return np.array(sorted(range(len(keys)), key=keys.__getitem__), dtype=np.int64)


def shuffled(data: Purifications, rng: Generator) -> Purifications:
    """The same screen without its complexes. Baits stay put; a prey takes its amounts along."""
    source = dealt(data.indptr, data.prey, data.bait, by_content(data), rng)
    source = source[np.lexsort((data.prey[source], data.run))]
    return replace(
        data,
        prey=data.prey[source],
        count=None if data.count is None else data.count[source],
        intensity=None if data.intensity is None else data.intensity[source],
    )


def dealt(indptr: Ints, prey: Ints, bait: Ints, rows: Ints, rng: Generator) -> Ints:
    """The entry that lands in each place when these rows trade preys, by the curveball algorithm.

    No row gets a prey twice, and none gains or loses its own bait. Strona et al. 2014.
    """
    indptr, prey, bait = (values.astype(np.int64) for values in (indptr, prey, bait))
    source, held = np.arange(len(prey)), np.zeros(prey.max(initial=0) + 1, np.int64)
    for _ in range(_ROUNDS):
        _trade(indptr, prey, bait, rng.permutation(rows), rng.random(len(prey)), held, source)
    return source


@kernel
def _trade(
    indptr: Ints, prey: Ints, bait: Ints, rows: Ints, draws: Floats, held: Ints, source: Ints
) -> None:
    """Each two rows in turn pool the preys that only one of them has, and deal them at random."""
    places, drawn = source.copy(), 0
    for at in range(0, len(rows) - 1, 2):
        two, free = (rows[at], rows[at + 1]), 0
        for row in two:
            for place in range(indptr[row], indptr[row + 1]):
                held[prey[source[place]]] += 1
        for row in two:
            for place in range(indptr[row], indptr[row + 1]):
                protein = prey[source[place]]
                if held[protein] == 1 and protein != bait[two[0]] and protein != bait[two[1]]:
                    places[free] = place
                    free += 1
                held[protein] = 0
        for k in range(1, free):
            one, other = places[k], places[int(draws[drawn] * (k + 1))]
            source[one], source[other] = source[other], source[one]
            drawn += 1
