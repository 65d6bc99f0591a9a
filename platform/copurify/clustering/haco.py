"""Hierarchical agglomerative clustering with overlap."""

from typing import Annotated

import numpy as np
from scipy.sparse import csr_array

from copurify.clustering.hac.linkage import Cut, Dendrogram, estimated
from copurify.limits import Limit
from copurify.methods import Option
from copurify.model import ComplexSet, Network
from copurify.model.arrays import Ints

__all__ = ["estimated", "haco"]

MEMBERSHIPS = Limit("members of merged sets in HACO", 20_000_000, "Raise --param cut.")


def haco(
    network: Network,
    *,
    cut: Cut = None,
    margin: Annotated[
        float, Option("How much weaker a set's further merges may be than its first", low=0, high=1)
    ] = 0.2,
) -> ComplexSet:
    """HACO: average linkage in which a merged set may merge again, so that clusters overlap.

    The cores are HAC's clusters. Each protein and each set that was merged on the way, at the mean
    weight w, also joins every other core to which its mean weight is at least `cut` and above
    (1 − margin) w. These further merges start no new ones, which keeps ties from multiplying them.
    Wang et al. 2009, Mol Cell Proteomics 8:1361. Reconstructed.

    >>> pairs = [("A", "B", 9), ("A", "X", 7), ("B", "X", 7), ("C", "D", 9)]
    >>> list(haco(Network.from_pairs([*pairs, ("C", "X", 6), ("D", "X", 6)])))
    [('A', 'B', 'X'), ('C', 'D', 'X')]
    """
    cut = estimated(network)["cut"] if cut is None else cut
    tree = Dendrogram.of(network, cut)
    proteins, nodes = np.arange(len(network.proteins)), len(tree.parent)
    home = tree.root[proteins]
    node, member = _memberships(tree, proteins)
    sets, size = _incidence(node, member, nodes, len(proteins)), np.bincount(node)
    pull = (sets @ (network.matrix() @ _incidence(proteins, home, len(proteins), nodes))).tocoo()
    guest, host = pull.row, pull.col
    mean = pull.data / (size[guest] * size[host])
    joins = (tree.root[guest] != host) & (tree.parent[guest] >= 0)
    joins &= (mean >= cut) & (mean > (1 - margin) * tree.height[guest])
    added = (_incidence(host[joins], guest[joins], nodes, nodes) @ sets).tocoo()
    owner, members = np.append(home, added.row), np.append(proteins, added.col.astype(np.int64))
    core = np.arange(len(members)) < len(proteins)
    return ComplexSet.from_clusters(network.proteins, owner, members, core=core)


def _memberships(tree: Dendrogram, proteins: Ints) -> tuple[Ints, Ints]:
    """Every node of the tree with each of its proteins."""
    nodes, members, total = [proteins], [proteins], 0
    while (merged := tree.parent[nodes[-1]] >= 0).any():
        nodes.append(tree.parent[nodes[-1][merged]])
        members.append(members[-1][merged])
        total += len(members[-1])
        MEMBERSHIPS.check(total)
    return np.concatenate(nodes), np.concatenate(members)


def _incidence(rows: Ints, columns: Ints, height: int, width: int) -> "csr_array[np.float64]":
    return csr_array((np.ones(len(rows)), (rows, columns)), shape=(height, width))
