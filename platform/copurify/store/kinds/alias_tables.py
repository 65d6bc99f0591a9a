"""Alias tables: a Gene an entry. They name proteins, and never merge or rewrite them."""

from itertools import chain
from typing import Any

import numpy as np

from copurify.model import arrays
from copurify.model.aliases import AliasTable
from copurify.store.graph import Graph, Step, batches
from copurify.store.kinds.base import Kind, nullable
from copurify.store.records import Result


class AliasTables(Kind):
    model = AliasTable
    clearing = ("alias_tables.clear",)

    def facts(self, content: AliasTable) -> dict[str, Any]:
        return {"genes": len(content), "aliases": len(content.aliases)}

    def load(self, graph: Graph, result: Result, content: AliasTable) -> list[Step]:
        aliases = content.alias_lists()
        for rows in batches(len(content), 10_000):
            graph.write(
                "alias_tables.load",
                name=result.name,
                ids=content.ids[rows].tolist(),
                names=[name or None for name in content.names[rows]],
                length=nullable(content.length, rows),
                aliases=aliases[rows],
            )
        return []

    def read(self, graph: Graph, result: Result) -> AliasTable:
        [genes] = graph.read("alias_tables.read", name=result.name)
        order = np.argsort(arrays.names(genes["ids"]))
        aliases = [genes["aliases"][at] for at in order]
        return AliasTable(
            arrays.names(genes["ids"])[order],
            arrays.names(genes["names"])[order],
            np.array(genes["length"], dtype=np.float64)[order],
            arrays.offsets([len(known) for known in aliases]),
            arrays.names(chain(*aliases)),
        )
