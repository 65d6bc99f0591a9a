"""The results that the graph shows, as anyone with its address can read them."""

import json
from dataclasses import asdict
from typing import Any

from copurify.errors import CopurifyError, suggest
from copurify.store import snapshots
from copurify.store.graph import Graph, Row
from copurify.store.kinds import KINDS
from copurify.store.kinds.base import MalformedError
from copurify.store.records import Content, Result

# What building content from edited nodes can raise: a text for a number, a column too short.
_UNREADABLE = (TypeError, ValueError, IndexError, KeyError, OverflowError)
_AS_JSON = ("parameters", "facts")
_CALLED = {"dataset": "data set", "aliases": "alias table"}


class DamagedError(CopurifyError):
    def __init__(self, name: str, found: Content | str) -> None:
        super().__init__(
            f"{name!r} was edited or partly deleted in Neo4j after it was stored, or is being "
            "removed. `copurify doctor` says what changed, and `doctor --repair` restores it."
        )
        self.found = found


def properties(result: Result) -> Row:
    """Its node's properties. Facts stand there singly for analysts, and as JSON for copurify."""
    whole = asdict(result)
    return result.facts | whole | {name: json.dumps(whole[name]) for name in _AS_JSON}


def everything(graph: Graph) -> list[Result]:
    return [_result(row["result"]) for row in graph.read("results.read_all")]


def find(graph: Graph, name: str) -> Result | None:
    return next((_result(row["result"]) for row in graph.read("results.read", name=name)), None)


def get(graph: Graph, name: str, *kinds: str) -> Result:
    """The result of this name, which must be of one of these kinds, if any are given."""
    found = find(graph, name)
    wanted = " or ".join(_CALLED.get(kind, kind) for kind in kinds) or "result"
    if found is None:
        known = (result.name for result in everything(graph) if result.kind in (kinds or KINDS))
        raise CopurifyError(
            f"There is no {wanted} named {name!r}.{suggest(name, known)} "
            "`copurify list` shows what the lab holds."
        )
    if kinds and found.kind not in kinds:
        raise CopurifyError(
            f"{name!r} is of the kind {found.kind}, where a {wanted} is needed. "
            "`copurify list` shows what the lab holds."
        )
    return found


def read(graph: Graph, result: Result) -> Any:
    """The content, from the graph, held to the checksum that it was stored with."""
    try:
        content = KINDS[result.kind].read(graph, result)
        intact = snapshots.digest(content) == result.digest
    except MalformedError as error:
        raise DamagedError(result.name, str(error)) from None
    except _UNREADABLE as error:
        raise DamagedError(result.name, "missing parts, or values of the wrong type") from error
    if not intact:
        raise DamagedError(result.name, content)
    return content


def _result(row: Row) -> Result:
    try:
        return Result(**row | {name: json.loads(row[name]) for name in _AS_JSON})
    except _UNREADABLE as error:
        raise DamagedError(row["name"], "an edited description") from error
