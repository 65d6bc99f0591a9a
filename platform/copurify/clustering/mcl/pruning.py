"""Which entries of a squared column are kept, by the original program's default scheme.

Entries under `CUTOFF` go, and so do all but the `SELECT` largest. If that leaves less than `MASS`
of the column, its `RECOVER` largest entries are kept instead.
"""

import numpy as np

from copurify.clustering.mcl.flow import Flow, Singles
from copurify.model.arrays import Ints
from copurify.model.jit import inner

CUTOFF = 1e-4
SELECT = 1100
RECOVER = 1400
MASS = 0.9
# Entries tied with the last one kept stay too, up to this many in all: a hub would fill the matrix.
MOST = 2 * RECOVER


@inner
def prune(values: Singles, rows: Ints, square: Flow, j: int) -> float:
    """Write the entries that survive as column j, and return its chaos."""
    bar = np.float32(CUTOFF)
    if _count(values, bar) > SELECT:
        bar = _largest(values, SELECT)
    if _mass(values, bar) < MASS:
        bar = _largest(values, RECOVER)
    ties = MOST - _count(values, np.nextafter(bar, np.float32(2)))
    row, share = square.row[square.start[j] :], square.share[square.start[j] :]
    count = np.uint64(0)
    # Every value is written and only survivors are counted: a branch here would be a coin toss.
    for at in range(len(values)):
        row[count], share[count] = rows[at], values[at]
        ties -= values[at] == bar
        count += np.uint64((values[at] > bar) | ((values[at] == bar) & (ties >= 0)))
    total = squares = top = 0.0
    for value in share[:count]:
        total += value
        squares += np.float64(value) * value
        top = max(top, value)
    square.end[j] = square.start[j] + np.int64(count)
    return (top / total - squares / total**2) * count


@inner
def _count(values: Singles, bar: np.float32) -> np.int64:
    # A narrow counter takes half as many vector steps.
    count = np.int32(0)
    for at in range(len(values)):
        count = np.int32(count + (values[at] >= bar))
    return np.int64(count)


@inner
def _mass(values: Singles, bar: np.float32) -> float:
    # Whole numbers sum to the same in any order, which leaves the compiler free to use vectors.
    mass = np.int32(0)
    for at in range(len(values)):
        mass = np.int32(mass + np.int32(values[at] * np.float32(2**30)) * (values[at] >= bar))
    return float(mass / 2**30)


@inner
def _largest(values: Singles, rank: int) -> np.float32:
    """A positive bar that this many values reach, and beyond them only those tied with the last.

    Positive numbers are ordered like their bits, and bisecting those beats partitioning.
    """
    low, high = np.float32(1e-30).view(np.int32), np.float32(2).view(np.int32)
    while high - low > 1 and len(values) > rank:
        middle = low + (high - low) // 2
        count = _count(values, np.int32(middle).view(np.float32))
        if count < rank:
            high = middle
        else:
            low = middle
            if count == rank:
                break
    return np.int32(low).view(np.float32)
