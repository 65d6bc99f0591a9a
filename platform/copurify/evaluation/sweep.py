"""Sensitivity analysis: cluster with every setting of a grid, and score each result.

Any clustering method can be swept. One whose settings share work says so in its module: `SHARED`
names the parameters that `several(*data, settings)` can vary without starting over.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import pandas as pd

from copurify import progress
from copurify.clustering import METHODS
from copurify.evaluation.grids import Setting
from copurify.evaluation.measures import Scores, measure
from copurify.evaluation.parallel import workers
from copurify.model import ComplexSet, Network, Purifications

Data = Sequence[Network | Purifications]

# A task's results arrive together, so this is also the most that an interruption costs a worker.
_SETTINGS_IN_A_TASK = 5


@dataclass(frozen=True)
class Trial:
    setting: Setting
    complexes: ComplexSet
    scores: Scores

    @property
    def method(self) -> str:
        return self.setting.method

    @property
    def series(self) -> dict[str, Any]:
        """The first cells of its row in any table."""
        return {"method": self.method, "threshold": self.setting.threshold}


@dataclass(frozen=True)
class _Job:
    data: Data
    reference: ComplexSet


def sweep(
    data: Data,
    reference: ComplexSet,
    settings: Sequence[Setting],
    *,
    known: Iterable[Trial] = (),
    keep: Callable[[list[Trial]], object] = lambda _: None,
    scheduler: str | None = None,
) -> list[Trial]:
    """One trial for each setting, in order, scored against a reference that has been `cut`.

    The settings may be of several methods, if all take this data. Trials that are `known` are not
    run again, and new ones go to `keep` as they finish.

    >>> from copurify.evaluation.grids import settings_of
    >>> network = Network.from_pairs([("A", "B", 9), ("B", "C", 1), ("C", "D", 9)])
    >>> reference = ComplexSet.from_members(["AB", "CD"])
    >>> trials = sweep([network], reference, settings_of(METHODS["mcl"]))
    >>> len(trials), best(trials).scores.composite
    (17, 1.0)
    """
    done = {trial.setting.key: trial for trial in known}
    missing = [setting for setting in settings if setting.key not in done]
    if len(missing) < len(settings):
        reused = len(settings) - len(missing)
        progress.log.info("%d of %d settings are done already.", reused, len(settings))
    if missing:
        # A threshold that leaves nothing is refused before any work is spent on the others.
        for threshold in {setting.threshold for setting in missing}:
            _thresholded(data, threshold)
        names = ", ".join(dict.fromkeys(setting.method for setting in missing))
        with (
            workers(_Job(data, reference), scheduler) as pool,
            progress.bar(f"Sweeping {names}", len(missing)) as advance,
        ):
            for trials in pool.map(_try, _tasks(missing, pool.count)):
                keep(trials)
                done |= {trial.setting.key: trial for trial in trials}
                advance(len(trials))
    return [done[setting.key] for setting in settings]


def best(trials: Sequence[Trial]) -> Trial:
    """The first trial with the highest composite score."""
    return max(trials, key=lambda trial: trial.scores.composite)


def series(trials: Sequence[Trial]) -> dict[tuple[str, float | None], list[Trial]]:
    """The trials of each method and threshold."""
    groups = defaultdict(list)
    for trial in trials:
        groups[trial.method, trial.setting.threshold].append(trial)
    return dict(groups)


def varying(trials: Sequence[Trial]) -> list[str]:
    """The parameters that some method tried several values of."""
    values = defaultdict(set)
    for trial in trials:
        for name, value in trial.setting.parameters.items():
            values[trial.method, name].add(value)
    return list(dict.fromkeys(name for (_, name), tried in values.items() if len(tried) > 1))


def to_frame(trials: Sequence[Trial]) -> pd.DataFrame:
    """One row a trial: its method, threshold and parameters, and every measure."""
    labels = pd.DataFrame(trial.series | trial.setting.parameters for trial in trials)
    scores = pd.DataFrame(asdict(trial.scores) for trial in trials)
    return pd.concat([labels.astype({"threshold": float}), scores], axis=1)


def winners(trials: Sequence[Trial]) -> pd.DataFrame:
    """The best of each method and threshold. `tuned` has what was chosen on the reference."""
    rows = []
    for group in series(trials).values():
        top = best(group)
        tuned = " ".join(f"{name}={top.setting.parameters[name]}" for name in varying(group))
        rows.append(top.series | {"tuned": tuned} | asdict(top.scores))
    return pd.DataFrame(rows).astype({"threshold": float})


def _tasks(settings: Sequence[Setting], cores: int) -> Iterator[list[Setting]]:
    """Settings that share work, in lots small enough to keep every core busy."""
    groups = defaultdict(list)
    for setting in settings:
        shared = getattr(METHODS[setting.method].module, "SHARED", ())
        fixed = (value for name, value in setting.parameters.items() if name not in shared)
        groups[setting.method, setting.threshold, *fixed].append(setting)
    most = min(_SETTINGS_IN_A_TASK, math.ceil(len(settings) / cores))
    for group in groups.values():
        lots = math.ceil(len(group) / most)
        # Dealt in turn, since neighbouring values cost about the same.
        yield from (group[first::lots] for first in range(lots))


def _try(job: _Job, settings: Sequence[Setting]) -> list[Trial]:
    method = METHODS[settings[0].method]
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
