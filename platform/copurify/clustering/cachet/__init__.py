"""CACHET: core-attachment structures from the bait-prey graph."""

import math
from collections import Counter, defaultdict
from typing import Annotated

import numpy as np

from copurify.clustering.cachet.bicliques import maximal_bicliques
from copurify.clustering.shared.bipartite import Bipartite, memberships
from copurify.methods import Option
from copurify.model import ComplexSet, Purifications, arrays
from copurify.model.arrays import Floats
from copurify.scoring.preparation import ready
from copurify.scoring.sai import sai

# The weight of each edge of each bait, by prey.
_Edges = dict[int, dict[int, float]]


def cachet(
    purifications: Purifications,
    *,
    min_baits: Annotated[int, Option("The fewest baits of a biclique", low=1)] = 2,
    min_preys: Annotated[int, Option("The fewest preys of a biclique", low=1)] = 2,
    min_weight: Annotated[
        float | None, Option("The least socio-affinity of an edge; else that of the average edge")
    ] = None,
    overlap: Annotated[
        float, Option("The overlap |A∩B|²/(|A||B|) from which bicliques merge", above=0, high=1)
    ] = 0.5,
    attachment: Annotated[
        float, Option("An attachment is linked to more than this share of a core", low=0, high=1)
    ] = 0.5,
) -> ComplexSet:
    """CACHET: heavy bicliques of the bait-prey graph as cores, with attachments.

    Edges are weighted by socio-affinity. The maximal bicliques of those that reach `min_weight`
    are taken heaviest first: each absorbs the others that overlap it enough and becomes a core,
    and any that still shares a protein with it is dropped. A protein joins a core when bait-prey
    edges link it to enough of it, with a mean weight of `min_weight` or more.
    Wu et al. 2012, J Comput Biol 19:1027. Reconstructed from prose; the defaults are our own.

    >>> runs = Purifications.from_runs([("A", "ABC"), ("B", "ABC"), ("D", "DE"), ("E", "DE")])
    >>> list(cachet(runs, min_weight=0))
    [('A', 'B', 'C'), ('D', 'E')]
    """
    data = ready(purifications)
    graph = Bipartite.of(data)
    weight = _weights(data, graph)
    least = _average(graph, weight) if min_weight is None else min_weight
    edges: _Edges = defaultdict(dict)
    for bait, prey, w in zip(
        graph.bait.tolist(), graph.prey.tolist(), weight.tolist(), strict=True
    ):
        if bait < graph.proteins:
            edges[bait][prey] = w
    cores = _cores(_bicliques(edges, least, min_baits, min_preys), overlap)
    links = _both_ways(edges)
    attached = [_attachments(core, links, attachment, least) for core in cores]
    owner, members = map(np.append, memberships(cores), memberships(attached))
    is_core = np.arange(len(members)) < sum(map(len, cores))
    return ComplexSet.from_clusters(data.proteins, owner, members, core=is_core)


def estimated(purifications: Purifications) -> dict[str, float]:
    """The value that `min_weight` takes when it is not given."""
    data = ready(purifications)
    graph = Bipartite.of(data)
    return {"min_weight": _average(graph, _weights(data, graph))}


def _weights(data: Purifications, graph: Bipartite) -> Floats:
    """Each edge's socio-affinity; zero from a bait to itself, and from a label."""
    network, weight = sai(data, keep_singletons=True), np.zeros(len(graph.prey))
    pairs = graph.pairs
    if pairs.any():
        place = arrays.positions(data.proteins, network.proteins)
        weight[pairs] = network.matrix()[place[graph.bait[pairs]], place[graph.prey[pairs]]]
    return weight


def _average(graph: Bipartite, weight: Floats) -> float:
    """The mean weight of an edge, rounded down so that edges which all weigh the same reach it."""
    return math.floor(1000 * math.fsum(weight) / max(graph.pairs.sum(), 1) - 1e-6) / 1000


def _bicliques(edges: _Edges, least: float, min_baits: int, min_preys: int) -> list[frozenset[int]]:
    """The proteins of the maximal bicliques of reliable edges, by falling total weight."""
    reliable = {
        bait: frozenset(prey for prey, weight in preys.items() if weight >= least or prey == bait)
        for bait, preys in edges.items()
    }
    ranked = sorted(
        (
            -math.fsum(edges[bait][prey] for bait in baits for prey in preys),
            sorted({*baits, *preys}),
        )
        for baits, preys in maximal_bicliques(reliable, min_baits, min_preys)
    )
    return [frozenset(members) for _, members in ranked if len(members) > 1]


def _cores(bicliques: list[frozenset[int]], overlap: float) -> list[frozenset[int]]:
    """A greedy heaviest independent set, each member merged with the bicliques that are like it."""
    holding = defaultdict[int, list[int]](list)
    for at, members in enumerate(bicliques):
        for member in members:
            holding[member].append(at)
    cores, dropped = [], set[int]()
    for at, members in enumerate(bicliques):
        if at in dropped:
            continue
        shared = Counter(k for member in members for k in holding[member] if k not in dropped)
        alike = (
            k for k, n in shared.items() if n**2 / (len(members) * len(bicliques[k])) >= overlap
        )
        cores.append(members.union(*(bicliques[k] for k in alike)))
        dropped.update(*(holding[member] for member in cores[-1]))
    return cores


def _both_ways(edges: _Edges) -> _Edges:
    links: _Edges = defaultdict(dict)
    for bait, preys in edges.items():
        for prey, weight in preys.items():
            links[bait][prey] = links[prey][bait] = weight
    return links


def _attachments(core: frozenset[int], links: _Edges, share: float, least: float) -> list[int]:
    weights = defaultdict[int, list[float]](list)
    for member in core:
        for other in links[member].keys() - core:
            weights[other].append(links[member][other])
    return [
        other
        for other, found in weights.items()
        if len(found) > share * len(core) and math.fsum(found) / len(found) >= least
    ]
