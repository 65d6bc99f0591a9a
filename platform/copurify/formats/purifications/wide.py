"""What the wide formats share: one row a protein, and one column for each run."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from copurify.errors import CopurifyError, some
from copurify.formats import layout
from copurify.formats.job import Job
from copurify.formats.labels import Labels
from copurify.formats.purifications import detections
from copurify.formats.purifications.detections import Detections
from copurify.formats.table import Table
from copurify.model.arrays import Floats

FAMILIES = ("count", "intensity")
PROTEIN = (
    "proteinid protein proteins proteinaccession proteinaccessions proteingroups accession"
    " accessionnumber uniprot uniprotid uniprotaccession entry prey orf identifier gene genename"
    " genesymbol id"
)
# Each run's column.
Columns = dict[str, int]


def family(table: Table, job: Job, role: str, usual: Sequence[str], *, after: bool) -> Columns:
    """The columns headed by a run and a phrase before or `after` it: the first phrase found."""
    chosen = job.columns.get(role)
    if chosen == layout.NONE:
        return {}
    for phrase in [chosen] if chosen else usual:
        words = r"[\W_]{0,3}".join(re.findall(r"[^\W_]+", phrase))
        pattern = re.compile(
            rf"(?is)(.+)[ ._]{words}" if after else rf"(?is){words}\)?[ ._:]{{1,3}}(.+)"
        )
        runs = [
            (m[1], at) for at, name in enumerate(table.header) if (m := pattern.fullmatch(name))
        ]
        if runs:
            return distinct(table, runs)
    if chosen:
        raise CopurifyError(
            f"{table.source.name} has no {chosen!r} column for each run. "
            "Give the part that those headers share."
        )
    return {}


def unclaimed(table: Table, is_run: Callable[[str], bool]) -> list[tuple[str, int]]:
    """The columns that have no role, hold no text and are headed like a run."""
    others = [at for at in range(len(table.header)) if at not in table.roles.values()]
    runs = {
        at
        for at in others
        if table.header[at] and is_run(table.header[at]) and not layout.textual(table.head, at)
    }
    note_ignored(table, [at for at in others if at not in runs])
    return [(table.header[at], at) for at in sorted(runs)]


def note_ignored(table: Table, columns: Sequence[int]) -> None:
    if titles := [table.title(at) for at in columns if table.header[at]]:
        table.receipt.note(f"These columns are not runs: {some(titles, 12)}.")


def distinct(table: Table, runs: Sequence[tuple[str, int]]) -> Columns:
    for run, columns in Counter(run for run, _ in runs).items():
        if columns > 1:
            raise CopurifyError(f"{table.source.name} has run {run!r} twice. Name each run once.")
    return dict(runs)


def read(
    table: Table,
    job: Job,
    counts: Columns,
    intensities: Columns,
    *,
    marks: Mapping[str, str] | None = None,
) -> Detections:
    """`marks` maps the role of a column of `+` to the reason for dropping the rows so marked."""
    runs = list(counts | intensities)
    if not runs:
        raise CopurifyError(
            f"{table.source.name} has no column of counts or intensities for each run. Search "
            "again with a name for each experiment, or name the columns with --column count=…"
        )
    if counts and intensities and (odd := counts.keys() ^ intensities.keys()):
        raise CopurifyError(
            f"{table.source.name} lacks counts or intensities for {some(sorted(odd))}. "
            "Choose with --column count=none or --column intensity=none."
        )
    (first,) = table.proteins(detections.leaders(table.labels("protein")))
    protein, flag = detections.unflagged(first)
    for role, reason in (marks or {}).items():
        marked = table.labels(role).among(("+", "true", "1"), any_case=True)
        flag = detections.flagged(flag, marked, reason)
    genes, real = table.labels("gene"), ~flag.among([detections.DECOY])
    job.name_genes(protein[real], genes[real])
    count, intensity = (
        np.nan_to_num(detections.amounts(table, [by[run] for run in runs], counts=by is counts))
        if by
        else None
        for by in (counts, intensities)
    )
    run, row = np.nonzero(
        np.logical_or.reduce([v > 0 for v in (count, intensity) if v is not None])
    )
    if count is not None and (silent := np.count_nonzero(count[run, row] == 0)):
        job.receipt.note(
            f"{silent:,} of {len(row):,} detections have an intensity but no spectrum."
        )
    return Detections(
        table.source.name,
        {name: {"run": name} for name in runs},
        protein,
        flag,
        detections.lengths(table),
        row,
        Labels.of(runs)[run],
        None if count is None else count[run, row],
        None if intensity is None else _unknown_for_zero(intensity[run, row]),
        [table.labels("protein"), genes],
    )


def by_size(table: Table, job: Job, columns: Columns) -> tuple[Columns, Columns]:
    """Columns that do not say what they hold, as counts or as intensities."""
    values = np.nan_to_num(table.matrix(list(columns.values()), whole=True))
    counted = not detections.too_large_for_counts(values) and (values == values.round()).all()
    job.receipt.note(f"The values are read as {'spectral counts' if counted else 'intensities'}.")
    return (columns, {}) if counted else ({}, columns)


def _unknown_for_zero(intensity: Floats) -> Floats:
    return np.where(intensity > 0, intensity, np.nan)
