"""Results as files for other programs.

The format of the extension `.xyz` is the module `xyz` of this package. Its `write` function takes
an `Export` and a path.
"""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from copurify.errors import CopurifyError
from copurify.formats.exports.drafts import check_folder, drafted

if TYPE_CHECKING:
    import networkx as nx

    from copurify.formats.exports.content import Content, Verdicts

EXTENSIONS = (".txt", ".tsv", ".csv", ".gmt", ".xlsx", ".parquet", ".graphml", ".sif", ".cx2")

_NONE: Mapping[str, Any] = MappingProxyType({})


def check(path: Path) -> None:
    """Refuse a path that cannot be written, which a caller can do before it loads anything."""
    if path.suffix.lower() not in EXTENSIONS:
        raise CopurifyError(
            f"Cannot tell the format of {path.name!r}. End it in one of: {', '.join(EXTENSIONS)}."
        )
    check_folder(path)


def write(
    content: "Content",
    path: Path,
    *,
    title: str,
    gene_names: Mapping[str, str] = _NONE,
    verdicts: "Verdicts" = _NONE,
) -> None:
    """Write the format that the extension names. The file appears whole or not at all."""
    from copurify.formats.exports.content import Export

    check(path)
    module = import_module(__name__ + path.suffix.lower())
    with drafted(path) as draft:
        module.write(Export(content, title, gene_names, verdicts), draft)


def to_networkx(
    content: "Content", *, gene_names: Mapping[str, str] = _NONE, verdicts: "Verdicts" = _NONE
) -> "nx.Graph[str]":
    """Scored pairs, proteins joined to their complexes, or a directed graph from baits to preys.

    >>> from copurify.model import ComplexSet
    >>> list(to_networkx(ComplexSet.from_members(["ABC", "CDE"]))["C"])
    ['complex:C1', 'complex:C2']
    """
    from copurify.formats.exports.content import Export
    from copurify.formats.exports.graph import graph_of

    return graph_of(Export(content, "", gene_names, verdicts)).to_networkx()
