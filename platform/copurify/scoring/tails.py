"""The hypergeometric tail that two scores share, in logarithms so that it never underflows."""

import math

import numpy as np

from copurify.cores import spread
from copurify.model import Network
from copurify.model.arrays import Floats, Ints, Names
from copurify.model.jit import kernel
from copurify.scoring.cooccurrence import Pairs

_PAIRS_A_TASK = 100_000
# Terms of the tail below this share of its sum are left out.
_PRECISION = 1e-13
# From here on, Stirling's series with two corrections is exact to 1e-13.
_STIRLING = 100


def surprise(proteins: Names, pairs: Pairs) -> Network:
    """Weigh each pair by −ln P(X ≥ K_ij), with X hypergeometric(N, n_i, n_j).

    K is `pairs.shared`, n_i its sum over the pairs of protein i, and N its sum over all pairs.
    """
    shared = pairs.shared.astype(np.float64)
    own = np.zeros(len(proteins))
    for end in (pairs.a, pairs.b):
        own += np.bincount(end, shared, len(proteins))
    total, weight = float(shared.sum()), np.empty(len(shared))

    def weigh(start: int) -> None:
        part = slice(start, start + _PAIRS_A_TASK)
        _weigh(pairs.a[part], pairs.b[part], shared[part], own, total, weight[part])

    spread(weigh, range(0, len(shared), _PAIRS_A_TASK))
    return Network.from_indices(proteins, pairs.a, pairs.b, weight)


@kernel
def _weigh(a: Ints, b: Ints, shared: Floats, own: Floats, total: float, weight: Floats) -> None:
    for at in range(len(weight)):
        one, other = own[a[at]], own[b[at]]
        weight[at] = minus_log_tail(shared[at], min(one, other), max(one, other), total)


@kernel
def minus_log_tail(k: float, few: float, many: float, total: float) -> float:
    """−ln P(X ≥ k) for the marked among `few` draws from `total`, of which `many` are marked.

    Sums outwards from k, on the side away from the mean, where the terms fall quickly.

    >>> round(math.exp(-minus_log_tail(2.0, 2.0, 3.0, 5.0)), 12)
    0.3
    """
    neither = total - few - many
    if k <= max(0.0, -neither):
        return 0.0
    term = tail = 1.0
    if k * total > few * many:
        first = _log_mass(k, few, many, total)
        while term > _PRECISION * tail:
            term *= (few - k) * (many - k) / ((k + 1) * (neither + k + 1))
            tail += term
            k += 1
        return -first - math.log(tail)
    k -= 1
    first = _log_mass(k, few, many, total)
    while term > _PRECISION * tail:
        term *= k * (neither + k) / ((few - k + 1) * (many - k + 1))
        tail += term
        k -= 1
    return -math.log1p(-math.exp(first) * tail)


@kernel
def _log_mass(k: float, few: float, many: float, total: float) -> float:
    ways = _log_falling(few, k) + _log_falling(many, k) - math.lgamma(k + 1)
    return ways + _log_falling(total - many, few - k) - _log_falling(total, few)


@kernel
def _log_falling(n: float, k: float) -> float:
    """ln[n!/(n − k)!]. The difference of two log-gammas would lose its digits when n is large."""
    rest = n - k
    if rest < _STIRLING:
        return math.lgamma(n + 1) - math.lgamma(rest + 1)
    x, y = 1 / n, 1 / rest
    correction = (x - y) / 12 - (x * x * x - y * y * y) / 360
    return (rest + 0.5) * math.log1p(k * y) + k * (math.log(n) - 1) + correction
