import numpy as np
import pytest

from copurify.errors import CopurifyError
from copurify.simulation import PARTNER_DETECTED, simulate
from screens import rows_of


def test_the_seed_decides_the_screen():
    one, again, other = (simulate(40, seed=seed) for seed in (1, 1, 2))
    assert rows_of(one.purifications) == rows_of(again.purifications)
    assert list(one.complexes) == list(again.complexes) != list(other.complexes)


def test_the_screen_has_the_size_asked_for():
    data = simulate(200, proteins=900, preys=40, replicates=3, controls=5).purifications
    assert (len(data), data.control.sum()) == (605, 5)
    assert np.unique(data.bait[~data.control], return_counts=True)[1].tolist() == [3] * 200
    assert np.diff(data.indptr)[~data.control].mean() == pytest.approx(40, rel=0.05)
    assert data.count.min() >= 1
    assert data.length[data.prey].min() > 0
    assert all(protein.startswith("SIM") for protein in data.proteins)


def test_complexes_overlap_and_some_baits_are_in_none():
    screen = simulate()
    membership = screen.complexes.matrix()
    shared = np.triu((membership @ membership.T).toarray(), 1)
    assert (shared == 1).any()
    assert (shared > 1).any()
    assert set(screen.purifications.label) - {"control", *screen.complexes.proteins}


def test_partners_are_missed_and_contaminants_stick():
    screen = simulate(1000)
    data, complexes = screen.purifications, list(screen.complexes)
    seen = [
        partner in found
        for bait, found in rows_of(data)
        for partner in {p for members in complexes if bait in members for p in members} - {bait}
    ]
    assert np.mean(seen) == pytest.approx(PARTNER_DETECTED, abs=0.03)
    share_of_runs = np.bincount(data.prey) / len(data)
    assert share_of_runs.max() > 30 * np.median(share_of_runs)


@pytest.mark.parametrize("baits", [1, 2, 5])
def test_the_smallest_screens_work(baits):
    assert len(simulate(baits, proteins=10, preys=1, controls=0).purifications) == baits


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"baits": 0}, "at least 1"),
        ({"seed": -1}, "0 or more"),
        ({"baits": 50, "proteins": 20}, "too few"),
        ({"baits": 10**9}, "Too many"),
        ({"replicates": 10**6}, "Too many"),
    ],
)
def test_impossible_screens_are_refused(options, cause):
    with pytest.raises(CopurifyError, match=cause):
        simulate(**options)
