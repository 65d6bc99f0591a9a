"""The runs of several data sets as one."""

from collections.abc import Mapping, Sequence

import numpy as np

from copurify.errors import CopurifyError
from copurify.model import Purifications, arrays
from copurify.model.arrays import Floats, Ints, Names
from copurify.scoring.preparation import Prepared, ready


def pool(datasets: Mapping[str, Purifications]) -> Purifications:
    """Join data sets that name their proteins alike. Run `r` of data set `d` becomes `d/r`.

    Each is prepared on its own first, since controls speak only for their own data set. Counts
    and intensities are kept only if every data set has them.

    >>> one, two = Purifications.from_runs([("A", "B")]), Purifications.from_runs([("B", "C")])
    >>> pool({"one": one, "two": two}).runs.tolist()
    ['one/r1', 'two/r1']
    """
    if not datasets:
        raise CopurifyError("There is nothing to pool. Name at least one data set.")
    parts = [ready(data) for data in datasets.values()]
    if len(parts) == 1:
        return parts[0]
    # Escaping keeps run "b/c" of data set "a" apart from run "c" of data set "a/b".
    prefixes = [name.replace("%", "%25").replace("/", "%2F") + "/" for name in datasets]
    first_protein = arrays.offsets([len(part.proteins) for part in parts])
    first_run = arrays.offsets([len(part) for part in parts])
    return Prepared.from_detections(
        np.concatenate([part.proteins for part in parts]),
        np.concatenate([prefix + part.runs for prefix, part in zip(prefixes, parts, strict=True)]),
        _shifted([part.bait for part in parts], first_protein),
        _shifted([part.run for part in parts], first_run),
        _shifted([part.prey for part in parts], first_protein),
        label=np.concatenate([part.label for part in parts]),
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
