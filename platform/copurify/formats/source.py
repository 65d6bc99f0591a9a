"""Delimited text, cut into cells. No cell is interpreted here: `007` and `NA` stay as written."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import islice, zip_longest
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.csv

from copurify import limits
from copurify.errors import CopurifyError

if TYPE_CHECKING:
    from _csv import Reader

ROWS = limits.Limit("rows", limits.PAIRS.most, "Split the file.")
COLUMNS = limits.Limit("columns", 100_000, "Check that the file has its line ends.")
CELLS = limits.Limit("cells", 400_000_000, "Drop the columns that are not needed.")
LINE_BYTES = limits.Limit("bytes in one line", 1 << 24, "Check that the file has its line ends.")

# `#1` may name a run, and `#N/A` is a spreadsheet's empty cell.
COMMENT = r"^#(?:$|[^0-9N]|N[^/A])|^```"
is_comment = re.compile(COMMENT).match

# Perseus puts the type of a column before its header: `T: Gene names`.
_PUNCTUATION = re.compile(r"^[CNTM]: |[\W_]+")
_HEAD_ROWS = 40
_ROWS_ABOVE_HEADER = 4
_BATCH_CELLS = 100_000

# MaxQuant writes cells of over 150,000 characters.
csv.field_size_limit(max(csv.field_size_limit(), LINE_BYTES.most))


def key(header: str) -> str:
    """A header without its case, blanks and punctuation.

    >>> key(" Spectral.Count"), key("#Complex ac")
    ('spectralcount', 'complexac')
    """
    return _PUNCTUATION.sub("", header[:200]).casefold()


class Source:
    """UTF-8 text with a name. `head` holds its first rows, by which a format is recognised."""

    def __init__(
        self, name: str, data: bytes, delimiter: str | None = None, worksheet: str = ""
    ) -> None:
        if b"\r" in data:
            data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        if hint := re.match(rb'"?sep=([\t,;|])"?\n', data):
            delimiter, data = hint[1].decode(), data[hint.end() - 1 :]
        self.name, self.worksheet = name, worksheet
        # Blank lines at the start are passed over, but count in the row numbers of messages.
        self.data = data.lstrip(b"\n")
        self.first_row = len(data) - len(self.data) + 1
        self._check_size()
        self.delimiter = delimiter or _delimiter(list(islice(self.lines(), 5 * _HEAD_ROWS)))
        if self.delimiter == " " and not self.data.startswith(b">"):
            self.data = _single_blanks(self.data)
        self._quoting = b'"' in self.data
        self.head: list[list[str]] = []
        self._ends = [0]
        self._read_head()

    @cached_property
    def _line_count(self) -> int:
        return self.data.count(b"\n") + (not self.data.endswith(b"\n"))

    def _check_size(self) -> None:
        if len(self.data) > ROWS.most:
            ROWS.check(self._line_count)
        for at in range(0, len(self.data) - LINE_BYTES.most, LINE_BYTES.most // 2):
            end = self.data.find(b"\n", at)
            LINE_BYTES.check((len(self.data) if end < 0 else end) - at)

    def _read_head(self) -> None:
        reader = self._reader(strict=False)
        wanted = _HEAD_ROWS
        try:
            for row in islice(reader, 100 * _HEAD_ROWS):
                COLUMNS.check(len(row))
                self.head.append([cell.strip() for cell in row])
                self._ends.append(reader.line_num)
                wanted -= any(row) and not is_comment(row[0])
                if not wanted:
                    break
        except csv.Error:
            raise self._unclosed(len(self.head)) from None

    @cached_property
    def keys(self) -> list[list[str]]:
        """The rows of the head as headers, until several full ones show that the data has begun."""
        keys: list[list[str]] = []
        full, widest = 0, max(map(len, self.head))
        for row in self.head:
            full += sum(map(bool, row)) > max(2, widest // 2) and not is_comment(row[0])
            if full > _ROWS_ABOVE_HEADER:
                break
            keys.append(list(map(key, row)))
        return keys

    def lines(self) -> Iterator[str]:
        return map(bytes.decode, io.BytesIO(self.data))

    def _reader(self, *, strict: bool) -> "Reader":
        return csv.reader(
            self.lines(),
            delimiter=self.delimiter,
            quoting=csv.QUOTE_MINIMAL if self._quoting else csv.QUOTE_NONE,
            skipinitialspace=True,
            strict=strict,
        )

    def _unclosed(self, row: int) -> CopurifyError:
        return CopurifyError(
            f"{self.name}, row {row + self.first_row}: a quotation mark is out of place. "
            "Remove it, or save the table with tabs."
        )

    def rows(self, start: int = 0) -> Iterator[list[str]]:
        """The rows from `head[start]` on, each as long as it is. A comment is an empty row."""
        if self._quoting:
            self._check_quotes()
        for row in islice(self._reader(strict=False), start, None):
            yield [] if row and is_comment(row[0]) else row

    def _check_quotes(self) -> None:
        """Programs that write tabs seldom quote, so there a stray mark is part of the text."""
        done = 0
        try:
            for _ in self._reader(strict=True):
                done += 1
        except csv.Error:
            if self.delimiter != "\t":
                raise self._unclosed(done) from None
            self._quoting = False

    def columns(self, start: int) -> list[pa.ChunkedArray]:
        """The same rows as columns of text, short rows filled with empty cells."""
        return self._even_columns(start) or self._ragged_columns(start)

    def _even_columns(self, start: int) -> list[pa.ChunkedArray]:
        """The quick way, which fails on all but the plainest tables."""
        if start >= len(self.head) or (
            self._quoting and f'{self.delimiter} "'.encode() in self.data
        ):
            return []
        names = [str(at) for at in range(max(len(self.head[start]), 1))]
        if len(self.data) * len(names) > CELLS.most:
            CELLS.check(len(names) * self._line_count)
        try:
            table = pyarrow.csv.read_csv(
                pa.BufferReader(self.data),
                pyarrow.csv.ReadOptions(
                    skip_rows=self._ends[start], column_names=names, block_size=1 << 22
                ),
                pyarrow.csv.ParseOptions(delimiter=self.delimiter, ignore_empty_lines=False),
                pyarrow.csv.ConvertOptions(
                    check_utf8=False, column_types=dict.fromkeys(names, pa.string())
                ),
            )
        except pa.ArrowException:
            return []
        # A quotation mark that is never closed swallows rows without any error.
        if self._quoting and len(table) != self._line_count - self._ends[start]:
            return []
        return list(table.columns)

    def _ragged_columns(self, start: int) -> list[pa.ChunkedArray]:
        rows = self.rows(start)
        size = 1 + _BATCH_CELLS // max(1, *map(len, self.head))
        batches, height, width = [], 0, 1
        while batch := list(islice(rows, size)):
            height, width = height + len(batch), max(width, *map(len, batch))
            COLUMNS.check(width)
            CELLS.check(height * width)
            cells = [pa.array(c, pa.string()) for c in zip_longest(*batch, fillvalue="")]
            batches.append((cells, pa.repeat("", len(batch))))
        return [
            pa.chunked_array([c[at] if at < len(c) else blank for c, blank in batches], pa.string())
            for at in range(width)
        ]


def _delimiter(lines: list[str]) -> str:
    """The mark that cuts most lines, and most evenly. Blanks are the last resort."""
    lines = [line[:5000].strip(" \n") for line in lines if line.strip() and not is_comment(line)]
    lines = lines[:_HEAD_ROWS]
    if sum("\t" in line for line in lines) * 2 > len(lines):
        return "\t"
    lines = [re.sub(r'"[^"]*"', "q", line) for line in lines]
    if not any(re.search(r"(?<![0-9]),|,(?![0-9])", line) for line in lines):
        # Among blanks, these commas are those of `0,9` and `ADE5,7`.
        lines = [line.replace(",", "") if " " in line else line for line in lines]

    def merit(mark: str) -> tuple[int, int]:
        counts = Counter(line.count(mark) for line in lines if mark in line)
        return counts.total(), max(counts.values(), default=0)

    best = max("\t;,", key=merit)
    return best if merit(best)[0] * 2 > len(lines) else max((best, " "), key=merit)


def _single_blanks(data: bytes) -> bytes:
    data = data.replace(b"\t", b" ")
    while b"  " in data:
        data = data.replace(b"  ", b" ")
    return data.replace(b"\n ", b"\n").replace(b" \n", b"\n").strip(b" ")
