"""Scores and clustering methods by name, with options read from their own signatures.

A method is a function whose positional arguments are its data and whose keyword-only arguments,
each `Annotated[type, Option(...)]`, are its parameters. It is imported only when it is used.
"""

import inspect
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from types import NoneType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from copurify.errors import CopurifyError, suggest

_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}


@dataclass(frozen=True)
class Option:
    """What a parameter means. Its range includes `low` and `high`, not `above` and `below`."""

    help: str
    low: float = -math.inf
    high: float = math.inf
    above: float = -math.inf
    below: float = math.inf


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: Any
    default: Any
    option: Option

    @property
    def valid(self) -> str:
        """The values it takes, in words."""
        if get_origin(self.kind) is Literal:
            return " or ".join(get_args(self.kind))
        if self.kind is bool:
            return "true or false"
        o = self.option
        bounds = {"≥": o.low, ">": o.above, "≤": o.high, "<": o.below}
        limits = " and ".join(f"{sign} {at:g}" for sign, at in bounds.items() if math.isfinite(at))
        return f"{'a whole number' if self.kind is int else 'a number'} {limits}".strip()

    def parse(self, value: object) -> Any:
        """Convert a value, or its text from the command line, and check its range."""
        if value is None and self.default is None:
            return None
        text = str(value).strip().lower()
        if self.kind is bool and text in _TRUTH:
            return _TRUTH[text]
        if get_origin(self.kind) is Literal and text in get_args(self.kind):
            return text
        if self.kind in (int, float):
            try:
                number = float(text)
            except ValueError:
                number = math.nan
            o = self.option
            inside = o.low <= number <= o.high and o.above < number < o.below
            if inside and (self.kind is float or number.is_integer()):
                return self.kind(number)
        raise CopurifyError(f"{self.name} cannot be {value!r}. Give {self.valid}.")


@dataclass(frozen=True)
class Method:
    """The function `hci_plus` in the module `<package>.hci_plus`, for the name `hci-plus`."""

    package: str
    name: str

    @cached_property
    def module(self) -> Any:
        return import_module(f"{self.package}.{self.name.replace('-', '_')}")

    @cached_property
    def function(self) -> Callable[..., Any]:
        found: Callable[..., Any] = getattr(self.module, self.name.replace("-", "_"))
        return found

    @property
    def summary(self) -> str:
        return (inspect.getdoc(self.function) or "").partition("\n")[0]

    @cached_property
    def inputs(self) -> tuple[type, ...]:
        """The types of its data arguments, in order."""
        hints = get_type_hints(self.function)
        arguments = inspect.signature(self.function).parameters.values()
        return tuple(hints[a.name] for a in arguments if a.kind is not a.KEYWORD_ONLY)

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        return parameters_of(self.function)

    def settings(self, given: Mapping[str, object]) -> dict[str, Any]:
        return settings_of(self.name, self.parameters, given)


def parameters_of(function: Callable[..., Any]) -> dict[str, Parameter]:
    hints = get_type_hints(function, include_extras=True)
    found = {}
    for name, argument in inspect.signature(function).parameters.items():
        if argument.kind is argument.KEYWORD_ONLY:
            kind, option = get_args(hints[name])
            if NoneType in get_args(kind):
                kind = get_args(kind)[0]
            found[name] = Parameter(name, kind, argument.default, option)
    return found


def settings_of(
    owner: str, parameters: Mapping[str, Parameter], given: Mapping[str, object]
) -> dict[str, Any]:
    """Every parameter's value: the given ones checked, the others at their defaults."""
    for name in given:
        if name not in parameters:
            valid = "; ".join(f"{p.name} ({p.valid})" for p in parameters.values())
            raise CopurifyError(f"{owner} has no parameter {name!r}. It takes {valid or 'none'}.")
    return {
        name: parameter.parse(given[name]) if name in given else parameter.default
        for name, parameter in parameters.items()
    }


class Registry:
    """The methods of one package."""

    def __init__(self, package: str, what: str, *names: str) -> None:
        self.what = what
        self.methods = {name: Method(package, name) for name in names}

    def __getitem__(self, name: str) -> Method:
        if name.lower() not in self.methods:
            raise CopurifyError(
                f"There is no {self.what} {name!r}.{suggest(name, self.methods)} "
                f"Choose from: {', '.join(self.methods)}."
            )
        return self.methods[name.lower()]
