"""A comma-separated table with a header."""

from pathlib import Path

from copurify.errors import CopurifyError, some
from copurify.formats.exports.content import Export
from copurify.formats.exports.delimited import FORMULA, write_tables


def write(export: Export, path: Path) -> None:
    # A double click opens this file in a spreadsheet. Quotes do not stop a formula there, and
    # the usual leading apostrophe would change the identifier.
    if found := export.texts(FORMULA):
        raise CopurifyError(
            f"A spreadsheet would run {some(map(repr, found))} as a formula. "
            "Export to .xlsx, which keeps it as text, or to .tsv for a program."
        )
    write_tables(export.tables(), path, ",", header=True, quote=True)
