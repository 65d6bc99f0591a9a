"""From the detections of one or more files to one data set."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from copurify.errors import CopurifyError, some
from copurify.formats.imported import Receipt
from copurify.formats.job import Job
from copurify.formats.labels import Labels, share
from copurify.formats.purifications import baits, sheet
from copurify.formats.purifications.detections import DECOY, Detections, Run
from copurify.model import Purifications, arrays
from copurify.model.arrays import Flags, Floats


def assemble(parts: Sequence[Detections], job: Job) -> Purifications:
    parts = _apart(parts, job.receipt)
    listed = {name: run for part in parts for name, run in part.runs.items()}
    runs = sheet.apply(listed, job.sheet, [part.protein for part in parts], job.receipt)
    bait_of = baits.resolve(runs, parts, job.receipt)
    kept = [_kept(part, runs, set(bait_of.values()), job.receipt) for part in parts]
    data = _build(parts, kept, runs, bait_of)
    repeats = sum(map(np.count_nonzero, kept)) - len(data.prey)
    if all(part.long for part in parts):
        job.receipt.drop("prey listed twice in a run", repeats)
    elif repeats:
        job.receipt.note(f"{repeats:,} values are of a protein listed twice; the larger is kept.")
    if not len(data.prey):
        return data.keeping(runs=np.zeros(len(data), dtype=bool))
    data = _sum_injections(data, runs, job.receipt)
    _note_oddities(data, job.receipt)
    job.samples = [runs[name] for name in sorted(runs)]
    return data


def _apart(parts: Sequence[Detections], receipt: Receipt) -> Sequence[Detections]:
    """A run may go on in the next file. If its preys start again there, it is another run."""
    files = Counter(name for part in parts for name in part.runs)
    if len(files) == files.total():
        return parts
    seen: Counter[tuple[str, str]] = Counter()
    for part in parts:
        rows = part.run.among(name for name, times in files.items() if times > 1)
        seen.update(part.run[rows].pairs(part.protein[part.row[rows]]))
    labels = {(name, run.get("bait")) for part in parts for name, run in part.runs.items()}
    reused = {name for (name, _), times in seen.items() if times > 1}
    reused |= {name for name, times in Counter(name for name, _ in labels).items() if times > 1}
    if reused:
        receipt.note(
            f"Runs of the same name in several files are kept apart: {some(sorted(reused))}."
        )
    alike = len({part.name for part in parts}) < len(parts)
    renamed = []
    for at, part in enumerate(parts, 1):
        new = {
            run: f"{run} ({at if alike else part.name})" if run in reused else run
            for run in part.runs
        }
        runs = {new[name]: run | {"run": new[name]} for name, run in part.runs.items()}
        renamed.append(replace(part, runs=runs, run=part.run.map(new.__getitem__)))
    return renamed


def _kept(part: Detections, runs: Mapping[str, Run], baits: set[str], receipt: Receipt) -> Flags:
    """Which detections are stored. The rows left with none are accounted for."""
    flagged = ~part.flag.blank()
    if flagged.any():
        # Real proteins get flagged, and a purification without its bait would mislead.
        spared = flagged & part.protein.among(baits) & ~part.flag.among([DECOY])
        for protein, reason in part.protein[spared].pairs(part.flag[spared]):
            receipt.note(f"{protein} is flagged ({reason}), but is kept because it is a bait.")
        flagged &= ~spared
        for reason, rows in sorted(Counter(part.flag[flagged].texts()).items()):
            receipt.drop(reason, rows)
    keep = ~flagged[part.row] & part.run.among(runs)
    unseen = ~flagged
    unseen[part.row[keep]] = False
    receipt.drop("not detected", np.count_nonzero(unseen))
    return keep


def _build(
    parts: Sequence[Detections],
    kept: list[Flags],
    runs: Mapping[str, Run],
    bait_of: Mapping[str, str],
) -> Purifications:
    names = arrays.names(runs)
    bait, *proteins = share(
        Labels.of(bait_of.get(run, "") for run in runs), *(p.protein for p in parts)
    )
    length = np.full(len(bait.values), np.nan)
    run, prey = [], []
    for part, protein, keep in zip(parts, proteins, kept, strict=True):
        known = part.length > 0
        np.fmax.at(length, protein.codes[known], part.length[known])
        run.append(arrays.positions(part.run.values, names)[part.run.codes[keep]])
        prey.append(protein.codes[part.row[keep]])

    def joined(columns: list[Floats | None]) -> Floats | None:
        if all(values is None for values in columns):
            return None
        pairs = zip(columns, kept, strict=True)
        return np.concatenate([np.full(k.sum(), np.nan) if v is None else v[k] for v, k in pairs])

    return Purifications.from_detections(
        bait.values,
        names,
        np.where(bait.blank(), -1, bait.codes),
        np.concatenate(run),
        np.concatenate(prey),
        label=arrays.names(run["bait"] for run in runs.values()),
        control=np.array([run["control"] == sheet.YES for run in runs.values()], dtype=bool),
        condition=arrays.names(run.get("condition", "") for run in runs.values()),
        count=joined([part.count for part in parts]),
        intensity=joined([part.intensity for part in parts]),
        length=length,
    )


def _sum_injections(
    data: Purifications, runs: Mapping[str, Run], receipt: Receipt
) -> Purifications:
    """Runs of one sample become one purification, under the sample's name."""
    injections = Counter(run["sample"] for run in runs.values() if "sample" in run)
    if len(injections) == injections.total():
        return data
    sample = Labels.of(runs[name].get("sample", name) for name in data.runs)
    first = np.unique(sample.codes, return_index=True)[1]
    for column in (data.label, data.bait, data.control, data.condition):
        if (differs := column != column[first][sample.codes]).any():
            raise CopurifyError(
                f"The runs of sample {sample.texts()[differs.argmax()]!r} differ in bait, control "
                "or condition. Only injections of one purification may share a sample."
            )
    receipt.note(f"{len(data):,} runs are injections of {len(first):,} samples, and are summed.")
    code = sample.codes[data.run].astype(np.int64) * len(data.proteins) + data.prey
    cells, cell = np.unique(code, return_inverse=True)

    def total(values: Floats | None) -> Floats | None:
        if values is None:
            return None
        measured = np.bincount(cell, ~np.isnan(values)) > 0
        return np.where(measured, np.bincount(cell, np.nan_to_num(values)), np.nan)

    return Purifications.from_detections(
        data.proteins,
        sample.values,
        data.bait[first],
        *np.divmod(cells, len(data.proteins)),
        label=data.label[first],
        control=data.control[first],
        condition=data.condition[first],
        count=total(data.count),
        intensity=total(data.intensity),
        length=data.length,
    )


def _note_oddities(data: Purifications, receipt: Receipt) -> None:
    run, missing = data.run, data.bait >= 0
    missing[run[data.prey == data.bait[run]]] = False
    if missing.any():
        receipt.note(
            f"In {missing.sum():,} of {len(data):,} runs the bait is not among the preys: "
            f"{some(data.runs[missing])}."
        )
    if (empty := np.diff(data.indptr) == 0).any():
        receipt.note(f"Runs that detected nothing: {some(data.runs[empty])}.")
    if data.control.all():
        receipt.note("Every run is a control, so this can be scored only along with other data.")
