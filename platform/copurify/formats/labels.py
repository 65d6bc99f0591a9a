"""A column of text, held so that work on it costs by distinct value and not by row."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from copurify.model import arrays, identifiers
from copurify.model.arrays import Flags, Ints, Names

# The comma of ADE5,7 separates nothing, but that of 604,9759 does.
items_of = re.compile(r"[A-Za-z]{3}[0-9]+,[0-9]{1,2}\b|[^\s;|,]+").findall


@dataclass(frozen=True, eq=False)
class Labels:
    """Row i reads `words[codes[i]]`. The words are distinct; some may be in no row."""

    words: pa.StringArray
    codes: Ints

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Ints | Flags) -> "Labels":
        return Labels(self.words, self.codes[rows])

    @cached_property
    def values(self) -> Names:
        """The words as Python's strings."""
        return _objects(self.words)

    @classmethod
    def of(cls, texts: Iterable[str] | pa.Array) -> "Labels":
        cells = texts if isinstance(texts, pa.Array) else pa.array(list(texts), pa.string())
        encoded = cells.dictionary_encode()
        return cls(encoded.dictionary, encoded.indices.to_numpy())

    @classmethod
    def repeat(cls, text: str, rows: int) -> "Labels":
        return cls(pa.array([text], pa.string()), np.zeros(rows, dtype=np.int32))

    @classmethod
    def from_cells(cls, cells: pa.ChunkedArray) -> "Labels":
        """Cells without the blanks around them."""
        encoded = cells.dictionary_encode().combine_chunks()
        labels = cls(encoded.dictionary, encoded.indices.to_numpy())
        return labels._reworded(pc.utf8_trim_whitespace(labels.words))

    @classmethod
    def join(cls, parts: Sequence["Labels"]) -> "Labels":
        """One column below the other."""
        if len(parts) == 1:
            return parts[0]
        shared = share(*parts)
        return cls(shared[0].words, np.concatenate([part.codes for part in shared]))

    def texts(self) -> Names:
        if len(self) < len(self.words):
            return _objects(self.words.take(self.codes))
        return self.values[self.codes]

    def used(self) -> "Labels":
        """The same rows, and only the words that they have."""
        used = np.zeros(len(self.words), dtype=bool)
        used[self.codes] = True
        if used.all():
            return self
        return Labels(self.words.filter(used), (np.cumsum(used, dtype=np.int32) - 1)[self.codes])

    def distinct(self) -> "Labels":
        """One row for each text."""
        words = self.used().words
        return Labels(words, np.arange(len(words)))

    def sorted(self) -> "Labels":
        """The same rows, with the words in order."""
        order = pc.sort_indices(self.words).to_numpy()
        place = np.empty(len(order), dtype=np.int32)
        place[order] = np.arange(len(order))
        return Labels(self.words.take(order), place.take(self.codes))

    def map(self, change: Callable[[str], str]) -> "Labels":
        return self._reworded(pa.array(list(map(change, self.values)), pa.string()))

    def replace(self, pattern: str, replacement: str = "") -> "Labels":
        """Each text with whatever the pattern matches replaced."""
        return self._reworded(pc.replace_substring_regex(self.words, pattern, replacement))

    def extract(self, pattern: str) -> "Labels":
        """What the pattern's groups first capture in each text; blank where it finds none."""
        search = re.compile(pattern).search
        return self.map(lambda text: "".join(found.groups("")) if (found := search(text)) else "")

    def split(self, separator: str) -> tuple[Ints, "Labels"]:
        """The items of a column of lists: the row of each, and its text."""
        if not self.has(separator):
            return np.arange(len(self)), self
        lists = pc.split_pattern_regex(self.words, separator).take(self.codes)
        items = Labels.of(pc.utf8_trim_whitespace(lists.flatten()))
        return lists.value_parent_indices().to_numpy(), items

    def items(self) -> tuple[Ints, "Labels"]:
        """As `split`, for lists of proteins with any separator."""
        return self.map(lambda text: "|".join(items_of(text))).split(r"\|")

    def first(self, separator: str) -> "Labels":
        """The first item of each list."""
        items = pc.list_element(pc.split_pattern(self.words, separator, max_splits=1), 0)
        return self._reworded(pc.utf8_trim_whitespace(items))

    def canonical(self) -> "Labels":
        """The texts as identifiers: `identifiers.canonical`, for a whole column at once."""
        words = self.words
        if pc.ascii_upper(words).equals(words):
            return self
        if pc.any(pc.match_substring(words, "|")).as_py():
            words = pc.replace_substring_regex(words, identifiers.FASTA_NAME, r"\1")
        caseless = pc.match_substring_regex(words, identifiers.CASELESS)
        return self._reworded(pc.if_else(caseless, pc.ascii_upper(words), words))

    def otherwise(self, other: "Labels") -> "Labels":
        """These texts, and the other's in the rows where they are blank."""
        return self.only(~self.blank(), other)

    def only(self, rows: Flags, other: "Labels | None" = None) -> "Labels":
        """These texts in these rows; in the rest the other's, or blanks."""
        if rows.all():
            return self
        mine, theirs = share(self, Labels.repeat("", len(self)) if other is None else other)
        return Labels(mine.words, np.where(rows, mine.codes, theirs.codes))

    def has(self, pattern: str) -> bool:
        """Whether any word matches."""
        return bool(pc.any(pc.match_substring_regex(self.words, pattern)).as_py())

    def matches(self, pattern: str) -> Flags:
        """The rows whose text matches."""
        return self._rows(pc.match_substring_regex(self.words, pattern))

    def among(self, texts: Iterable[str], *, any_case: bool = False) -> Flags:
        """The rows whose text is one of these."""
        words, wanted = self.words, pa.array(list(texts), pa.string())
        if any_case:
            words, wanted = pc.utf8_lower(words), pc.utf8_lower(wanted)
        return self._rows(pc.is_in(words, wanted))

    def blank(self) -> Flags:
        return self._rows(pc.equal(self.words, ""))

    def paired(self, other: "Labels") -> tuple["Labels", "Labels", Ints]:
        """The distinct pairs of this text and the other's, and which pair each row has."""
        size = max(len(other.words), 1)
        encoded = pa.array(self.codes.astype(np.int64) * size + other.codes).dictionary_encode()
        mine, theirs = np.divmod(encoded.dictionary.to_numpy(), size)
        return Labels(self.words, mine), Labels(other.words, theirs), encoded.indices.to_numpy()

    def pairs(self, other: "Labels") -> list[tuple[str, str]]:
        mine, theirs, _ = self.paired(other)
        return list(zip(mine.texts().tolist(), theirs.texts().tolist(), strict=True))

    def _rows(self, words: pa.BooleanArray) -> Flags:
        chosen: Flags = words.to_numpy(zero_copy_only=False)
        return chosen.take(self.codes) if chosen.any() else np.zeros(len(self), dtype=bool)

    def _reworded(self, words: pa.StringArray) -> "Labels":
        if words.equals(self.words):
            return self
        merged = Labels.of(words)
        distinct = len(merged.words) == len(words)
        return Labels(merged.words, self.codes if distinct else merged.codes.take(self.codes))


def share(*parts: Labels) -> list[Labels]:
    """The same columns over one list of words, so that their codes can be compared."""
    if all(part.words is parts[0].words for part in parts):
        return list(parts)
    merged = Labels.of(pa.concat_arrays([part.words for part in parts]))
    starts = arrays.offsets([len(part.words) for part in parts])
    # The first column's words come first, so its codes hold.
    return [
        Labels(merged.words, merged.codes[start:].take(part.codes) if start else part.codes)
        for start, part in zip(starts, parts, strict=False)
    ]


def _objects(words: pa.StringArray) -> Names:
    objects: Names = words.to_numpy(zero_copy_only=False)
    return objects
