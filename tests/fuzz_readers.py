"""Feed the readers damaged files, and report whatever comes out other than a clear error.

    python tests/fuzz_readers.py --seconds 600

The seeds are the first rows of the public test data, and every table written out in
tests/formats. A file that fails is saved, and the exit status is 1.
"""

import argparse
import ast
import gzip
import io
import os
import random
import re
import sys
import tempfile
import time
import traceback
import warnings
import zipfile
from collections import Counter
from pathlib import Path

import xlsxwriter

from copurify import formats
from copurify.errors import CopurifyError

TESTS = Path(__file__).parent
SLOW_SECONDS = 3
TOKENS = [
    *(bytes([byte]) for byte in b"\t\n\r ,;|\"'#>:-.()[]\\\0\xff"),
    *(text.encode() for text in ("é", "\ufeff", "²", "٣", "\u2028", "\x85", "İ", "9" * 30)),
    *b"NA nan inf -1 0 1e999 1,234 1.234 50% 2-Sep C T skip control REV__ CON__ sep=,".split(),
    b"Total",
    *b"bait prey run count sample protein weight complex members id organism taxid:9606".split(),
]


def seeds(data):
    for path in sorted(data.glob("*/**/*.*")):
        with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
            yield b"".join(file.readline() for _ in range(8))
    for path in sorted((TESTS / "formats").glob("test_*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(text := getattr(node, "value", None), str) and " / " in text:
                yield text.replace(" / ", "\n").replace(" | ", "\t").encode()


def damaged(data, rng, others):
    """Change a few bytes, cells or lines."""
    for _ in range(rng.choice((0, 1, 1, 2, 3, 8))):
        parts = re.split(rng.choice((rb"()", rb"([\t\n ,;])", rb"([\t\n ,;])", rb"(\n)")), data)
        at, other = rng.randrange(len(parts)), rng.randrange(len(parts))
        match rng.randrange(7):
            case 0:
                del parts[at]
            case 1:
                del parts[at + 1 :]
            case 2:
                parts[at], parts[other] = parts[other], parts[at]
            case 3:
                parts[at] = parts[other] * rng.choice((1, 2, 50))
            case 4:
                parts[at] = rng.choice(rng.choice(others).splitlines() or TOKENS)
            case _:
                parts[at] = rng.choice(TOKENS)
        data = b"".join(parts)[:100_000]
    return data


def as_workbook(data, rng):
    """The table as a workbook, one of whose parts is damaged in turn."""
    book, packed = io.BytesIO(), io.BytesIO()
    options = {"in_memory": True, "strings_to_numbers": True, "nan_inf_to_errors": True}
    with xlsxwriter.Workbook(book, options) as workbook:
        for sheet in [workbook.add_worksheet() for _ in range(rng.choice((1, 2)))]:
            for at, line in enumerate(data.decode(errors="replace").splitlines()):
                sheet.write_row(at, 0, line.split("\t"))
    with zipfile.ZipFile(book) as whole, zipfile.ZipFile(packed, "w") as archive:
        victim = rng.choice(whole.namelist())
        for name in whole.namelist():
            part = whole.read(name)
            archive.writestr(name, damaged(part, rng, TOKENS) if name == victim else part)
    return packed.getvalue()


def file(pool, rng):
    data = damaged(rng.choice(pool), rng, pool)
    if rng.random() < 0.1:
        data = gzip.compress(data, mtime=0) if rng.random() < 0.4 else as_workbook(data, rng)
        data = damaged(data, rng, TOKENS) if rng.random() < 0.3 else data
    return data


def options(kind, rng):
    chosen = {}
    if rng.random() < 0.3:
        chosen["format"] = rng.choice(formats.FORMATS[kind])
    if rng.random() < 0.15:
        roles = {"network": "a b weight", "complexes": "complex protein members", "aliases": "id"}
        names = roles.get(kind, "run bait prey count protein intensity").split()
        values = ("1", "2", "3", "9", "none", "bait", "Intensity")
        chosen["columns"] = {
            rng.choice(names): rng.choice(values) for _ in range(rng.choice((1, 3)))
        }
    if rng.random() < 0.1:
        chosen["organism"] = "human"
    return chosen


def attempt(kind, paths, chosen, rng):
    try:
        found = formats.read(kind, paths, **chosen)
    except formats.SheetNeeded as needed:
        sheet = paths[0].with_name("sheet")
        filled = needed.draft.replace("\t" * 5, rng.choice(("\tA", "\tA\t\t\t\ts", "\tskip")))
        sheet.write_bytes(damaged(filled.encode(), rng, TOKENS))
        found = formats.read(kind, paths, samples=sheet, **chosen)
    assert 0 < found.receipt.rows_kept <= found.receipt.rows_read, found.receipt


def fuzz(pool, seconds, rng, folder):
    outcomes, end = Counter(), time.monotonic() + seconds
    while time.monotonic() < end:
        paths = [folder / f"file{at}" for at in range(rng.choice((1, 1, 1, 1, 2, 3)))]
        for path in paths:
            path.write_bytes(file(pool, rng))
        for kind in formats.FORMATS:
            chosen, start = options(kind, rng), time.process_time()
            try:
                attempt(kind, paths, chosen, rng)
                outcome = "read"
            except CopurifyError:
                outcome = "refused"
            except KeyboardInterrupt:
                raise
            # A panic in Rust is no Exception.
            except BaseException as error:
                frames = traceback.extract_tb(error.__traceback__)
                places = [f"{Path(f.filename).name}:{f.lineno}" for f in frames[-3:]]
                outcome = f"{type(error).__name__} at {' '.join(places)}"
            if time.process_time() - start > SLOW_SECONDS:
                outcome = f"slow {kind}"
            if outcome not in ("read", "refused", *outcomes):
                kept = Path(tempfile.mkdtemp(prefix="fuzz-"))
                for path in folder.iterdir():
                    (kept / path.name).write_bytes(path.read_bytes())
                print(f"{outcome}: {kind} {chosen}, {len(paths)} files, in {kept}", flush=True)
            outcomes[outcome] += 1
    return outcomes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    default = os.environ.get("COPURIFY_TEST_DATA", TESTS.parents[1] / "shared" / "data")
    parser.add_argument("--data", type=Path, default=default, help="the folder of real data")
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    warnings.filterwarnings("error", category=RuntimeWarning)
    with tempfile.TemporaryDirectory() as folder:
        pool = list(seeds(given.data))
        outcomes = fuzz(pool, given.seconds, random.Random(given.seed), Path(folder))
    print(dict(outcomes))
    sys.exit(bool(outcomes.keys() - {"read", "refused"}))


if __name__ == "__main__":
    main()
