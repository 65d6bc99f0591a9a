import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from copurify.clustering import mcl as module
from copurify.clustering.mcl import expansion, flow, mcl, pruning, several
from copurify.errors import CopurifyError
from copurify.formats import read_complexes, read_network
from copurify.model import Network
from screens import case_blind


def random_network(proteins, pairs, seed):
    rng = np.random.default_rng(seed)
    names = np.array([f"P{at:05}" for at in range(proteins)], dtype=object)
    a, b = rng.integers(proteins, size=(2, pairs))
    return Network.from_rows(names, a, b, rng.exponential(size=pairs) ** 2)


def dense(matrix):
    table = np.zeros((len(matrix.start),) * 2, dtype=np.float32)
    for j, (start, end) in enumerate(zip(matrix.start, matrix.end, strict=True)):
        table[matrix.row[start:end], j] = matrix.share[start:end]
    return table


def plainly_pruned(column):
    falling = np.append(np.sort(column)[::-1], np.zeros(1400))
    bar = max(1e-4, falling[1099])
    if column[column >= bar].sum() < 0.9:
        bar = falling[1399]
    return np.where(column >= bar, column, 0)


def test_the_partition_on_gavin_is_that_of_the_original_program(data):
    network = read_network(data / "yeast/gavin2006_sai.txt.gz").thresholded(5)
    expected = read_complexes(data / "expected/mcl_gavin_sai_threshold5_inflation3.txt")
    assert case_blind(mcl(network, inflation=3)) == case_blind(expected)


@pytest.mark.skipif(not shutil.which("mcl"), reason="The original mcl is not installed.")
@pytest.mark.parametrize(("proteins", "pairs", "inflation"), [(300, 700, 1.6), (1800, 40_000, 3)])
def test_the_partition_of_a_random_network_is_that_of_the_original(proteins, pairs, inflation):
    network = random_network(proteins, pairs, seed=1)
    text = "".join(f"{a}\t{b}\t{weight!r}\n" for a, b, weight in network.pairs())
    command = ["mcl", "-", "--abc", "-I", str(inflation), "-o", "-"]
    lines = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    expected = {tuple(sorted(line.split())) for line in lines.splitlines() if "\t" in line}
    assert set(mcl(network, inflation=inflation, normalise=False)) == expected


@pytest.mark.parametrize(
    ("proteins", "pairs"),
    [(2000, 2500), (500, 8000), (200, 8000), (1600, 60_000)],
    ids=["alone", "in lanes", "in bands", "pruned by rank"],
)
def test_an_expansion_is_the_pruned_square(proteins, pairs):
    walks = module._walks(random_network(proteins, pairs, seed=2))
    exact = dense(walks).astype(float) @ dense(walks)
    expected = np.apply_along_axis(plainly_pruned, 0, exact)
    wrong = ~np.isclose(dense(expansion.expand(walks)[0]), expected, rtol=1e-4, atol=0)
    # Single precision may put an entry on the other side of its column's bar.
    assert wrong.sum() <= 4


def test_no_bit_depends_on_threads_or_layout(monkeypatch):
    walks = module._walks(random_network(700, 40_000, seed=3))
    on_all_cores = dense(expansion.expand(walks)[0])
    with ThreadPoolExecutor(1) as other_thread:
        assert (
            dense(other_thread.submit(expansion.expand, walks).result()[0]) == on_all_cores
        ).all()
    monkeypatch.setattr(expansion, "_DENSE", 1)
    assert (dense(expansion.expand(walks)[0]) == on_all_cores).all()


def test_ties_cannot_fill_the_matrix():
    star = Network.from_pairs(("hub", f"P{at}", 1) for at in range(3000))
    square, _ = expansion.expand(module._walks(star))
    assert (square.end - square.start).max() == pruning.MOST
    assert mcl(star).sizes.tolist() == [3001]


def test_inflation_keeps_columns_whole_at_any_power():
    inflated = flow.inflate(module._walks(random_network(50, 600, seed=4)), 30.0)
    assert dense(inflated).sum(axis=0) == pytest.approx(1)


@given(
    st.lists(
        st.tuples(st.sampled_from("ABCDEFGH"), st.sampled_from("ABCDEFGH"), st.integers(-2, 2))
    ),
    st.randoms(),
)
def test_complexes_are_disjoint_and_ignore_row_order(pairs, random):
    network = Network.from_pairs(pairs)
    order = np.array(random.sample(range(len(network)), len(network)), dtype=int)
    found = mcl(network)
    shuffled = Network(network.proteins, network.a[order], network.b[order], network.weight[order])
    assert list(mcl(shuffled)) == list(found)
    assert len(found.members) == len(found.proteins)


def test_a_protein_between_two_attractors_goes_to_the_first():
    path = Network.from_pairs([(a, b, 1) for a, b in ["AB", "BC", "CD", "DE"]])
    assert list(mcl(path)) == [("A", "B", "C"), ("D", "E")]


def test_a_shared_first_expansion_changes_nothing():
    network = random_network(200, 900, seed=5)
    settings = [{"inflation": value, "normalise": True} for value in (1.5, 2, 5)]
    assert [list(c) for c in several(network, settings)] == [
        list(mcl(network, **s)) for s in settings
    ]


def test_negative_weights_need_normalising():
    network = Network.from_pairs([("A", "B", -1), ("B", "C", 2)])
    with pytest.raises(CopurifyError, match="negative"):
        mcl(network, normalise=False)
