"""Sensitivity analysis: cluster with every setting of a grid, and score each result.

Any clustering method can be swept. One whose settings share work says so in its module: `SHARED`
names the parameters that `several(*data, settings)` can vary without starting over.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

from copurify import progress
from copurify.evaluation.grids import Setting, varying
from copurify.evaluation.measures import Scores, measure
from copurify.evaluation.parallel import workers
from copurify.methods import Method
from copurify.model import ComplexSet, Network, Purifications

if TYPE_CHECKING:
    import pandas as pd

Data = Sequence[Network | Purifications]

# A task's results arrive together, so this is also the most that an interruption costs a worker.
_SETTINGS_IN_A_TASK = 5


@dataclass(frozen=True)
class Trial:
    setting: Setting
    complexes: ComplexSet
    scores: Scores


@dataclass(frozen=True)
class _Job:
    package: str
    method: str
    data: Data
    reference: ComplexSet


def sweep(
    method: Method,
    data: Data,
    reference: ComplexSet,
    settings: Sequence[Setting],
    *,
    known: Iterable[Trial] = (),
    keep: Callable[[Trial], object] = lambda _: None,
    scheduler: str | None = None,
) -> list[Trial]:
    """One trial for each setting, in order, scored against a reference that has been `cut`.

    Trials that are `known` are not run again, and each new one goes to `keep` when it is done.

    >>> from copurify.clustering import METHODS
    >>> from copurify.evaluation.grids import settings_of
    >>> network = Network.from_pairs([("A", "B", 9), ("B", "C", 1), ("C", "D", 9)])
    >>> mcl, reference = METHODS["mcl"], ComplexSet.from_members(["AB", "CD"])
    >>> trials = sweep(mcl, [network], reference, settings_of(mcl))
    >>> len(trials), best(trials).scores.composite
    (17, 1.0)
    """
    done = {trial.setting.key: trial for trial in known}
    missing = [setting for setting in settings if setting.key not in done]
    if len(missing) < len(settings):
        progress.log.info(f"Reusing {len(settings) - len(missing)} of {len(settings)} settings.")
    if missing:
        # A threshold that leaves nothing is refused before any work is spent on the others.
        for threshold in {setting.threshold for setting in missing}:
            _thresholded(data, threshold)
        job = _Job(method.package, method.name, data, reference)
        with (
            workers(job, scheduler) as pool,
            progress.bar(f"Sweeping {method.name}", len(missing)) as advance,
        ):
            for trials in pool.map(_try, _tasks(method, missing, pool.count)):
                for trial in trials:
                    keep(trial)
                    done[trial.setting.key] = trial
                    advance(1)
    return [done[setting.key] for setting in settings]


def best(trials: Sequence[Trial]) -> Trial:
    """The first trial with the highest composite score."""
    return max(trials, key=lambda trial: trial.scores.composite)


def by_threshold(trials: Sequence[Trial]) -> dict[float | None, list[Trial]]:
    groups = defaultdict(list)
    for trial in trials:
        groups[trial.setting.threshold].append(trial)
    return dict(groups)


def to_frame(trials: Sequence[Trial]) -> "pd.DataFrame":
    """One row a trial: its threshold, the parameters that vary, and every measure."""
    import pandas as pd

    names = varying([trial.setting for trial in trials])
    rows = (
        {"threshold": trial.setting.threshold}
        | {name: trial.setting.parameters[name] for name in names}
        | asdict(trial.scores)
        for trial in trials
    )
    return pd.DataFrame(rows).astype({"threshold": float})


def _tasks(method: Method, settings: Sequence[Setting], cores: int) -> Iterator[list[Setting]]:
    """Settings that share work, in lots small enough to keep every core busy."""
    shared = getattr(method.module, "SHARED", ())
    groups = defaultdict(list)
    for setting in settings:
        fixed = (value for name, value in setting.parameters.items() if name not in shared)
        groups[setting.threshold, *fixed].append(setting)
    most = min(_SETTINGS_IN_A_TASK, math.ceil(len(settings) / cores))
    for group in groups.values():
        lots = math.ceil(len(group) / most)
        # Dealt in turn, since neighbouring values cost about the same.
        yield from (group[first::lots] for first in range(lots))


def _try(job: _Job, settings: Sequence[Setting]) -> list[Trial]:
    method = Method(job.package, job.method)
    data = _thresholded(job.data, settings[0].threshold)
    parameters = [setting.parameters for setting in settings]
    if hasattr(method.module, "SHARED"):
        results = method.module.several(*data, parameters)
    else:
        results = (method.function(*data, **given) for given in parameters)
    return [
        Trial(setting, complexes, measure(complexes, job.reference))
        for setting, complexes in zip(settings, results, strict=True)
    ]


def _thresholded(data: Data, threshold: float | None) -> Data:
    return [part.thresholded(threshold) if isinstance(part, Network) else part for part in data]
