"""Hierarchical clique identification: overlapping complexes from a weighted network."""

import numpy as np

from copurify import limits
from copurify.clustering.hci.rounds import TOO_MANY_CLIQUES, TOO_MANY_LINKS, cluster
from copurify.errors import CopurifyError
from copurify.model import ComplexSet, Network

# Overlapping nodes can have far more links than the network has pairs.
EXTRA_LINKS = limits.Limit(
    "links between overlapping cliques of equal weight", 20_000_000, limits.CLIQUES_IN_A_TIER.cure
)


def hci(network: Network) -> ComplexSet:
    """Hierarchical clique identification: merge cliques along the heaviest pairs, then attach.

    A node is a set of proteins; at first, each protein alone. Two nodes X and Y are linked when
    neither contains the other and their union is a clique. The link weighs the most of any pair
    between X∖Y and Y∖X. Each round replaces the maximal cliques of the heaviest links by their
    unions, fuses those that overlap and still form a clique, and retires every node that has lost
    the heaviest link it was made with. Retired nodes are the cores. A protein of another core is
    attached to a core when it is adjacent to all of it, and tied to it more strongly than the
    core's loosest member is. Only the order of the weights matters.

    Reconstructed from the paper (bioRxiv 10.1101/017376). The fusing is ours, and does nothing
    unless weights tie.

    >>> weights = dict(AB=9, AC=9, BC=9, DA=8, DB=2, EF=7, EG=6, FG=5, CE=6.5, CF=1, CG=1)
    >>> list(hci(Network.from_pairs((*pair, weight) for pair, weight in weights.items())))
    [('C', 'E', 'F', 'G'), ('A', 'B', 'C')]
    """
    outcome, owner, members, core = cluster(
        len(network.proteins),
        _frozen(network.a, np.int32),
        _frozen(network.b, np.int32),
        _frozen(network.weight, np.float64),
        limits.CLIQUES_IN_A_TIER.most,
        EXTRA_LINKS.most,
    )
    if passed := {TOO_MANY_CLIQUES: limits.CLIQUES_IN_A_TIER, TOO_MANY_LINKS: EXTRA_LINKS}.get(
        outcome
    ):
        raise CopurifyError(f"Too many {passed.what}: the limit is {passed.most:,}. {passed.cure}")
    return ComplexSet.from_clusters(network.proteins, owner, members, core=core)


def _frozen(values: np.ndarray, dtype: type) -> np.ndarray:
    """One array type for the kernel, since Numba compiles again for each other one."""
    view: np.ndarray = np.ascontiguousarray(values, dtype=dtype).view()
    view.flags.writeable = False
    return view
