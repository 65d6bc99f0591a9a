"""Protein nodes, and the small integer keys by which bulk transfers name them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from copurify.model import arrays
from copurify.model.arrays import Ints, Names
from copurify.store.graph import Graph


def merge(graph: Graph, organism: str, ids: Names) -> Ints:
    """The key of each protein, after making those that are new."""
    wanted = ids.tolist()
    [known] = graph.read("proteins.read_keys", organism=organism, ids=wanted)
    if len(known["ids"]) < len(wanted):
        given = {"organism": organism, "ids": wanted}
        [known] = graph.transact(("proteins.create", given), ("proteins.read_keys", given))
    return np.array(known["keys"], dtype=np.int64)[arrays.positions(wanted, known["ids"])]


def identify(graph: Graph, *columns: list[int]) -> tuple[Names, list[Ints]]:
    """The proteins with these keys, and each column as positions among them. -1 stays -1."""
    keys = [np.array(column, dtype=np.int64) for column in columns]
    [known] = graph.read("proteins.read_ids", keys=np.unique(np.concatenate(keys)).tolist())
    place = np.full(max(known["keys"], default=0) + 2, -1, dtype=np.int32)
    place[known["keys"]] = np.arange(len(known["keys"]))
    return arrays.names(known["ids"]), [place[column] for column in keys]


def listed(values: NDArray[Any], *columns: Ints) -> tuple[list[Any], list[list[int]]]:
    """The values that a batch uses, and its columns as positions in that list.

    The server then seeks each node once a batch, not once a row.
    """
    used = np.zeros(len(values), dtype=bool)
    for column in columns:
        used[column] = True
    place = np.cumsum(used) - 1
    return values[used].tolist(), [place[column].tolist() for column in columns]
