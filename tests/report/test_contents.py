"""The numbers behind the report's figures."""

from dataclasses import replace
from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist

from copurify.model import ComplexSet, Network, Purifications, arrays
from copurify.report.evidence import Detections, Pairs
from copurify.report.overlap_map import overlap_map
from copurify.report.quality import quality

letters = st.sampled_from("ABCDEFGH")


@given(st.lists(st.tuples(st.sampled_from("ABC"), st.sets(letters)), min_size=1, max_size=8))
def test_agreement_is_the_mean_jaccard_index_with_the_other_runs_of_a_bait(runs):
    expected = []
    for at, (bait, preys) in enumerate(runs):
        own = preys - {bait}
        others = [p - {bait} for k, (b, p) in enumerate(runs) if b == bait and k != at]
        shares = [len(own & other) / (len(own | other) or 1) for other in others]
        expected.append(np.mean(shares) if shares else np.nan)
    np.testing.assert_allclose(quality(Purifications.from_runs(runs)).agreement, expected)


def test_other_conditions_and_controls_are_no_replicates():
    data = Purifications.from_runs([("A", "AB")] * 3)
    data = replace(data, condition=arrays.names(["hot", "cold", "cold"]))
    found = quality(replace(data, control=np.array([False, False, True])))
    assert found.controls == 1
    assert np.isnan(found.agreement).tolist() == [True, True]


def test_a_file_that_never_lists_baits_has_no_lost_baits():
    assert quality(Purifications.from_runs([("A", "B"), ("B", "C")])).weakest(5).tolist() == []
    assert quality(Purifications.from_runs([("A", "AB"), ("B", "C")])).weakest(5).tolist() == [1]


def test_dots_pool_data_sets_and_add_outside_baits_and_controls():
    one = Purifications.from_runs([("A", "AB"), ("X", "AB"), ("Y", "A"), ("Y", "B")])
    one = replace(one, control=np.array([0, 0, 0, 1], bool), count=np.array([9, 2, 1, 1, 1, 7.0]))
    two = replace(Purifications.from_runs([("A", "B")]), count=np.array([5.0]))
    dots = Detections({"one": one, "two": two}, arrays.names("ABXY")).dots(np.array([0, 1]), 2)
    assert (dots["baits"], dots["runs"]) == ([0, 2, -1], [2, 1, 1])
    assert dots["cells"] == [(0, 0, 1, 9), (0, 1, 2, 3.5), (1, 0, 1, 1), (1, 1, 1, 1), (2, 1, 1, 7)]


def test_modules_of_a_complex_lie_side_by_side():
    module = {protein: at % 2 for at, protein in enumerate("ABCDEF")}
    weights = [(a, b, 9 if module[a] == module[b] else -1) for a, b in combinations(module, 2)]
    proteins = arrays.names(module)
    order = Pairs(Network.from_pairs([*weights, ("A", "Z", 99)]), proteins).ordered(np.arange(6))
    assert "".join(proteins[order]) in {"ACEBDF", "BDFACE", "EACFBD", "FBDEAC"}


@given(st.lists(st.sets(letters, min_size=2, max_size=3), max_size=10))
def test_the_map_shows_just_the_overlapping_complexes_and_keeps_them_apart(groups):
    chart = overlap_map(ComplexSet.from_members(groups))
    meeting = {
        pair for pair in combinations(range(len(groups)), 2) if groups[pair[0]] & groups[pair[1]]
    }
    assert set(chart.shown) == {at for pair in meeting for at in pair}
    assert {tuple(sorted(link)) for link in chart.shown[chart.links]} <= meeting
    assert pdist(chart.places).min(initial=1) > 0.2
