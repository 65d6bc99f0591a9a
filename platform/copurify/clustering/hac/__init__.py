"""Hierarchical agglomerative clustering."""

import numpy as np

from copurify.clustering.hac.linkage import Cut, Dendrogram, estimated
from copurify.model import ComplexSet, Network

__all__ = ["estimated", "hac"]


def hac(network: Network, *, cut: Cut = None) -> ComplexSet:
    """HAC: average-linkage agglomeration, cut at a mean weight. Clusters do not overlap.

    The two sets with the largest mean weight between them merge, until that mean is below `cut`.
    A missing pair counts as 0. Wang et al. 2009, Mol Cell Proteomics 8:1361. Reconstructed.

    >>> pairs = [("A", "B", 9), ("B", "C", 8), ("A", "C", 6), ("C", "D", 5), ("D", "E", 7)]
    >>> list(hac(Network.from_pairs(pairs)))
    [('A', 'B', 'C'), ('D', 'E')]
    """
    tree = Dendrogram.of(network, estimated(network)["cut"] if cut is None else cut)
    proteins = np.arange(len(network.proteins))
    return ComplexSet.from_clusters(network.proteins, tree.root[proteins], proteins)
