"""The runs of several data sets as one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from copurify.errors import CopurifyError
from copurify.model import Purifications, arrays
from copurify.model.arrays import Floats, Ints, Names
from copurify.progress import log
from copurify.scoring.preparation import Prepared, prepare
from copurify.scoring.spokes import baits_or_labels


def pool(datasets: Mapping[str, Purifications], **preparation: Any) -> Purifications:
    """Prepare and join data sets that name their proteins alike. Run `r` of `d` becomes `d/r`.

    `preparation` holds the parameters of `prepare`. A data set's controls speak for it alone,
    unless it holds nothing else: then they serve the data sets that have none. Counts and
    intensities are kept only if every data set has them.

    >>> one, two = Purifications.from_runs([("A", "B")]), Purifications.from_runs([("B", "C")])
    >>> pool({"one": one, "two": two}).runs.tolist()
    ['one/r1', 'two/r1']
    """
    if not datasets:
        raise CopurifyError("There is nothing to pool. Name at least one data set.")
    if len(datasets) > 1:
        datasets = {name: _prefixed(name, data) for name, data in datasets.items()}
    parts: list[Purifications] = [d for d in datasets.values() if isinstance(d, Prepared)]
    for names in _batches({n: d for n, d in datasets.items() if not isinstance(d, Prepared)}):
        title = " + ".join(names)
        try:
            part, notes = prepare(_joined([datasets[name] for name in names]), **preparation)
        except CopurifyError as error:
            raise CopurifyError(f"{title}: {error}") from None
        for note in notes:
            log.info("%s: %s", title, note)
        parts.append(part)
    pooled = Prepared(**vars(_joined(parts)))
    if _has_one_bait(pooled):
        log.warning("There is only one bait. Scores compare baits, so weights will say little.")
    return pooled


def _has_one_bait(data: Purifications) -> bool:
    return len(np.unique(baits_or_labels(data))) == 1


def _batches(datasets: Mapping[str, Purifications]) -> list[list[str]]:
    """The data sets that are prepared together, because they cannot tell background alone.

    Without controls it takes other baits to show whether the same preys come with any bait.
    """
    controls = [name for name, data in datasets.items() if data.control.all()]
    together = controls + [
        name
        for name, data in datasets.items()
        if not data.control.any() and (controls or _has_one_bait(data))
    ]
    alone = [[name] for name in datasets if name not in together]
    return [*alone, together] if together else alone


def _prefixed(name: str, data: Purifications) -> Purifications:
    # Escaping keeps run "b/c" of data set "a" apart from run "c" of data set "a/b".
    return replace(data, runs=name.replace("%", "%25").replace("/", "%2F") + "/" + data.runs)


def _joined(parts: Sequence[Purifications]) -> Purifications:
    if len(parts) == 1:
        return parts[0]
    first_protein = arrays.offsets([len(part.proteins) for part in parts])
    first_run = arrays.offsets([len(part) for part in parts])
    return Purifications.from_detections(
        np.concatenate([part.proteins for part in parts]),
        np.concatenate([part.runs for part in parts]),
        _shifted([part.bait for part in parts], first_protein),
        _shifted([part.run for part in parts], first_run),
        _shifted([part.prey for part in parts], first_protein),
        label=np.concatenate([part.label for part in parts]),
        control=np.concatenate([part.control for part in parts]),
        condition=np.concatenate([part.condition for part in parts]),
        count=_if_in_all([part.count for part in parts]),
        intensity=_if_in_all([part.intensity for part in parts]),
        length=np.concatenate([part.length for part in parts]),
    )


def renamed(purifications: Purifications, proteins: Names) -> Purifications:
    """The same runs with `proteins[i]` in place of each protein i."""
    data = purifications
    return data.from_detections(
        proteins,
        data.runs,
        data.bait,
        data.run,
        data.prey,
        label=data.label,
        control=data.control,
        condition=data.condition,
        count=data.count,
        intensity=data.intensity,
        length=data.length,
    )


def _shifted(indices: Sequence[Ints], starts: Ints) -> Ints:
    """Indices into arrays that now lie end to end. -1 still means none."""
    return np.concatenate(
        [np.where(part < 0, -1, part + start) for part, start in zip(indices, starts, strict=False)]
    )


def _if_in_all(columns: Sequence[Floats | None]) -> Floats | None:
    present = [column for column in columns if column is not None]
    return np.concatenate(present) if len(present) == len(columns) else None
