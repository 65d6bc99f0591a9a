"""MCL and ClusterONE beside the original programs: one run, and the paper's whole grids.

    python benchmarks/rivals.py --jar cluster_one.jar [--whole-grids]

Both sides start from the same file of normalised weights. A peer is a process, timed once.
copurify is timed in a warm process, reading the file included, and its grids are also scored.
A peer's grid is estimated from evenly spaced settings, unless --whole-grids is given.
"""

import argparse
import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeVar

import numpy as np

import timing
from copurify.clustering import METHODS
from copurify.evaluation.grids import settings_of
from copurify.evaluation.measures import cut
from copurify.evaluation.sweep import sweep
from copurify.formats import read_complexes, read_network
from copurify.model import ComplexSet, Network
from copurify.scoring.sai import sai
from copurify.simulation import simulate

T = TypeVar("T")

RAW = {"normalise": False}
HEADER = ("Network", "Pairs", "Peer, s", "copurify, s", "Faster", "Faster by CPU", "Same clusters")


class Seconds(NamedTuple):
    wall: float
    cpu: float


class Case(NamedTuple):
    name: str
    file: Path
    pairs: int
    reference: ComplexSet


@dataclass(frozen=True)
class Peer:
    """`single` is the setting of its one run, and `sample` how many of the grid's are timed."""

    title: str
    method: str
    command: Callable[[Path, Mapping[str, Any]], list[object]]
    single: dict[str, float]
    sample: int

    def run(self, file: Path, setting: Mapping[str, Any]) -> tuple[Seconds, set[tuple[str, ...]]]:
        command = list(map(str, self.command(file, setting)))
        took, done = timed(lambda: subprocess.run(command, capture_output=True, check=True))
        lines = done.stdout.decode().splitlines()
        return took, {tuple(sorted(line.split())) for line in lines if "\t" in line}


def peers(jar: Path | None) -> Iterator[Peer]:
    def mcl(file: Path, setting: Mapping[str, Any]) -> list[object]:
        return ["mcl", file, "--abc", "-te", 2, "-I", setting["inflation"], "-o", "-"]

    def clusterone(file: Path, setting: Mapping[str, Any]) -> list[object]:
        options = ["--penalty", setting["penalty"], "--max-overlap", setting["overlap"]]
        return ["java", "-jar", jar, "-s", 2, "-d", setting["density"], *options, file]

    if shutil.which("mcl"):
        yield Peer("`mcl -te 2`", "mcl", mcl, {"inflation": 4}, 3)
    else:
        print("MCL is left out, as `mcl` is not installed.", file=sys.stderr)
    if jar:
        defaults = {"penalty": 2, "overlap": 0.8, "density": 0.3}
        yield Peer("ClusterONE's jar", "clusterone", clusterone, defaults, 9)
    else:
        print("ClusterONE is left out, as there is no --jar.", file=sys.stderr)


def timed(work: Callable[[], T]) -> tuple[Seconds, T]:
    def now() -> tuple[float, float]:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.perf_counter(), time.process_time() + children.ru_utime + children.ru_stime

    start, result = now(), work()
    return Seconds(*np.subtract(now(), start)), result


def cases(data: Path, folder: Path) -> Iterator[Case]:
    def case(name: str, network: Network, known: ComplexSet) -> Case:
        file = folder / f"{name}.txt"
        # In identifier order, since the jar breaks ties between seeds by the order of the file.
        pairs = network.normalised().to_frame().sort_values(["a", "b"])
        pairs.to_csv(file, sep="\t", header=False, index=False)
        return Case(name, file, len(network), cut(known, network.proteins))

    known = read_complexes(data / "yeast/cyc2008.txt")
    for name, file, threshold in (
        ("Gavin", "gavin2006_sai.txt.gz", 5),
        ("Krogan", "krogan2006_pe.txt.gz", 3.19),
    ):
        network = read_network(data / "yeast" / file)
        yield case(name, network, known)
        yield case(f"{name} ≥ {threshold}", network.thresholded(threshold), known)
    for baits, preys in ((1000, 20), (4000, 10)):
        screen = simulate(baits, preys=preys, seed=baits)
        yield case(f"Simulated, {baits:,} baits", sai(screen.purifications), screen.complexes)


def one_run(peer: Peer, case: Case) -> list[str]:
    def ours() -> ComplexSet:
        return METHODS[peer.method].function(read_network(case.file), **peer.single, **RAW)

    took, theirs = peer.run(case.file, peer.single)
    runs = [timed(ours) for _ in range(4)]
    return row(case, took, min(seconds for seconds, _ in runs), [(theirs, runs[0][1])])


def grid(peer: Peer, case: Case, whole: bool) -> list[str]:
    method = METHODS[peer.method]
    settings = settings_of(method, RAW)
    ours, trials = timed(lambda: sweep([read_network(case.file)], case.reference, settings))
    count = len(trials) if whole else peer.sample
    # A step that shares no factor with the grid's sides meets every value of each parameter.
    step = len(trials) // count | 1
    first = (len(trials) - 1 - step * (count - 1)) // 2
    sample = trials[first::step][:count]
    runs = [peer.run(case.file, trial.setting.parameters) for trial in sample]
    took = Seconds(*np.mean([seconds for seconds, _ in runs], axis=0) * len(trials))
    results = [(theirs, trial.complexes) for (_, theirs), trial in zip(runs, sample, strict=True)]
    return row(case, took, ours, results)


def row(
    case: Case, peer: Seconds, ours: Seconds, results: list[tuple[set[Any], ComplexSet]]
) -> list[str]:
    same = sum(len(theirs & set(found)) for theirs, found in results)
    every = sum(max(len(theirs), len(found)) for theirs, found in results)
    return [
        case.name,
        f"{case.pairs:,}",
        *(f"{side.wall:.2f} (CPU {side.cpu:.2f})" for side in (peer, ours)),
        f"{peer.wall / ours.wall:.1f}x",
        f"{peer.cpu / ours.cpu:.1f}x",
        f"{same / every:.1%}" if every else "none found",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    timing.data_folder(parser)
    parser.add_argument("--jar", type=Path, help="ClusterONE 1.2's cluster_one.jar")
    parser.add_argument("--whole-grids", action="store_true", help="run the peers on every setting")
    given = parser.parse_args()
    with TemporaryDirectory() as folder:
        networks = list(cases(given.data, Path(folder)))
        for peer in peers(given.jar):
            print(f"One run beside {peer.title}, with {peer.single}\n")
            timing.table(HEADER, (one_run(peer, case) for case in networks))
            count = len(settings_of(METHODS[peer.method]))
            estimate = "" if given.whole_grids else f", whose time is estimated from {peer.sample}"
            print(f"All {count} settings beside {peer.title}{estimate}\n")
            timing.table(HEADER, (grid(peer, case, given.whole_grids) for case in networks))


if __name__ == "__main__":
    main()
