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
_KINDS = (*RESULTS, "protein", "complex", "text", *_VALUES)
_KIND_OF_DEFAULT = {int: "count", float: "number", bool: "boolean", list: "list"}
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
        for name in given.keys() - self.parameters.keys():
            raise CopurifyError(
                f"{self.name} has no parameter {name!r}. It takes: {self.usage or 'none'}."
            )
        return {
            name: p.default if given.get(name) is None else p.parse(given[name])
            for name, p in self.parameters.items()
        }

    def require(self, values: dict[str, Any]) -> None:
        for name, parameter in self.parameters.items():
            if parameter.required and values[name] is None:
                about = parameter.help and f" ({parameter.help})"
                raise CopurifyError(f"{self.name} needs {name}{about}. Add --param {name}=…")


def every(own: Path) -> list[NamedQuery]:
    """The built-in queries and the lab's own. One faulty file does not hide the others."""
    found = []
    for path in _files(own).values():
        try:
            found.append(read(path))
        except CopurifyError as error:
            log.warning("%s", error)
    return found


def get(name: str, own: Path) -> NamedQuery:
    files = _files(own)
    if name not in files:
        raise CopurifyError(
            f"There is no query named {name!r}.{suggest(name, files)} `copurify query` lists "
            "them, and --cypher runs your own text."
        )
    return read(files[name])


def read(path: Path) -> NamedQuery:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError):
        raise CopurifyError(f"Cannot read {path}. Save it as a UTF-8 text file.") from None
    prose, parameters = [], {}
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
    return NamedQuery(path.stem, next(iter(prose), ""), parameters, text)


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
    return name if name in _KINDS else _KIND_OF_DEFAULT.get(type(default), "text")


def _used(text: str) -> list[str]:
    """The parameters in the statement itself, outside its comments and quotes."""
    skipped = r"""//[^\n]*|/\*.*?\*/|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`"""
    return [name for name in re.findall(rf"{skipped}|\$(\w+)", text, re.DOTALL) if name]
