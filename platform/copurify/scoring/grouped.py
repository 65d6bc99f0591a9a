"""Statistics of many groups at once, to the last bit independent of the order of the values."""

import numpy as np

from copurify.model import arrays
from copurify.model.arrays import Flags, Floats, Ints


def sums(group: Ints, values: Floats, groups: int) -> Floats:
    """Each group's sum, smallest value first, so that not even rounding depends on their order.

    >>> sums(np.array([1, 0, 1]), np.array([0.5, 2, 0.25]), 3).tolist()
    [2.0, 0.75, 0.0]
    """
    # Whole numbers, such as spectral counts, add up exactly in any order.
    if (values != np.rint(values)).any() or np.abs(values).sum() >= 2**53:
        order = np.argsort(values)
        group, values = group[order], values[order]
    return np.bincount(group, values, groups).astype(np.float64, copy=False)


def medians(group: Ints, values: Floats, groups: int) -> Floats:
    """Each group's median; zero for an empty one.

    >>> medians(np.array([1, 0, 1]), np.array([1.0, 5, 2]), 3).tolist()
    [5.0, 1.5, 0.0]
    """
    ranked, size = values[np.lexsort((values, group))], np.bincount(group, minlength=groups)
    filled, middle = size > 0, np.zeros(groups)
    start, size = arrays.offsets(size)[:-1][filled], size[filled]
    middle[filled] = (ranked[start + (size - 1) // 2] + ranked[start + size // 2]) / 2
    return middle


def discoveries(p: Floats, fdr: float, family: Ints | None = None) -> Flags:
    """The tests that Benjamini and Hochberg's procedure accepts, in each family of tests apart.

    >>> discoveries(np.array([0.5, 0.03, 0.02, 0.035]), 0.05).tolist()
    [False, True, True, True]
    """
    family = np.zeros(len(p), np.int64) if family is None else family
    size, hopeful = np.bincount(family), np.flatnonzero(p <= fdr)
    hopeful = hopeful[np.lexsort((p[hopeful], family[hopeful]))]
    own, ranked = family[hopeful], p[hopeful]
    rank = np.arange(1, len(own) + 1) - np.searchsorted(own, own)
    passes, cut_off = ranked <= fdr * rank / size[own], np.full(len(size), -1.0)
    np.maximum.at(cut_off, own[passes], ranked[passes])
    return p <= cut_off[family]
