"""CODEC's search for sets of proteins with far more bait-prey edges than their degrees explain.

A candidate is a set of proteins, each there as bait and as prey if it was ever either. Without
that rule, one sticky prey and the hundreds of baits that found it would pass for a complex.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from copurify.clustering.shared.bipartite import Bipartite
from copurify.model.arrays import Flags, Floats, Ints
from copurify.model.jit import inner, kernel

# A seed is chosen among this many of a prey's baits: those that pull down the least else.
_SEED_BAITS = 12
# A search settles in a few passes. One that has not by now is taken as it stands.
_PASSES = 50
# Chance never explains an edge quite as well as a complex does.
_BELOW_DENSITY = 0.99
_ROUNDING = 1e-9
_BAIT, _PREY = 0, 1


class _Model(NamedTuple):
    # The score of a pair with an edge, and without, by the product of its degrees, up to |E|.
    present: Floats
    absent: Floats
    # By side and vertex. A protein with no edge on a side is not on that side.
    degree: Ints
    # Every pair is charged as if it had no edge, so an edge's bonus first earns that back.
    indptr: Ints
    neighbours: Ints
    bonus: Floats
    # The score of each bait's edge to itself.
    own: Floats


class _Candidate(NamedTuple):
    inside: Flags
    # By side: the members, and how many there are.
    members: Ints
    size: Ints
    # By vertex: the bonus from the members.
    bonus: Floats
    # The vertices that have been members or their neighbours, as flags and as a list.
    met: Flags
    nearby: Ints
    reach: Ints


def search(graph: Bipartite, density: float) -> dict[tuple[int, ...], float]:
    """The proteins of the candidate that grows from each prey, with its log-likelihood ratio."""
    model, n = _model(graph, float(density)), graph.nodes
    candidate = _Candidate(
        inside=np.zeros(n, bool),
        members=np.empty((2, n), np.int64),
        size=np.zeros(2, np.int64),
        bonus=np.zeros(n),
        met=np.zeros(n, bool),
        nearby=np.empty(n, np.int64),
        reach=np.zeros(1, np.int64),
    )
    found: dict[tuple[int, ...], float] = {}
    for seed in _seeds(graph, model):
        score = _grow(np.array(seed), model, candidate)
        members = np.union1d(*(candidate.members[s, : candidate.size[s]] for s in (_BAIT, _PREY)))
        proteins = tuple(members[members < graph.proteins].tolist())
        if len(proteins) > 1:
            found[proteins] = max(score, found.get(proteins, 0))
    return found


def _model(graph: Bipartite, density: float) -> _Model:
    degree = np.array([np.diff(graph.by_bait[0]), np.diff(graph.by_prey[0])])
    edges = len(graph.prey)
    product = np.minimum(degree[_BAIT, graph.bait] * degree[_PREY, graph.prey], edges)
    chance = np.minimum(np.arange(edges + 1).clip(1) / max(edges, 1), _BELOW_DENSITY * density)
    present, absent = np.log(density / chance), np.log((1 - density) / (1 - chance))
    own = graph.bait == graph.prey
    ends, shape = (graph.bait[~own], graph.prey[~own]), (graph.nodes, graph.nodes)
    bonus = csr_array(((present - absent)[product[~own]], ends), shape)
    bonus = (bonus + bonus.T).tocsr()
    links = bonus.indptr.astype(np.int64), bonus.indices.astype(np.int64), bonus.data
    alone = np.zeros(graph.nodes)
    alone[graph.bait[own]] = present[product[own]]
    return _Model(present, absent, degree, *links, alone)


def _seeds(graph: Bipartite, model: _Model) -> list[tuple[int, ...]]:
    """For each prey, the heaviest biclique of two of its baits, or the star of its only one."""
    baits = np.full((graph.nodes, 2), -1)
    _pair_baits(*graph.by_bait, *graph.by_prey, model, np.zeros(graph.nodes, bool), baits)
    preys = [set(row.tolist()) for row in np.split(graph.prey, graph.by_bait[0][1:-1])]
    pairs = {(one, other) for one, other in baits.tolist() if one >= 0}
    return sorted({tuple(sorted({a, b} | preys[a] & preys[b])) for a, b in pairs})


@kernel
def _pair_baits(
    bait_start: Ints,
    preys: Ints,
    prey_start: Ints,
    baits: Ints,
    model: _Model,
    pulled: Flags,
    chosen: Ints,
) -> None:
    for seed in range(len(chosen)):
        start, heaviest = prey_start[seed], -1.0
        end = min(prey_start[seed + 1], start + _SEED_BAITS)
        for first in range(start, end):
            one = baits[first]
            for edge in range(bait_start[one], bait_start[one + 1]):
                pulled[preys[edge]] = True
            for second in range(first + (end - start > 1), end):
                other, weight = baits[second], 0.0
                for edge in range(bait_start[other], bait_start[other + 1]):
                    if pulled[preys[edge]]:
                        degree = model.degree[_PREY, preys[edge]]
                        weight += _pair(model.present, model.degree[_BAIT, one] * degree)
                        weight += _pair(model.present, model.degree[_BAIT, other] * degree)
                if weight > heaviest:
                    heaviest, chosen[seed, 0], chosen[seed, 1] = weight, one, other
            for edge in range(bait_start[one], bait_start[one + 1]):
                pulled[preys[edge]] = False


@kernel
def _grow(seed: Ints, model: _Model, candidate: _Candidate) -> float:
    """Start afresh from the seed, and add and delete proteins until no move raises the score.

    The best moves come first: a pass makes those that gain half of the best that the last left.
    """
    for at in range(candidate.reach[0]):
        vertex = candidate.nearby[at]
        candidate.inside[vertex] = candidate.met[vertex] = False
        candidate.bonus[vertex] = 0
    candidate.reach[0] = candidate.size[_BAIT] = candidate.size[_PREY] = 0
    score, bar = 0.0, np.inf
    for vertex in seed:
        score += _worth(vertex, -np.inf, model, candidate)
        _toggle(vertex, model, candidate)
    for _ in range(_PASSES):
        best, moved = 0.0, False
        for at in range(candidate.reach[0]):
            vertex = candidate.nearby[at]
            inside = candidate.inside[vertex]
            worth = _worth(vertex, -np.inf if inside else min(best, bar), model, candidate)
            gain = -worth if inside else worth
            if gain > bar:
                _toggle(vertex, model, candidate)
                score, moved = score + gain, True
            else:
                best = max(best, gain)
        if not moved and best <= _ROUNDING:
            break
        bar = max(best / 2, _ROUNDING)
    return score


@inner
def _worth(vertex: int, floor: float, model: _Model, candidate: _Candidate) -> float:
    """What a protein adds to the score of the other members; or any value below `floor`."""
    worth: float = model.own[vertex] + candidate.bonus[vertex]
    for side in range(2):
        if model.degree[side, vertex]:
            for at in range(candidate.size[1 - side]):
                member = candidate.members[1 - side, at]
                if worth < floor:
                    return worth
                if member != vertex:
                    product = model.degree[side, vertex] * model.degree[1 - side, member]
                    worth += _pair(model.absent, product)
    return worth


@inner
def _toggle(vertex: int, model: _Model, candidate: _Candidate) -> None:
    """Add a protein to the candidate, or delete it if it is there."""
    joins = candidate.inside[vertex] = not candidate.inside[vertex]
    for side in range(2):
        if model.degree[side, vertex] and joins:
            candidate.members[side, candidate.size[side]] = vertex
            candidate.size[side] += 1
        elif model.degree[side, vertex]:
            candidate.size[side] -= 1
            for at in range(candidate.size[side]):
                if candidate.members[side, at] == vertex:
                    candidate.members[side, at] = candidate.members[side, candidate.size[side]]
    _meet(vertex, candidate)
    for edge in range(model.indptr[vertex], model.indptr[vertex + 1]):
        candidate.bonus[model.neighbours[edge]] += model.bonus[edge] * (1 if joins else -1)
        _meet(model.neighbours[edge], candidate)


@inner
def _meet(vertex: int, candidate: _Candidate) -> None:
    if not candidate.met[vertex]:
        candidate.met[vertex] = True
        candidate.nearby[candidate.reach[0]] = vertex
        candidate.reach[0] += 1


@inner
def _pair(scores: Floats, degrees: int) -> float:
    """A pair's score, looked up by the product of its degrees, since logarithms are slow."""
    score: float = scores[min(degrees, len(scores) - 1)]
    return score
