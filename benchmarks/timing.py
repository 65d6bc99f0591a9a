"""What the benchmarks share: timing, the data folder and the printed table."""

import argparse
import os
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path


def data_folder(parser: argparse.ArgumentParser) -> None:
    """Add the `--data` option."""
    default = os.environ.get("COPURIFY_TEST_DATA", Path(__file__).parents[2] / "shared" / "data")
    parser.add_argument("--data", type=Path, default=default, help="the folder of real data")


def best_of(repeats: int, work: Callable[[], object]) -> float:
    """The shortest wall time in seconds: other processes can only add to it."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, each row as soon as it is known."""
    print(f"| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(str(cell) for cell in row)} |", flush=True)
    print()
