"""What a format looks like, and where in a file its header and columns are."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from copurify.errors import CopurifyError, some, suggest
from copurify.formats.numbers import is_missing, is_number
from copurify.formats.source import Source, is_comment, key
from copurify.formats.table import Table
from copurify.model.identifiers import canonical, is_accession, is_systematic

if TYPE_CHECKING:
    from copurify.formats.job import Job

Part = TypeVar("Part", covariant=True)
Rows = list[list[str]]
Roles = dict[str, int]

# As a column's name in the user's options: do without that role.
NONE = "none"

_header_word = re.compile(
    r"(?:(?:prot(?:ein)?|gene|orf|node|vertex|interactor|partner|uniprot(?:kb)?|entrez|ensembl"
    r"|flybase|source|target|from|bait|prey|complex|cluster|systematic|standard|name|symbol"
    r"|accession|acc|identifier|id|alias|aliases|synonym|length|member|subunit|weight|score)s?)+"
    r"[ab12]?|to|[vx][12]"
).fullmatch
# ID1 and ORF2 are genes, and protA is anyone's example.
_numbered = re.compile(r"[0-9]$|[a-z_ ][AB]$").search
# A phrase, a list or a fraction, where a protein was expected.
is_no_member = re.compile(r"\s|;|^-?[0-9]*[.,][0-9]+$|^[\[{(]['\"]").search


@dataclass(frozen=True)
class Format(Generic[Part]):
    """How to know a format, and the function that reads its table.

    `columns` gives each role its usual headers, best first, as `key` spells them. A row is the
    header when it has every role in `needs` and passes `header`. A format that may come without a
    header gives `positions`, and is recognised by `fits`; both see the file's first rows.
    """

    read: Callable[[Table, "Job"], Part]
    columns: Mapping[str, str] = field(default_factory=dict)
    needs: tuple[str, ...] = ()
    header: Callable[[list[str]], bool] = lambda _: True
    positions: Callable[[Rows], Roles] | None = None
    fits: Callable[[Rows], bool] = lambda _: False
    # Whether this file shows that all the files given are of this format.
    leads: Callable[[Rows], bool] = lambda _: False
    # Joins the parts of a format that comes as several files.
    merge: Callable[[list[Any], "Job"], Sequence[object]] = lambda parts, _: parts
    # The format to suggest for a table that is not recognised.
    general: bool = False
    # File names that settle the matter.
    suffix: str | None = None
    # Roles that take one column a run: the user's option names the headers' common part.
    families: tuple[str, ...] = ()
    # Rows may be of any length.
    ragged: bool = False
    # The first row is a header, whatever its words.
    headed: bool = False

    @property
    def roles(self) -> set[str]:
        return {*self.columns, *self.families}


def is_header(row: list[str]) -> bool:
    """Whether several of these cells are words that head columns, and name no protein."""
    words = _header_words(row)
    return len(words) > 1 and not all(map(_numbered, words))


def _header_words(row: list[str]) -> list[str]:
    return [cell for cell in row if _header_word(key(cell))]


def width(row: list[str]) -> int:
    """The length of a row without its trailing empty cells."""
    cells = len(row)
    while cells and not row[cells - 1]:
        cells -= 1
    return cells


def usual_width(rows: Rows) -> int:
    """The commonest length among rows of two cells or more, and of equals the longest."""
    widths = Counter(cells for cells in map(width, rows) if cells > 1)
    return max(widths, key=lambda cells: (widths[cells], cells), default=1)


def body(source: Source) -> tuple[int, Rows]:
    """Where the rows start below any title, and the first of them."""
    filled = [(at, row) for at, row in enumerate(source.head) if any(row)]
    filled = [(at, row[: width(row)]) for at, row in filled if not is_comment(row[0])]
    start = next((at for at, row in filled if sum(map(bool, row)) > 1), 0)
    return start, [row for at, row in filled if at >= start]


def by_header(format: Format[Part], source: Source, job: "Job") -> Table | None:
    """The table under the first row that is this format's header."""
    if not format.needs:
        return None
    # Nearly every row is passed over by its lack of a header for this role.
    role = format.needs[-1]
    wanted = {key(job.columns[role])} if role in job.columns else set(format.columns[role].split())
    placed = role in _placed(format, job.columns)
    for at, (row, keys) in enumerate(zip(source.head, source.keys, strict=False)):
        if not placed and wanted.isdisjoint(keys):
            continue
        found = named(format, row, job.columns)
        roles = _placed(format, job.columns) | found
        if found and roles.keys() >= set(format.needs) and format.header(keys):
            if format.positions and _is_data(source.head, at, [roles[r] for r in format.needs]):
                return None
            if _has_row_names(row, source.head[at + 1 :]):
                row = ["", *row]
                roles |= {role: place + 1 for role, place in found.items()}
            return _table(format, source, job, at + 1, row, roles)
    return None


def _is_data(rows: Rows, at: int, columns: list[int]) -> bool:
    """Whether this row only looks like a header, as the pair `ID1 ID2` does."""
    row = rows[at]
    names = {row[column] for column in columns if column < len(row)}
    if not all(map(_numbered, names)) or is_comment(row[0]):
        return False
    above = [other for other in rows[:at] if any(other) and not is_comment(other[0])]
    return (
        any(map(is_number, row))
        or _recurs(names, row, rows)
        or {width(other) for other in above} == {width(row)}
    )


def _recurs(names: set[str], row: list[str], rows: Rows) -> bool:
    """Whether other rows have these names too. The same row again is that of a joined file."""
    return any(other != row and not names.isdisjoint(other) for other in rows)


def by_position(format: Format[Part], source: Source, job: "Job") -> Table | None:
    """The table of a file whose first row may be data, or a header in words of its own."""
    start, rows = body(source)
    if not rows:
        return None
    chosen = _placed(format, job.columns)
    found = {r: at for r, at in named(format, rows[0], job.columns).items() if r in job.columns}
    chosen |= found
    usual = format.positions(rows) if format.positions else {}
    if any(chosen.get(role, at) != at for role, at in usual.items() if role in format.needs):
        usual = {}
    roles = {r: at for r, at in usual.items() if r not in job.columns and at not in chosen.values()}
    roles |= chosen
    if any(role not in roles for role in format.needs):
        return None
    if format.headed or found or (format.columns and starts_with_header(rows)):
        if format.headed:
            return _table(format, source, job, start + 1, _with_corner(source, start), roles)
        if not found:
            job.receipt.note(f"The first row of {source.name} ({some(rows[0])}) is its header.")
        return _table(format, source, job, start + 1, rows[0], roles)
    return _table(format, source, job, start, [], roles)


def starts_with_header(rows: Rows) -> bool:
    """Whether the first row is unlike the others in the way that a header is."""
    first, rest = rows[0], rows[1:]
    if _numbers_columns(first) and textual(rest, first.index("0")):
        return True
    if any(is_number(cell) for cell in first[2:]):
        return False
    words = [word for word in _header_words(first) if not _numbered(word)]
    if len(words) > 1 or any(len(word) > 3 for word in words):
        return True
    if not rest or _recurs(set(first[:2]) - {""}, first, rest):
        return False
    if len(_header_words(first)) > 1 and not any(_header_words(row) for row in rest):
        return True
    for at, cell in enumerate(first[2:], 2):
        if not is_missing(cell) and cell.lower().strip("+-") != "inf" and numeric(rest, at):
            return True
    known = [has_scheme(cell) for row in rest for cell in row[:2]]
    return len(rest) > 2 and all(known) and not any(map(has_scheme, first))


def _numbers_columns(row: list[str]) -> bool:
    """pandas heads unnamed columns 0, 1, 2."""
    cells = list(filter(None, row))
    return len(cells) > 1 and cells == [str(at) for at in range(len(cells))]


def numeric(rows: Rows, at: int) -> bool:
    """Whether most of what a column holds is numbers."""
    cells = _filled(rows, at)
    return sum(map(is_number, cells)) * 2 > len(cells)


def textual(rows: Rows, at: int) -> bool:
    """Whether a column holds something, and that is mostly not numbers."""
    return bool(_filled(rows, at)) and not numeric(rows, at)


def _filled(rows: Rows, at: int) -> list[str]:
    return [row[at] for row in rows if at < len(row) and not is_missing(row[at])]


def has_scheme(text: str) -> bool:
    return is_accession(canonical(text)) or is_systematic(canonical(text))


def _has_row_names(header: list[str], rows: Rows) -> bool:
    """R numbers the rows of a table, and gives that column no header."""
    rows = [row for row in rows if any(row)]
    return (
        all(len(row) == len(header) + 1 and row[0].isdecimal() for row in rows)
        and any(row[-1] for row in rows)
        and len({row[0] for row in rows}) == len(rows)
    )


def _with_corner(source: Source, at: int) -> list[str]:
    """The header in this row. Where R names the rows, it lacks a cell above those names."""
    header, rows = source.head[at], [row for row in source.head[at + 1 :] if any(row)]
    lacking = all(len(row) == len(header) + 1 for row in rows) and any(row[-1] for row in rows)
    return ["", *header] if lacking else header


def _placed(format: Format[Part], chosen: Mapping[str, str]) -> Roles:
    """The roles that the user gave by position."""
    return {
        role: int(text) - 1
        for role, text in chosen.items()
        if role in format.columns and re.fullmatch("[1-9][0-9]{0,5}", text)
    }


def named(format: Format[Part], header: list[str], chosen: Mapping[str, str]) -> Roles:
    """The roles that these headers have: the user's first, and no column twice."""
    keys, placed = list(map(key, header)), _placed(format, chosen)
    roles = {
        role: keys.index(key(text))
        for role, text in chosen.items()
        if role in format.columns and role not in placed and key(text) in keys
    }
    for role, names in format.columns.items():
        if role not in chosen:
            found = (keys.index(name) for name in names.split() if name in keys)
            taken = {*roles.values(), *placed.values()}
            if (at := next((at for at in found if at not in taken), None)) is not None:
                roles[role] = at
    return roles


def _table(
    format: Format[Part], source: Source, job: "Job", start: int, header: list[str], roles: Roles
) -> Table:
    header = header[: width(header)]
    rows = [row for row in source.head[start:] if row and not is_comment(row[0])]
    cells = len(header) or usual_width(rows)
    for role, text in job.columns.items():
        if role not in format.roles:
            known = ", ".join(sorted(format.roles)) or "none"
            raise CopurifyError(
                f"The format of {source.name} has no role {role!r}. Its roles are: {known}."
            )
        if text != NONE and role not in format.families and roles.get(role, cells) >= cells:
            raise CopurifyError(
                f"{source.name} has no column {text!r}.{suggest(text, header)} "
                f"It has {some(header, 12) or f'{cells} columns and no header'}."
            )
    keys = [key(cell) for cell in header]
    for role, at in named(format, header, job.columns).items():
        if role in roles and keys.count(keys[at]) > 1:
            raise CopurifyError(
                f"{source.name} has two columns named {header[at]!r}. "
                f"Choose by position, as in --column {role}={at + 1}."
            )
    above = [row for row in source.head[: start - bool(header)] if any(row)]
    titles = sum(not is_comment(row[0]) for row in above)
    job.receipt.rows_read += titles
    job.receipt.drop("above the table", titles)
    return Table(
        source,
        start,
        header,
        roles,
        job.receipt,
        width=None if format.ragged else cells,
        most_proteins=job.most_proteins,
    )
