"""Printing any result as a table for people, or as JSON or TSV for programs."""

import csv
import json
import math
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import chain, compress, islice
from typing import Any, Literal

from copurify.errors import some

Style = Literal["table", "json", "tsv"]

# A table is laid out this many rows at a time, so that a long answer starts to show at once.
_ROWS_AT_ONCE = 1000
_ROWS_IN_A_RECORD = 20
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@dataclass(frozen=True)
class Shown:
    """A result that people read better in another form, or that has something to follow it."""

    data: Any
    for_people: Any = None
    then: Callable[[], None] = lambda: None


@dataclass(frozen=True)
class Rows:
    """A table that needs no pandas."""

    columns: Sequence[str]
    rows: Sequence[Mapping[str, Any]]


def emit(value: Any, style: Style) -> None:
    """Print a frame, Rows, a stream of (columns, rows), a dict, or anything that has `to_dict`."""
    if isinstance(value, Shown):
        emit(
            value.data if value.for_people is None or style != "table" else value.for_people, style
        )
        sys.stdout.flush()
        value.then()
    elif isinstance(value, AbstractContextManager):
        with value as (columns, rows):
            _ROWS[style](columns, rows)
    elif hasattr(value, "itertuples"):
        _whole(list(value.columns), value.itertuples(index=False, name=None), style)
    elif isinstance(value, Rows):
        _whole(value.columns, ([row[c] for c in value.columns] for row in value.rows), style)
    elif isinstance(value, str):
        print(printable(value))
    elif value is not None:
        record = value if isinstance(value, Mapping) else value.to_dict()
        if style == "json":
            print(json.dumps(_plain(record), indent=2, ensure_ascii=False))
        elif style == "tsv":
            _tsv(list(record), [list(record.values())])
        else:
            _record(record)


def _whole(columns: Sequence[str], rows: Iterable[Sequence[Any]], style: Style) -> None:
    """For people, a table that is all at hand goes without its empty columns."""
    if style == "table" and (rows := list(rows)):
        cells = zip(*rows, strict=True)
        filled = [any(_plain(cell) is not None for cell in column) for column in cells]
        columns, rows = list(compress(columns, filled)), [list(compress(r, filled)) for r in rows]
    _ROWS[style](columns, rows)


def printable(text: str) -> str:
    """A file's text must not steer the terminal."""
    return _CONTROL.sub("\ufffd", text)


def _plain(value: Any) -> Any:
    """As JSON has it: no NumPy types, and no NaN."""
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if value is None or isinstance(value, str | int):
        return value
    return None if type(value).__name__ == "NAType" else str(value)


def _json(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    opening = "["
    for row in rows:
        text = json.dumps(dict(zip(columns, _plain(row), strict=True)), ensure_ascii=False)
        sys.stdout.write(f"{opening}\n{text}")
        opening = ","
    print("[]" if opening == "[" else "\n]")


def _tsv(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    def cell(value: Any) -> Any:
        if isinstance(value, list) and not any(isinstance(item, list | dict) for item in value):
            return ";".join(map(str, value))
        return (
            json.dumps(value, ensure_ascii=False)
            if isinstance(value, list | dict | bool)
            else value
        )

    writer = csv.writer(sys.stdout, delimiter="\t", lineterminator="\n")
    writer.writerows(chain([columns], (map(cell, _plain(row)) for row in rows)))


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}={_text(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        whole = value.is_integer() and abs(value) < 1e15
        return format(value, ".0f" if whole else ".3f" if 0.001 <= abs(value) < 1e6 else ".3g")
    return "" if value is None else " ".join(printable(str(value)).splitlines())


def _table(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    cells: Iterator[list[str]] = ([_text(value) for value in _plain(row)] for row in rows)
    header = [_text(column) for column in columns]
    widths = [0] * len(columns)
    chunk = [header, *islice(cells, _ROWS_AT_ONCE)]
    if sys.stdout.isatty() and len(chunk) <= _ROWS_AT_ONCE:
        _wrapped_table(header, chunk[1:])
        return
    while chunk:
        widths = [max(width, *(len(row[at]) for row in chunk)) for at, width in enumerate(widths)]
        print("\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in chunk))
        chunk = list(islice(cells, _ROWS_AT_ONCE))


def _wrapped_table(header: list[str], rows: list[list[str]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    table = Table(*(Column(name, overflow="fold") for name in header), box=None, pad_edge=False)
    for row in rows:
        table.add_row(*row)
    Console(markup=False, emoji=False, highlight=False).print(table)


def _record(record: Mapping[str, Any], indent: str = "") -> None:
    filled = {
        key: value for key, value in _plain(record).items() if value not in (None, "", [], {})
    }
    width = max(map(len, filled), default=0)
    for key, value in filled.items():
        label = printable(f"{indent}{key:{width}}")
        if isinstance(value, dict):
            print(label.rstrip())
            _record(value, indent + "  ")
        elif isinstance(value, list) and isinstance(value[0], dict):
            shown = value[:_ROWS_IN_A_RECORD]
            rest = f" (the first {len(shown)} of {len(value):,}; --json gives all)"
            print(f"\n{key}{rest if shown != value else ''}")
            columns = list(
                {c: None for row in shown for c, cell in row.items() if cell not in (None, "")}
            )
            _table(columns, ([row.get(column) for column in columns] for row in shown))
        elif key == "notes":
            print(f"{label}  " + f"\n{' ' * len(label)}  ".join(map(_text, value)))
        elif isinstance(value, list):
            print(f"{label}  {some(map(_text, value), 10)}")
        else:
            print(f"{label}  {f'{value:,}' if type(value) is int else _text(value)}")


_ROWS = {"table": _table, "json": _json, "tsv": _tsv}
