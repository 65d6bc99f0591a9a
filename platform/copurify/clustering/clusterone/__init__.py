"""Clustering with overlapping neighbourhood expansion."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Annotated, Any

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components

from copurify.clustering.clusterone.growth import Graph, Groups, cohesive_groups
from copurify.clustering.shared.weights import Normalise, non_negative
from copurify.methods import Option
from copurify.model import ComplexSet, Network, arrays

# The paper's grid, and the parameters that `several` can vary without starting over.
GRID = {
    "penalty": [0, 1, 2, 3, 4, 5],
    "overlap": [0.6, 0.7, 0.8, 0.9],
    "density": [0.005, 0.01, 0.025, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5],
}
SHARED = ("overlap",)


def clusterone(
    network: Network,
    *,
    penalty: Annotated[
        float, Option("The weight of unseen pairs that each member is assumed to have.", low=0)
    ] = 2.0,
    overlap: Annotated[
        float, Option("Merge groups that overlap by this much.", above=0, high=1)
    ] = 0.8,
    density: Annotated[
        float, Option("The least mean weight over all pairs of a group.", low=0)
    ] = 0.3,
    min_size: Annotated[int, Option("The fewest proteins in a group.", low=2, high=10**6)] = 2,
    normalise: Normalise = True,
) -> ComplexSet:
    """ClusterONE: grow cohesive groups from seeds, and merge those that nearly coincide.

    A group's cohesiveness is w_in / (w_in + w_boundary + penalty × size). From each protein that
    is in no group yet, by falling degree and then in identifier order, the best single addition
    or removal is made until none improves it. Groups that are large and dense enough are kept.
    Those linked by |A∩B|²/(|A||B|) ≥ overlap are replaced by their union.

    Nepusz, Yu and Paccanaro 2012, Nature Methods 9:471. Checked against ClusterONE 1.2.

    >>> pairs = [(a, b, 5) for a, b in ["AB", "AC", "BC", "DE", "DF", "EF"]] + [("C", "D", 1)]
    >>> list(clusterone(Network.from_pairs(pairs)))
    [('A', 'B', 'C'), ('D', 'E', 'F')]
    """
    setting = {"penalty": penalty, "overlap": overlap, "density": density, "min_size": min_size}
    return next(several(network, [setting | {"normalise": normalise}]))


def several(network: Network, settings: Sequence[Mapping[str, Any]]) -> Iterator[ComplexSet]:
    """The complexes for settings that differ only in overlap, from one growth."""
    first = settings[0]
    graph = Graph.of(non_negative(network, first["normalise"]))
    grown = cohesive_groups(
        graph, float(first["penalty"]), float(first["density"]), first["min_size"]
    )
    groups = _distinct(grown, len(network.proteins))
    sizes = np.diff(groups.indptr).astype(np.int64)
    shared = (groups @ groups.T).tocoo()
    overlap = shared.data.astype(np.int64) ** 2 / (sizes[shared.row] * sizes[shared.col])
    for setting in settings:
        near = overlap >= setting["overlap"]
        links = coo_array((overlap[near], (shared.row[near], shared.col[near])), shared.shape)
        union = connected_components(links, directed=False)[1]
        yield ComplexSet.from_clusters(network.proteins, np.repeat(union, sizes), groups.indices)


def _distinct(grown: Groups, proteins: int) -> "csr_array[np.int32]":
    """Groups by proteins, each group once: many seeds drift into the same one."""
    flat = grown.members.tolist()
    groups = {frozenset(flat[a:b]) for a, b in pairwise(grown.indptr.tolist()) if b > a}
    members = np.array([protein for group in groups for protein in group], dtype=np.int32)
    indptr = arrays.offsets([len(group) for group in groups])
    return csr_array((np.ones_like(members), members, indptr), shape=(len(groups), proteins))
