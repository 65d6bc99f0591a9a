import math

import numpy as np
import pytest
from hypothesis import given

from copurify.clustering.codec import codec
from copurify.clustering.codec.search import search
from copurify.clustering.shared.bipartite import Bipartite
from copurify.errors import CopurifyError
from copurify.model import Purifications
from copurify.scoring.preparation import prepare, ready
from copurify.simulation import simulate
from screens import composite_on_gavin, recovery, runs, table


def edges(graph):
    return set(zip(graph.bait.tolist(), graph.prey.tolist(), strict=True))


def likelihood_ratio(graph, members):
    joined, score = edges(graph), 0
    for u in members:
        for v in members:
            if degrees := (graph.bait == u).sum() * (graph.prey == v).sum():
                q = min(degrees / len(joined), 0.99 * 0.9)
                score += math.log(0.9 / q if (u, v) in joined else 0.1 / (1 - q))
    return score


def test_a_biclique_scores_its_edges_against_their_chance():
    graph = Bipartite.of(Purifications.from_runs([("A", "B"), ("B", "A"), ("C", "D"), ("D", "C")]))
    # Four edges, the two from a bait to itself included, each of chance 2 × 2 / 8.
    score = pytest.approx(4 * math.log(0.9 / 0.5))
    assert search(graph, 0.9) == {(0, 1): score, (2, 3): score}


def test_no_deletion_and_no_addition_of_a_neighbour_improves_a_candidate():
    graph = Bipartite.of(simulate(25, preys=8, controls=0).purifications)
    found = search(graph, 0.9)
    assert len(found) > 5
    for members, score in found.items():
        assert score == pytest.approx(likelihood_ratio(graph, members))
        for moved in {end for edge in edges(graph) if {*edge} & {*members} for end in edge}:
            assert likelihood_ratio(graph, {*members} ^ {moved}) <= score + 1e-6


def test_random_graphs_keep_every_degree_and_each_baits_edge_to_itself():
    graph = Bipartite.of(simulate(100, controls=0).purifications)
    shuffled = graph.shuffled(np.random.default_rng(0))
    assert len(edges(shuffled)) == len(graph.prey)
    assert np.array_equal(np.bincount(shuffled.prey), np.bincount(graph.prey))
    assert {(bait, bait) for bait in graph.bait.tolist()} <= edges(shuffled)
    assert len(edges(shuffled) & edges(graph)) < 0.3 * len(graph.prey)


def test_a_random_graph_has_next_to_no_significant_cluster():
    data = ready(simulate(200).purifications)
    graph = Bipartite.of(data).shuffled(np.random.default_rng(5))
    rows = [(f"P{b}", [f"P{p}" for p in graph.prey[graph.bait == b]]) for b in set(graph.bait)]
    assert len(codec(Purifications.from_runs(rows))) <= 1


@given(runs)
def test_the_order_of_runs_does_not_matter(rows):
    assert list(codec(table(rows), fdr=1)) == list(codec(table(rows[::-1]), fdr=1))


def test_planted_complexes_are_recovered_and_a_seed_repeats_them():
    scores = recovery(codec)
    assert scores.f1 > 0.6
    assert scores == recovery(codec)


def test_too_long_a_search_is_refused_before_it_starts():
    names = [f"P{at}" for at in range(300)]
    dense, _ = prepare(Purifications.from_runs((bait, names) for bait in names), enrichment="off")
    with pytest.raises(CopurifyError, match="Too many steps"):
        codec(dense, shuffles=1000)


def test_gavin_gives_the_documented_score(data):
    assert composite_on_gavin(codec, data) == pytest.approx(0.423, abs=0.005)
