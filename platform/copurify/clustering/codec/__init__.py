"""CODEC: complex detection from co-immunoprecipitation data."""

from collections import Counter, defaultdict
from typing import Annotated

import numpy as np
from numpy.random import Generator

from copurify.clustering.codec.search import search
from copurify.clustering.shared.bipartite import Bipartite, memberships
from copurify.cores import spread
from copurify.limits import Limit
from copurify.methods import Option
from copurify.model import ComplexSet, Purifications
from copurify.model.arrays import Floats
from copurify.progress import bar
from copurify.scoring.grouped import discoveries
from copurify.scoring.preparation import ready

STEPS = Limit(
    "steps in CODEC's search",
    10_000_000_000,
    "Filter the detections against controls, or give fewer random graphs with --param shuffles.",
)
# A candidate is ranked among at least this many from the random graphs.
_RIVALS = 200

_Candidates = dict[tuple[int, ...], float]


def codec(
    purifications: Purifications,
    *,
    density: Annotated[
        float, Option("The chance of a bait-prey edge within a complex", above=0, below=1)
    ] = 0.9,
    fdr: Annotated[float, Option("The false discovery rate of clusters", above=0, high=1)] = 0.05,
    overlap: Annotated[
        float, Option("The share of the smaller cluster that makes two alike", above=0, high=1)
    ] = 0.8,
    shuffles: Annotated[int, Option("The number of random graphs", low=1, high=1000)] = 10,
    seed: Annotated[int, Option("The seed of the random graphs", low=0)] = 0,
) -> ComplexSet:
    """CODEC: significantly dense subgraphs of the bait-prey graph.

    A bait u and a prey v of a candidate add ln(p/q) to its score if they are joined, and else
    ln((1 − p)/(1 − q)), where p is `density` and q = deg(u) deg(v)/|E|, kept below p. A biclique
    around each prey is improved by adding and deleting vertices. P-values come from the same
    search on random graphs of the same degrees. Of two significant clusters that overlap, the
    less significant goes. Geva and Sharan 2011, Bioinformatics 27:111. Reconstructed from prose.

    >>> trios = ["ABC", "DEF", "GHI", "JKL"]
    >>> runs = Purifications.from_runs((bait, trio) for trio in trios for bait in trio)
    >>> ["".join(members) for members in codec(runs)]
    ['ABC', 'DEF', 'GHI', 'JKL']
    """
    data = ready(purifications)
    graph = Bipartite.of(data)
    STEPS.check(_steps(graph) * (shuffles + 1))
    with bar("Searching the bait-prey graph and random ones", shuffles + 1) as advance:

        def searched(rng: Generator | None) -> _Candidates:
            candidates = search(graph.shuffled(rng) if rng else graph, density)
            advance(1)
            return candidates

        found, *chance = spread(searched, [None, *np.random.default_rng(seed).spawn(shuffles)])
    p = _p_values(found, chance)
    ranked = sorted(
        (value, -score, members)
        for value, significant, (members, score) in zip(
            p, discoveries(p, fdr), found.items(), strict=True
        )
        if significant
    )
    kept = _unlike([members for _, _, members in ranked], overlap)
    return ComplexSet.from_clusters(data.proteins, *memberships(kept))


def _steps(graph: Bipartite) -> float:
    """Each seed visits the other baits of the preys of one of its baits, a few times over."""
    preys, baits = np.diff(graph.by_bait[0]), np.diff(graph.by_prey[0])
    reach = np.bincount(graph.bait, baits[graph.prey], graph.nodes) + preys
    return 3 * float((reach[graph.bait] / baits[graph.prey]).sum())


def _p_values(found: _Candidates, chance: list[_Candidates]) -> Floats:
    """The share of random candidates of the same size that score as much.

    Scores grow with size. Where a size is rare, the next larger ones make up the number.
    """
    rivals = sorted((len(members), score) for graph in chance for members, score in graph.items())
    sizes, scores = np.array(rivals).reshape(-1, 2).T
    p = []
    for members, score in found.items():
        start, end = np.searchsorted(sizes, [len(members), len(members) + 1])
        end = min(max(end, start + _RIVALS), len(sizes))
        alike = scores[max(min(start, end - _RIVALS), 0) : end]
        p.append((np.count_nonzero(alike >= score - 1e-9) + 1) / (len(alike) + 1))
    return np.array(p)


def _unlike(ranked: list[tuple[int, ...]], overlap: float) -> list[tuple[int, ...]]:
    """The clusters that overlap no better one that was kept."""
    kept: list[tuple[int, ...]] = []
    holding = defaultdict[int, list[int]](list)
    for members in ranked:
        shared = Counter(other for member in members for other in holding[member])
        if all(n / min(len(members), len(kept[other])) < overlap for other, n in shared.items()):
            for member in members:
                holding[member].append(len(kept))
            kept.append(members)
    return kept
