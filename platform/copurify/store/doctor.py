"""Holds the graph against the catalog, and puts back what was changed behind copurify's back."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from copurify.errors import CopurifyError, some
from copurify.store import naming, published, snapshots
from copurify.store.commit import Writer
from copurify.store.kinds import KINDS
from copurify.store.records import Content, Record, Result

if TYPE_CHECKING:
    import pandas as pd


class Finding(NamedTuple):
    name: str
    problem: str
    repaired: bool


def examine(writer: Writer, *, repair: bool) -> Iterator[Finding]:
    """Check each result in the order stored, so an input is mended before what hangs on it."""
    stored = writer.whole()
    pairs = {row["name"]: row["pairs"] for row in writer.graph.read("networks.count_all")}
    for result in stored:
        with writer.holding(result.name) as entry:
            record = writer.catalog.record(result.name)
            if entry and record and entry.result == result:
                yield from _examine(writer, record, pairs.get(result.name, 0), repair)
    with writer.folder.lock("names"):
        names = {row["result"]["name"] for row in writer.graph.read("results.read_all")}
        for name in sorted(names - writer.catalog.entries().keys(), key=str):
            if repair:
                writer.graph.write("results.unpublish", name=name)
            yield Finding(str(name), "is in the graph, but not in the catalog", repair)
        try:
            steps = naming.afresh(writer.graph, writer.files, writer.whole())
        except CopurifyError:
            # A lost copy has been reported above, and without it the right names are unknown.
            return
        if steps:
            if repair:
                writer.graph.transact(*steps)
            if ids := sorted(str(row[0]) for _, step in steps for row in step.get("names", ())):
                yield Finding("proteins", f"names or aliases differ for {some(ids)}", repair)
            for name in (step["name"] for _, step in steps if "name" in step):
                yield Finding(name, "its BAIT links do not follow the aliases", repair)
    if repair:
        writer.clear_unused_proteins()


def _examine(writer: Writer, record: Record, pairs: int, repair: bool) -> Iterator[Finding]:
    result, graph = record.result, writer.graph
    for source in writer.files.changed_sources(record):
        yield Finding(result.name, f"the kept copy of {source} is missing or changed", False)
    try:
        original = writer.files.content(result)
    except CopurifyError:
        original = None
    problem = _description_problem(writer, result)
    try:
        content = None if problem else published.read(graph, result)
    except published.DamagedError as error:
        content, problem = None, _difference(original, error.found)
    if not problem and pairs != (expected := result.facts.get("pairs", 0)):
        problem = f"has {pairs:,} pairs in the graph, not {expected:,}"

    if original is None:
        if repair and content is not None:
            with writer.folder.writing(writer.files.snapshot(result.name)) as file:
                snapshots.save(file, content, {})
            original = content
        yield Finding(
            result.name, "its copy in the folder is missing or damaged", original is not None
        )
    if problem:
        if repair and original is not None:
            writer.unload(result)
            if result.kind == "network":
                sum(graph.drain("networks.clear_unindexed", name=result.name))
            writer.load(result, original)
        yield Finding(result.name, problem, repair and original is not None)


def _description_problem(writer: Writer, result: Result) -> str | None:
    nodes = writer.graph.read("results.read_whole", name=result.name)
    if not nodes:
        return "is missing from the graph"
    [node] = nodes
    changed = [k for k, v in published.properties(result).items() if node["properties"].get(k) != v]
    if not set(KINDS[result.kind].labels) <= set(node["labels"]):
        changed.append("labels")
    if set(node["inputs"]) != set(result.inputs):
        changed.append("DERIVED_FROM links")
    return f"its node has other {some(changed)}" if changed else None


def _difference(original: Content | None, found: Content | str) -> str:
    if isinstance(found, str):
        return f"the graph has {found}"
    if original is None:
        return "differs from its checksum"
    before, after = _rows(original), _rows(found)
    gone, added = (a[~a.index.isin(b.index)] for a, b in ((before, after), (after, before)))
    parts = [
        f"{len(rows):,} {what} (such as {' '.join(map(str, rows.iloc[0]))})"
        for rows, what in (
            (gone, "rows deleted or changed"),
            (added, "rows in their place or added"),
        )
        if len(rows)
    ]
    return "; ".join(parts) or "differs from its checksum"


def _rows(content: Content) -> "pd.DataFrame":
    """Its table, indexed by a hash of each row."""
    import pandas as pd

    frame = content.to_frame()
    frame = frame.astype({name: str for name, kind in frame.dtypes.items() if kind == "object"})
    return frame.set_index(pd.util.hash_pandas_object(frame, index=False))
