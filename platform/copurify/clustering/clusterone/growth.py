"""ClusterONE's greedy growth of cohesive groups from single proteins."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from copurify import cores
from copurify.model import Network, arrays
from copurify.model.arrays import Flags, Floats, Ints
from copurify.model.jit import inner, kernel

# What a removal must gain, so that rounding cannot move a protein in and out for ever.
_GAIN = 1e-12
# Groups smaller than this may take in a protein whatever it does to their density.
_DENSITY_FROM = 4
# Below this many pairs, starting threads takes longer than the work.
_WORTH_THREADS = 20_000


class Graph(NamedTuple):
    """Neighbours in rising order with their weights, and each protein's total weight."""

    indptr: Ints
    neighbour: NDArray[np.uint32]
    weight: Floats
    strength: Floats

    @classmethod
    def of(cls, network: Network) -> "Graph":
        m = network.matrix()
        return cls(m.indptr.astype(np.int64), m.indices.astype(np.uint32), m.data, m.sum(axis=1))


class Groups(NamedTuple):
    """`seed[i]` grew into `members[indptr[i]:indptr[i + 1]]`, which is empty if it was refused."""

    seed: Ints
    indptr: Ints
    members: Ints


class _Group(NamedTuple):
    """A growing group. Each protein that it has touched has a slot, so that scans are contiguous.

    `slot` is indexed by protein (-1 for none), `members` and `moving` list slots, and the rest are
    indexed by slot: the protein, its strength, its weight and its number of pairs into the group,
    whether it is inside, and the cohesiveness that adding it would give.
    """

    slot: Ints
    members: Ints
    moving: Ints
    protein: Ints
    strength: Floats
    inward: Floats
    pairs: Ints
    inside: Flags
    moved: Floats


def cohesive_groups(graph: Graph, penalty: float, density: float, size: int) -> Groups:
    """Grow each protein, by falling degree, that is in no group accepted before it.

    Threads share out the seeds, and so may skip one because of a group that a single thread would
    not have grown. The last pass therefore chooses again, and grows the few that are missing.
    """
    count = len(graph.strength)
    seeds = np.argsort(-np.diff(graph.indptr), kind="stable")
    threads = cores.available() if len(graph.weight) > 2 * _WORTH_THREADS else 1

    def grow(seeds: Ints, used: Flags, known: Groups) -> Groups:
        return _grow_all(graph, _empty_group(count), seeds, used, known, penalty, density, size)

    known = Groups(np.empty(0, np.int64), np.zeros(1, np.int64), np.empty(0, np.int64))
    if threads > 1:
        used = np.zeros(count, dtype=bool)
        parts = cores.spread(
            lambda at: grow(seeds[at::threads].copy(), used, known), range(threads)
        )
        known = Groups(
            np.concatenate([part.seed for part in parts]),
            arrays.offsets(np.concatenate([np.diff(part.indptr) for part in parts])),
            np.concatenate([part.members for part in parts]),
        )
    return grow(seeds, np.zeros(count, dtype=bool), known)


def _empty_group(count: int) -> _Group:
    members, moving, protein, pairs = np.zeros((4, count), dtype=np.int64)
    strength, inward, moved = np.zeros((3, count))
    slot, inside = np.full(count, -1), np.zeros(count, dtype=bool)
    return _Group(slot, members, moving, protein, strength, inward, pairs, inside, moved)


@kernel
def _grow_all(
    graph: Graph,
    group: _Group,
    seeds: Ints,
    used: Flags,
    known: Groups,
    penalty: float,
    density: float,
    least: int,
) -> Groups:
    place = np.zeros(len(used), np.int64)
    for at, seed in enumerate(known.seed):
        place[seed] = at + 1
    tried, indptr = np.zeros(len(seeds), np.int64), np.zeros(len(seeds) + 1, np.int64)
    members = np.zeros(len(used), np.int64)
    count = end = 0
    for seed in seeds:
        if used[seed]:
            continue
        if place[seed]:
            found = known.members[known.indptr[place[seed] - 1] : known.indptr[place[seed]]]
        else:
            found = _grow(graph, group, seed, penalty, density, least)
        if end + len(found) > len(members):
            members = np.concatenate((members, members))
        for protein in found:
            members[end] = protein
            used[protein] = True
            end += 1
        tried[count] = seed
        count += 1
        indptr[count] = end
    return Groups(tried[:count], indptr[: count + 1], members[:end])


@inner
def _grow(
    graph: Graph, group: _Group, seed: int, penalty: float, density: float, least: int
) -> Ints:
    """The proteins that a seed grows into, or none if they are too few or too sparse."""
    slots = _touch(graph, group, seed, np.int64(0))  # type: ignore[arg-type]
    size = 0
    # `whole` is the weight of all pairs with an end in the group, `within` of those with both.
    within = whole = 0.0
    moving = group.moving
    moving[0], moves = 0, 1
    while moves:
        for s in moving[:moves]:
            sign = -1 if group.inside[s] else 1
            within += sign * group.inward[s]
            whole += sign * (group.strength[s] - group.inward[s])
            slots = _move(graph, group, s, size, slots)
            size += sign
        moves = _best_moves(graph, group, size, slots, within, whole, penalty, density)
    accepted = size >= least and 2 * within / (size * (size - 1)) >= density
    found = np.zeros(size if accepted else 0, np.int64)
    for at in range(len(found)):
        found[at] = group.protein[group.members[at]]
    for s in range(slots):
        group.slot[group.protein[s]] = -1
    return found


@inner
def _touch(graph: Graph, group: _Group, protein: int, slots: int) -> int:
    """Give a protein the next slot, and return the number in use."""
    group.slot[protein], group.protein[slots] = slots, protein
    group.strength[slots] = graph.strength[protein]
    group.inward[slots], group.pairs[slots], group.inside[slots] = 0.0, 0, False
    return slots + 1


@inner
def _move(graph: Graph, group: _Group, s: int, size: int, slots: int) -> int:
    """Move slot s into the group or out of it, and return the number of slots in use."""
    sign = -1 if group.inside[s] else 1
    group.inside[s] = sign > 0
    if sign > 0:
        group.members[size] = s
    else:
        for at in range(size):
            if group.members[at] == s:
                group.members[at] = group.members[size - 1]
    protein = group.protein[s]
    for at in range(graph.indptr[protein], graph.indptr[protein + 1]):
        other = graph.neighbour[at]
        if group.slot[other] < 0:
            slots = _touch(graph, group, other, slots)
        t = group.slot[other]
        group.inward[t] += sign * graph.weight[at]
        group.pairs[t] += sign
    return slots


@inner
def _best_moves(
    graph: Graph,
    group: _Group,
    size: int,
    slots: int,
    within: float,
    whole: float,
    penalty: float,
    density: float,
) -> int:
    """List in `moving` the slots that are tied for the best improvement, and count them."""
    inward, strength, moved, moving = group.inward, group.strength, group.moved, group.moving
    now = within / (whole + size * penalty)
    needed = density * ((size + 1) * size / 2) - within if size >= _DENSITY_FROM else -np.inf
    for s in range(slots):
        added = (within + inward[s]) / (whole + (strength[s] - inward[s]) + (size + 1) * penalty)
        allowed = (group.pairs[s] > 0) & (not group.inside[s]) & (inward[s] >= needed)
        moved[s] = added if allowed & (added > now) else 0.0
    # Positive numbers are ordered like their bits, whose maximum the compiler finds with vectors.
    bits, top = moved.view(np.int64), 0
    for s in range(slots):
        top = max(top, bits[s])
    best, moves = np.int64(top).view(np.float64), 0
    for s in group.members[: size if size > 1 else 0]:
        removed = (within - inward[s]) / (whole - (strength[s] - inward[s]) + (size - 1) * penalty)
        if removed >= max(best, now + _GAIN) and _connected_without(graph, group, s, size):
            if removed > best:
                best, moves = removed, 0
            moving[moves] = s
            moves += 1
    if top and not moves:
        for s in range(slots):
            if bits[s] == top:
                moving[moves] = s
                moves += 1
    return moves


@inner
def _connected_without(graph: Graph, group: _Group, gone: int, size: int) -> bool:
    if group.pairs[gone] <= 1:
        return True
    # Members are marked as outside while they wait in the queue, and put back at the end.
    queue = np.zeros(size, np.int64)
    queue[0], queue[1] = gone, group.members[1 if group.members[0] == gone else 0]
    group.inside[queue[0]] = group.inside[queue[1]] = False
    head, tail = 1, 2
    while head < tail < size:
        protein = group.protein[queue[head]]
        head += 1
        for other in graph.neighbour[graph.indptr[protein] : graph.indptr[protein + 1]]:
            s = group.slot[other]
            if group.inside[s]:
                group.inside[s] = False
                queue[tail] = s
                tail += 1
    for s in queue[:tail]:
        group.inside[s] = True
    return tail == size
