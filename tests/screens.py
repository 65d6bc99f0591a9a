"""Small purifications for the tests of scores and of the methods that work on runs."""

import numpy as np
from hypothesis import strategies as st

from copurify.evaluation.measures import cut, measure
from copurify.formats import read_complexes, read_purifications
from copurify.model import Purifications, arrays
from copurify.simulation import simulate

PROTEINS = "ABCDEFGH"
LENGTH = dict(zip(PROTEINS, [110, 230, 370, 410, 530, 670, 730, 890], strict=True))

# A run is (bait, {prey: amount}). Lower-case baits are labels that are no protein.
runs = st.lists(
    st.tuples(
        st.sampled_from([*PROTEINS[:5], "gfp", "mutant"]),
        st.dictionaries(st.sampled_from(PROTEINS), st.integers(1, 60)),
    ),
    min_size=1,
    max_size=12,
)


def table(rows, *, of="count", lengths=LENGTH, conditions=None):
    """Purifications from such runs. Those of the bait "control" are controls."""
    labels = [bait for bait, _ in rows]
    preys = [prey for _, found in rows for prey in found]
    proteins = arrays.sorted_names(preys, [label for label in labels if label.isupper()])
    amounts = np.array([value for _, found in rows for value in found.values()], dtype=float)
    return Purifications.from_detections(
        proteins,
        arrays.names(f"r{at:03}" for at in range(len(rows))),
        arrays.positions(labels, proteins),
        arrays.owners(arrays.offsets([len(found) for _, found in rows])),
        arrays.positions(preys, proteins),
        label=arrays.names(labels),
        control=np.array([label == "control" for label in labels]),
        condition=conditions and arrays.names(conditions),
        length=np.array([lengths.get(protein, np.nan) for protein in proteins], dtype=float),
        **({of: amounts} if of else {}),
    )


def rows_of(data):
    """The runs of any purifications, as `table` takes them."""
    rows = [(label, {}) for label in data.label]
    for run, prey, count in zip(data.run, data.proteins[data.prey], data.count, strict=True):
        rows[run][1][prey] = count
    return rows


def weights(network):
    """By pair, in upper case: the published networks spell their proteins in lower case."""
    return {tuple(sorted((a.upper(), b.upper()))): weight for a, b, weight in network.pairs()}


def case_blind(complexes):
    return {frozenset(protein.upper() for protein in members) for members in complexes}


def recovery(method, seed=7):
    """The measures of a method on a simulated screen."""
    screen = simulate(200, replicates=2, seed=seed)
    found = method(screen.purifications)
    return measure(found, cut(screen.complexes, screen.purifications.proteins))


def composite_on_gavin(method, data):
    """Against CYC2008, cut to the screen's proteins. `data` is the folder of real files."""
    gavin = read_purifications(data / "yeast/gavin2006_purifications.txt")
    reference = cut(read_complexes(data / "yeast/cyc2008.txt"), gavin.proteins)
    return measure(method(gavin), reference).composite
