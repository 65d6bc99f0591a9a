"""Every command on simulated screens up to the size of BioPlex, through the CLI and the API."""

import argparse
import os
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

from copurify import Lab
from copurify.formats import exports
from copurify.simulation import simulate
from labs import finish, scratch_lab, start
from timing import table

Cells = dict[str, dict[str, str]]


def measured(pid: int, work: Callable[[], object]) -> str:
    """Seconds, and the most memory that the process was seen to hold meanwhile."""
    process, peak, done = psutil.Process(pid), 0, threading.Event()

    def watch() -> None:
        nonlocal peak
        with suppress(psutil.NoSuchProcess):
            while True:
                peak = max(peak, process.memory_info().rss)
                if done.wait(0.02):
                    return

    watcher, began = threading.Thread(target=watch), time.perf_counter()
    watcher.start()
    work()
    seconds = time.perf_counter() - began
    done.set()
    watcher.join()
    return f"{seconds:.{2 if seconds < 1 else 1 if seconds < 100 else 0}f} s, {peak / 1e9:.1f} GB"


def one_size(lab: Lab, baits: int, cells: Cells) -> None:
    screen = simulate(baits, proteins=baits * 3 // 2, preys=100, controls=0)
    exports.write(screen.purifications, Path("runs.tsv"), title="runs")
    exports.write(screen.complexes, Path("known.gmt"), title="known")
    one, other = next(iter(screen.complexes))[:2]
    lab.register("reference", "known.gmt")

    def note(row: str, way: str, cell: str) -> None:
        cells[row][f"{baits:,} baits, {way}"] = cell
        print(f"{baits:,} baits, {way}, {row}: {cell}", flush=True)

    def both(row: str, line: str | None, call: Callable[[], object] | None = None) -> None:
        if line:
            process = start(lab, *line.split())
            note(row, "CLI", measured(process.pid, lambda: finish(process)))
        if call:
            note(row, "API", measured(os.getpid(), call))

    both(
        "register",
        "register purifications runs.tsv",
        lambda: lab.register("purifications", "runs.tsv", name="runs2"),
    )
    both("score", "score runs --name pairs")
    note("pairs", "CLI", f"{lab.show('pairs')['pairs']:,}")
    server = psutil.Process(lab.server_status()["pid"])
    note("the server's memory", "CLI", f"{server.memory_info().rss / 1e9:.1f} GB")
    server.kill()
    server.wait()
    both("server start, after a kill", "server start")
    lab.close()
    both("cluster (hci)", "cluster pairs --name found", lambda: lab.cluster("pairs", name="found2"))
    both("evaluate", "evaluate found --reference known", lambda: lab.evaluate("found2", "known"))
    both("list", "list", lab.list)
    both("show", "show found", lambda: lab.show("found"))
    both("complexes", "complexes found", lambda: lab.complexes("found"))
    both("memberships", f"memberships {one}", lambda: lab.memberships(one))
    both(
        "query partners",
        f"query partners --param protein={one}",
        lambda: lab.query("partners", {"protein": one}),
    )
    both("explain", f"explain {one} {other}", lambda: lab.explain(one, other))
    both("export (pairs)", "export pairs a.parquet", lambda: lab.export("pairs", "b.parquet"))
    both("report", "report found", lambda: lab.report("found"))
    both("doctor", "doctor", lab.doctor)
    both("backup", "backup a.zip", lambda: lab.backup("b.zip"))
    # Each of these three takes minutes, nearly all in the server, so it is timed one way only.
    both("remove", "remove runs --cascade")
    both("restore", None, lambda: lab.restore("a.zip"))
    both("score", None, lambda: lab.score("runs2"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baits", type=int, nargs="+", default=[1_000, 3_000, 10_000])
    sizes = parser.parse_args().baits
    cells: Cells = defaultdict(dict)
    for baits in sizes:
        with scratch_lab() as lab:
            os.chdir(lab.folder.parent)
            # Kernels compile and the server's code warms up on a small job, which is then removed.
            lab.demo()
            for name in ("demo", "demo-planted"):
                lab.remove(name, cascade=True)
            one_size(lab, baits, cells)
    columns = [f"{baits:,} baits, {way}" for baits in sizes for way in ("CLI", "API")]
    rows = ([row, *(found.get(column, "") for column in columns)] for row, found in cells.items())
    table(("", *columns), rows)


if __name__ == "__main__":
    main()
