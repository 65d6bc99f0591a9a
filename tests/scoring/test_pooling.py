import pytest
from hypothesis import given

from copurify.errors import CopurifyError
from copurify.model import arrays
from copurify.scoring.hgscore import hgscore
from copurify.scoring.pooling import pool, renamed
from copurify.scoring.sai import sai
from screens import rows_of, runs, table

ROWS = [("A", {"B": 3, "C": 2})]


@given(runs, runs)
def test_pooled_data_sets_score_as_one_table_of_their_runs(first, second):
    pooled = pool({"z": table(first), "a": table(second)})
    assert len(set(pooled.runs)) == len(first) + len(second)
    assert sai(pooled).pairs() == sai(table(first + second)).pairs()


def test_controls_filter_only_their_own_data_set():
    controlled = table([*ROWS, ("control", {"C": 50})])
    pooled = pool({"one": controlled, "two": table(ROWS)})
    assert rows_of(pooled) == [("A", {"B": 3}), *ROWS]


def test_a_data_set_of_controls_serves_those_without_their_own():
    own = table([("D", {"B": 3, "C": 2}), ("control", {"B": 50})])
    pooled = pool({"beads": table([("control", {"C": 50})]), "one": table(ROWS), "two": own})
    assert rows_of(pooled) == [("A", {"B": 3}), ("D", {"C": 2})]


def test_data_sets_of_one_bait_each_show_each_other_whether_presence_means_anything():
    def experiment(bait, first):
        return table([(bait, {f"P{at}": 5 for at in range(first, first + 150)})] * 2)

    with pytest.raises(CopurifyError, match=r"^a: .*presence means nothing"):
        pool({"a": experiment("A", 0), "screen": table([*ROWS, ("B", {"A": 1})])})
    with pytest.raises(CopurifyError, match=r"^a \+ b: .*presence means nothing"):
        pool({"a": experiment("A", 0), "b": experiment("B", 10)})
    assert len(pool({"a": experiment("A", 0), "b": experiment("B", 100)}).prey) == 600


def test_a_single_bait_is_warned_of(caplog):
    pool({"one": table(ROWS), "two": table([("B", {"A": 1})])})
    assert not caplog.text
    pool({"one": table(ROWS), "two": table(ROWS)})
    assert "only one bait" in caplog.text


def test_the_filters_parameters_reach_every_data_set():
    controlled = table([*ROWS, ("control", {"C": 50})])
    assert rows_of(pool({"one": controlled, "two": controlled}, enrichment="off")) == ROWS * 2


def test_counts_of_only_some_data_sets_feed_no_score():
    with pytest.raises(CopurifyError, match="counts in every data set"):
        hgscore(pool({"one": table(ROWS), "two": table(ROWS, of=None)}))


def test_a_length_from_one_data_set_serves_all():
    pooled = pool({"one": table(ROWS, lengths={"B": 50}), "two": table(ROWS, lengths={"C": 70})})
    assert pooled.length[1:].tolist() == [50, 70]


def test_renaming_keeps_each_detection_with_its_protein():
    data = renamed(table(ROWS), arrays.names(["Z", "Y", "X"]))
    assert data.proteins[data.bait].tolist() == ["Z"]
    assert rows_of(data) == [("A", {"Y": 3, "X": 2})]
