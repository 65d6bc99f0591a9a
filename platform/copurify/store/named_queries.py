"""Named queries: Cypher files that describe themselves in the comment at their top.

    // The first line says what the query answers.
    // $protein: a parameter that must be given
    // $limit = 10: one with a default, written as JSON
    // $other (set) = null: one whose kind is stated
    // :param {protein: 'RPB8', limit: 10, other: null}

A parameter's kind is the one stated, else its name if that is a kind, else that of its default.
"""

import json
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from copurify.errors import CopurifyError, suggest
from copurify.progress import log
from copurify.resources import CYPHER

# The kinds of parameter that name a result, and the kinds of result that each takes.
RESULTS = {
    "dataset": ("dataset",),
    "network": ("network",),
    "reference": ("reference",),
    "prediction": ("prediction",),
    "evaluated": ("prediction",),
    "set": ("prediction", "reference"),
    "result": (),
}
_VALUES = {
    "count": "a whole number, 0 or more",
    "number": "a number",
    "boolean": "true or false",
    "list": 'a JSON list, such as ["A", "B"]',
}
_KINDS = (*RESULTS, "protein", "complex", "text", "any", *_VALUES)
_NAMES = (*RESULTS, "protein", "complex", "id", "gene", "name", "run", "bait", "prey", "organism")
_LIKE_A_NUMBER = re.compile(r"\d{4,}E\d+|NaN|-?Infinity")
_KIND_OF_DEFAULT = {int: "count", float: "number", bool: "boolean", list: "list", str: "text"}
_DECLARATION = re.compile(
    r"""\$(?P<name>\w+) \s* (?:\((?P<kind>\w+)\))? \s*
        (?:= \s* (?P<default> "(?:[^"\\]|\\.)*" | \[.*?\] | [^\s:]+ ))? \s*
        (?:: \s* (?P<help>.*))?""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: str
    help: str
    required: bool
    default: Any = None

    @property
    def usage(self) -> str:
        return self.name if self.required else f"[{self.name}={json.dumps(self.default)}]"

    def parse(self, given: object) -> Any:
        """Convert a value or its text. Names stay text, so that protein 007 is not 7."""
        if self.kind == "any":
            return guessed(self.name, given) if isinstance(given, str) else given
        if self.kind not in _VALUES:
            return str(given)
        try:
            value = json.loads(given) if isinstance(given, str) else given
        except ValueError:
            value = None
        match self.kind, value:
            case ("boolean", bool()) | ("list", list()):
                return value
            case _, bool():
                pass
            case "count", int() if 0 <= value < 2**31:
                return value
            case "number", int() | float() if math.isfinite(value):
                return float(value)
        raise CopurifyError(f"{self.name} cannot be {given!r}. Give {_VALUES[self.kind]}.")


@dataclass(frozen=True)
class NamedQuery:
    name: str
    summary: str
    parameters: dict[str, Parameter]
    text: str

    @property
    def usage(self) -> str:
        return " ".join(parameter.usage for parameter in self.parameters.values())

    def values(self, given: dict[str, object]) -> dict[str, Any]:
        """Every parameter's value: the given ones converted, the others at their defaults."""
        if unknown := sorted(given.keys() - self.parameters.keys()):
            raise CopurifyError(
                f"{self.name} has no parameter {unknown[0]!r}. It takes: {self.usage or 'none'}."
            )
        return {
            name: p.default if given.get(name) is None else p.parse(given[name])
            for name, p in self.parameters.items()
        }

    def by_name(self, in_order: Sequence[str], given: Mapping[str, str]) -> dict[str, str]:
        """Values without names go to the parameters that are still open, in their order."""
        free = [name for name in self.parameters if name not in given]
        if len(in_order) > len(free):
            raise CopurifyError(
                f"Too many values for {self.name}. It takes: {self.usage or 'none'}."
            )
        return dict(zip(free, in_order, strict=False)) | dict(given)

    def require(self, values: dict[str, Any]) -> None:
        for name, parameter in self.parameters.items():
            if parameter.required and values[name] is None:
                about = parameter.help and f" ({parameter.help})"
                raise CopurifyError(f"{self.name} needs {name}{about}. Add --param {name}=…")


def guessed(name: str, text: str) -> Any:
    """A value of no stated kind: JSON or a number, unless it looks or is called like a name.

    >>> [guessed("x", text) for text in ("7", "0.50", ".5", "1e-5", '["A"]', '"7"')]
    [7, 0.5, 0.5, 1e-05, ['A'], '7']
    >>> [guessed("x", text) for text in ("007", "2310009E13", "NaN")], guessed("protein", "7157")
    (['007', '2310009E13', 'NaN'], '7157')
    """
    if name in _NAMES and not text.startswith(("[", '"')) and text != "null":
        return text
    if re.fullmatch(r"-?\.\d+", text):
        return float(text)
    try:
        return text if _LIKE_A_NUMBER.fullmatch(text) else json.loads(text)
    except ValueError:
        return text


def every(own: Path) -> list[NamedQuery]:
    """The built-in queries and the lab's own. One faulty file does not hide the others."""
    found = []
    for path in _files(own).values():
        try:
            found.append(read(path))
        except CopurifyError as error:
            log.warning("%s", error)
    return found


def names(own: Path) -> list[str]:
    return list(_files(own))


def get(name: str, own: Path) -> NamedQuery:
    files = _files(own)
    if name not in files:
        raise CopurifyError(
            f"There is no query named {name!r}.{suggest(name, files)} `copurify query` lists "
            "them, and --cypher runs your own text."
        )
    return read(files[name])


def read(path: Path) -> NamedQuery:
    text, prose, parameters = text_of(path), [], {}
    for line in filter(None, map(str.strip, text.splitlines())):
        if not line.startswith("//"):
            break
        comment = line.removeprefix("//").strip()
        if declared := _DECLARATION.fullmatch(comment):
            parameters[declared["name"]] = _parameter(declared, path)
        elif comment and not comment.startswith(":param"):
            prose.append(comment)
    for name in _used(text):
        parameters.setdefault(name, Parameter(name, _kind(name, None), "", required=True))
    needed_first = dict(sorted(parameters.items(), key=lambda item: not item[1].required))
    return NamedQuery(path.stem, next(iter(prose), ""), needed_first, text)


def text_of(path: Path) -> str:
    try:
        return decoded(path.read_bytes(), str(path))
    except OSError as error:
        raise CopurifyError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def decoded(data: bytes, origin: str) -> str:
    """Windows saves UTF-16 as readily as UTF-8, and marks either at the start."""
    try:
        return data.decode(json.detect_encoding(data)).replace("\r\n", "\n")
    except UnicodeError:
        raise CopurifyError(f"Cannot read {origin}. Save it as text in UTF-8.") from None


def _files(own: Path) -> dict[str, Path]:
    """A lab's file takes the place of a built-in one of the same name."""
    paths = (*(CYPHER / "queries").glob("*.cypher"), *own.glob("[!.]*.cypher"))
    return dict(sorted({path.stem: path for path in paths}.items()))


def _parameter(declared: re.Match[str], path: Path) -> Parameter:
    name = declared["name"]
    try:
        default = json.loads(declared["default"] or "null")
    except ValueError:
        raise CopurifyError(
            f'In {path}, write the default of ${name} as JSON: 10, 0.5, true, null or "text".'
        ) from None
    kind = declared["kind"] or _kind(name, default)
    if kind not in _KINDS:
        raise CopurifyError(f"In {path}, the kind of ${name} must be one of: {', '.join(_KINDS)}.")
    return Parameter(name, kind, declared["help"] or "", not declared["default"], default)


def _kind(name: str, default: object) -> str:
    return (
        name
        if name in (*RESULTS, "protein", "complex")
        else _KIND_OF_DEFAULT.get(type(default), "any")
    )


def _used(text: str) -> list[str]:
    """The parameters in the statement itself, outside its comments and quotes."""
    skipped = r"""//[^\n]*|/\*.*?\*/|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`"""
    return [name for name in re.findall(rf"{skipped}|\$(\w+)", text, re.DOTALL) if name]
