"""Reading a file, checks and receipt included, beside pandas' bare parse of it."""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from copurify import formats
from timing import best_of, data_folder, table

FILES = {
    "yeast/gavin2006_purifications.txt": "purifications",
    "yeast/krogan2006_highconf_purifications.txt": "purifications",
    "human/bioplex2_apoptosis_counts.tsv": "purifications",
    "formats/maxquant_proteinGroups.txt": "purifications",
    "formats/diann_pg_matrix.tsv": "purifications",
    "yeast/gavin2006_sai.txt.gz": "network",
    "yeast/krogan2006_pe.txt.gz": "network",
    "human/humap1_pairs.txt": "network",
    "yeast/complexportal_559292.tsv": "complexes",
    "yeast/cyc2008.txt": "complexes",
    "yeast/SGD_features.tab": "aliases",
    "yeast/orf_aliases.txt": "aliases",
}
# Each in a process of its own, for its peak memory. Linux counts that in KiB.
ALONE = """
import resource, sys, timeit
import pandas
from copurify.formats import read
seconds = min(timeit.repeat(lambda: {}, number=1, repeat=3))
print(seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20)
"""


def sheet_for(kind: str, path: Path, folder: Path) -> Path | None:
    """The drafted sheet, filled in, for a table that needs one."""
    try:
        formats.read(kind, [path])
    except formats.SheetNeeded as needed:
        sheet = folder / f"{path.stem}.tsv"
        sheet.write_text(needed.draft.replace("\t" * 5, "\tbait" + "\t" * 4))
        return sheet
    return None


def real_files(data: Path, folder: Path) -> Iterator[tuple[str, ...]]:
    for name, kind in FILES.items():
        path = data / name
        samples = sheet_for(kind, path, folder)
        ours = best_of(9, partial(formats.read, kind, [path], samples=samples))
        theirs = best_of(9, partial(pd.read_csv, path, sep="\t"))
        yield path.name, f"{ours * 1e3:.1f}", f"{theirs * 1e3:.1f}", f"{ours / theirs:.2f}"


def simulated(kind: str, rows: int, path: Path) -> None:
    """Distinct pairs of 15,000 proteins, or runs of 100 preys with their counts."""
    rng = np.random.default_rng(0)
    names = pa.array([f"P{number:05}" for number in range(15_000)])
    if kind == "network":
        a, b = np.divmod(rng.permutation(rows) * (7_500**2 // rows), 7_500)
        weight = rng.normal(3, 2, rows).round(6)
        columns = {"source": names.take(a), "target": names.take(b + 7_500), "weight": weight}
    else:
        run = np.arange(rows) // 100
        prey = (rng.integers(15_000, size=run[-1] + 1)[run] + np.arange(rows) * 149) % 15_000
        columns = {"run": run, "bait": names.take(run % 15_000), "prey": names.take(prey)}
        columns["count"] = rng.geometric(0.2, rows)
    options = pyarrow.csv.WriteOptions(include_header=False, delimiter="\t", quoting_style="none")
    with path.open("wb") as file:
        file.write("\t".join(columns).encode() + b"\n")
        pyarrow.csv.write_csv(pa.table(columns), file, options)


def large_files(sizes: dict[str, int], folder: Path) -> Iterator[tuple[str, ...]]:
    path = folder / "large.tsv"
    for kind, rows in sizes.items():
        simulated(kind, rows, path)
        (ours, our_peak), (theirs, their_peak) = (
            map(float, subprocess.check_output([sys.executable, "-c", script, path]).split())
            for script in (
                ALONE.format(f"read({kind!r}, sys.argv[1:])"),
                ALONE.format("pandas.read_csv(sys.argv[1], sep='\\t')"),
            )
        )
        figures = (ours, theirs, ours / theirs, our_peak, their_peak)
        yield f"{kind}, {rows:,} rows", *(f"{figure:.2f}" for figure in figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    data_folder(parser)
    parser.add_argument("--pairs", type=int, default=20_000_000)
    parser.add_argument("--detections", type=int, default=1_000_000)
    options = parser.parse_args()
    sizes = {"purifications": options.detections, "network": options.pairs}
    with tempfile.TemporaryDirectory() as folder:
        table(["File", "copurify ms", "pandas ms", "Ratio"], real_files(options.data, Path(folder)))
        table(
            ["Simulated", "copurify s", "pandas s", "Ratio", "copurify GiB", "pandas GiB"],
            large_files(sizes, Path(folder)),
        )


if __name__ == "__main__":
    main()
