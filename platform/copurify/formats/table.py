"""The one table reader: columns by role, as labels, identifiers or numbers."""

from collections.abc import Sequence
from functools import cached_property, reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from copurify import limits
from copurify.errors import CopurifyError, some
from copurify.formats import numbers
from copurify.formats.imported import Receipt
from copurify.formats.labels import Labels
from copurify.formats.source import COMMENT, Source
from copurify.model.arrays import Flags, Floats, Ints

# A column is named by its role or by its position.
Column = str | int

_MONTH = "(?:Jan|Feb|Mar|Mär|Mrz|Apr|May|Mai|Jun|Jul|Aug|Sept?|O[ck]t|Nov|De[cz])"
# The worm's `sep-1` and `Oct-4` are real names, so a month in front needs two digits after it.
_DATE = (
    rf"^(?:[0-9]{{1,2}}[-. ]+(?i:{_MONTH})(?:[-. ][0-9]{{2,4}})?|{_MONTH}[- ][0-9]{{2}}"
    r"|[0-9]{4}-[0-9]{2}-[0-9]{2}.*|[0-9]{1,2}[/.][0-9]{1,2}[/.](?:19|20)[0-9]{2})$"
)
_NO_NAME = r"^(?:-|#N/A|#NAME\?|#REF!|#VALUE!|(?i:(?:grand )?total))$"
_BROKEN = r"[\x00-\x1f]"

IDENTIFIER_BYTES = limits.Limit("bytes in an identifier", 1000, "Check the quotes and separators.")
FIELDS = limits.Limit(
    "fields in lines of any length", 5_000_000, "Give a table with one pair or member a row."
)


class Table:
    """The rows of a source from `start` on. `header` is empty where the file has none.

    `head` holds the first rows. `drop` takes rows out and accounts for them; every column asked
    for later is that much shorter.
    """

    def __init__(
        self,
        source: Source,
        start: int,
        header: list[str],
        roles: dict[str, int],
        receipt: Receipt,
        *,
        width: int | None,
        most_proteins: limits.Limit,
    ) -> None:
        self.source, self.header, self.roles, self.receipt = source, header, roles, receipt
        self.head = [row for row in source.head[start:] if any(row)]
        self._start, self._width, self._most_proteins = start, width, most_proteins
        self._kept: Ints | None = None
        self._labels: dict[int, Labels] = {}

    def __len__(self) -> int:
        height = len(self._columns[0])
        return height if self._kept is None else len(self._kept)

    def __contains__(self, role: str) -> bool:
        return role in self.roles

    @property
    def width(self) -> int:
        return len(self._columns)

    def title(self, column: Column) -> str:
        at = self._position(column)
        return repr(self.header[at]) if any(self.header[at : at + 1]) else f"column {at + 1}"

    def row_number(self, row: int) -> int:
        """Where a row stands in the file, as an editor or a spreadsheet counts."""
        at = row if self._kept is None else self._kept[row]
        return int(at) + self._start + self.source.first_row

    def error(self, row: int, problem: str) -> CopurifyError:
        return CopurifyError(f"{self.source.name}, row {self.row_number(row)}: {problem}")

    def refuse(self, rows: Flags, problem: str) -> None:
        if rows.any():
            raise self.error(int(rows.argmax()), problem)

    def drop(self, rows: Flags, reason: str) -> None:
        self.receipt.drop(reason, np.count_nonzero(rows))
        self._leave_out(rows)

    def labels(self, column: Column) -> Labels:
        """A column's texts; all blank for a role that the file does not have."""
        if isinstance(column, str) and column not in self:
            return Labels.repeat("", len(self))
        at, columns = self._position(column), self._columns
        if at not in self._labels:
            self._labels[at] = Labels.from_cells(columns[at])
        return self._labels[at] if self._kept is None else self._labels[at][self._kept]

    def proteins(self, *columns: Column | Labels, lacking: str = "no identifier") -> list[Labels]:
        """These columns as identifiers, after dropping the rows that lack one of them."""
        found = [
            self.identifiers(column if isinstance(column, Labels) else self.labels(column))
            for column in columns
        ]
        blank = reduce(np.logical_or, (labels.blank() for labels in found))
        self.drop(blank, lacking)
        return [labels[~blank] for labels in found] if blank.any() else found

    def identifiers(self, labels: Labels, rows: Ints | None = None) -> Labels:
        """Texts as identifiers. `rows` gives the row of each, where they are not one a row."""
        if len(labels.words) > self._most_proteins.most:
            self._most_proteins.check(len(labels.used().words))
        IDENTIFIER_BYTES.check(pc.max(pc.binary_length(labels.words)).as_py() or 0)
        if not labels.has(f"{_DATE}|{_NO_NAME}|{_BROKEN}"):
            return labels.canonical()
        row = np.arange(len(labels)) if rows is None else rows
        if (broken := labels.matches(_BROKEN)).any():
            raise self.error(
                row[broken.argmax()],
                f"{labels[broken].texts()[0][:40]!r} is no identifier. "
                "Check the quotes and separators there.",
            )
        dated = np.flatnonzero(labels.matches(_DATE))
        first = np.sort(dated[np.unique(labels.codes[dated], return_index=True)[1]])
        if len(first):
            places = zip(labels[first].texts(), map(self.row_number, row[first]), strict=True)
            self.receipt.note(
                f"{self.source.name} has gene names that a spreadsheet turned into dates: "
                f"{some((f'{text} (row {number})' for text, number in places), 30)}. "
                "They are kept as written; restore them in the file."
            )
        return labels.replace(_NO_NAME).canonical()

    def numbers(self, column: Column, *, whole: bool = False) -> Floats:
        """A column's values, NaN where missing or where the file does not have that role."""
        if isinstance(column, str) and column not in self:
            return np.full(len(self), np.nan)
        values: Floats = self.matrix([column], whole=whole)[0]
        return values

    def matrix(self, columns: Sequence[Column], *, whole: bool = False) -> Floats:
        """Columns by rows. They are parsed as one, since they share a notation."""
        cells = pa.chunked_array([c for at in columns for c in self._cells(at).chunks], pa.string())
        try:
            values = numbers.parse(cells, whole=whole, continental=self.source.delimiter == ";")
        except numbers.NotANumber as error:
            column, row = divmod(error.at, len(self))
            found = f"{cells[error.at].as_py()[:40]!r} in {self.title(columns[column])}"
            if error.ambiguous:
                problem = "may be a fraction or thousands. Save with decimal points, and no groups."
            else:
                problem = "is not a number. Correct it, or choose another column with --column."
            raise self.error(row, f"{found} {problem}") from None
        return values.reshape(len(columns), len(self))

    def records(self) -> tuple[Ints, Ints, Labels]:
        """For rows of any length, each cell that is not blank: its row, its place and its text."""
        FIELDS.check(self.source.data.count(self.source.delimiter.encode()))
        kept: list[int] = []
        rows, places, texts = [], [], []
        for at, cells in enumerate(self.source.rows(self._start)):
            if filled := [(place, text) for place, c in enumerate(cells) if (text := c.strip())]:
                rows += [len(kept)] * len(filled)
                places += [place for place, _ in filled]
                texts += [text for _, text in filled]
                kept.append(at)
        self._kept = np.array(kept, dtype=np.int64)
        self.receipt.rows_read += len(kept)
        return np.array(rows, dtype=np.int64), np.array(places, dtype=np.int64), Labels.of(texts)

    def _position(self, column: Column) -> int:
        return self.roles[column] if isinstance(column, str) else column

    def _cells(self, column: Column) -> pa.ChunkedArray:
        cells = self._columns[self._position(column)]
        return cells if self._kept is None else cells.take(self._kept)

    def _leave_out(self, rows: Flags) -> None:
        if rows.any():
            self._kept = np.flatnonzero(~rows) if self._kept is None else self._kept[~rows]

    @cached_property
    def _columns(self) -> list[pa.ChunkedArray]:
        columns = self.source.columns(self._start)
        wanted = max(self._width or 1, max(self.roles.values(), default=0) + 1)
        if (lacking := max(wanted, len(self.header)) - len(columns)) > 0:
            columns += [pa.chunked_array([pa.repeat("", len(columns[0]))])] * lacking
        self._leave_out(self._padding(columns))
        self.receipt.rows_read += len(columns[0] if self._kept is None else self._kept)
        for extra in columns[wanted:] if self._width else ():
            filled = pc.not_equal(pc.utf8_trim_whitespace(extra), "").to_numpy()
            self.refuse(
                filled if self._kept is None else filled[self._kept],
                f"it has more than the table's {wanted} cells. "
                "Put quotes around a value that holds the separator, or save the table with tabs.",
            )
        return columns

    def _padding(self, columns: list[pa.ChunkedArray]) -> Flags:
        """Blank rows, comments, and the header again where files were joined."""
        first = self._labels[0] = Labels.from_cells(columns[0])
        padding = first.matches(COMMENT)
        for pattern in filter(None, ([""] * len(columns), self.header)):
            rows = np.flatnonzero(first.among(pattern[:1]))
            for cells, text in zip(columns[1:], pattern[1:], strict=False):
                if len(rows):
                    rows = rows[
                        pc.equal(pc.utf8_trim_whitespace(cells.take(rows)), text).to_numpy()
                    ]
            padding[rows] = True
        return padding
