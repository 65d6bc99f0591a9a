"""SAINT's input: an interaction file, a bait file and a prey file, without headers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from copurify.errors import CopurifyError, some
from copurify.formats import layout
from copurify.formats.job import Job
from copurify.formats.layout import Format, Roles, Rows
from copurify.formats.purifications import detections, long, sheet
from copurify.formats.purifications.detections import Detections, Run
from copurify.formats.table import Table
from copurify.model.identifiers import canonical


@dataclass(frozen=True)
class Baits:
    runs: dict[str, Run]


@dataclass(frozen=True)
class Preys:
    length: dict[str, float]
    gene: dict[str, str]


Part = Detections | Baits | Preys


def read(table: Table, job: Job) -> Part:
    if "bait" in table and "prey" in table:
        return long.read(table, job)
    # The receipt is of the interactions.
    table.receipt = Job().receipt
    if "bait" in table:
        return Baits(sheet.read(table, job))
    prey = detections.unflagged(table.proteins("prey")[0])[0]
    length: dict[str, float] = {}
    for protein, residues in zip(prey.texts(), detections.lengths(table), strict=True):
        length[protein] = np.fmax(residues, length.get(protein, np.nan))
    job.name_genes(prey, table.labels("gene"))
    return Preys(length, dict(zip(prey.texts(), table.labels("gene").texts(), strict=True)))


def merge(parts: Sequence[Part], job: Job) -> list[Detections]:
    """The interactions, with what the other two files say of their runs and preys."""
    interactions = [part for part in parts if isinstance(part, Detections)]
    runs = {name: run for p in parts if isinstance(p, Baits) for name, run in p.runs.items()}
    if not interactions or not runs:
        lacking = "bait file (run, bait, T or C)" if interactions else "interaction file"
        raise CopurifyError(f"SAINT's {lacking} is missing. Give all three files together.")
    preys = [part for part in parts if isinstance(part, Preys)]
    length = {protein: residues for part in preys for protein, residues in part.length.items()}
    gene = {protein: name for part in preys for protein, name in part.gene.items()}
    if unused := runs.keys() - {name for part in interactions for name in part.runs}:
        job.receipt.note(f"Runs of the bait file with no interactions: {some(sorted(unused))}.")
    return [
        replace(
            part,
            runs={name: _run(name, run, runs, part.name) for name, run in part.runs.items()},
            length=np.array([length.get(p, np.nan) for p in part.protein.values])[
                part.protein.codes
            ],
            synonyms=[*part.synonyms, part.protein.map(lambda protein: gene.get(protein, ""))],
        )
        for part in interactions
    ]


def _run(name: str, stated: Run, baits: dict[str, Run], file: str) -> Run:
    if name not in baits:
        raise CopurifyError(f"Run {name!r} of {file} is not in the bait file. Add it there.")
    run, own = stated | baits[name], stated.get("bait")
    if own and run.get("control") != sheet.YES and canonical(run["bait"]) != own:
        raise CopurifyError(
            f"Run {name!r} has the bait {own!r} in {file}, but {run['bait']!r} in the "
            "bait file. Make them agree."
        )
    return run


def _is_bait_file(rows: Rows) -> bool:
    marks = [row[2].upper() if len(row) == 3 else "" for row in rows]
    return bool(set(marks[1:] or marks) & {"T", "C"}) and set(marks[1:]) <= {"T", "C"}


def _positions(rows: Rows) -> Roles:
    if _is_bait_file(rows):
        return sheet.positions(rows)
    widest = max(map(len, rows))
    if widest > 3:
        return {"run": 0, "bait": 1, "prey": 2, "count": 3}
    # For intensities, the prey file has no lengths.
    if widest == 2 and not layout.numeric(rows, 1):
        return {"prey": 0, "gene": 1}
    return dict(zip(("prey", "length", "gene"), range(widest), strict=False))


FORMAT = Format(
    read,
    columns={"count": "", "intensity": ""},
    positions=_positions,
    fits=_is_bait_file,
    leads=_is_bait_file,
    merge=merge,
    ragged=True,
)
