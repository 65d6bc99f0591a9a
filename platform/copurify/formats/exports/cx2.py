"""CX2, the exchange format of Cytoscape and NDEx, with a visual style."""

import json
from pathlib import Path
from typing import Any

import pandas as pd

from copurify.formats.exports.content import Export
from copurify.formats.exports.graph import Graph, viewable

_TYPES = {"f": "double", "i": "long"}
_DEFAULTS: dict[str, dict[str, Any]] = {
    "network": {"NETWORK_BACKGROUND_COLOR": "#FFFFFF"},
    "node": {
        "NODE_SHAPE": "ellipse",
        "NODE_WIDTH": 44,
        "NODE_HEIGHT": 30,
        "NODE_BACKGROUND_COLOR": "#A6D4F2",
        "NODE_BORDER_WIDTH": 0,
        "NODE_LABEL_COLOR": "#1B2430",
        "NODE_LABEL_FONT_SIZE": 11,
    },
    "edge": {"EDGE_LINE_COLOR": "#8894A3", "EDGE_LINE_STYLE": "solid", "EDGE_WIDTH": 1.5},
}


def write(export: Export, path: Path) -> None:
    graph = viewable(export)
    number = {key: at for at, key in enumerate(graph.nodes.index)}
    declared = {
        "networkAttributes": {"name": {"d": "string"}},
        "nodes": _declared(graph.nodes),
        "edges": _declared(graph.edges.drop(columns=["source", "target"]))
        | {"interaction": {"d": "string", "v": graph.interaction}},
    }
    aspects: dict[str, list[Any]] = {
        "attributeDeclarations": [declared],
        "networkAttributes": [{"name": export.title}],
        "nodes": [{"id": number[key], "v": values} for key, values in graph.node_records()],
        "edges": [
            {"id": at, "s": number[source], "t": number[target], "v": values}
            for at, (source, target, values) in enumerate(graph.edge_records())
        ],
        "visualProperties": [_style(graph)],
    }
    document = [
        {"CXVersion": "2.0", "hasFragments": False},
        {"metaData": [{"name": name, "elementCount": len(a)} for name, a in aspects.items()]},
        *({name: elements} for name, elements in aspects.items()),
        {"status": [{"error": "", "success": True}]},
    ]
    path.write_text(json.dumps(document, allow_nan=False), encoding="utf-8")


def _declared(frame: pd.DataFrame) -> dict[str, dict[str, str]]:
    return {str(name): {"d": _TYPES.get(t.kind, "string")} for name, t in frame.dtypes.items()}


def _style(graph: Graph) -> dict[str, Any]:
    label = {"type": "PASSTHROUGH", "definition": {"attribute": "label", "type": "string"}}
    nodes = {
        "NODE_LABEL": label,
        "NODE_SHAPE": _discrete("kind", complex="round-rectangle", bait="diamond"),
        "NODE_BACKGROUND_COLOR": _discrete("kind", complex="#F2C46D", bait="#F2C46D"),
    }
    edges = {}
    if "role" in graph.edges:
        edges["EDGE_LINE_STYLE"] = _discrete("role", attachment="dashed")
    if "weight" in graph.edges and graph.edges["weight"].nunique() > 1:
        edges["EDGE_WIDTH"] = _widths(graph.edges["weight"].min(), graph.edges["weight"].max())
    arrow = {"EDGE_TARGET_ARROW_SHAPE": "triangle" if graph.directed else "none"}
    defaults = _DEFAULTS | {"edge": _DEFAULTS["edge"] | arrow}
    return {"default": defaults, "nodeMapping": nodes, "edgeMapping": edges}


def _discrete(attribute: str, **looks: str) -> dict[str, Any]:
    entries = [{"v": value, "vp": look} for value, look in looks.items()]
    return {
        "type": "DISCRETE",
        "definition": {"attribute": attribute, "type": "string", "map": entries},
    }


def _widths(low: float, high: float) -> dict[str, Any]:
    thin, thick = 0.5, 6.0
    spans = [
        {"max": low, "maxVPValue": thin, "includeMin": False, "includeMax": False},
        {"min": low, "minVPValue": thin, "max": high, "maxVPValue": thick}
        | {"includeMin": True, "includeMax": True},
        {"min": high, "minVPValue": thick, "includeMin": False, "includeMax": False},
    ]
    return {
        "type": "CONTINUOUS",
        "definition": {"attribute": "weight", "type": "double", "map": spans},
    }
