"""What every format of purifications yields."""

import re
from dataclasses import dataclass, field

import numpy as np

from copurify.formats.labels import Labels
from copurify.formats.table import Column, Table
from copurify.model.arrays import Floats, Ints
from copurify.model.identifiers import canonical

DECOY, CONTAMINANT = "decoy", "contaminant"
_PREFIX = r"^(?:(REV__|rev_|REV_|DECOY_|decoy_|Reverse_|XXX_)|CON__|contam_|Cont_|CON_)"
_prefix = re.compile(_PREFIX)
# No instrument takes this many spectra of one protein.
_MOST_SPECTRA = 100_000

# What is known of a run, under the names of a sample sheet's columns.
Run = dict[str, str]


@dataclass(frozen=True)
class Detections:
    """One file. Its rows each name a protein, and give one detection or one for each run.

    One entry a row: `protein`; `flag`, the reason to drop it or ""; `length`; and in each of
    `synonyms`, the protein's other names, joined by semicolons.
    One entry a detection: `row`, `run`, `count` and `intensity`.
    `runs` has every run, even one that detected nothing.
    """

    name: str
    runs: dict[str, Run]
    protein: Labels
    flag: Labels
    length: Floats
    row: Ints
    run: Labels
    count: Floats | None
    intensity: Floats | None
    synonyms: list[Labels] = field(default_factory=list)
    # A long table's bait is an identifier like its preys, where a sheet's is any label.
    long: bool = False


def unflagged(proteins: Labels) -> tuple[Labels, Labels]:
    """Identifiers without a search engine's prefix, and what the prefix said of each."""
    if not len(proteins.matching(_PREFIX)):
        return proteins, Labels.blanks(len(proteins))

    def flag(text: str) -> str:
        found = _prefix.match(text)
        return "" if not found else DECOY if found[1] else CONTAMINANT

    def bare(text: str) -> str:
        return (flag(text) == CONTAMINANT and canonical(_prefix.sub("", text))) or text

    return proteins.map(bare), proteins.map(flag)


def amounts(table: Table, columns: list[Column], *, counts: bool) -> Floats:
    """Counts or intensities, columns by rows, NaN where missing."""
    values = table.matrix(columns, whole=counts)
    table.refuse(
        (values < 0).any(axis=0),
        "a count or intensity is negative. Give raw values, not logarithms or ratios.",
    )
    return values


def too_large_for_counts(values: Floats) -> bool:
    return bool((values > _MOST_SPECTRA).any())


def lengths(table: Table) -> Floats:
    """SAINT's files give -1 or 0 for a length that is not known."""
    values = table.numbers("length", whole=True)
    return np.where(values > 0, values, np.nan)
