"""Squaring MCL's matrix, `LANES` columns at a time.

Columns that lead to the same places are put side by side, so that one vector operation serves them
all. Each entry is still summed in identifier order, and adding zero is exact, so neither this
grouping, the layout nor the number of threads changes a single bit.
"""

from typing import Any, NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from copurify import cores
from copurify.clustering.mcl import lanes
from copurify.clustering.mcl.flow import Flow, Singles, empty, threads_for
from copurify.clustering.mcl.lanes import LANES, add_rows
from copurify.clustering.mcl.pruning import MOST, prune
from copurify.model import arrays
from copurify.model.arrays import Ints
from copurify.model.jit import inner, kernel

_Bits = NDArray[np.uint64]

# From this share of entries on, a block of columns needs nearly every column of the matrix.
_DENSE = 0.08
# As many rows of lanes as the fastest cache holds.
_BAND = 128
# Rows transposed at a time, so that they stay in that cache.
_TILE = 64


class _Bands(NamedTuple):
    """A dense matrix again, by rows within each band of `_BAND` columns.

    Row i of band b has the entries from `indptr[b, i]` to `indptr[b, i + 1]`, and `column` counts
    from the band's first. A sparse matrix has no bands.
    """

    indptr: Ints
    column: NDArray[np.uint8]
    share: Singles


def expand(flow: Flow) -> tuple[Flow, float]:
    """The pruned square, and its chaos: zero once each column's entries are all equal."""
    size, threads, work = len(flow.start), threads_for(flow), _work(flow)
    order, bands = _similar_together(flow), _banded(flow)
    square = empty(np.minimum(work, min(MOST, size)))

    def part(first: int) -> float:
        scratch = lanes.zeros(size), lanes.zeros(size)
        return _expand(flow, bands, work, order, first, threads, *scratch, square)

    return square, max(cores.spread(part, range(threads)))


def _similar_together(flow: Flow) -> Ints:
    """The columns, ordered by where their strongest steps lead."""
    one = _strongest(flow)
    two = one[one]
    return np.lexsort((one, two, two[two]))


@kernel
def _strongest(flow: Flow) -> Ints:
    """Each column's largest entry off the diagonal."""
    best = np.empty(len(flow.start), np.int64)
    for j in range(len(best)):
        top = np.float32(0)
        best[j] = j
        for at in range(flow.start[j], flow.end[j]):
            if flow.share[at] > top and flow.row[at] != j:
                top = flow.share[at]
                best[j] = flow.row[at]
    return best


@kernel
def _work(flow: Flow) -> Ints:
    """The products that make up each column of the square, which has no more entries than that."""
    sizes = flow.end - flow.start
    work = np.zeros(len(sizes), np.int64)
    for j in range(len(work)):
        for k in flow.row[flow.start[j] : flow.end[j]]:
            work[j] += sizes[k]
    return work


def _banded(flow: Flow) -> _Bands:
    size, before = len(flow.start), arrays.offsets(flow.end - flow.start)
    count, entries = (-(-size // _BAND), before[-1]) if before[-1] > _DENSE * size**2 else (0, 0)
    indptr = np.zeros((count, size + 1), np.int64)
    bands = _Bands(indptr, np.empty(entries, np.uint8), np.empty(entries, np.float32))
    threads = threads_for(flow)
    cores.spread(lambda first: _fill_bands(flow, before, bands, first, threads), range(threads))
    return bands


@kernel
def _fill_bands(flow: Flow, before: Ints, bands: _Bands, first: int, step: int) -> None:
    size = len(flow.start)
    for band in range(first, len(bands.indptr), step):
        low, indptr = band * _BAND, bands.indptr[band]
        high = min(low + _BAND, size)
        indptr[0] = before[low]
        for k in range(low, high):
            for i in flow.row[flow.start[k] : flow.end[k]]:
                indptr[i] += 1
        for i in range(size):
            indptr[i + 1] += indptr[i]
        # Filled from the back, which leaves each row's pointer at its start.
        for k in range(high - 1, low - 1, -1):
            for at in range(flow.start[k], flow.end[k]):
                indptr[flow.row[at]] -= 1
                to = indptr[flow.row[at]]
                bands.column[to], bands.share[to] = k - low, flow.share[at]


@kernel
def _expand(
    flow: Flow,
    bands: _Bands,
    work: Ints,
    order: Ints,
    first: int,
    step: int,
    given: Singles,
    sums: Singles,
    square: Flow,
) -> float:
    """Fill in every `step`-th block of the square's columns. `given` and `sums` are scratch."""
    size = len(order)
    seen = np.zeros(size // 64 + 1, np.uint64)
    via, reached = np.zeros(size, np.int64), np.zeros(size, np.int64)
    line, found = np.zeros(size, np.float32), np.empty((LANES, size), np.float32)
    chaos = 0.0
    for block in range(first * LANES, size, step * LANES):
        columns = order[block : block + LANES]
        steps = via[: _rows_of(flow, columns, seen, via)]
        products = together = 0
        for j in columns:
            products += work[j]
        for k in steps:
            together += flow.end[k] - flow.start[k]
        # Lanes pay for every row that any of them reaches, so columns that share little go alone.
        if products < 3 * together + LANES * min(together // 8, size) // 2:
            for j in columns:
                count = _square_alone(flow, j, seen, line, reached, found[0])
                chaos = max(chaos, prune(found[0, :count], reached, square, j))
            continue
        for lane, j in enumerate(columns):
            for at in range(flow.start[j], flow.end[j]):
                given[flow.row[at], lane] = flow.share[at]
        _multiply(flow, bands, steps, given, sums)
        for k in steps:
            for lane in range(LANES):
                given[k, lane] = 0
        count = _rows_of(flow, steps, seen, reached)
        _unload(sums, reached[:count], found)
        for lane, j in enumerate(columns):
            chaos = max(chaos, prune(found[lane, :count], reached, square, j))
    return chaos


@inner
def _square_alone(
    flow: Flow, j: int, seen: _Bits, line: Singles, rows: Ints, values: Singles
) -> int:
    """List the rows and values of one column of the square, and count them."""
    via = flow.row[flow.start[j] : flow.end[j]]
    for at, k in enumerate(via):
        factor = flow.share[flow.start[j] + at]
        row, share = flow.row[flow.start[k] : flow.end[k]], flow.share[flow.start[k] :]
        for entry in range(len(row)):
            line[row[entry]] += factor * share[entry]
    count = _rows_of(flow, via, seen, rows)
    for at in range(count):
        values[at], line[rows[at]] = line[rows[at]], 0
    return count


@inner
def _multiply(flow: Flow, bands: _Bands, steps: Ints, given: Singles, sums: Singles) -> None:
    """Add the matrix times `given` to `sums`. Only the rows `steps` of `given` are not zero."""
    column, share = bands.column, bands.share
    for band in range(len(bands.indptr)):
        indptr, part = bands.indptr[band], given[band * _BAND :]
        for i in range(len(sums)):
            at = indptr[i]
            if indptr[i + 1] > at:
                add_rows(sums, i, part, column, at, share, at, indptr[i + 1] - at)
    if not len(bands.indptr):
        for step, k in enumerate(steps):
            rows, shares = flow.row[flow.start[k] : flow.end[k]], flow.share[flow.start[k] :]
            for at in range(len(rows)):
                add_rows(sums, rows[at], given, steps, step, shares, at, 1)


@inner
def _unload(sums: Singles, rows: Ints, found: Singles) -> None:
    """Move these rows of `sums` into the columns of `found`."""
    for first in range(0, len(rows), _TILE):
        some = rows[first : first + _TILE]
        for lane in range(LANES):
            line = found[lane, first:]
            for at in range(len(some)):
                line[at] = sums[np.uint64(some[at]), lane]
        for i in some:
            for lane in range(LANES):
                sums[i, lane] = 0


@inner
def _rows_of(flow: Flow, columns: NDArray[np.integer[Any]], seen: _Bits, rows: Ints) -> int:
    """List the rows that these columns use, rising, and count them. Dense columns get all rows."""
    entries = 0
    for j in columns:
        entries += flow.end[j] - flow.start[j]
    if entries > 16 * len(rows):
        for i in range(len(rows)):
            rows[i] = i
        return len(rows)
    for j in columns:
        for i in flow.row[flow.start[j] : flow.end[j]]:
            _mark(seen, i)
    return _marked(seen, rows)


@inner
def _mark(seen: _Bits, i: int) -> None:
    seen[np.uint64(i >> 6)] |= np.uint64(1) << np.uint64(i & 63)


@inner
def _marked(seen: _Bits, rows: Ints) -> int:
    """List the marked rows, rising, clear their marks and count them."""
    count = 0
    for word in range(len(seen)):
        bits, seen[word] = seen[word], 0
        while bits:
            rows[count] = word * 64 + np.int64(trailing_zeros(bits))
            bits &= bits - np.uint64(1)
            count += 1
    return count
