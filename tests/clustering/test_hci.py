import gzip
import subprocess
import sys
from dataclasses import replace
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from copurify import limits
from copurify.clustering import hci as module
from copurify.clustering.hci import hci
from copurify.errors import CopurifyError
from copurify.model import Network


def oracle(pairs):
    """HCI as it is defined, with no thought for speed: each complex, and the size of its core."""
    graph = nx.Graph()
    graph.add_weighted_edges_from(pairs)

    def is_clique(proteins):
        return all(graph.has_edge(x, y) for x, y in combinations(proteins, 2))

    def heaviest(xs, ys):
        return max(graph[x][y]["weight"] for x in xs for y in ys)

    def unions(relation):
        return {frozenset().union(*clique) for clique in nx.find_cliques(relation)}

    def fused(new):
        while joins := [(x, y) for x, y in combinations(new, 2) if x & y and is_clique(x | y)]:
            relation = nx.Graph(joins)
            relation.add_nodes_from(new)
            merged = unions(relation)
            new = {x for x in merged if not any(x < y for y in merged)}
        return new

    def weights(node):
        return [weight for *_, weight in links.edges(node, data="weight")]

    links, best, cores = nx.Graph(), {}, set()
    new = {frozenset([protein]) for protein in graph}
    while True:
        links.add_nodes_from(new)
        for x in new:
            for y in links:
                if x - y and y - x and is_clique(x | y):
                    links.add_edge(x, y, weight=heaviest(x - y, y - x))
        best |= {x: max(weights(x), default=None) for x in new}
        while retired := [x for x in links if best[x] not in weights(x)]:
            links.remove_nodes_from(retired)
            cores |= {x for x in retired if len(x) > 1}
        if not links:
            break
        top = max(weights(None))
        tier = nx.Graph((x, y) for x, y, weight in links.edges(data="weight") if weight == top)
        new = fused(unions(tier))
        links.remove_nodes_from(tier)

    complexes = {}
    for core in sorted(cores, key=len):
        loosest = min(heaviest([x], core - {x}) for x in core)
        outside = frozenset().union(*cores) - core
        attached = {x for x in outside if is_clique(core | {x}) and heaviest([x], core) > loosest}
        complexes[core | attached] = len(core)
    return complexes


def found(network):
    complexes = hci(network)
    cores = np.bincount(complexes.owner, complexes.core, len(complexes))
    return {frozenset(members): core for members, core in zip(complexes, cores, strict=True)}


def read_network(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as lines:
        rows = [[*line.upper().split(), 1] for line in lines]
    return Network.from_pairs((a, b, float(weight)) for a, b, weight, *_ in rows)


def all_but_partners(couples):
    """One weight for every pair but the couples: 2 ** couples maximal cliques."""
    pairs = combinations(range(2 * couples), 2)
    return [(f"P{x}", f"P{y}", 1.0) for x, y in pairs if x // 2 != y // 2]


@pytest.mark.parametrize("levels", [1, 2, 3, 5, 10, 1000])
def test_random_graphs_with_ties_match_the_oracle(levels):
    random = np.random.default_rng(levels)
    for _ in range(60):
        size, density = random.integers(2, 17), random.uniform(0.2, 0.95)
        pairs = [
            (f"P{x}", f"P{y}", float(random.integers(levels)) - 1)
            for x, y in combinations(range(size), 2)
            if random.random() < density
        ]
        assert found(Network.from_pairs(pairs)) == oracle(pairs), pairs


def test_one_tier_gives_the_maximal_cliques_also_past_one_word_of_bits():
    graph = nx.complete_graph([f"P{x}" for x in range(150)])
    graph.remove_edges_from(list(graph.edges)[::1400])
    network = Network.from_pairs((x, y, 1) for x, y in graph.edges)
    assert set(found(network)) == set(map(frozenset, nx.find_cliques(graph)))


protein = st.sampled_from("ABCDEFGHI")


@given(st.lists(st.tuples(protein, protein, st.integers(-2, 2)), min_size=1), st.randoms())
def test_only_the_order_of_weights_matters_and_not_that_of_rows(pairs, random):
    network = Network.from_pairs(pairs)
    order = np.array(random.sample(range(len(network)), len(network)), dtype=int)
    other = replace(
        network, a=network.a[order], b=network.b[order], weight=np.exp(network.weight[order])
    )
    assert hci(other).to_frame().equals(hci(network).to_frame())


def test_an_attachment_is_not_core():
    weights = {"AB": 9, "AC": 9, "BC": 9, "DA": 8, "DB": 2, "EF": 7, "EG": 6, "FG": 5}
    weights |= {"CE": 6.5, "CF": 1, "CG": 1}
    frame = hci(Network.from_pairs((*pair, w) for pair, w in weights.items())).to_frame()
    assert frame[frame.role == "attachment"].to_numpy().tolist() == [["C1", "C", "attachment"]]


def test_no_pairs_give_no_complexes():
    assert len(hci(Network.from_pairs([]))) == 0


@pytest.mark.parametrize(
    ("network", "expected"),
    [("gavin2006_sai", "hci_gavin_sai"), ("krogan2006_pe", "hci_krogan_pe")],
)
def test_members_equal_those_of_another_implementation(data, network, expected):
    lines = (data / "expected" / f"{expected}.txt").read_text().upper().splitlines()
    complexes = found(read_network(data / "yeast" / f"{network}.txt.gz"))
    assert set(complexes) == {frozenset(line.split()) for line in lines}


def test_an_unweighted_network_gives_its_maximal_cliques(data):
    assert len(hci(read_network(data / "yeast" / "biogrid_unweighted.txt"))) == 67_275


def test_rounded_scores_do_not_multiply_complexes(data):
    network = read_network(data / "yeast" / "gavin2006_sai.txt.gz")
    assert len(hci(replace(network, weight=network.weight.round(1)))) == 332


def test_too_many_cliques_in_a_tier_are_refused():
    with pytest.raises(CopurifyError, match=r"maximal cliques.*1,000,000.*fewer ties"):
        hci(Network.from_pairs(all_but_partners(40)))


def test_too_many_cliques_are_refused_in_the_fuse_step_too(monkeypatch):
    # The heavy tier is a star with 12 cliques; only fusing them gives 64.
    star = [("HUB", f"P{x}", 2.0) for x in range(12)]
    network = Network.from_pairs(star + all_but_partners(6))
    assert len(hci(network)) == 64
    monkeypatch.setattr(limits, "CLIQUES_IN_A_TIER", replace(limits.CLIQUES_IN_A_TIER, most=63))
    with pytest.raises(CopurifyError, match="maximal cliques"):
        hci(network)


def test_too_many_links_between_cliques_are_refused(monkeypatch):
    monkeypatch.setattr(module, "EXTRA_LINKS", replace(module.EXTRA_LINKS, most=10))
    star = [("HUB", f"P{x}", 2.0) for x in range(12)]
    with pytest.raises(CopurifyError, match="links between overlapping cliques"):
        hci(Network.from_pairs(star + all_but_partners(6)))


def test_hci_imports_neither_pandas_nor_sparse_matrices():
    code = "import sys, copurify.clustering.hci; print({'pandas', 'scipy.sparse'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
