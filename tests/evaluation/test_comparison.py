import pytest

from copurify.evaluation.comparison import compare
from copurify.evaluation.measures import measure
from copurify.model import ComplexSet

OURS = ComplexSet.from_members(["AB", "CDEF", "GH", "JKLM", "NOP", "RS"])
THEIRS = ComplexSet.from_members(["AB", "CDEFX", "GHI", "JK", "NOQ"])
KNOWN = ComplexSet.from_members(["GHI", "RS"], ["one", "two"])


def test_each_complex_is_related_to_its_closest_counterpart():
    links = compare({"ours": OURS, "theirs": THEIRS}, KNOWN).counterparts.query("other == 'theirs'")
    assert links.relation.tolist() == ["same", "near", "inside", "contains", "similar", "unmatched"]
    assert links.counterpart.fillna("").tolist() == ["C1", "C2", "C3", "C4", "C5", ""]
    assert links.overlap.tolist() == pytest.approx([1, 4 / 5, 2 / 3, 1 / 2, 4 / 9, 0])


def test_agreement_accounts_for_every_complex_in_both_directions():
    agreement = compare({"ours": OURS, "theirs": THEIRS}, KNOWN).agreement
    assert agreement.set_index(["prediction", "other"]).sum(axis=1).to_dict() == {
        ("ours", "theirs"): 6,
        ("theirs", "ours"): 5,
    }


def test_scores_and_references_stand_side_by_side():
    found = compare({"ours": OURS, "theirs": THEIRS}, KNOWN)
    assert found.scores.composite.tolist() == [measure(p, KNOWN).composite for p in (OURS, THEIRS)]
    assert found.references.to_numpy().tolist() == [["one", 3, 2 / 3, 1], ["two", 2, 1, 0]]


def test_an_empty_prediction_matches_nothing():
    found = compare({"ours": OURS, "none": ComplexSet.from_members([])}, KNOWN)
    assert found.counterparts.relation.tolist() == ["unmatched"] * 6


def test_one_prediction_has_no_counterparts():
    found = compare({"ours": OURS}, KNOWN)
    assert (len(found.scores), len(found.counterparts), len(found.agreement)) == (1, 0, 0)
