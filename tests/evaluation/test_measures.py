from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from copurify.evaluation.measures import cut, measure
from copurify.evaluation.verdicts import judge
from copurify.formats import read_complexes, read_network
from copurify.model import ComplexSet

sets = ComplexSet.from_members
GROUPS = st.lists(st.sets(st.sampled_from("ABCDEFGH"), min_size=2), min_size=1, max_size=4)


@pytest.mark.parametrize(
    ("network", "prediction", "expected"),
    [
        (
            "gavin2006_sai.txt.gz",
            "expected/hci_gavin_sai.txt",
            {"references": 248, "sn": 0.718, "ppv": 0.700, "mmr": 0.487, "composite": 0.588}
            | {"shared_f1": 0.034, "shared_recovered": 4, "shared_subunits": 158},
        ),
        (
            "krogan2006_pe.txt.gz",
            "expected/hci_krogan_pe.txt",
            {"references": 390, "accuracy": 0.652, "composite": 0.483, "shared_f1": 0.077},
        ),
        (
            "gavin2006_sai.txt.gz",
            "expected/clusterone_gavin_sai_threshold5_density0.2.txt",
            {"shared_recovered": 26, "shared_f1": 0.152},
        ),
        (
            "gavin2006_sai.txt.gz",
            "yeast/gavin2006_complexes.txt",
            {"accuracy": 0.619, "mmr": 0.274, "composite": 0.412},
        ),
    ],
)
def test_known_values(data, network, prediction, expected):
    proteins = read_network(data / "yeast" / network).proteins
    reference = cut(read_complexes(data / "yeast/cyc2008.txt"), proteins)
    scores = vars(measure(read_complexes(data / prediction), reference))
    assert {name: scores[name] for name in expected} == pytest.approx(expected, abs=5e-4)


def test_overlap_keeps_a_reference_from_full_accuracy_against_itself(data):
    cyc2008 = read_complexes(data / "yeast/cyc2008.txt")
    assert measure(cyc2008, cyc2008).accuracy == pytest.approx(0.827, abs=5e-4)
    assert measure(sets(["ABC", "CDE"]), sets(["ABC", "CDE"])).accuracy == pytest.approx(0.75**0.5)


def test_near_copies_are_redundant():
    assert measure(sets(["ABCD", "ABCDE", "XY"]), sets(["AB"])).redundancy == pytest.approx(2 / 3)


@given(GROUPS, GROUPS)
def test_measures_equal_their_plain_definitions(predicted, known):
    scores = measure(sets(predicted), sets(known))
    spare = [*predicted, *[{"none"}] * len(known)]
    matching = max(
        sum(len(r & c) ** 2 / (len(r) * len(c)) for r, c in zip(known, chosen, strict=True))
        for chosen in permutations(spare, len(known))
    )
    shared = [[len(r & c) for c in predicted] for r in known]
    assert scores.mmr == pytest.approx(matching / len(known))
    assert scores.sn == pytest.approx(sum(map(max, shared)) / sum(map(len, known)))
    best = sum(map(max, zip(*shared, strict=True)))
    assert scores.ppv == pytest.approx(best / max(sum(map(sum, shared)), 1))


@given(GROUPS, GROUPS)
def test_missing_and_extra_members_turn_a_prediction_into_its_match(predicted, known):
    reference = sets(known)
    members = dict(zip(reference.names, map(set, reference), strict=True))
    for ours, row in zip(
        predicted, judge(sets(predicted), reference).to_frame().itertuples(), strict=True
    ):
        assert (row.verdict == "new") == (row.overlap < 0.25)
        if row.verdict != "new":
            assert (ours - set(row.extra)) | set(row.missing) == members[row.match]


def test_known_complexes_are_found_split_fused_or_missed():
    known = sets(["AB", "CDEF", "GH", "IJ", "KL"])
    outcome = judge(sets(["AB", "CD", "EF", "GHIJ"]), known).outcome
    assert outcome.tolist() == ["found", "split", "fused", "fused", "missed"]
