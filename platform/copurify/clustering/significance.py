"""Which complexes and memberships to trust, judged against the same analysis of shuffled runs."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from copurify import progress
from copurify.clustering.shuffling import shuffled
from copurify.model import ComplexSet, Network, Purifications, arrays
from copurify.model.arrays import Floats, Ints
from copurify.model.jit import kernel
from copurify.scoring.preparation import ready
from copurify.scoring.sai import sai

Pipeline = Callable[[Purifications], tuple[Network | None, ComplexSet]]

# Mean scores fall with size, so like is compared with like: 2, 3, 4 or 5, and 6 or more members.
_SIZE_CLASSES = (3, 4, 6)
# Precision follows the number of chance complexes, so a larger screen needs fewer shuffles.
_SHUFFLED_DETECTIONS = 200_000
_FEWEST_SHUFFLES, _MOST_SHUFFLES = 2, 40


@dataclass(frozen=True, eq=False)
class _Scores:
    """A mean pair score for each of some complexes or memberships, and the size of its complex."""

    mean: Floats
    size: Ints

    def of_class(self, size_class: int) -> Ints:
        return np.flatnonzero(np.digitize(self.size, _SIZE_CLASSES) == size_class)


def assess(
    prediction: ComplexSet,
    purifications: Purifications,
    network: Network | None,
    pipeline: Pipeline,
    *,
    seed: int = 0,
) -> ComplexSet:
    """The prediction with a q-value for each complex and a support for each membership.

    `pipeline` scores and clusters purifications as was done for the prediction. It is run on
    shuffled ones, where every complex is false. A complex's q-value is the share of false ones to
    expect among those of like size whose mean pair score is as high. A membership's support is 1
    less the same for the protein's mean score with its partners. Pairs are scored by `network` and
    by the pipeline's own, or by socio-affinity where there is none.
    """
    data = ready(purifications)
    complexes, memberships = _scores(prediction, data, network)
    shuffles = _SHUFFLED_DETECTIONS // max(len(data.prey), 1)
    shuffles = min(max(shuffles, _FEWEST_SHUFFLES), _MOST_SHUFFLES)
    chance = []
    with progress.bar("Shuffling for q-values", shuffles) as advance:
        for rng in np.random.default_rng(seed).spawn(shuffles):
            noise = shuffled(data, rng)
            pairs, found = pipeline(noise)
            chance.append(_scores(found, noise, pairs))
            advance(1)
    return replace(
        prediction,
        q_value=_by_size(complexes, [scores for scores, _ in chance]),
        support=1 - _by_size(memberships, [scores for _, scores in chance]),
    )


def q_values(real: Floats, chance: Floats, shuffles: int) -> Floats:
    """For each real score, the least false discovery rate of any cut-off that it passes.

    `chance` holds the scores of all shuffles. One more is assumed, so that no q-value is zero.

    >>> q_values(np.array([9.0, 5.0, 5.0, 1.0]), np.array([6.0, 2.0, 1.0, 1.0, 1.0]), 2).round(2)
    array([0.33, 0.33, 0.33, 0.75])
    """
    ranked = np.sort(real)
    false = 1 + len(chance) - np.searchsorted(np.sort(chance), ranked)
    passing = len(real) - np.searchsorted(ranked, ranked)
    rates = np.minimum.accumulate(np.minimum(false / shuffles / passing, 1))
    return np.asarray(rates[np.searchsorted(ranked, real)])


def _by_size(real: _Scores, chance: list[_Scores]) -> Floats:
    q = np.ones(len(real.mean))
    for size_class in range(len(_SIZE_CLASSES) + 1):
        false = np.concatenate([scores.mean[scores.of_class(size_class)] for scores in chance])
        like = real.of_class(size_class)
        q[like] = q_values(real.mean[like], false, len(chance))
    return q


def _scores(
    found: ComplexSet, data: Purifications, network: Network | None
) -> tuple[_Scores, _Scores]:
    """The scores of the complexes and of the memberships. A pair with no score counts as zero."""
    network = sai(data, keep_singletons=True) if network is None else network
    # Members that the network lacks sort first, and belong to no protein's stretch.
    protein = arrays.positions(found.proteins, network.proteins)[found.members]
    start = np.cumsum(np.bincount(protein + 1, minlength=len(network.proteins) + 1))
    owner, size = found.owner, found.sizes
    total = np.zeros(len(owner))
    order = np.argsort(protein, kind="stable")
    _add_pairs(network.a, network.b, network.weight, start, order, owner, total)
    member = total / np.maximum(size[owner] - 1, 1)
    whole = np.bincount(owner, member, len(found)) / size
    return _Scores(_rounded(whole), size), _Scores(_rounded(member), size[owner])


def _rounded(means: Floats) -> Floats:
    """Equal means must tie, in whatever order their pairs were added."""
    return means.astype(np.float32).astype(np.float64)


@kernel
def _add_pairs(
    a: Ints, b: Ints, weight: Floats, start: Ints, memberships: Ints, owner: Ints, total: Floats
) -> None:
    """Add each pair's weight to both its memberships, in every complex that holds the two."""
    for pair in range(len(a)):
        i, j = start[a[pair]], start[b[pair]]
        while i < start[a[pair] + 1] and j < start[b[pair] + 1]:
            one, other = memberships[i], memberships[j]
            if owner[one] == owner[other]:
                total[one] += weight[pair]
                total[other] += weight[pair]
            i += owner[one] <= owner[other]
            j += owner[one] >= owner[other]
