"""An Excel workbook in which identifiers are text: never a date, a number or a formula."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from copurify.formats.exports.content import Export
from copurify.limits import Limit
from copurify.model import ComplexSet, Network, Purifications

ROWS = Limit("rows for an Excel sheet", 1_048_575, "Export to .tsv or .parquet.")

_LONGEST_CELL = 32_767
_WIDEST_COLUMN = 60
_SHEETS = {ComplexSet: "Members", Network: "Pairs", Purifications: "Detections"}


def write(export: Export, path: Path) -> None:
    ROWS.check(export.rows)
    content = export.content
    try:
        with Workbook(path, {"constant_memory": True}) as book:
            book.set_properties({"title": export.title})
            _add_sheet(book, _SHEETS[type(content)], pa.concat_tables(export.tables()))
            if isinstance(content, ComplexSet):
                _add_sheet(book, "Complexes", _overview(content, export))
    except FileCreateError as error:
        raise OSError(str(error)) from error


def _overview(complexes: ComplexSet, export: Export) -> pa.Table:
    def listed(members: Sequence[str]) -> str:
        text = " ".join(export.gene_names.get(member) or member for member in members)
        return text if len(text) <= _LONGEST_CELL else "See the sheet Members"

    columns = {
        "complex": complexes.names,
        **export.judged(complexes),
        "size": complexes.sizes,
        "q_value": complexes.q_value,
        "members": [listed(members) for members in complexes],
    }
    return pa.table(
        {name: pa.array(c, from_pandas=True) for name, c in columns.items() if c is not None}
    )


def _add_sheet(book: Workbook, name: str, table: pa.Table) -> None:
    sheet = book.add_worksheet(name)
    # With the text format, a cell stays text even after someone edits it.
    text = book.add_format({"num_format": "@"})
    columns = table.to_pydict()
    for at, (heading, cells) in enumerate(columns.items()):
        longest = max((len(cell) for cell in cells if isinstance(cell, str)), default=0)
        sheet.set_column(at, at, min(max(longest, len(heading), 8) + 4, _WIDEST_COLUMN))
    sheet.write_row(0, 0, list(columns), book.add_format({"bold": True}))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(table), len(columns) - 1)
    for row, values in enumerate(zip(*columns.values(), strict=True), start=1):
        for at, value in enumerate(values):
            if isinstance(value, str):
                sheet.write_string(row, at, value, text)
            elif value is not None:
                sheet.write(row, at, value)
