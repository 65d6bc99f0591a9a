"""A map on which complexes that share proteins lie together."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, shortest_path
from scipy.spatial.distance import cdist

from copurify.evaluation.measures import Overlaps
from copurify.model import ComplexSet
from copurify.model.arrays import Floats, Ints

# More than this cannot be read, and a layout takes the square of it.
MOST_COMPLEXES = 1200
LINKS_A_COMPLEX = 3

_ROUNDS = 80
_GAP = 1.1
_ASPECT = 1.5


@dataclass(frozen=True, eq=False)
class OverlapMap:
    """Complex `shown[i]` lies at `places[i]`. Each row of `links` joins two such positions."""

    overlapping: int
    shown: Ints
    places: Floats
    links: Ints


def strongest(a: Ints, b: Ints, weight: Floats, most: int) -> Ints:
    """Each node's heaviest links as rows (low, high), from links that are given both ways."""
    order = np.lexsort((b, -weight, a))
    rank = np.arange(len(a)) - np.searchsorted(a[order], a[order])
    kept = order[rank < most]
    return np.unique(np.sort(np.column_stack((a[kept], b[kept])), axis=1), axis=0)


def overlap_map(complexes: ComplexSet) -> OverlapMap:
    shared = np.bincount(complexes.members, minlength=len(complexes.proteins)) > 1
    overlapping = np.unique(complexes.owner[shared[complexes.members]])
    largest = overlapping[np.argsort(-complexes.sizes[overlapping], kind="stable")][:MOST_COMPLEXES]
    chosen = complexes.take(largest)
    pairs = Overlaps.between(chosen, chosen)
    other = pairs.reference != pairs.prediction
    links = strongest(
        pairs.reference[other], pairs.prediction[other], pairs.overlap[other], LINKS_A_COMPLEX
    )
    linked, ends = np.unique(links.ravel(), return_inverse=True)
    links = ends.reshape(-1, 2)
    return OverlapMap(len(overlapping), largest[linked], _places(len(linked), links), links)


def _places(count: int, links: Ints) -> Floats:
    """Lay out each island alone, then set the islands in rows, tallest first."""
    graph = csr_array((np.ones(len(links)), (links[:, 0], links[:, 1])), shape=(count, count))
    total, island = connected_components(graph, directed=False)
    groups = [np.flatnonzero(island == at) for at in range(total)]
    places = np.zeros((count, 2))
    for group in groups:
        places[group] = _spread(shortest_path(graph[group][:, group], directed=False))
    boxes = np.array([places[group].max(axis=0) + _GAP for group in groups]).reshape(-1, 2)
    width = max(np.sqrt(_ASPECT * boxes.prod(axis=1).sum()), boxes[:, 0].max(initial=0))
    x = y = height = 0.0
    for at in np.argsort(-boxes[:, 1], kind="stable"):
        if x + boxes[at, 0] > width:
            x, y, height = 0.0, y + height, 0.0
        places[groups[at]] += (x, y)
        x, height = x + boxes[at, 0], max(height, boxes[at, 1])
    return places


def _spread(distance: Floats) -> Floats:
    """Points whose distances follow the graph's, by stress majorisation from classical scaling.

    It is deterministic, and keeps nodes further apart than a spring layout does.
    """
    count = len(distance)
    squared = distance**2
    centred = squared.mean(axis=0) + squared.mean(axis=1)[:, None] - squared.mean() - squared
    values, vectors = eigh(centred / 2, subset_by_index=(count - 2, count - 1))
    points = (vectors * np.sqrt(values.clip(0)))[:, ::-1]
    # Twins start at one point, from which nothing would part them.
    points = points + np.random.default_rng(0).normal(0, 0.01, points.shape)
    weight = np.divide(1, squared, out=np.zeros_like(squared), where=squared > 0)
    wanted, total = weight * distance, weight.sum(axis=1, keepdims=True)
    for _ in range(_ROUNDS):
        push = wanted / np.maximum(cdist(points, points), 1e-9)
        moved = ((weight - push) @ points + push.sum(axis=1, keepdims=True) * points) / total
        # All points move at once, so a full step would overshoot.
        points = 0.25 * points + 0.75 * moved
    return np.asarray(points - points.min(axis=0))
