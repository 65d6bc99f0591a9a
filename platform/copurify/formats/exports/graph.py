"""Any content as nodes and edges, for the graph formats."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
import pyarrow as pa

from copurify.formats.exports.content import Export
from copurify.limits import Limit
from copurify.model import ComplexSet, Network, Purifications

if TYPE_CHECKING:
    import networkx as nx

EDGES = Limit(
    "edges for a network viewer", 1_000_000, "Export to .tsv or .parquet, or export the complexes."
)

Attributes = dict[str, Any]


@dataclass(frozen=True)
class Graph:
    """`nodes` is indexed by a unique key. `edges` has the keys of its `source` and `target`."""

    nodes: pd.DataFrame
    edges: pd.DataFrame
    interaction: str
    directed: bool = False

    def node_records(self) -> Iterator[tuple[str, Attributes]]:
        return zip(self.nodes.index.tolist(), _records(self.nodes), strict=True)

    def edge_records(self) -> Iterator[tuple[str, str, Attributes]]:
        ends = self.edges["source"].tolist(), self.edges["target"].tolist()
        return zip(*ends, _records(self.edges.drop(columns=["source", "target"])), strict=True)

    def to_networkx(self) -> "nx.Graph[str]":
        import networkx as nx

        graph: nx.Graph[str] = nx.DiGraph() if self.directed else nx.Graph()
        graph.add_nodes_from(self.node_records())
        graph.add_edges_from(self.edge_records())
        return graph


def graph_of(export: Export) -> Graph:
    content = export.content
    labels = [export.gene_names.get(protein) or protein for protein in content.proteins]
    proteins = pd.DataFrame(
        {"name": content.proteins, "label": labels, "kind": "protein"}, index=content.proteins
    )
    if isinstance(content, Network):
        pairs = content.to_frame().rename(columns={"a": "source", "b": "target"})
        return Graph(proteins, pairs, "pp")
    if isinstance(content, ComplexSet):
        return _memberships(content, proteins, export)
    return _baits_to_preys(content, proteins)


def viewable(export: Export) -> Graph:
    """The graph, if a viewer such as Cytoscape could open it."""
    EDGES.check(export.rows)
    return graph_of(export)


def _memberships(complexes: ComplexSet, proteins: pd.DataFrame, export: Export) -> Graph:
    keys = np.array(_complex_keys(complexes), dtype=object)
    columns = {"name": complexes.names, "label": complexes.names, "kind": "complex"}
    nodes = pd.DataFrame(columns, index=keys).assign(size=pd.array(complexes.sizes, "Int64"))
    nodes = nodes.join(pd.DataFrame(export.judged(complexes), index=keys))
    if "known_as" in nodes:
        nodes["label"] = nodes["known_as"].fillna(nodes["name"])
    if complexes.q_value is not None:
        nodes["q_value"] = complexes.q_value
    edges = complexes.to_frame().drop(columns="q_value", errors="ignore")
    edges = edges.rename(columns={"protein": "source", "complex": "target"})
    edges["target"] = keys[complexes.owner]
    return Graph(pd.concat([proteins, nodes]), edges, "member_of")


def _complex_keys(complexes: ComplexSet) -> list[str]:
    """A key for each complex that nothing else has: C3 is a complex, and also a human protein."""
    taken = set(complexes.proteins)
    keys: list[str] = []
    for name in complexes.names:
        key, copy = f"complex:{name}", len(keys) + 1
        while key in taken:
            key = f"{key}:{copy}"
        taken.add(key)
        keys.append(key)
    return keys


def _baits_to_preys(data: Purifications, proteins: pd.DataFrame) -> Graph:
    """One edge for each bait and prey, with the runs that saw it and their summed amounts."""
    tagged = data.keeping(runs=~data.control)
    found = tagged.to_frame().rename(columns={"bait": "source", "prey": "target"})
    found = found[found["source"] != found["target"]].assign(runs=1)
    amounts = [name for name in ("runs", "count", "intensity") if name in found]
    edges = found.groupby(["source", "target"], as_index=False)[amounts].sum(min_count=1)
    baits = sorted({*tagged.proteins[tagged.bait[tagged.bait >= 0]], *edges["source"]})
    nodes = proteins.reindex(sorted({*tagged.proteins, *baits}))
    # A bait such as GFP is a label and not a protein of the data.
    keys = nodes.index.to_series()
    nodes = nodes.assign(name=keys, label=nodes["label"].fillna(keys))
    nodes["kind"] = np.where(keys.isin(baits), "bait", "protein")
    return Graph(nodes, edges, "detects", directed=True)


def _records(frame: pd.DataFrame) -> Iterator[Attributes]:
    """Each row's values, without the missing ones."""
    for row in pa.Table.from_pandas(frame, preserve_index=False).to_pylist():
        yield {name: value for name, value in row.items() if value is not None}
