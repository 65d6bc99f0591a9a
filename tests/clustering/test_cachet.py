from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from copurify.clustering.cachet import bicliques, cachet, estimated
from copurify.errors import CopurifyError
from copurify.model import Purifications
from screens import composite_on_gavin, recovery, runs, table

graphs = st.dictionaries(st.integers(0, 7), st.frozensets(st.integers(0, 7), min_size=1))


@given(graphs, st.integers(1, 3), st.integers(1, 3))
def test_every_maximal_biclique_is_listed_once(graph, min_baits, min_preys):
    subsets = (c for size in range(1, len(graph) + 1) for c in combinations(graph, size))
    closed = {frozenset.intersection(*(graph[bait] for bait in baits)) for baits in subsets}
    expected = [(sorted(b for b in graph if preys <= graph[b]), sorted(preys)) for preys in closed]
    found = bicliques.maximal_bicliques(graph, min_baits, min_preys)
    assert sorted((baits, sorted(preys)) for baits, preys in found) == sorted(
        (baits, preys)
        for baits, preys in expected
        if len(baits) >= min_baits and len(preys) >= min_preys
    )


def test_cores_are_disjoint_and_a_shared_subunit_is_attached():
    # ABC × ABCX is the heaviest biclique. DE × DEX shares X with it and goes; DEF × DE stays.
    rows = [(bait, "ABCX") for bait in "ABC"] + [("D", "DEX"), ("E", "DEX"), ("F", "DE")]
    rows += [(f"lone{at}", [f"lone{at}"]) for at in range(30)]
    found = cachet(Purifications.from_runs(rows), min_weight=0)
    assert ["".join(members) for members in found] == ["ABCX", "DEFX"]
    attached = found.to_frame().query("role == 'attachment'")
    assert attached[["complex", "protein"]].to_numpy().tolist() == [["C2", "X"]]


def test_edges_that_all_weigh_the_same_reach_the_default_weight():
    data = Purifications.from_runs([("A", "B"), ("B", "A"), ("C", "D"), ("D", "C")])
    assert estimated(data)["min_weight"] == pytest.approx(2 * np.log(4), abs=0.002)
    assert list(cachet(data)) == [("A", "B"), ("C", "D")]


@given(runs)
def test_the_order_of_runs_does_not_matter(rows):
    assert list(cachet(table(rows))) == list(cachet(table(rows[::-1])))


def test_planted_complexes_are_recovered():
    assert recovery(cachet).f1 > 0.7


def test_exponentially_many_bicliques_are_refused(monkeypatch):
    monkeypatch.setattr(bicliques, "STEPS", replace(bicliques.STEPS, most=200_000))
    names = [f"P{at}" for at in range(40)]
    all_but_one = [
        (bait, [p for p in names if p != names[at - 1]]) for at, bait in enumerate(names)
    ]
    with pytest.raises(CopurifyError, match=r"Too many steps.*min_weight"):
        cachet(Purifications.from_runs(all_but_one), min_weight=-100)


def test_gavin_gives_the_documented_score(data):
    assert composite_on_gavin(cachet, data) == pytest.approx(0.41, abs=0.005)
