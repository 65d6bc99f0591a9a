"""The commands that ask questions of the graph."""

import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from copurify.cli import options as o
from copurify.cli.command import command, pairs
from copurify.cli.output import Shown
from copurify.errors import CopurifyError
from copurify.store import named_queries

if TYPE_CHECKING:
    from copurify.lab import Lab


@command(tables=False)
def query(
    lab: "Lab",
    name: Annotated[str | None, Argument(help="A named query. With none, they are listed.")] = None,
    values: Annotated[
        list[str] | None, Argument(help="Its parameters in their order, in place of --param.")
    ] = None,
    cypher: Annotated[
        str | None, Option(help="Read-only Cypher: its text, a file, or - for standard input.")
    ] = None,
    param: Annotated[
        list[str] | None,
        Option(metavar="KEY=VALUE", help="A parameter: text, or JSON for numbers and lists."),
    ] = None,
    show: Annotated[
        bool, Option("--show", help="Print the named query's Cypher, and do not run it.")
    ] = False,
    timeout: Annotated[float, Option(help="Stop the query after this many seconds.")] = 60,
) -> Any:
    """Run a named query, or your own Cypher.

    Example: copurify query partners RPB8 --param limit=5

    Example: copurify query --cypher 'MATCH (n:Network) RETURN n.name, n.pairs'
    """
    if cypher is not None:
        if name is not None or show:
            raise CopurifyError(
                "With --cypher, give no query's name, no bare values and no --show."
            )
        given = {key: named_queries.guessed(key, text) for key, text in pairs(param).items()}
        return lab.stream(_cypher_text(cypher), given, timeout=timeout)
    if name is None:
        return lab.queries()
    named = lab.named_query(name)
    if show:
        return named.text.rstrip()
    return lab.stream(name, named.by_name(values or (), pairs(param)), timeout=timeout)


def _cypher_text(given: str) -> str:
    if given == "-":
        return named_queries.decoded(sys.stdin.buffer.read(), "standard input")
    # No statement is one word. Path.exists would fail on one that is too long for a file's name.
    if re.fullmatch(r"[\w./\\:~+-]+", given) or os.path.exists(given):  # noqa: PTH110
        return named_queries.text_of(Path(given).expanduser())
    return given


@command(tables=False)
def explain(
    lab: "Lab",
    protein: Annotated[str, Argument(help="An identifier, gene name or accession.")],
    other: Annotated[str, Argument(help="Another protein, or a complex by its own or known name.")],
    within: Annotated[
        str | None, Option("--in", metavar="SET", help="The complex set that the complex is in.")
    ] = None,
    organism: o.Organism = None,
) -> Shown:
    """Say why a protein is in a complex or pair, or is not.

    Example: copurify explain RPB8 C27 --in gavin-hci

    Example: copurify explain RPB8 RPB3
    """
    found = lab.explain(protein, other, within=within, organism=organism)
    brief = ("answer", "notes", "support", "q_value", "other_complexes")
    tables = ("scores", "complexes", "datasets", "members", "runs")
    if "member" in found:
        called = {"protein": found["gene"] or found["protein"]}
    else:
        called = {side: found[f"{side}_gene"] or found[side] for side in ("first", "second")}
    shown = {key: found.get(key) for key in brief}
    shown |= {key: [_headed(row, called) for row in found.get(key, ())] for key in tables}
    return Shown(found, shown)


def _headed(row: dict[str, Any], called: dict[str, str]) -> dict[str, Any]:
    """For people, `first_saw_second` is `RPB8_saw_RPB3`. Two of one name stay first and second."""
    if len(set(called.values())) < len(called):
        return row
    return {"_".join(called.get(w, w) for w in key.split("_")): cell for key, cell in row.items()}


@command()
def report(
    lab: "Lab",
    name: Annotated[str, Argument(help="A prediction, or an evaluation, data set or network.")],
    file: Annotated[Path | None, Argument(help="Where to write it. Default: NAME.html.")] = None,
) -> dict[str, str]:
    """Write a self-contained HTML report.

    Example: copurify report gavin-hci
    """
    return {"report": str(lab.report(name, file))}
