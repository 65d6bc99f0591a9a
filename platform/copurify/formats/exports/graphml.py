"""GraphML, for Cytoscape, Gephi, igraph and networkx."""

from pathlib import Path

import networkx as nx

from copurify.formats.exports.content import Export
from copurify.formats.exports.graph import viewable


def write(export: Export, path: Path) -> None:
    export.refuse_control_characters(".graphml")
    graph = viewable(export).to_networkx()
    graph.graph["name"] = export.title
    nx.write_graphml(graph, path)
