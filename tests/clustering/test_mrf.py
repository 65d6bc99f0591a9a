import logging
import re

import pytest
from hypothesis import given

from copurify.clustering.mrf import mrf
from copurify.model import Purifications
from copurify.simulation import PARTNER_DETECTED, simulate
from screens import composite_on_gavin, recovery, runs, table


def test_a_miss_does_not_split_a_complex_nor_a_stray_detection_join_two(caplog):
    rows = [("A", "BC"), ("B", "A"), ("C", "ABD"), ("D", "EF"), ("E", "DF"), ("F", "DE")]
    with caplog.at_level(logging.INFO, "copurify"):
        assert list(mrf(Purifications.from_runs(rows))) == [tuple("ABC"), tuple("DEF")]
    # 1 of 12 trials inside fails and 1 of 18 across succeeds: (1 + ½)/13 and (1 + ½)/19.
    assert re.findall(r"0\.\d+", caplog.text) == ["0.115", "0.0789"]


@given(runs)
def test_any_runs_give_a_partition_that_their_order_does_not_change(rows):
    found = mrf(table(rows))
    assert len(found.members) == len(found.proteins)
    assert list(found) == list(mrf(table(rows[::-1])))


def test_planted_complexes_and_the_rate_of_misses_are_recovered(caplog):
    with caplog.at_level(logging.INFO, "copurify"):
        assert recovery(mrf).composite > 0.7
    missed = float(re.search(r"missed at rate ([\d.]+)", caplog.text)[1])
    assert missed == pytest.approx(1 - PARTNER_DETECTED, abs=0.1)


def test_the_seed_decides_the_result():
    data = simulate(100, controls=0).purifications
    assert list(mrf(data, seed=1)) == list(mrf(data, seed=1)) != list(mrf(data, seed=2))


def test_a_complete_graph_is_one_cluster():
    names = [f"P{at}" for at in range(90)]
    assert mrf(Purifications.from_runs((bait, names) for bait in names)).sizes.tolist() == [90]


def test_gavin_gives_the_documented_score(data):
    assert composite_on_gavin(mrf, data) == pytest.approx(0.485, abs=0.005)
