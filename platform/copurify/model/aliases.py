"""A table of genes and the other names that they go by."""

from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from copurify.model import arrays
from copurify.model.arrays import Floats, Ints, Names

if TYPE_CHECKING:
    import pandas as pd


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

    def alias_lists(self) -> list[list[str]]:
        flat = self.aliases.tolist()
        return [flat[start:end] for start, end in pairwise(self.indptr.tolist())]

    def to_frame(self) -> "pd.DataFrame":
        """One row an entry: id, name, length, aliases."""
        import pandas as pd

        columns = {"id": self.ids, "name": self.names, "length": self.length}
        return pd.DataFrame(columns | {"aliases": self.alias_lists()})
