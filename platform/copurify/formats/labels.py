"""A column of text, held so that work on it costs by distinct value and not by row."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from copurify.model import arrays, identifiers
from copurify.model.arrays import Flags, Ints, Names


@dataclass(frozen=True, eq=False)
class Labels:
    """Row i reads `values[codes[i]]`. The values are distinct; some may be in no row."""

    values: Names
    codes: Ints

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Ints | Flags) -> "Labels":
        return Labels(self.values, self.codes[rows])

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Labels":
        place: dict[str, int] = {}
        codes = np.fromiter((place.setdefault(text, len(place)) for text in texts), dtype=np.int32)
        return cls(arrays.names(place), codes)

    @classmethod
    def blanks(cls, rows: int) -> "Labels":
        return cls(arrays.names([""]), np.zeros(rows, dtype=np.int32))

    @classmethod
    def from_cells(cls, cells: pa.ChunkedArray) -> "Labels":
        """Cells without the blanks around them."""
        encoded = cells.dictionary_encode().combine_chunks()
        values, codes = encoded.dictionary, encoded.indices.to_numpy()
        trimmed = pc.utf8_trim_whitespace(values)
        if not trimmed.equals(values):
            merged = trimmed.dictionary_encode()
            values, codes = merged.dictionary, merged.indices.to_numpy()[codes]
        return cls(values.to_numpy(zero_copy_only=False), codes)

    @classmethod
    def join(cls, parts: Sequence["Labels"]) -> "Labels":
        """One column below the other."""
        if len(parts) == 1:
            return parts[0]
        shared = share(*parts)
        return cls(shared[0].values, np.concatenate([part.codes for part in shared]))

    def texts(self) -> Names:
        return self.values[self.codes]

    def used(self) -> "Labels":
        """The same rows, and only the values that they have."""
        used = np.zeros(len(self.values), dtype=bool)
        used[self.codes] = True
        if used.all():
            return self
        return Labels(self.values[used], (np.cumsum(used, dtype=np.int32) - 1)[self.codes])

    def map(self, change: Callable[[str], str]) -> "Labels":
        return Labels.of(map(change, self.values))[self.codes]

    def extract(self, pattern: str) -> "Labels":
        """What the pattern's groups first capture in each text; blank where it finds none."""
        search = re.compile(pattern).search
        return self.map(lambda text: "".join(found.groups("")) if (found := search(text)) else "")

    def sorted(self) -> "Labels":
        """The same rows, with the values in order."""
        order = pc.sort_indices(pa.array(self.values, pa.string())).to_numpy()
        place = np.empty(len(order), dtype=np.int32)
        place[order] = np.arange(len(order))
        return Labels(self.values[order], place[self.codes])

    def where(self, test: Callable[[str], object]) -> Flags:
        """The rows whose text passes the test."""
        return np.fromiter(map(bool, map(test, self.values)), dtype=bool)[self.codes]

    def blank(self) -> Flags:
        empty: Flags = self.values == ""
        return empty[self.codes] if empty.any() else np.zeros(len(self), dtype=bool)

    def matching(self, pattern: str) -> Ints:
        """The positions in `values` of those that match."""
        found = pc.match_substring_regex(pa.array(self.values, pa.string()), pattern)
        return np.flatnonzero(found.to_numpy(zero_copy_only=False))

    def canonical(self) -> "Labels":
        """The texts as identifiers."""
        respelled = self.matching(identifiers.RESPELLED)
        if not len(respelled):
            return self
        values = self.values.copy()
        values[respelled] = arrays.names(map(identifiers.canonical, values[respelled]))
        return Labels.of(values)[self.codes]

    def otherwise(self, other: "Labels") -> "Labels":
        """These texts, and the other's in the rows where they are blank."""
        mine, theirs = share(self, other)
        return Labels(mine.values, np.where(self.blank(), theirs.codes, mine.codes))

    def paired(self, other: "Labels") -> tuple[Names, Names, Ints]:
        """The distinct pairs of this text and the other's, and which pair each row has."""
        code = pa.array(self.codes.astype(np.int64) * len(other.values) + other.codes)
        encoded = code.dictionary_encode()
        mine, theirs = np.divmod(encoded.dictionary.to_numpy(), max(len(other.values), 1))
        return self.values[mine], other.values[theirs], encoded.indices.to_numpy()


def share(*parts: Labels) -> list[Labels]:
    """The same columns over one list of values, so that their codes can be compared."""
    merged = Labels.of(chain.from_iterable(part.values for part in parts))
    starts = arrays.offsets([len(part.values) for part in parts])
    return [
        Labels(merged.values, merged.codes[start:][part.codes])
        for start, part in zip(starts, parts, strict=False)
    ]
