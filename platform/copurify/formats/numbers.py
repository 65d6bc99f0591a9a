"""Numbers as programs and spreadsheets of any locale write them."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from copurify.model.arrays import Floats

_MISSING = ("", "-", ".", "na", "n/a", "#n/a", "nan", "null", "none", "nd", "n.d.", "filtered")
_PLAIN = r"^[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?$"
_GROUPED = r"^[-+]?[1-9][0-9]{{0,2}}(?:[{0}][0-9]{{3}})+(?:[{1}][0-9]+)?$"
_SPACED = _GROUPED.format(" '’\u00a0\u202f", ".,")
_numberlike = re.compile(r"[-+−]?[.,]?[0-9][0-9.,' \u00a0\u202f]*(?:[eE][-+]?[0-9]+)?%?").fullmatch


class NotANumber(Exception):
    def __init__(self, at: int, *, ambiguous: bool = False) -> None:
        self.at, self.ambiguous = at, ambiguous


def is_number(text: str) -> bool:
    return _numberlike(text) is not None


def is_missing(text: str) -> bool:
    return text.lower() in _MISSING


def parse(cells: pa.ChunkedArray, *, whole: bool, continental: bool) -> Floats:
    """The cells' values, NaN where missing.

    `1,234` can be read two ways. Other cells of the column decide; failing that, it is a thousand
    in a column of `whole` numbers, and a fraction in a `continental` (semicolon-separated) file.
    """
    if whole and _groups_thousands(cells, ".", ","):
        dotted = pc.match_substring(cells, ".")
        if continental or _any(cells, r"\..*\."):
            cells = pc.replace_substring(cells, ".", "")
        elif _any(cells, "^[1-9][0-9]{1,2}$") and not _any(cells, "^[0-9]{4}"):
            raise NotANumber(_first(dotted), ambiguous=True)
    try:
        values = _cast(_nulled(cells))
    except pa.ArrowInvalid:
        values = _as_typed(pc.utf8_trim_whitespace(cells), whole, continental)
    if np.isinf(values).any():
        raise NotANumber(int(np.isinf(values).argmax()))
    return values


def _nulled(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    filled = pc.binary_length(cells).cast(pa.bool_())
    return cells if pc.all(filled).as_py() else pc.if_else(filled, cells, None)


def _cast(cells: pa.ChunkedArray) -> Floats:
    return np.asarray(cells.cast(pa.float64()).to_numpy(), dtype=np.float64)


def _as_typed(cells: pa.ChunkedArray, whole: bool, continental: bool) -> Floats:
    cells = pc.if_else(pc.is_in(pc.ascii_lower(cells), pa.array(_MISSING)), None, cells)
    percent = pc.ends_with(cells, "%").fill_null(False).to_numpy()
    cells = pc.replace_substring(pc.utf8_rtrim(cells, "% "), "−", "-")
    cells = _without(cells, "[^-+0-9.,]", _SPACED)
    if _any(cells, ","):
        thousands = _groups_thousands(cells, ",", ".")
        if thousands and not (whole or _any(cells, r"\.|,.*,")):
            if not continental:
                raise NotANumber(_first(pc.match_substring(cells, ",")), ambiguous=True)
            thousands = False
        if not thousands and _groups_thousands(cells, ".", ","):
            cells = pc.replace_substring(cells, ".", "")
        cells = pc.replace_substring(cells, ",", "" if thousands else ".")
    elif _any(cells, r"\..*\.") and _groups_thousands(cells, ".", ","):
        cells = pc.replace_substring(cells, ".", "")
    try:
        return _cast(cells) / np.where(percent, 100, 1)
    except pa.ArrowInvalid:
        raise NotANumber(_first(pc.invert(pc.match_substring_regex(cells, _PLAIN)))) from None


def _groups_thousands(cells: pa.ChunkedArray, mark: str, decimal: str) -> bool:
    """Whether this mark stands between groups of three digits wherever it occurs."""
    marked = cells.filter(pc.match_substring(cells, mark))
    return bool(pc.all(pc.match_substring_regex(marked, _GROUPED.format(mark, decimal))).as_py())


def _without(cells: pa.ChunkedArray, junk: str, where: str) -> pa.ChunkedArray:
    found = pc.match_substring_regex(cells, where)
    if not pc.any(found).as_py():
        return cells
    return pc.if_else(found, pc.replace_substring_regex(cells, junk, ""), cells)


def _any(cells: pa.ChunkedArray, pattern: str) -> bool:
    return bool(pc.any(pc.match_substring_regex(cells, pattern)).as_py())


def _first(flags: pa.ChunkedArray) -> int:
    return max(int(pc.index(flags, True).as_py()), 0)
