import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from copurify.errors import CopurifyError
from copurify.evaluation.grids import Setting
from copurify.evaluation.measures import measure
from copurify.evaluation.robustness import (
    FRACTIONS,
    Design,
    robustness,
    summary,
    training_size,
    training_subsets,
)
from copurify.evaluation.sweep import Trial
from copurify.model import ComplexSet

groups = st.sets(st.sampled_from("ABCDEFGHIJ"), min_size=2, max_size=5).map(sorted)


def trials_of(predictions, reference, method="any"):
    sets = map(ComplexSet.from_members, predictions)
    return [
        Trial(Setting(method, None, {"k": k}), p, measure(p, reference)) for k, p in enumerate(sets)
    ]


def test_training_sizes_are_the_papers():
    sizes = [[training_size(fraction, count) for fraction in FRACTIONS] for count in (248, 390)]
    assert sizes[0] == [5, 8, 10, 13, 15, 18, 20, 23, 25, 50, 100, 149]
    assert sizes[1] == [8, 12, 16, 20, 24, 28, 32, 36, 39, 78, 156, 234]


def test_subsets_have_their_size_and_follow_the_seed():
    subsets = training_subsets(248, 0.1, Design())
    assert subsets.sum(axis=1).tolist() == [25] * 100
    assert len(np.unique(subsets, axis=0)) == 100
    assert (subsets == training_subsets(248, 0.1, Design())).all()
    assert (subsets != training_subsets(248, 0.1, Design(seed=1))).any()


@given(
    st.lists(st.lists(groups, max_size=5), min_size=2, max_size=5),
    st.lists(groups, min_size=3, max_size=8).map(sorted),
)
def test_the_chosen_setting_is_the_best_on_its_subset(predictions, known):
    reference, design = ComplexSet.from_members(known), Design([0.6], subsets=3)
    trials = trials_of(predictions, reference)
    draws = robustness(trials, reference, design)
    for row, subset in zip(
        draws.itertuples(), training_subsets(len(known), 0.6, design), strict=True
    ):
        training, rest = (reference.take(np.flatnonzero(part)) for part in (subset, ~subset))
        scores = [measure(trial.complexes, training).composite for trial in trials]
        assert row.trained == pytest.approx(max(scores)) == scores[row.k]
        assert row.whole == trials[row.k].scores.composite
        assert row.held_out == pytest.approx(measure(trials[row.k].complexes, rest).composite)


def test_ties_favour_no_place_in_the_grid():
    reference = ComplexSet.from_members(["AB", "CD", "EF", "GH"])
    draws = robustness(trials_of([["AB", "CD"]] * 2, reference), reference, Design([0.5], 200))
    assert 70 < draws.k.sum() < 130


def test_the_order_of_the_reference_does_not_matter():
    known, predictions = ["AB", "CD", "EF", "GHI", "JK"], [["AB", "GH"], ["CD", "EF"], ["JKA"]]
    one, other = (
        robustness(trials_of(predictions, reference), reference, Design([0.2, 0.4], 10))
        for reference in map(ComplexSet.from_members, (known, known[::-1]))
    )
    assert one.equals(other)
    assert summary(one).training.tolist() == [1, 2]


def test_training_on_everything_leaves_no_held_out_score():
    reference = ComplexSet.from_members(["AB", "CD"])
    draws = robustness(trials_of([["AB"]], reference), reference, Design([0.9], 2))
    assert draws.held_out.isna().all()


@pytest.mark.parametrize(
    "given",
    [{"fractions": [1]}, {"fractions": []}, {"subsets": 0}, {"subsets": 10**9}, {"seed": -1}],
)
def test_a_bad_design_is_refused(given):
    with pytest.raises(CopurifyError):
        Design(**given)


def test_a_method_beats_hci_where_its_held_out_score_is_higher():
    reference = ComplexSet.from_members(["AB", "CD", "EF", "GH"])
    trials = trials_of([["AB"]], reference, "hci") + trials_of([["CD"]], reference)
    design = Design([0.5], subsets=40)
    draws = robustness(trials, reference, design)
    training = training_subsets(4, 0.5, design)
    assert summary(draws).beats_hci.tolist() == [0, (training[:, 0] & ~training[:, 1]).mean()]
    assert summary(draws[draws.method != "hci"]).beats_hci.isna().all()
