"""Maximal cliques, by Bron and Kerbosch's search with Tomita's pivot, on bit sets.

Each vertex in turn, from the lowest degree up, starts the cliques in which it comes first. The bit
sets span only its later neighbours, of which there are at most sqrt(2 × edges).
"""

import numpy as np

from copurify.model.arrays import Ints
from copurify.model.jit import inner


@inner
def maximal_cliques(count: int, ends: list[int], most: int) -> tuple[int, list[int]]:
    """How many maximal cliques there are, and their vertices with -1 after each clique.

    `ends` holds the two ends of each edge, once. Past `most` cliques, the list is empty.
    """
    vertex, start, later, neighbours = _by_degree(count, ends)
    place = np.zeros(count, np.int64)
    listed = ends[:0]
    # Count before listing, so that a hopeless graph fills no memory.
    for listing in (False, True):
        found = 0
        for v in range(count):
            if _is_covered(v, start, later, neighbours, place):
                continue
            around = neighbours[start[v] : start[v + 1]]
            adjacent = _adjacency(around, later[v] - start[v], start, later, neighbours, place)
            found += _search(
                vertex, v, around, adjacent, later[v] - start[v], most, listing, listed
            )
            if found > most:
                return found, listed
    return found, listed


@inner
def _by_degree(count: int, ends: list[int]) -> tuple[Ints, Ints, Ints, Ints]:
    """Renumber by degree. Row v lists its earlier neighbours, then from `later[v]` the others."""
    degree, slot = np.zeros(count, np.int64), np.zeros(count + 1, np.int64)
    for v in ends:
        degree[v] += 1
    for v in range(count):
        slot[degree[v] + 1] += 1
    for d in range(count):
        slot[d + 1] += slot[d]
    vertex, rank = np.zeros(count, np.int64), np.zeros(count, np.int64)
    for v in range(count):
        rank[v], vertex[slot[degree[v]]] = slot[degree[v]], v
        slot[degree[v]] += 1
    start = np.zeros(count + 1, np.int64)
    for v in range(count):
        start[v + 1] = start[v] + degree[vertex[v]]
    neighbours, later, back = np.empty(len(ends), np.int32), start.copy(), start[1:].copy()
    for at in range(0, len(ends), 2):
        u, v = min(rank[ends[at]], rank[ends[at + 1]]), max(rank[ends[at]], rank[ends[at + 1]])
        back[u] -= 1
        neighbours[back[u]], neighbours[later[v]] = v, u
        later[v] += 1
    return vertex, start, later, neighbours


@inner
def _is_covered(v: int, start: Ints, later: Ints, neighbours: Ints, place: Ints) -> bool:
    """Whether the last earlier neighbour extends all of v's cliques, as in any large clique."""
    if later[v] == start[v]:
        return False
    u, missing = 0, start[v + 1] - later[v]
    for at in range(start[v], later[v]):
        u = max(u, neighbours[at])
    for at in range(later[v], start[v + 1]):
        place[neighbours[at]] = 1
    for at in range(later[u], start[u + 1]):
        missing -= place[neighbours[at]]
    for at in range(later[v], start[v + 1]):
        place[neighbours[at]] = 0
    return bool(missing == 0)


@inner
def _adjacency(
    around: Ints, earlier: int, start: Ints, later: Ints, neighbours: Ints, place: Ints
) -> Ints:
    """For each neighbour of a vertex, the bit set of the later neighbours adjacent to it."""
    adjacent = np.zeros((len(around), (len(around) - earlier + 63) // 64), np.int64)
    for k in range(earlier, len(around)):
        place[around[k]] = k - earlier + 1
    for k in range(len(around)):
        for at in range(later[around[k]], start[around[k] + 1]):
            bit = place[neighbours[at]] - 1
            if bit >= 0:
                adjacent[k, bit >> 6] |= 1 << (bit & 63)
                if k >= earlier:
                    adjacent[earlier + bit, (k - earlier) >> 6] |= 1 << ((k - earlier) & 63)
    for k in range(earlier, len(around)):
        place[around[k]] = 0
    return adjacent


@inner
def _search(
    vertex: Ints,
    first: int,
    around: Ints,
    adjacent: Ints,
    earlier: int,
    most: int,
    listing: bool,
    listed: list[int],
) -> int:
    """Count, and maybe list, the maximal cliques made of one vertex and its later neighbours."""
    size, words = len(around) - earlier, adjacent.shape[1]
    # One row a depth: the vertices that may extend the clique, and those still to branch on.
    open_, branches = np.zeros((size + 1, words), np.int64), np.zeros((size + 1, words), np.int64)
    for bit in range(size):
        open_[0, bit >> 6] |= 1 << (bit & 63)
    # The vertices already tried at depth d, which extend the clique too, are tried[base[d]:].
    tried, base = list(range(earlier)), np.zeros(size + 2, np.int64)
    chosen = np.zeros(size + 1, np.int64)
    found, depth, entering = 0, 0, True
    while depth >= 0 and found <= most:
        if entering:
            pivot = _pivot(adjacent, earlier, open_[depth], tried, base[depth])
            for w in range(words):
                branches[depth, w] = open_[depth, w] & ~adjacent[pivot, w] if pivot >= 0 else 0
            if pivot < 0:
                found += 1
                if listing:
                    listed.append(vertex[first])
                    for d in range(depth):
                        listed.append(vertex[around[earlier + chosen[d]]])
                    listed.append(-1)
        bit = _next_bit(branches[depth], 0)
        entering = bit >= 0
        if not entering:
            while len(tried) > base[depth]:
                tried.pop()
            depth -= 1
            continue
        word, mask = bit >> 6, 1 << (bit & 63)
        branches[depth, word] &= ~mask
        open_[depth, word] &= ~mask
        chosen[depth] = bit
        tried.append(earlier + bit)
        base[depth + 1] = len(tried)
        for at in range(base[depth], base[depth + 1]):
            if adjacent[tried[at], word] & mask:
                tried.append(tried[at])
        for w in range(words):
            open_[depth + 1, w] = open_[depth, w] & adjacent[earlier + bit, w]
        depth += 1
    return found


@inner
def _pivot(adjacent: Ints, earlier: int, open_: Ints, tried: list[int], base: int) -> int:
    """The tried or open vertex with most open neighbours; -1 when the clique is maximal."""
    size = _common(open_, open_)
    pivot, best = -1, -1
    for at in range(base, len(tried)):
        count = _common(open_, adjacent[tried[at]])
        if count > best:
            pivot, best = tried[at], count
    bit = _next_bit(open_, 0)
    while bit >= 0 and best < size - 1:
        count = _common(open_, adjacent[earlier + bit])
        if count > best:
            pivot, best = earlier + bit, count
        bit = _next_bit(open_, bit + 1)
    return pivot


@inner
def _next_bit(bits: Ints, low: int) -> int:
    for w in range(low >> 6, len(bits)):
        word = bits[w] & (-1 << (low & 63)) if w == low >> 6 else bits[w]
        if word:
            return 64 * w + _ones(~word & (word - 1))
    return -1


@inner
def _common(left: Ints, right: Ints) -> int:
    count = 0
    for w in range(len(left)):
        count += _ones(left[w] & right[w])
    return count


@inner
def _ones(word: int) -> int:
    """The compiler turns this loop into one instruction."""
    count = 0
    while word:
        word &= word - 1
        count += 1
    return count
