"""Plain text: one complex a line, or a three-column edge list, tab-separated with no header."""

from dataclasses import replace
from pathlib import Path

from copurify.formats.exports import tsv
from copurify.formats.exports.content import Export
from copurify.formats.exports.delimited import write_lines, write_tables
from copurify.model import ComplexSet, Purifications


def write(export: Export, path: Path) -> None:
    export = replace(export, gene_names={})
    if isinstance(export.content, Purifications):
        # Their columns vary with the data, so they cannot do without a header.
        tsv.write(export, path)
        return
    export.refuse_control_characters(".txt")
    if isinstance(export.content, ComplexSet):
        write_lines(export.content, path)
    else:
        write_tables(export.tables(), path, "\t", header=False, quote=False)
