"""Array types, and the few array operations that the model's classes share."""

from collections.abc import Iterable
from itertools import chain, count, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from copurify import limits

Names = NDArray[np.object_]
Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


def names(texts: Iterable[str]) -> Names:
    return np.fromiter(texts, dtype=object)


def positions(wanted: Iterable[str], among: Iterable[str]) -> Ints:
    """Where each wanted name stands among the others, or -1.

    >>> positions(["C", "X"], ["A", "C"]).tolist()
    [1, -1]
    """
    place = dict(zip(among, count()))
    return np.fromiter(map(place.get, wanted, repeat(-1)), dtype=np.int32)


def sorted_names(*columns: Iterable[str]) -> Names:
    return names(sorted(set(chain(*columns))))


def compact(proteins: Names, *indices: Ints) -> tuple[Names, Ints]:
    """The sorted, distinct proteins that the indices use, and each old index's new one (or -1).

    Identifier order is the only order there is, so no result can depend on the order of rows.
    """
    used = np.zeros(len(proteins), dtype=bool)
    for index in indices:
        used[index] = True
    kept = sorted_names(proteins[used])
    limits.PROTEINS.check(len(kept))
    return kept, positions(proteins, kept)


def offsets(sizes: Ints | list[int]) -> Ints:
    """Where each group starts, and the last ends, when groups of these sizes lie end to end."""
    return np.concatenate(([0], np.cumsum(sizes, dtype=np.int64)))


def owners(indptr: Ints) -> Ints:
    """The group of each element.

    >>> owners(offsets([2, 0, 1])).tolist()
    [0, 0, 2]
    """
    return np.repeat(np.arange(len(indptr) - 1, dtype=np.int32), np.diff(indptr))


def run_starts(values: NDArray[Any]) -> Ints:
    """Where each stretch of equal values starts."""
    starts = np.ones(len(values), dtype=bool)
    starts[1:] = values[1:] != values[:-1]
    return np.flatnonzero(starts)


def freeze(instance: object) -> None:
    for value in vars(instance).values():
        if isinstance(value, np.ndarray):
            value.flags.writeable = False
