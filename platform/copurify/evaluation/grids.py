"""The settings that a sweep tries."""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import product
from typing import Any

from copurify.errors import CopurifyError
from copurify.limits import Limit
from copurify.methods import Method
from copurify.model import Network

SETTINGS = Limit("settings in one sweep", 10_000, "Give fewer values, or sweep in several steps.")

Grid = Mapping[str, object]


@dataclass(frozen=True)
class Setting:
    """A method, a threshold on the network's raw weights or None, and every parameter's value."""

    method: str
    threshold: float | None
    parameters: dict[str, Any]

    @property
    def key(self) -> str:
        return json.dumps(asdict(self), sort_keys=True)


def settings_of(
    method: Method, grid: Grid | None = None, thresholds: Sequence[float | None] = (None,)
) -> list[Setting]:
    """Every combination of the thresholds and the grid's values, checked.

    `grid` gives a parameter one value or several, as a list or as the text "2,3,5" or
    "FROM:TO:STEP". Those that it leaves out range over the `GRID` of the method's module.

    >>> from copurify.clustering import METHODS
    >>> [s.parameters["inflation"] for s in settings_of(METHODS["mcl"], {"inflation": "2:3:0.5"})]
    [2.0, 2.5, 3.0]
    """
    if method.inputs != (Network,) and any(at is not None for at in thresholds):
        raise CopurifyError(f"{method.name} works on purifications. Leave out the threshold.")
    if not thresholds:
        raise CopurifyError("There is no network to try. Give a threshold, or allow the whole one.")
    if not all(at is None or math.isfinite(at) for at in thresholds):
        raise CopurifyError("A threshold must be a finite number.")
    axes = {
        name: list(
            dict.fromkeys(method.settings({name: one})[name] for one in _values(name, given))
        )
        for name, given in {**getattr(method.module, "GRID", {}), **(grid or {})}.items()
    }
    cuts = list(dict.fromkeys(at if at is None else float(at) for at in thresholds))
    SETTINGS.check(len(cuts) * math.prod(map(len, axes.values())))
    defaults = method.settings({})
    return [
        Setting(method.name, threshold, defaults | dict(zip(axes, values, strict=True)))
        for threshold, *values in product(cuts, *axes.values())
    ]


def _values(name: str, given: object) -> list[object]:
    if isinstance(given, str):
        return [value for part in given.split(",") for value in _steps(name, part)]
    values = list(given) if isinstance(given, Iterable) else [given]
    if not values:
        raise CopurifyError(f"{name} has no values to sweep. Give at least one.")
    return values


def _steps(name: str, text: str) -> Sequence[object]:
    if ":" not in text:
        return [text]
    try:
        first, last, step = map(float, text.split(":"))
        count = math.floor((last - first) / step + 1e-9) + 1
    except (ValueError, ArithmeticError):
        count = 0
    if count < 1:
        raise CopurifyError(f"{name} cannot be {text!r}. Give FROM:TO:STEP, such as 2:5:0.5.")
    SETTINGS.check(count)
    return [float(f"{first + at * step:.12g}") for at in range(count)]
