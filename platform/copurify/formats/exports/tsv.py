"""A tab-separated table with a header, for programs."""

from pathlib import Path

from copurify.errors import some
from copurify.formats.exports.content import Export
from copurify.formats.exports.delimited import FORMULA, write_tables
from copurify.progress import log


def write(export: Export, path: Path) -> None:
    if found := export.texts(FORMULA):
        log.warning(
            "A spreadsheet would run %s as a formula. To open this in one, export to .xlsx.",
            some(map(repr, found)),
        )
    write_tables(export.tables(), path, "\t", header=True, quote=True)
