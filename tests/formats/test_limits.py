"""Input past a limit is refused, in a process whose memory is capped."""

import gzip
import io
import subprocess
import sys

import openpyxl
import pytest

CAPPED = """
import resource, sys
import pyarrow
from copurify import formats
from copurify.errors import CopurifyError
# Each thread reserves memory of its own, which would tie the cap to the number of cores.
pyarrow.set_cpu_count(2)
resource.setrlimit(resource.RLIMIT_DATA, (3 << 29, 3 << 29))
for kind, path in zip(sys.argv[1::2], sys.argv[2::2]):
    try:
        print(formats.read(kind, [path]).content)
    except CopurifyError as error:
        print(error)
"""


def repeated(block, times):
    return gzip.compress(block, 1) * times


def numbered(header, row, count):
    return (header + "".join(map(row.format, range(count)))).encode()


def far_cell():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1000000"] = "A"
    book.save(file)
    return file.getvalue()


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces this cap.")
def test_each_limit_is_named(save, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    cases = {
        "bytes in the unpacked file": ("network", repeated(b"A\tB\t1\n" * 2_000_000, 200)),
        "rows": ("network", repeated(b"A\n" * 1_000_000, 101)),
        "proteins": ("network", numbered("", "A{0}\tB{0}\t1\n", 260_000)),
        "preys in one run": ("purifications", numbered("bait,prey\n", "A,B{}\n", 25_001)),
        "runs": ("purifications", numbered("run,bait,prey\n", "r{},A,B\n", 200_001)),
        "columns": ("network", b"A\t" * 200_000),
        "bytes in one line": ("network", repeated(b"A" * 1_000_000, 40)),
        "bytes in an identifier": ("network", b"A\tB\t1\n" + b"C" * 1001 + b"\tB\t1\n"),
        "fields in lines of any length": ("complexes", repeated(b"A B C D\n" * 100_000, 20)),
        "entries in an alias table": ("aliases", repeated(b">A\nM\n" * 100_000, 21)),
        "cells between a sheet's corners": ("network", far_cell()),
    }
    arguments = [part for what, (kind, data) in cases.items() for part in (kind, save(data, what))]
    printed = subprocess.check_output([sys.executable, "-c", CAPPED, *arguments], text=True)
    assert [line.partition(":")[0] for line in printed.splitlines()] == [
        f"Too many {what}" for what in cases
    ]
