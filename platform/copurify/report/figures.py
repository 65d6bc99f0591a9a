"""The study's figures, in colours that stay apart for colour-blind readers (Okabe and Ito)."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from copurify.errors import CopurifyError
from copurify.evaluation.sweep import Trial, series, varying

EXTENSIONS = (".svg", ".png", ".pdf")

_BLUE, _VERMILION, _GREEN, _PURPLE, _ORANGE = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00"
# Markers and dashes differ too, for print in grey.
_CURVES = ((_BLUE, "o"), (_VERMILION, "s"), (_GREEN, "^"), (_PURPLE, "D"), (_ORANGE, "v"))
_LEVELS = (("black", "--"), (_PURPLE, "-."), (_GREEN, ":"), (_ORANGE, (0, (8, 2))))
_SCORE = "Composite score"
_MOST_TICKS = 10
_STYLE: dict[Any, Any] = {
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "grid.color": "#E8E8E8",
    "legend.frameon": False,
    "savefig.dpi": 160,
    "svg.fonttype": "none",
    "svg.hashsalt": "copurify",
    # A dollar sign in a user's name is not a formula.
    "text.parse_math": False,
}


def check(path: Path) -> None:
    """Refuse a path before any work is spent on its figure."""
    if path.suffix.lower() not in EXTENSIONS:
        raise CopurifyError(f"Cannot draw {path.name}. End its name in {', '.join(EXTENSIONS)}.")
    if not path.parent.is_dir():
        raise CopurifyError(f"There is no folder {path.parent}. Make it, or name another.")


def sensitivity(sweeps: Mapping[str, Sequence[Trial]], title: str, *paths: Path) -> None:
    """The paper's figure 3: a row of panels for each named network, and a panel for each method.

    The score is drawn against the parameter that explains most of it. Bars span the other ones.
    A method with nothing to tune is a level line.
    """
    first = next(iter(sweeps.values()))
    methods = _tuned(first) or list(dict.fromkeys(trial.method for trial in first))
    with _figure(len(sweeps), len(methods), title, paths) as panels:
        for row, (network, trials) in zip(panels, sweeps.items(), strict=True):
            for panel, method in zip(row, methods, strict=True):
                panel.set_title(f"{_display(method)} on {network}")
                _curves(panel, [trial for trial in trials if trial.method == method])
                _levels(panel, _untuned(trials))
                panel.legend()


def robustness(trials: Sequence[Trial], draws: pd.DataFrame, title: str, *paths: Path) -> None:
    """The paper's figures 4 and 5: a row of panels for each method, and one for each threshold.

    Boxes show the score on the whole reference. A method with nothing to tune is a level line.
    """
    tuned = _tuned(trials)
    methods = (draws[draws.method.isin(tuned)] if tuned else draws).groupby("method", sort=False)
    with _figure(len(methods), draws.threshold.nunique(dropna=False), title, paths) as panels:
        for row, (method, own) in zip(panels, methods, strict=True):
            cuts = own.groupby("threshold", sort=False, dropna=False)
            for panel, (threshold, part) in zip(row, cuts, strict=True):
                panel.set_title(f"{_display(str(method))}, {_cut(threshold)}")
                _boxes(panel, part)
                _levels(panel, _untuned(trials))
        _legend_below(panels[0, 0])


def bars(scores: pd.DataFrame, levels: Sequence[Trial], title: str, *paths: Path) -> None:
    """The paper's figure 6: a group of bars for each row, with a bar for each method's column."""
    with _figure(1, 1, title, paths, width=6.5) as panels:
        panel, width = panels[0, 0], 0.7 / len(scores.columns)
        places = np.arange(len(scores))
        for at, (method, (colour, _)) in enumerate(zip(scores.columns, cycle(_CURVES))):
            shift = (at - (len(scores.columns) - 1) / 2) * width
            drawn = panel.bar(places + shift, scores[method], width * 0.95, color=colour)
            drawn.set_label(_display(method))
            panel.bar_label(drawn, fmt="%.3f", label_type="center", color="white")
        panel.set_xticks(places, list(scores.index))
        _levels(panel, levels)
        _legend_below(panel)


@contextmanager
def _figure(
    rows: int, columns: int, title: str, paths: Sequence[Path], width: float = 4.6
) -> Iterator[Any]:
    """Yield a grid of panels that share their score axis, and then save it to each path."""
    with mpl.rc_context(_STYLE):
        figure = Figure((max(width * columns, 6.5), 3 * rows + 0.7), layout="constrained")
        figure.suptitle(title, fontsize=11, wrap=True)
        panels = figure.subplots(rows, columns, sharey=True, squeeze=False)
        for panel in panels[:, 0]:
            panel.set_ylabel(_SCORE)
        yield panels
        for path in paths:
            # Without a date, the same study gives the same file.
            figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)


def _tuned(trials: Sequence[Trial]) -> list[str]:
    return list(dict.fromkeys(name for (name, _), own in series(trials).items() if len(own) > 1))


def _untuned(trials: Sequence[Trial]) -> list[Trial]:
    """What the tuned methods are held against: each other one, at the first threshold."""
    tuned, first = _tuned(trials), trials[0].setting.threshold
    return [t for t in trials if tuned and t.method not in tuned and t.setting.threshold == first]


def _curves(panel: Axes, trials: Sequence[Trial]) -> None:
    names = varying(trials)
    along = max(names, key=lambda name: _explained(trials, name), default="")
    values = sorted(_scores_by(trials, along), key=lambda value: (value is not None, value))
    for ((_, threshold), own), (colour, marker) in zip(series(trials).items(), cycle(_CURVES)):
        scores = _scores_by(own, along)
        low, mean, high = (np.array([f(scores[v]) for v in values]) for f in (min, np.mean, max))
        spread = np.abs([mean - low, high - mean]) if len(names) > 1 else None
        style: dict[str, Any] = {"color": colour, "marker": marker, "markersize": 4, "capsize": 2}
        panel.errorbar(range(len(values)), mean, spread, label=_cut(threshold), **style)
    step = -(-len(values) // _MOST_TICKS)
    labels = [f"{value:g}" if isinstance(value, float) else str(value) for value in values]
    panel.set_xticks(range(0, len(values), step), labels[::step])
    others = " and ".join(name for name in names if name != along)
    panel.set_xlabel(f"{along} (mean and range over {others})" if others else along)


def _scores_by(trials: Sequence[Trial], parameter: str) -> dict[Any, list[float]]:
    scores = defaultdict(list)
    for trial in trials:
        scores[trial.setting.parameters.get(parameter, "")].append(trial.scores.composite)
    return scores


def _explained(trials: Sequence[Trial], parameter: str) -> float:
    """How much the mean score varies between a parameter's values."""
    return float(np.var([np.mean(scores) for scores in _scores_by(trials, parameter).values()]))


def _boxes(panel: Axes, draws: pd.DataFrame) -> None:
    groups = [part for _, part in draws.groupby("fraction")]
    panel.boxplot(
        [part.whole for part in groups],
        tick_labels=[f"{100 * p.fraction.iloc[0]:g}\n{p.training.iloc[0]}" for p in groups],
        patch_artist=True,
        boxprops={"facecolor": "#BFDFF2", "edgecolor": _BLUE},
        whiskerprops={"color": _BLUE},
        capprops={"color": _BLUE},
        medianprops={"color": _VERMILION, "linewidth": 1.8},
        flierprops={"marker": ".", "markersize": 3, "markeredgecolor": _BLUE},
        label="median and quartiles of the subsets",
    )
    panel.set_xlabel("Training set: % of the reference, and complexes")


def _levels(panel: Axes, levels: Sequence[Trial]) -> None:
    for trial, (colour, dashes) in zip(levels, cycle(_LEVELS)):
        score, threshold = trial.scores.composite, trial.setting.threshold
        at = "" if threshold is None else f" at {_cut(threshold)}"
        label = f"{_display(trial.method)}{at} ({score:.3f})"
        panel.axhline(score, color=colour, linestyle=dashes, linewidth=1.3, label=label)


def _legend_below(panel: Axes) -> None:
    handles, labels = panel.get_legend_handles_labels()
    panel.figure.legend(handles, labels, loc="outside lower center", ncols=4)


def _display(method: str) -> str:
    return "ClusterONE" if method == "clusterone" else method.upper()


def _cut(threshold: Any) -> str:
    return "no threshold" if pd.isna(threshold) else f"threshold {threshold:g}"
