"""A typed, compressed table for pandas, R, Polars and DuckDB."""

from itertools import chain
from pathlib import Path

from pyarrow.parquet import ParquetWriter

from copurify.formats.exports.content import Export


def write(export: Export, path: Path) -> None:
    tables = export.tables()
    first = next(tables)
    schema = first.schema.with_metadata({"title": export.title})
    with ParquetWriter(path, schema) as writer:
        for table in chain([first], tables):
            writer.write_table(table)
