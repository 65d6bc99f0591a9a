import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from copurify import CopurifyError
from copurify.model import ComplexSet, Network, Purifications, arrays
from copurify.store import snapshots

PROTEIN = st.sampled_from("ABCDEFG")
PAIRS = st.lists(st.tuples(PROTEIN, PROTEIN, st.integers(-3, 3).map(float)), max_size=30)


@given(PAIRS)
def test_a_network_keeps_the_heaviest_of_each_pair(rows):
    heaviest = {}
    for a, b, weight in sorted(rows, key=lambda row: row[2]):
        if a != b:
            heaviest[min(a, b), max(a, b)] = weight
    network = Network.from_pairs(rows)
    assert {(a, b): weight for a, b, weight in network.pairs()} == heaviest
    assert set(network.proteins) == {protein for pair in heaviest for protein in pair}


@given(PAIRS)
def test_a_checksum_ignores_order_and_notices_any_weight(rows):
    network = Network.from_pairs(rows)
    assert snapshots.digest(network) == snapshots.digest(network.ranked())
    if network:
        (a, b, weight), *rest = network.pairs()
        nudged = Network.from_pairs([(a, b, np.nextafter(weight, 9)), *rest])
        assert snapshots.digest(nudged) != snapshots.digest(network)


def test_normalisation_uses_the_range_before_the_threshold():
    network = Network.from_pairs([("A", "B", -1), ("B", "C", 1), ("C", "D", 3)])
    assert network.thresholded(1).normalised().pairs() == [
        ("C", "D", 1.0),
        ("B", "C", pytest.approx(2.01 / 4.01)),
    ]


def test_a_threshold_above_every_weight_names_the_range():
    with pytest.raises(CopurifyError, match="from 1 to 2"):
        Network.from_pairs([("A", "B", 1), ("B", "C", 2)]).thresholded(3)


def test_equal_clusters_are_kept_once_with_the_larger_core():
    found = ComplexSet.from_clusters(
        arrays.names("ABC"),
        np.array([0, 0, 1, 1, 2]),
        np.array([0, 1, 1, 0, 2]),
        core=np.array([True, False, True, True, True]),
    )
    assert list(found) == [("A", "B")]
    assert found.core.all()


def test_a_prey_listed_twice_counts_once():
    frame = Purifications.from_runs([("A", "BCB"), ("D", "")]).to_frame()
    assert frame.values.tolist() == [["r1", "A", "B"], ["r1", "A", "C"]]


def test_arrays_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        Network.from_pairs([("A", "B", 1)]).weight[0] = 2
