"""Throw-away labs for the benchmarks, and commands run on them as a user's shell would."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from copurify import Lab

# Neither may a benchmark reach the user's own server, nor time the compiling of Python files.
for _name in ("NEO4J_URI", "NEO4J_PASSWORD", "NEO4J_DATABASE", "PYTHONDONTWRITEBYTECODE"):
    os.environ.pop(_name, None)


@contextmanager
def scratch_lab() -> Iterator[Lab]:
    """An empty lab with its server running, in a folder that also takes the benchmark's files."""
    with TemporaryDirectory() as folder, Lab(Path(folder, "lab")) as lab:
        try:
            lab.start_server()
            yield lab
        finally:
            lab.stop_server()


def start(lab: Lab, *arguments: object) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [Path(sys.executable).with_name("copurify"), *map(str, arguments)],
        env=os.environ | {"COPURIFY_LAB": str(lab.folder)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )


def finish(process: "subprocess.Popen[bytes]") -> None:
    said = process.communicate()[1]
    if process.returncode:
        raise SystemExit(said.decode())


def command(lab: Lab, *arguments: object) -> None:
    finish(start(lab, *arguments))
