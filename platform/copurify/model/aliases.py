"""A table of genes and the other names that they go by."""

from dataclasses import dataclass

from copurify.model import arrays
from copurify.model.arrays import Floats, Ints, Names


@dataclass(frozen=True, eq=False)
class AliasTable:
    """Entry i is `ids[i]`, also known as `aliases[indptr[i]:indptr[i + 1]]`.

    `ids` is sorted and distinct. `names` holds each entry's standard name ("" for none), and
    `length` its length in residues (NaN where unknown).
    """

    ids: Names
    names: Names
    length: Floats
    indptr: Ints
    aliases: Names

    def __post_init__(self) -> None:
        arrays.freeze(self)

    def __len__(self) -> int:
        return len(self.ids)
