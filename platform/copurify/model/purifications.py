"""AP-MS runs: a bait each, and the preys that came with it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from copurify import limits
from copurify.model import arrays
from copurify.model.arrays import Flags, Floats, Ints, Names

if TYPE_CHECKING:
    import pandas as pd
    from scipy.sparse import csr_array


@dataclass(frozen=True, eq=False)
class Purifications:
    """Run k is `runs[k]`, and detected `proteins[prey[indptr[k]:indptr[k + 1]]]`.

    `proteins` and `runs` are sorted, and each run lists a prey once, in order.
    One entry a run: `label`, the bait as the lab wrote it; `bait`, its protein, or -1 for a
    control and for a label that is no protein; `control`; `condition` ("" for none).
    One entry a detection: `count` (spectra) and `intensity`; None where the data has none.
    One entry a protein: `length` in residues, NaN where unknown.
    """

    proteins: Names
    runs: Names
    label: Names
    bait: Ints
    control: Flags
    condition: Names
    indptr: Ints
    prey: Ints
    count: Floats | None
    intensity: Floats | None
    length: Floats

    def __post_init__(self) -> None:
        arrays.freeze(self)

    def __len__(self) -> int:
        return len(self.runs)

    def __repr__(self) -> str:
        return f"<Purifications of {len(self):,} runs and {len(self.proteins):,} proteins>"

    @property
    def run(self) -> Ints:
        """The run of each detection."""
        return arrays.owners(self.indptr)

    @classmethod
    def from_detections(
        cls,
        proteins: Names,
        runs: Names,
        bait: Ints,
        run: Ints,
        prey: Ints,
        *,
        label: Names | None = None,
        control: Flags | None = None,
        condition: Names | None = None,
        count: Floats | None = None,
        intensity: Floats | None = None,
        length: Floats | None = None,
    ) -> "Purifications":
        """Build from one row a detection, in any order. `runs` must be distinct.

        A prey listed twice in a run counts once, with its larger values.
        """
        if label is None:
            label = np.where(bait >= 0, proteins[bait], "")
        control = np.zeros(len(runs), dtype=bool) if control is None else control
        condition = np.full(len(runs), "", dtype=object) if condition is None else condition
        bait = np.where(control, -1, bait)
        kept, new = arrays.compact(proteins, prey, bait[bait >= 0])
        by_name = np.argsort(runs)
        code = np.argsort(by_name)[run] * len(kept) + new[prey]
        order = np.argsort(code, kind="stable")
        first = arrays.run_starts(code[order])
        owner, found = np.divmod(code[order[first]], max(len(kept), 1))
        sizes = np.bincount(owner, minlength=len(runs))
        limits.PREYS_IN_A_RUN.check(sizes.max(initial=0))
        lengths = np.full(len(kept), np.nan)
        if length is not None:
            detected = np.flatnonzero(np.bincount(prey))
            np.fmax.at(lengths, new[detected], length[detected])

        def largest(values: Floats | None) -> Floats | None:
            if values is None or np.isnan(values).all():
                return None
            return np.fmax.reduceat(values[order].astype(np.float64), first)

        return cls(
            kept,
            runs[by_name],
            label[by_name],
            np.append(new, np.int32(-1))[bait[by_name]],
            control[by_name],
            condition[by_name],
            arrays.offsets(sizes),
            found.astype(np.int32),
            largest(count),
            largest(intensity),
            lengths,
        )

    @classmethod
    def from_runs(cls, runs: Iterable[tuple[str, Sequence[str]]]) -> "Purifications":
        """Build from (bait, preys) pairs, one a run.

        >>> Purifications.from_runs([("A", ["A", "B"]), ("B", ["C"])])
        <Purifications of 2 runs and 3 proteins>
        """
        rows = list(runs)
        baits, preys = [bait for bait, _ in rows], [prey for _, found in rows for prey in found]
        proteins = arrays.sorted_names(baits, preys)
        return cls.from_detections(
            proteins,
            arrays.names(f"r{at + 1:0{len(str(len(rows)))}}" for at in range(len(rows))),
            arrays.positions(baits, proteins),
            arrays.owners(arrays.offsets([len(found) for _, found in rows])),
            arrays.positions(preys, proteins),
        )

    def keeping(
        self, *, runs: Flags | None = None, detections: Flags | None = None
    ) -> "Purifications":
        """Only these runs and detections, and the proteins that they mention."""
        runs = np.ones(len(self), dtype=bool) if runs is None else runs
        keep = runs[self.run] if detections is None else runs[self.run] & detections
        return self.from_detections(
            self.proteins,
            self.runs[runs],
            self.bait[runs],
            (np.cumsum(runs) - 1)[self.run[keep]],
            self.prey[keep],
            label=self.label[runs],
            control=self.control[runs],
            condition=self.condition[runs],
            count=None if self.count is None else self.count[keep],
            intensity=None if self.intensity is None else self.intensity[keep],
            length=self.length,
        )

    def matrix(self, values: Floats | None = None) -> "csr_array[np.float64]":
        """Runs by proteins, with one of `values` for each detection, or else 1."""
        from scipy.sparse import csr_array

        data = np.ones(len(self.prey)) if values is None else values
        shape = (len(self), len(self.proteins))
        return csr_array((data, self.prey, self.indptr), shape=shape, copy=True)

    def to_frame(self) -> "pd.DataFrame":
        """One row a detection: run, bait, prey, and whichever other columns the data has."""
        import pandas as pd

        run = self.run
        columns = {
            "run": self.runs[run],
            "bait": np.where(self.bait >= 0, self.proteins[self.bait], self.label)[run],
            "prey": self.proteins[self.prey],
            "count": self.count,
            "intensity": self.intensity,
            "length": None if np.isnan(self.length).all() else self.length[self.prey],
            "control": self.control[run] if self.control.any() else None,
            "condition": self.condition[run] if any(self.condition) else None,
        }
        return pd.DataFrame({name: c for name, c in columns.items() if c is not None})
