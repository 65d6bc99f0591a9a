from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given

from copurify.clustering.hci import hci
from copurify.clustering.hci_plus import hci_plus, pair_scores, predict
from copurify.clustering.shuffling import shuffled
from copurify.evaluation.measures import MATCH, Overlaps, cut, measure
from copurify.formats import read_complexes, read_purifications
from copurify.model import Purifications, arrays
from copurify.scoring.sai import sai
from copurify.simulation import simulate
from screens import runs, table


def whole(data, **options):
    return hci_plus(data, pair_scores(data), **options)


@pytest.fixture(scope="module")
def screen():
    return simulate(300, controls=0, seed=11)


@pytest.fixture(scope="module")
def found(screen):
    return whole(screen.purifications)


def test_siblings_each_keep_their_shared_module():
    background = [(f"{x}{n}", [f"x{n}", f"y{n}"]) for n in range(30) for x in "xy"]
    siblings = [(bait, "ABCSTU") for bait in "ABC"] + [(bait, "DEFSTU") for bait in "DEF"]
    data = Purifications.from_runs(background + siblings + [(b, "ABCDEFSTU") for b in "STU"])
    large = {"".join(members) for members in predict(data, pair_scores(data)) if len(members) > 2}
    assert large == {"ABCSTU", "DEFSTU"}


def test_a_protein_that_sticks_to_every_run_joins_no_complex():
    rows = [(f"{x}{n}", [f"x{n}", f"y{n}", f"z{n}", "HSP70"]) for n in range(30) for x in "xyz"]
    data = Purifications.from_runs(rows)
    assert set(predict(data, pair_scores(data))) == {(f"x{n}", f"y{n}", f"z{n}") for n in range(30)}


def test_it_finds_planted_shared_subunits_that_hci_misses(screen, found):
    planted = cut(screen.complexes, screen.purifications.proteins)
    ours, theirs = measure(found, planted), measure(hci(sai(screen.purifications)), planted)
    assert ours.shared_f1 > 0.4 > 2 * theirs.shared_f1
    assert ours.composite > theirs.composite


def test_few_complexes_under_a_q_value_are_false(screen, found):
    pairs = Overlaps.between(found, screen.complexes)
    false = ~np.isin(np.arange(len(found)), pairs.prediction[pairs.overlap >= MATCH])
    sure = found.q_value <= 0.1
    assert sure.sum() > 30
    assert false[sure].mean() <= 0.1 < false[~sure].mean()


def test_pure_noise_has_next_to_nothing_significant(screen):
    noise = shuffled(screen.purifications, np.random.default_rng(99))
    assert (whole(noise).q_value <= 0.05).sum() <= 1


def test_the_seed_changes_only_q_values_and_supports(screen, found):
    other = whole(screen.purifications, seed=1)
    assert list(other) == list(found)
    assert not np.array_equal(other.q_value, found.q_value)


def test_what_the_runs_are_called_changes_nothing(screen, found):
    data = screen.purifications
    names = arrays.names(f"r{n}" for n in np.random.default_rng(0).permutation(len(data)))
    renamed = Purifications.from_detections(data.proteins, names, data.bait, data.run, data.prey)
    assert whole(renamed).to_frame().equals(found.to_frame())


@given(runs)
def test_a_shuffle_keeps_the_size_of_each_run_and_the_count_of_each_prey(rows):
    data = table([("A", {"B": 1}), *rows])
    noise = shuffled(data, np.random.default_rng(0))
    assert np.array_equal(noise.indptr, data.indptr)
    assert sorted(zip(noise.prey, noise.count, strict=True)) == sorted(
        zip(data.prey, data.count, strict=True)
    )
    assert len(set(zip(noise.run, noise.prey, strict=True))) == len(data.prey)
    own = [set(d.run[d.prey == d.bait[d.run]]) for d in (noise, data)]
    assert own[0] == own[1]


@given(runs)
def test_any_small_screen_gives_distinct_complexes_of_its_proteins(rows):
    data = replace(table([("A", {"B": 1}), *rows]), count=None)
    complexes = list(predict(data, pair_scores(data)))
    assert len(set(complexes)) == len(complexes)
    assert all(len(members) > 1 and set(members) <= set(data.proteins) for members in complexes)


def test_gavin_gives_the_documented_scores_and_rpb8_in_three_polymerases(data):
    gavin = read_purifications(data / "yeast/gavin2006_purifications.txt")
    found = predict(gavin, pair_scores(gavin))
    scores = measure(found, cut(read_complexes(data / "yeast/cyc2008.txt"), gavin.proteins))
    assert (scores.composite, scores.shared_f1) == pytest.approx((0.635, 0.291), abs=0.005)
    largest_subunits = {"YOR341W", "YDL140C", "YOR116C"}
    with_rpb8 = [largest_subunits & set(members) for members in found if "YOR224C" in members]
    assert sorted(map(tuple, with_rpb8)) == sorted((one,) for one in largest_subunits)
