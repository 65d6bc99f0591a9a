"""MCL's matrix of random walks, and its inflation."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from copurify import cores
from copurify.model import arrays
from copurify.model.arrays import Ints
from copurify.model.jit import kernel

Singles = NDArray[np.float32]

# A share of a column's largest entry that single precision would lose in any sum with it.
NEGLIGIBLE = 2.0**-26
# Below this many entries, starting threads takes longer than the work.
_WORTH_THREADS = 50_000


class Flow(NamedTuple):
    """Column j holds `share[start[j]:end[j]]` in the rising rows `row[start[j]:end[j]]`."""

    start: Ints
    end: Ints
    row: NDArray[np.uint32]
    share: Singles


def empty(room: Ints) -> Flow:
    """Columns with this much room, and a spare place for an entry that is then not kept."""
    at = arrays.offsets(room + 1)
    return Flow(at[:-1], at[:-1].copy(), np.empty(at[-1], np.uint32), np.empty(at[-1], np.float32))


def threads_for(flow: Flow) -> int:
    return cores.available() if (flow.end - flow.start).sum() > _WORTH_THREADS else 1


def inflate(flow: Flow, power: float) -> Flow:
    """Each entry raised to the power, and each column scaled to sum to 1."""
    result, threads = empty(flow.end - flow.start), threads_for(flow)
    cores.spread(lambda first: _inflate(flow, result, power, first, threads), range(threads))
    return result


@kernel
def _inflate(flow: Flow, result: Flow, power: float, first: int, step: int) -> None:
    for j in range(first, len(flow.start), step):
        row, share = flow.row[flow.start[j] : flow.end[j]], flow.share[flow.start[j] : flow.end[j]]
        top = np.float32(0)
        for value in share:
            top = max(top, value)
        least = top * NEGLIGIBLE ** (1 / power)
        end = result.start[j]
        total = 0.0
        for at in range(len(row)):
            if share[at] >= least:
                value = (share[at] / top) ** np.float32(power)
                result.row[end], result.share[end] = row[at], value
                total += value
                end += 1
        result.end[j] = end
        kept = result.share[result.start[j] : end]
        for at in range(len(kept)):
            kept[at] /= total
