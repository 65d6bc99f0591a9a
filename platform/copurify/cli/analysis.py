"""The commands that ask questions of the graph."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from copurify.cli.command import command, pairs
from copurify.errors import CopurifyError

if TYPE_CHECKING:
    from copurify.lab import Lab


@command(tables=False)
def query(
    lab: "Lab",
    name: Annotated[str | None, Argument(help="A named query. With none, they are listed.")] = None,
    cypher: Annotated[
        str | None, Option(help="Read-only Cypher: its text, a file, or - for standard input.")
    ] = None,
    file: Annotated[Path | None, Option(help="A file of read-only Cypher.")] = None,
    param: Annotated[
        list[str] | None,
        Option(metavar="KEY=VALUE", help="A parameter: text, or JSON for numbers and lists."),
    ] = None,
    timeout: Annotated[float, Option(help="Stop the query after this many seconds.")] = 60,
) -> Any:
    """Run a named query, or your own Cypher.

    Example: copurify query --cypher 'MATCH (n:Network) RETURN n.name, n.pairs'
    """
    if sum(given is not None for given in (name, cypher, file)) > 1:
        raise CopurifyError("Give a query's name, --cypher or --file, not several.")
    if cypher == "-":
        cypher = sys.stdin.read()
    elif file or (cypher and cypher.endswith((".cypher", ".cql", ".cyp", ".txt"))):
        cypher = Path(file or cypher or "").read_text(encoding="utf-8-sig", errors="replace")
    values = {key: _value(text) for key, text in pairs(param).items()}
    return lab.stream(cypher or name or "", values, timeout=timeout)


def _value(text: str) -> Any:
    """Only what JSON writes back the same is not text, so the proteins 007 and 1e5 stay text."""
    try:
        value = json.loads(text)
    except ValueError:
        return text
    return value if text[0] in '["{' or (json.dumps(value) == text and value == value) else text
