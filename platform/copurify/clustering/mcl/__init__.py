"""Markov clustering."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from copurify.clustering.mcl.expansion import expand
from copurify.clustering.mcl.flow import Flow, inflate
from copurify.clustering.shared.weights import Normalise, non_negative
from copurify.limits import Limit
from copurify.methods import Option
from copurify.model import ComplexSet, Network, arrays
from copurify.model.arrays import Ints

# The paper's grid, and the parameters that `several` can vary without starting over.
GRID = {"inflation": [tenths / 10 for tenths in range(18, 51, 2)]}
SHARED = ("inflation",)

SETTLED = 1e-4
ROUNDS = Limit("rounds of MCL", 2_000, "Give a larger inflation.")


def mcl(
    network: Network,
    *,
    inflation: Annotated[
        float, Option("Larger values give more and smaller complexes.", low=1.1, high=30)
    ] = 2.0,
    normalise: Normalise = True,
) -> ComplexSet:
    """Markov clustering: random walks get trapped in dense groups. Complexes never overlap.

    Each protein gets a loop as heavy as its heaviest pair, and its weights become the chances
    of a step. The matrix is then squared, pruned, raised entry by entry to the inflation and
    scaled back to chances, until every column has (max − sum of squares) × entries < 1e-4.
    A complex is a group of attractors with the proteins that flow to it. A protein that flows
    equally to two goes to the attractor that is first in identifier order.

    van Dongen 2008, SIAM J. Matrix Anal. Appl. 30:121. Checked against mcl 22-282.

    >>> pairs = [(a, b, 5) for a, b in ["AB", "AC", "BC", "DE", "DF", "EF"]] + [("C", "D", 1)]
    >>> list(mcl(Network.from_pairs(pairs)))
    [('A', 'B', 'C'), ('D', 'E', 'F')]
    """
    return next(several(network, [{"inflation": inflation, "normalise": normalise}]))


def several(network: Network, settings: Sequence[Mapping[str, Any]]) -> Iterator[ComplexSet]:
    """The complexes for settings that differ only in inflation, from one first expansion."""
    first = expand(_walks(non_negative(network, settings[0]["normalise"])))
    for setting in settings:
        (flow, chaos), rounds = first, 1
        while chaos >= SETTLED:
            ROUNDS.check(rounds := rounds + 1)
            flow, chaos = expand(inflate(flow, float(setting["inflation"])))
        yield ComplexSet.from_clusters(network.proteins, _basins(flow), np.arange(len(flow.start)))


def _walks(network: Network) -> Flow:
    """The chances of one step from each protein."""
    size = len(network.proteins)
    each = np.arange(size, dtype=network.a.dtype)
    source = np.concatenate((network.a, network.b, each))
    target = np.concatenate((network.b, network.a, each))
    weight = np.concatenate((network.weight, network.weight))
    heaviest = np.zeros(size)
    np.maximum.at(heaviest, source[: len(weight)], weight)
    # Scaled before they are narrowed, so that no weight is out of single precision's range.
    weight /= np.where(heaviest > 0, heaviest, 1)[source[: len(weight)]]
    share = np.concatenate((weight, np.ones(size)), dtype=np.float32)
    steps = coo_array((share, (source, target)), shape=(size, size)).tocsr()
    at = steps.indptr.astype(np.int64)
    return inflate(Flow(at[:-1], at[1:], steps.indices.astype(np.uint32), steps.data), 1.0)


def _basins(flow: Flow) -> Ints:
    """Number each protein by the attractor system that it flows to."""
    size = len(flow.start)
    packed = arrays.offsets(flow.end - flow.start)
    source = arrays.owners(packed)
    entries = np.arange(packed[-1]) + (flow.start - packed[:-1])[source]
    share = flow.share[entries]
    # A settled column's entries are equal, but for the last traces of those that are dying out.
    alive = share >= np.maximum.reduceat(share, packed[:-1])[source] / 2
    source, target = source[alive], flow.row[entries[alive]]
    attractor = np.zeros(size, dtype=bool)
    attractor[source[source == target]] = True
    followed = attractor[source]
    followed[arrays.run_starts(source)] = True
    links = coo_array((np.ones(followed.sum()), (source[followed], target[followed])), (size, size))
    return connected_components(links, directed=False)[1]
