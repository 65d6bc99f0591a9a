"""Average-linkage agglomeration of a sparse network, for HAC and HACO."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np

from copurify.errors import CopurifyError
from copurify.methods import Option
from copurify.model import Network
from copurify.model.arrays import Flags, Floats, Ints
from copurify.model.jit import inner, kernel

Cut = Annotated[
    float | None,
    Option("The least mean weight of a merge; else half a typical protein's best", above=0),
]


def estimated(network: Network) -> dict[str, float]:
    """The value that `cut` takes when it is not given: half the median protein's heaviest pair.

    That follows the scale of any score. With equal weights, it merges where half the pairs are.
    """
    best = np.zeros(len(network.proteins))
    np.maximum.at(best, network.a, network.weight)
    np.maximum.at(best, network.b, network.weight)
    if len(network) and not best.any():
        raise CopurifyError(
            "Average linkage takes a missing pair as 0, and no pair here weighs more. "
            "Use weights that are positive for likely partners, or another method."
        )
    return {"cut": float(np.median(best[best > 0])) / 2 if len(network) else 1.0}


@dataclass(frozen=True, eq=False)
class Dendrogram:
    """Nodes are the proteins, then the merged sets in the order that they were made.

    Node i became part of `parent[i]` at the mean weight `height[i]`. A root has parent -1.
    """

    parent: Ints
    height: Floats
    root: Ints

    @classmethod
    def of(cls, network: Network, cut: float) -> "Dendrogram":
        """Merge the two closest sets until none are as close as `cut`. A missing pair is 0."""
        matrix, count = network.matrix(), len(network.proteins)
        nodes, indptr = 2 * count, matrix.indptr.astype(np.int64)
        following = np.arange(1, matrix.nnz + 1, dtype=np.int32)
        following[indptr[1:] - 1] = -1
        first, last = np.full((2, nodes), -1)
        first[:count], last[:count] = indptr[:-1], indptr[1:] - 1
        links = _Links(first, last, following, matrix.indices.astype(np.int32), matrix.data)
        parent, height, now = np.full(nodes, -1), np.zeros(nodes), np.arange(nodes)
        sets = _Sets(np.ones(nodes), now, np.zeros(nodes, bool), np.full(nodes, -1))
        made = _agglomerate(
            links, sets, float(cut), np.empty(nodes, np.int64), np.empty(nodes), parent, height
        )
        while (now != now[now]).any():
            now = now[now]
        return cls(parent[:made], height[:made], now[:made])


class _Links(NamedTuple):
    """Each set's links as a chained list, so that two sets' lists join in one step."""

    first: Ints
    last: Ints
    following: Ints
    target: Ints
    total: Floats


class _Sets(NamedTuple):
    size: Floats
    # The set that each has since become part of, in one or more steps.
    now: Ints
    in_chain: Flags
    # Scratch space: the link to each set in the list that is being tidied, else -1.
    link: Ints


@kernel
def _agglomerate(
    links: _Links,
    sets: _Sets,
    cut: float,
    chain: Ints,
    reached: Floats,
    parent: Ints,
    height: Floats,
) -> int:
    """The nearest-neighbour chain: follow ever closer sets, and merge two that are each other's."""
    made, start, depth = len(parent) // 2, 0, 0
    while start < made:
        if not depth:
            if parent[start] >= 0:
                start += 1
                continue
            chain[0], depth, sets.in_chain[start] = start, 1, True
        top = chain[depth - 1]
        nearest, mean = _nearest(top, links, sets)
        if mean >= cut if depth == 1 else mean > reached[depth - 1]:
            chain[depth], reached[depth], sets.in_chain[nearest] = nearest, mean, True
            depth += 1
        elif depth == 1:
            start, depth, sets.in_chain[top] = start + 1, 0, False
        else:
            depth -= 2
            other = chain[depth]
            parent[top] = parent[other] = sets.now[top] = sets.now[other] = made
            height[top] = height[other] = reached[depth + 1]
            sets.size[made] = sets.size[top] + sets.size[other]
            links.following[links.last[top]] = links.first[other]
            links.first[made], links.last[made] = links.first[top], links.last[other]
            made += 1
    return made


@inner
def _nearest(own: int, links: _Links, sets: _Sets) -> tuple[int, float]:
    """The closest set outside the chain. Also folds the links that now lead to one set into one.

    The first link to any set stays, even to the set itself, so no list is ever empty.
    """
    link = previous = links.first[own]
    while link >= 0:
        target = np.int64(links.target[link])
        while sets.now[target] != target:
            sets.now[target] = sets.now[sets.now[target]]
            target = sets.now[target]
        if sets.link[target] < 0:
            sets.link[target], links.target[link], previous = link, target, link
        else:
            links.total[sets.link[target]] += links.total[link]
            links.following[previous] = links.following[link]
        link = links.following[link]
    links.last[own] = previous
    nearest, best, link = -1, -np.inf, links.first[own]
    while link >= 0:
        target = links.target[link]
        sets.link[target] = -1
        mean = links.total[link] / (sets.size[own] * sets.size[target])
        if not sets.in_chain[target] and (mean > best or (mean == best and target < nearest)):
            nearest, best = int(target), mean
        link = links.following[link]
    return nearest, best
