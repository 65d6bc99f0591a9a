"""What every format of aliases yields, and how those parts become one table."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from copurify.formats.job import Job
from copurify.formats.labels import Labels, share
from copurify.model import arrays
from copurify.model.aliases import AliasTable
from copurify.model.arrays import Floats, Ints


@dataclass(frozen=True)
class Entries:
    """One `id`, `name` and `length` a row. Each list of aliases comes with the row of each."""

    id: Labels
    name: Labels
    length: Floats
    aliases: Sequence[tuple[Ints, Labels]]


def assemble(parts: Sequence[Entries], job: Job) -> AliasTable:
    """Rows of one identifier are one entry. Of two standard names, the other becomes an alias."""
    ids = Labels.join([part.id for part in parts]).used().sorted()
    starts = arrays.offsets([len(part.id) for part in parts])
    lists = [
        (r + at, texts) for p, at in zip(parts, starts, strict=False) for r, texts in p.aliases
    ]
    names = Labels.join([part.name for part in parts])
    spellings = Labels.join([names, *(texts for _, texts in lists)]).canonical().sorted()
    owner = ids.codes[np.concatenate([np.arange(len(ids)), *(rows for rows, _ in lists)])]
    text = np.append(spellings.values, "")
    real = ~spellings.among(("", "-"))
    spelled = share(ids, spellings)[1]

    name = np.full(len(ids.values), len(text) - 1, dtype=np.int32)
    named = np.flatnonzero(real[: len(ids)])
    np.minimum.at(name, owner[named], spellings.codes[named])
    length = np.full(len(ids.values), np.nan)
    np.fmax.at(length, ids.codes, np.concatenate([part.length for part in parts]))

    other = real & (spellings.codes != name[owner]) & (spelled.codes != owner)
    code = np.sort(owner[other].astype(np.int64) * len(text) + spellings.codes[other])
    entry, alias = np.divmod(code[arrays.run_starts(code)], len(text))
    indptr = arrays.offsets(np.bincount(entry, minlength=len(ids.values)))
    return AliasTable(ids.values, text[name], length, indptr, text[alias])
