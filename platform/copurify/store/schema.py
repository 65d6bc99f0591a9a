"""The graph's format version, and which lab it belongs to."""

import neo4j

from copurify.errors import CopurifyError
from copurify.resources import MIGRATIONS, sections
from copurify.store.graph import Graph

NEWER = "This lab was written by a newer copurify. Upgrade copurify to open it."


def owner(graph: Graph) -> str | None:
    """The id of the graph's lab, after bringing its format up to date; None if it has no lab."""
    found = graph.read("lab.read")
    if not found:
        return None
    _migrate(graph, found[0]["version"])
    return str(found[0]["id"])


def claim(graph: Graph, lab: str) -> str:
    """Give an unclaimed graph to this lab. Returns the id of the lab that then has it."""
    version = _migrate(graph, 0)
    return str(graph.write("lab.claim", id=lab, version=version)[0]["id"])


def await_indexes(graph: Graph) -> None:
    """After a kill, Neo4j takes connections while it is still rebuilding its indexes."""
    graph.read("lab.await_indexes")


def _migrate(graph: Graph, version: int) -> int:
    """Apply the numbered files after `version`. Each can be run again if it was cut short."""
    files = sorted((MIGRATIONS / "neo4j").glob("*.cypher"))
    if version > len(files):
        raise CopurifyError(NEWER)
    for number, file in enumerate(files[version:], version + 1):
        with graph.session(neo4j.WRITE_ACCESS) as session:
            for text in sections(file).values():
                session.execute_write(_apply, text)
        await_indexes(graph)
        graph.write("lab.set_version", version=number)
    return len(files)


def _apply(transaction: neo4j.ManagedTransaction, text: str) -> None:
    transaction.run(text).consume()
