"""What an evaluation says of each complex."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from copurify.model import arrays
from copurify.model.arrays import Floats, Names

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Judgement:
    """Three tables, each as columns.

    One entry a predicted complex: `complexes`; `verdict` (known, extended, partial or new); its
    best `match` ("" if new) and `overlap` with it; lists of the `missing` and `extra` members.
    One entry a reference complex that survived the cut: `references`; `outcome` (found, split,
    fused or missed).
    One entry a pair that matches: `pair_complex`, `pair_reference`, `pair_overlap`.
    """

    complexes: Names
    verdict: Names
    match: Names
    overlap: Floats
    missing: Names
    extra: Names
    references: Names
    outcome: Names
    pair_complex: Names
    pair_reference: Names
    pair_overlap: Floats

    def __post_init__(self) -> None:
        arrays.freeze(self)

    def to_frame(self) -> "pd.DataFrame":
        """One row a predicted complex."""
        import pandas as pd

        columns = ("verdict", "match", "overlap", "missing", "extra")
        return pd.DataFrame({"complex": self.complexes} | {c: getattr(self, c) for c in columns})
