"""Cytoscape's simple interaction format: source, interaction and target, without weights."""

from pathlib import Path

import pyarrow as pa

from copurify.formats.exports.content import Export
from copurify.formats.exports.delimited import write_tables
from copurify.formats.exports.graph import viewable


def write(export: Export, path: Path) -> None:
    export.refuse_control_characters(".sif")
    graph = viewable(export)
    edges = graph.edges.assign(interaction=graph.interaction)[["source", "interaction", "target"]]
    table = pa.Table.from_pandas(edges, preserve_index=False)
    write_tables([table], path, "\t", header=False, quote=False)
