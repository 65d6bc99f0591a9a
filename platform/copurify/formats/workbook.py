"""Excel workbooks. Each sheet becomes text, so that one reader serves both."""

import csv
import io
import re
import zipfile
from pathlib import Path

from copurify import limits
from copurify.errors import CopurifyError
from copurify.formats.source import Source

SHEET_CELLS = limits.Limit(
    "cells between a sheet's corners", 30_000_000, "Delete stray cells, or save it as text."
)
# The address of a cell that is not written as empty.
_FILLED = re.compile(rb"""\br\s*=\s*["']([A-Za-z]{0,7})([0-9]{1,10})["'](?![^<>]{0,200}/>)""")
_BLOCK = 1 << 22


def sheets(path: Path, archive: zipfile.ZipFile) -> list[Source]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    for entry in archive.infolist():
        SHEET_CELLS.check(_area(archive, entry))
    found, size = [], 0
    try:
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        for name in shown:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            text = io.StringIO()
            writer = csv.writer(text, delimiter="\t", lineterminator="\n")
            # One long shared string in many cells unpacks a second time here.
            for row in sheet.iter_rows() if sheet.start else ():
                size += writer.writerow(map(_text, row))
                limits.UNPACKED_BYTES.check(size)
            data = text.getvalue().encode()
            if len(shown) > 1:
                found.append(Source(f"{path.name} (sheet {name})", data, "\t", name))
            else:
                found.append(Source(path.name, data, "\t"))
    except CalamineError as error:
        raise CopurifyError(f"{path.name} is damaged ({error}). Save it again.") from None
    return found


def _area(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> int:
    """Calamine allots the whole rectangle, so one far cell in a tiny file would fill memory."""
    rows, columns, block = 0, 0, b""
    with archive.open(entry) as part:
        while more := part.read(_BLOCK):
            block = block[-256:] + more
            if cells := _FILLED.findall(block):
                letters, numbers = map(set, zip(*cells, strict=True))
                rows = max(rows, *map(int, numbers))
                columns = max(columns, *map(_column_number, letters))
    return rows * columns


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**at for at, letter in enumerate(reversed(letters.upper())))


def _text(cell: object) -> str:
    # A workbook holds every number as a float, Entrez ids and replicate numbers too.
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
