"""What every format of purifications yields."""

from dataclasses import dataclass, field

import numpy as np

from copurify.errors import CopurifyError
from copurify.formats.labels import Labels
from copurify.formats.table import Column, Table
from copurify.model.arrays import Flags, Floats, Ints

DECOY, CONTAMINANT = "decoy", "contaminant"
_DECOY = "^(?:REV__|rev_|DECOY_|decoy_|Reverse_|XXX_)"
_CONTAMINANT = "^(?:CON__|contam_|Cont_)"
# The other proteins of a group, or Scaffold's count of them.
_REST_OF_GROUP = r"(?s)(\S)\s*(?:;.*|\(\+[0-9]+\)$)"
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


def leaders(groups: Labels) -> Labels:
    """The first protein of each group, which stands for it: expanding would invent a complex."""
    return groups.replace(_REST_OF_GROUP, r"\1") if groups.has("[;+]") else groups


def unflagged(proteins: Labels) -> tuple[Labels, Labels]:
    """Identifiers without the prefix of a contaminant, and what any prefix said of each."""
    flag = Labels.repeat("", len(proteins))
    if not proteins.has(f"{_DECOY}|{_CONTAMINANT}"):
        return proteins, flag
    flag = flagged(flag, proteins.matches(_DECOY), DECOY)
    flag = flagged(flag, proteins.matches(_CONTAMINANT), CONTAMINANT)
    return proteins.replace(f"{_CONTAMINANT}(.)", r"\1").canonical(), flag


def flagged(flag: Labels, rows: Flags, reason: str) -> Labels:
    """The flags, with this reason for those of these rows that had none."""
    return flag.only(~(rows & flag.blank()), Labels.repeat(reason, len(flag)))


def amounts(table: Table, columns: list[Column], *, counts: bool) -> Floats:
    """Counts or intensities, columns by rows, NaN where missing."""
    values = table.matrix(columns, whole=counts)
    table.refuse(
        np.asarray((values < 0).any(axis=0)),
        "a count or intensity is negative. Give raw values, not logarithms or ratios.",
    )
    positive = np.zeros(0) if counts else values[values > 0]
    if len(positive) >= 20 and 3 < positive.min() <= positive.max() < 50 and (positive % 1).any():
        raise CopurifyError(
            f"The intensities of {table.source.name} are logarithms (from {positive.min():.1f} to "
            f"{positive.max():.1f}). Give the raw values."
        )
    return values


def too_large_for_counts(values: Floats) -> bool:
    return bool((values > _MOST_SPECTRA).any())


def lengths(table: Table) -> Floats:
    """SAINT's files give -1 or 0 for a length that is not known."""
    values = table.numbers("length", whole=True)
    return np.where(values > 0, values, np.nan)
