"""From paths to content: recognise each file, read it, and put the parts together."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from copurify import limits
from copurify.errors import CopurifyError, some, suggest
from copurify.formats import FORMATS, files, layout
from copurify.formats.imported import Imported
from copurify.formats.job import Job
from copurify.formats.layout import Format
from copurify.formats.source import Source
from copurify.formats.table import Table
from copurify.model import organisms

Formats = dict[str, Format[Any]]

# Among the user's columns, this picks a workbook's sheet by its name, or all of them.
WORKSHEET, ALL = "worksheet", "all"
_REGISTERED_AS = {"complexes": "a reference or a prediction", "network": "a network"}
ALIAS_ENTRIES = limits.Limit("entries in an alias table", 2_000_000, "Give that of one organism.")


def read(
    kind: str,
    paths: list[Path],
    format: str | None,
    samples: Path | str | None,
    columns: Mapping[str, str],
    organism: str | None,
) -> Imported:
    formats = _formats(kind, format)
    if not paths:
        raise CopurifyError("No file was given. Name at least one.")
    if samples and kind != "purifications":
        raise CopurifyError("A sample sheet goes with purifications only. Leave out --samples.")
    roles = _roles(columns, formats)
    worksheet = roles.pop(WORKSHEET, None)
    job = Job(roles, Path(samples) if samples else None, organisms.taxon(organism))
    if kind == "aliases":
        job.most_proteins = ALIAS_ENTRIES
    opened = list(_opened(paths, worksheet))
    formats = {name: one for name, one in formats.items() if roles.keys() <= one.roles} or formats
    if not format and len(opened) > 1:
        # One file can give away a format whose other files look like anything.
        for name, one in formats.items():
            if any(one.leads(layout.body(sources[0])[1]) for sources in opened):
                formats, format = {name: one}, name
    names, parts = [], []
    while opened:
        name, table = _recognise(kind, opened.pop(0), formats, job, forced=bool(format))
        names.append(name)
        parts.append(formats[name].read(table, job))
        # The text and its cells are the largest things held, and are not needed from here on.
        del table
    merged = formats[names[0]].merge(parts, job)
    content = import_module(f"{__package__}.{kind}.assembly").assemble(merged, job)
    if not len(content):
        reasons = some(f"{count:,} {reason}" for reason, count in job.receipt.dropped.items())
        raise CopurifyError(
            f"Nothing is left of {some(path.name for path in paths)} "
            f"({f'rows dropped: {reasons}' if reasons else 'no rows of data'}). "
            "Check the file, and --format and --column if given."
        )
    used = "+".join(sorted(set(names)))
    return Imported(content, used, job.organism, job.receipt, job.gene_names, job.samples)


def _formats(kind: str, only: str | None) -> Formats:
    if kind not in FORMATS:
        raise CopurifyError(f"Cannot read {kind!r}. The kinds are {', '.join(FORMATS)}.")
    names = FORMATS[kind]
    if only and only.lower() not in names:
        raise CopurifyError(
            f"There is no format {only!r} for {kind}.{suggest(only, names)} "
            f"The formats are {', '.join(names)}."
        )
    return {
        name: import_module(f"{__package__}.{kind}.{name}").FORMAT
        for name in ([only.lower()] if only else names)
    }


def _opened(paths: list[Path], worksheet: str | None) -> Iterator[list[Source]]:
    """For each table to be read, the sources that may hold it."""
    alike = len({path.name for path in paths}) < len(set(paths))
    for path in paths:
        sources = files.sources(path)
        for source in sources if alike else ():
            source.name = f"{path.absolute().parent.name}/{source.name}"
        names = [source.worksheet for source in sources]
        if worksheet is None or not any(names):
            yield sources
        elif worksheet in names:
            yield [sources[names.index(worksheet)]]
        elif worksheet.lower() == ALL:
            yield from ([source] for source in sources)
        else:
            raise CopurifyError(
                f"{path.name} has no sheet {worksheet!r}. Choose from {some(names, 20)}."
            )


def _roles(columns: Mapping[str, str], formats: Formats) -> dict[str, str]:
    known = sorted({WORKSHEET}.union(*(one.roles for one in formats.values())))
    chosen = {role.strip().lower(): str(text).strip() for role, text in columns.items()}
    for role, text in chosen.items():
        if role not in known:
            raise CopurifyError(
                f"No column has the role {role!r}.{suggest(role, known)} "
                f"The roles are: {', '.join(known)}."
            )
        if text.lower() in ("", layout.NONE):
            chosen[role] = layout.NONE
    return chosen


def _recognise(
    kind: str, sources: list[Source], formats: Formats, job: Job, *, forced: bool
) -> tuple[str, Table]:
    offers = list(formats.items())
    if forced or job.columns:
        # What the user says outweighs the signs that tell one format from another.
        offers += [
            (name, replace(format, header=lambda _: True))
            for name, format in formats.items()
            if forced or job.columns.keys() >= set(format.needs)
        ]
    for source in sources:
        for name, format in offers:
            if (table := layout.by_header(format, source, job)) is not None:
                _refuse_rival_sheets(format, sources, job)
                return name, _noting_sheet(table, sources)
    source = max(sources, key=lambda sheet: len(sheet.data))
    rows = layout.body(source)[1]
    named = {n: f for n, f in formats.items() if f.suffix and f.suffix in source.name.lower()}
    for name, format in (named or formats).items():
        placed = format.positions and format.needs and job.columns.keys() >= set(format.needs)
        if not rows or not (forced or named or placed or format.fits(rows)):
            continue
        if (table := layout.by_position(format, source, job)) is not None:
            return name, _noting_sheet(table, sources)
    raise _unknown(kind, source, formats, forced=forced)


def _unknown(kind: str, source: Source, formats: Formats, *, forced: bool) -> CopurifyError:
    for other in [] if forced else [name for name in FORMATS if name != kind]:
        for name, format in _formats(other, None).items():
            if not format.positions and layout.by_header(format, source, Job()) is not None:
                return CopurifyError(
                    f"{source.name} is not recognised as {kind}. It has the format {name}, "
                    f"so register it as {_REGISTERED_AS.get(other, other)}."
                )
    rows = layout.body(source)[1]
    general = [f for f in formats.values() if f.general or forced]
    options = " ".join(f"--column {role}=…" for format in general[:1] for role in format.needs)
    first = some((repr(cell[:30]) for cell in (rows or source.head)[0]), 8)
    return CopurifyError(
        f"{source.name} is not recognised as {kind}. It starts with {first}. "
        + (f"Name its columns by header or position: {options}" if options else "Give --format.")
    )


def _refuse_rival_sheets(format: Format[Any], sources: list[Source], job: Job) -> None:
    """They may be parts of one table, or a table and a selection from it."""
    if len(sources) > 1:
        found = [s for s in sources if layout.by_header(format, s, Job(job.columns)) is not None]
        if len(found) > 1:
            raise CopurifyError(
                f"Several sheets hold such a table: {some((s.worksheet for s in found), 20)}. "
                f"Choose with --column {WORKSHEET}=NAME, or join them with {WORKSHEET}={ALL}."
            )


def _noting_sheet(table: Table, sources: list[Source]) -> Table:
    if len(sources) > 1:
        table.receipt.note(
            f"Only {table.source.name} was read, of {len(sources)} sheets. "
            f"Choose another with --column {WORKSHEET}=NAME."
        )
    return table
