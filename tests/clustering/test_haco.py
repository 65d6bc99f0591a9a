from itertools import combinations

import pytest

from copurify.clustering.hac import hac
from copurify.clustering.haco import haco
from copurify.model import Network
from copurify.scoring.pe import pe
from copurify.scoring.sai import sai
from screens import composite_on_gavin, recovery

# The module MN first merges with AB, at 6. Its mean weight to CD is 5, and each of its proteins
# has a first merge at 10.
SIBLINGS = Network.from_pairs(
    [("M", "N", 10), ("A", "B", 9), ("C", "D", 9)]
    + [(m, own, 6 if own in "AB" else 5) for m in "MN" for own in "ABCD"]
)


def test_a_module_merges_again_within_the_margin():
    found = haco(SIBLINGS, cut=4, margin=0.2)
    assert ["".join(members) for members in found] == ["ABMN", "CDMN"]
    assert found.to_frame().query("role == 'attachment'").protein.tolist() == ["M", "N"]


def test_beyond_the_margin_or_below_the_cut_it_is_hac():
    assert list(haco(SIBLINGS, cut=4, margin=0.1)) == list(hac(SIBLINGS, cut=4))
    assert list(haco(SIBLINGS, cut=5.5, margin=0.2)) == list(hac(SIBLINGS, cut=5.5))


def test_a_large_clique_of_ties_is_one_cluster():
    names = [f"P{at}" for at in range(300)]
    clique = Network.from_pairs((a, b, 1) for a, b in combinations(names, 2))
    assert haco(clique).sizes.tolist() == [300]


def test_planted_complexes_are_recovered_with_more_shared_subunits_than_by_hac():
    overlapping, plain = (recovery(lambda data, m=m: m(sai(data))) for m in (haco, hac))
    assert overlapping.composite > 0.7
    assert overlapping.shared_recovered > plain.shared_recovered


def test_gavin_gives_the_documented_score(data):
    assert composite_on_gavin(lambda runs: haco(pe(runs)), data) == pytest.approx(0.611, abs=0.005)
