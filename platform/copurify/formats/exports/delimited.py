"""Tables as lines of text, for every format that is made of such lines."""

import re
from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

# What a spreadsheet would calculate or run. A condition such as "-Leu" can do neither.
FORMULA = re.compile(r"^\s*(=|[-+@].*[(|!])", re.DOTALL)


def write_tables(
    tables: Iterable[pa.Table], path: Path, separator: str, *, header: bool, quote: bool
) -> None:
    """Numbers get the fewest digits that read back as the same 64 bits.

    Arrow's own CSV writer quotes either all text or none, so the lines are joined here.
    """
    with path.open("wb") as file:
        for at, table in enumerate(tables):
            if header and not at:
                file.write(f"{separator.join(table.column_names)}\n".encode())
            for batch in table.to_batches():
                cells = [column.cast(pa.string()).fill_null("") for column in batch.columns]
                if quote:
                    cells = [_quoted(column, separator) for column in cells]
                lines = pc.binary_join_element_wise(*cells, separator)
                file.write(_joined(pc.binary_join_element_wise(lines, "", "\n")))


def write_lines(rows: Iterable[Iterable[str]], path: Path) -> None:
    """Tab-separated rows of any length."""
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines("\t".join(row) + "\n" for row in rows)


def _joined(cells: pa.Array) -> bytes:
    whole = pa.ListArray.from_arrays([0, len(cells)], cells)
    return bytes(pc.binary_join(whole, "")[0].as_buffer())


def _quoted(cells: pa.Array, separator: str) -> pa.Array:
    special = f'"\r\n{separator}'
    # Almost no column needs quotes, and one search of its bytes is faster than one a cell.
    text = _joined(cells)
    if not any(byte in text for byte in special.encode()):
        return cells
    wrapped = pc.binary_join_element_wise('"', pc.replace_substring(cells, '"', '""'), '"', "")
    return pc.if_else(pc.match_substring_regex(cells, f"[{special}]"), wrapped, cells)
