"""Running an analyst's own Cypher so that it can only read the graph.

Community Edition makes every account an administrator. A READ session stops writes, but not
LOAD CSV, TERMINATE TRANSACTIONS or administrative procedures, so the plan is checked first.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

import neo4j
from neo4j.graph import Entity, Path

from copurify.errors import CopurifyError
from copurify.store.graph import Graph

_EXPLAIN = "EXPLAIN\n"
_OPERATORS = re.compile(r"LoadCSV|Terminate|Show(?!Indexes|Constraints|Functions|Procedures)")
_PROCEDURES = re.compile(
    r"(db\.(labels|relationshipTypes|propertyKeys|schema\.\w+|index\.\w+\.query\w+)|dbms\.components)\("
)
# Functions of plug-ins can run Cypher of their own, or call out.
_PLUGINS = re.compile(r"\b(apoc|gds|genai|ai)\.[\w.]+\(", re.IGNORECASE)


class Rows(NamedTuple):
    columns: list[str]
    rows: Iterator[list[Any]]


@contextmanager
def stream(
    graph: Graph, text: str, parameters: Mapping[str, Any], seconds: float
) -> Iterator[Rows]:
    """The rows as the server sends them, in plain Python values."""
    if not seconds > 0:
        raise CopurifyError("The time limit must be above 0 seconds.")
    with graph.session() as session:
        try:
            with session.begin_transaction(timeout=seconds) as transaction:
                _check(transaction, text, dict(parameters))
                result = transaction.run(text, dict(parameters))
                yield Rows(list(result.keys()), (list(map(_plain, record)) for record in result))
        except neo4j.exceptions.Neo4jError as error:
            if "TransactionTimedOut" in error.code or "LockClientStopped" in error.code:
                raise CopurifyError(
                    f"The query was stopped after {seconds:g} s. Narrow it, or raise --timeout."
                ) from None
            if isinstance(error, neo4j.exceptions.DatabaseError):
                raise
            raise CopurifyError(f"Neo4j refused the query: {error.message}") from None


def _check(transaction: neo4j.Transaction, text: str, parameters: dict[str, Any]) -> None:
    try:
        summary = transaction.run(_EXPLAIN + text, parameters).consume()
    except neo4j.exceptions.CypherSyntaxError as error:
        raise CopurifyError(_pointed(error.message, text)) from None
    refused = None if summary.query_type == "r" else "write or administer"
    for operator, details in _operators(summary.plan or {}):
        if _OPERATORS.match(operator):
            refused = "read files or addresses" if operator == "LoadCSV" else "administer"
        elif (operator == "ProcedureCall" and not _PROCEDURES.match(details)) or _PLUGINS.search(
            details
        ):
            refused = "call a procedure or function that does more than read"
    if refused or not summary.plan:
        raise CopurifyError(
            f"Queries are read-only, and this one would {refused or 'administer'}. "
            "Change the lab with register, score, cluster and remove."
        )


def _operators(plan: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    yield plan.get("operatorType", "").partition("@")[0], plan.get("args", {}).get("Details", "")
    for child in plan.get("children", ()):
        yield from _operators(child)


def _pointed(message: str, text: str) -> str:
    """Neo4j's complaint, with its place counted in the user's text and not in what was sent."""
    place = re.search(r"\s*\(line (\d+), column (\d+) \(offset: \d+\)\)", message)
    lines = text.split("\n")
    if place is None or not 1 < int(place[1]) <= len(lines) + 1:
        return f"Cypher syntax error: {message}"
    line, column = int(place[1]) - _EXPLAIN.count("\n"), int(place[2])
    return (
        f"Cypher syntax error at line {line}, column {column}: {message[: place.start()]}\n"
        f"  {lines[line - 1].expandtabs(1)}\n  {'^':>{column}}"
    )


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Entity | dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, Path):
        value = value.nodes
    return list(map(_plain, value)) if type(value) in (list, tuple) else str(value)
