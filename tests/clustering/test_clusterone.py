from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import combinations

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from copurify.clustering.clusterone import clusterone
from copurify.formats import read_complexes, read_network
from copurify.model import Network
from screens import case_blind

ends = st.sampled_from("ABCDEFGHIJKL")
# Eighths add up exactly, so ties are ties in floating point too.
networks = st.lists(
    st.tuples(ends, ends, st.sampled_from([0.125, 0.25, 0.5, 1])), min_size=10, max_size=45
).map(Network.from_pairs)


def plain_clusterone(network, penalty, overlap, density):
    """The definition, in exact fractions and with nothing kept from one step to the next."""
    graph = nx.Graph()
    graph.add_weighted_edges_from((a, b, Fraction(w)) for a, b, w in network.pairs())

    def within(group):
        return sum(graph[a][b]["weight"] for a, b in combinations(group, 2) if b in graph[a])

    def cohesiveness(group):
        whole = sum(w for _, _, w in graph.edges(group, data="weight"))
        return within(group) / (whole + penalty * len(group))

    def dense(group):
        return 2 * within(group) >= density * len(group) * (len(group) - 1)

    def grow(group):
        while True:
            added = [
                p for p in nx.node_boundary(graph, group) if len(group) < 4 or dense(group | {p})
            ]
            removed = [
                p for p in group if len(group) > 1 and nx.is_connected(graph.subgraph(group - {p}))
            ]
            moves = {p: (cohesiveness(group ^ {p}), p in group) for p in added + removed}
            best = max(moves.values(), default=(0,))
            if best[0] <= cohesiveness(group):
                return group
            group ^= {p for p, move in moves.items() if move == best}

    kept = nx.Graph()
    for seed in sorted(graph, key=lambda p: (-graph.degree(p), p)):
        if not any(seed in group for group in kept):
            group = grow(frozenset([seed]))
            if len(group) > 1 and dense(group):
                kept.add_node(group)
    kept.add_edges_from(
        (a, b)
        for a, b in combinations(list(kept), 2)
        if len(a & b) ** 2 / (len(a) * len(b)) >= overlap
    )
    return {tuple(sorted(frozenset().union(*part))) for part in nx.connected_components(kept)}


@settings(max_examples=150)
@given(
    networks,
    st.sampled_from([0, 1, 2]),
    st.sampled_from([0.25, 0.8]),
    st.sampled_from([0, 0.25, 0.5]),
)
def test_growth_and_merging_follow_the_definition(network, penalty, overlap, density):
    found = clusterone(network, penalty=penalty, overlap=overlap, density=density, normalise=False)
    assert set(found) == plain_clusterone(network, penalty, overlap, density)


@pytest.fixture(scope="module")
def gavin(data):
    return read_network(data / "yeast/gavin2006_sai.txt.gz")


def test_the_clusters_on_gavin_are_those_of_the_original_program(data, gavin):
    expected = read_complexes(data / "expected/clusterone_gavin_sai_threshold5_density0.2.txt")
    assert case_blind(clusterone(gavin.thresholded(5), density=0.2)) == case_blind(expected)


@pytest.mark.parametrize("density", [0.01, 0.3])
def test_neither_threads_nor_row_order_matter(gavin, density):
    with ThreadPoolExecutor(1) as other_thread:
        alone = other_thread.submit(clusterone, gavin.ranked(), density=density).result()
    assert list(clusterone(gavin, density=density)) == list(alone)


def test_a_protein_may_be_in_two_complexes():
    pairs = [(a, b, 1) for group in ("ABCDX", "EFGHX") for a, b in combinations(group, 2)]
    found = clusterone(Network.from_pairs(pairs), density=0.9)
    assert {tuple("ABCDX"), tuple("EFGHX")} <= set(found)


def test_small_groups_can_be_left_out():
    network = Network.from_pairs([(a, b, 1) for a, b in ["AB", "CD", "CE", "DE"]])
    assert list(clusterone(network, min_size=3)) == [("C", "D", "E")]


def test_an_empty_network_has_no_complexes():
    assert len(clusterone(Network.from_pairs([]))) == 0
