"""The seven scores and the five reconstructed methods, in process."""

import argparse
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from copurify.clustering import METHODS
from copurify.evaluation.measures import cut, measure
from copurify.formats import read_complexes, read_purifications
from copurify.model import Network, Purifications
from copurify.scoring import SCORES
from copurify.scoring.pe import pe
from copurify.simulation import simulate
from timing import best_of, data_folder, table

# Each in a process of its own, for its peak memory. Linux counts that in KiB. With no controls
# nothing is filtered, so the pairs are as many as such a screen can give.
ALONE = """
import resource, sys, time
from copurify.scoring import SCORES
from copurify.simulation import simulate
score = SCORES[sys.argv[1]].function
score(simulate(50).purifications)
data = simulate(int(sys.argv[2]), preys=100, controls=0).purifications
start = time.perf_counter()
pairs = len(score(data))
print(pairs, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""
RATE = ["Pairs", "Seconds", "Million pairs a second"]


def rate(pairs: float, seconds: float) -> tuple[str, ...]:
    return f"{pairs:,.0f}", f"{seconds:.3f}", f"{pairs / seconds / 1e6:.1f}"


def scores(screens: dict[str, Purifications]) -> Iterator[tuple[str, ...]]:
    """The enrichment filter and PE's estimate of r are part of the time."""
    for title, data in screens.items():
        for name, score in SCORES.methods.items():
            work = partial(score.function, data)
            yield title, name, *rate(len(work()), best_of(3, work))


def large_screen(baits: int) -> Iterator[tuple[str, ...]]:
    for name in SCORES.methods:
        printed = subprocess.check_output([sys.executable, "-c", ALONE, name, str(baits)])
        pairs, seconds, peak = map(float, printed.split())
        yield name, *rate(pairs, seconds), f"{peak * 1024 / 1e9:.2f}"


def methods(yeast: Path) -> Iterator[tuple[str, ...]]:
    """With default parameters. Those that take a network get PE's."""
    known = read_complexes(yeast / "cyc2008.txt")
    simulated = simulate(1000, seed=101)
    screens = {
        "Gavin": (read_purifications(yeast / "gavin2006_purifications.txt"), known),
        "Krogan": (read_purifications(yeast / "krogan2006_highconf_purifications.txt"), known),
        "Simulated": (simulated.purifications, simulated.complexes),
    }
    for title, (data, complexes) in screens.items():
        reference = cut(complexes, data.keeping(runs=~data.control).proteins)
        given = {Purifications: data, Network: pe(data)}
        for name in ("codec", "cachet", "hac", "haco", "mrf", "hci"):
            method = METHODS[name]
            work = partial(method.function, given[method.inputs[0]])
            found = work()
            measures = measure(found, reference)
            figures = (measures.composite, measures.f1, best_of(1, work))
            yield title, name, str(len(found)), *(f"{figure:.3f}" for figure in figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    data_folder(parser)
    parser.add_argument("--baits", type=int, default=10_000, help="of the large screen")
    options = parser.parse_args()
    screens = {
        "BioPlex sample": read_purifications(options.data / "human/bioplex2_apoptosis_counts.tsv"),
        "Simulated, with controls": simulate(2000, preys=60, replicates=2).purifications,
    }
    table(["Data", "Score", *RATE], scores(screens))
    table([f"{options.baits:,} baits, 100 preys", *RATE, "Peak GB"], large_screen(options.baits))
    table(
        ["Data", "Method", "Complexes", "Composite", "F1", "Seconds"],
        methods(options.data / "yeast"),
    )


if __name__ == "__main__":
    main()
