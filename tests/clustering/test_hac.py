from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, linkage

from copurify.clustering.hac import estimated, hac
from copurify.errors import CopurifyError
from copurify.model import Network
from copurify.scoring.pe import pe
from copurify.scoring.sai import sai
from screens import composite_on_gavin, recovery

PAIRS = [("A", "B", 9), ("A", "C", 8), ("B", "C", 4), ("C", "D", 7), ("D", "E", 1)]


@pytest.mark.parametrize(
    ("cut", "expected"),
    # AB forms at 9 and CD at 7. They meet at (8 + 4)/4 = 3, and E joins at 1/4.
    [(8, ["AB"]), (7, ["AB", "CD"]), (3, ["ABCD"]), (0.26, ["ABCD"]), (0.25, ["ABCDE"])],
)
def test_sets_merge_at_their_mean_weight(cut, expected):
    assert ["".join(members) for members in hac(Network.from_pairs(PAIRS), cut=cut)] == expected


@given(st.integers(0, 10**6), st.floats(0.05, 0.9), st.floats(0.01, 0.6))
def test_clusters_are_those_of_scipy(seed, density, cut):
    rng, names = np.random.default_rng(seed), [f"P{at:02}" for at in range(30)]
    weight = rng.uniform(-0.3, 1, 435) * (rng.random(435) < density)
    pairs = [(*pair, w) for pair, w in zip(combinations(names, 2), weight, strict=True) if w]
    labels = fcluster(linkage(1 - weight, "average"), 1 - cut, "distance")
    expected = {tuple(np.array(names)[labels == label]) for label in labels}
    assert set(hac(Network.from_pairs(pairs), cut=cut)) == {c for c in expected if len(c) > 1}


def test_ties_give_the_same_clusters_in_any_row_order():
    chain = [(a, b, 1) for a, b in ["AB", "BC", "CD", "DE"]]
    assert list(hac(Network.from_pairs(chain))) == list(hac(Network.from_pairs(chain[::-1])))


def test_the_default_cut_follows_the_scale_of_the_weights():
    assert estimated(Network.from_pairs(PAIRS)) == {"cut": 4}
    assert estimated(Network.from_pairs((a, b, w * 100) for a, b, w in PAIRS)) == {"cut": 400}


def test_a_network_without_a_positive_weight_is_refused():
    with pytest.raises(CopurifyError, match="no pair here weighs more"):
        hac(Network.from_pairs([("A", "B", -1)]))


def test_planted_complexes_are_recovered():
    assert recovery(lambda data: hac(sai(data))).composite > 0.7


def test_gavin_gives_the_documented_score(data):
    assert composite_on_gavin(lambda runs: hac(pe(runs)), data) == pytest.approx(0.602, abs=0.005)
