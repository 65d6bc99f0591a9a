"""What the commit needs from every kind of result."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

import numpy as np

from copurify.model.arrays import Floats, Ints
from copurify.store.graph import Graph, Step
from copurify.store.records import Content, Result


class MalformedError(Exception):
    """What the graph holds is not in the shape in which it was written."""


class Kind(ABC):
    model: ClassVar[type[Content]]
    # Statements that each delete one batch of a result's parts, in the order to run them.
    clearing: ClassVar[tuple[str, ...]]

    def __init__(self, *labels: str) -> None:
        self.labels = list(labels)

    @abstractmethod
    def facts(self, content: Any) -> dict[str, Any]:
        """The counts that `list` and `show` give."""

    @abstractmethod
    def load(self, graph: Graph, result: Result, content: Any) -> list[Step]:
        """Write the parts in batches. Returns what the publishing transaction must add."""

    @abstractmethod
    def read(self, graph: Graph, result: Result) -> Content:
        """The content as the graph has it now."""


def nullable(values: Floats | None, rows: slice | Ints) -> list[float | None] | None:
    """A column for Cypher, where an unknown value is a missing property."""
    if values is None:
        return None
    return [None if value != value else value for value in values[rows].tolist()]


def optional(values: list[float]) -> Floats | None:
    """A column from Cypher, where NaN stands for a missing property; None if all are missing."""
    column = np.array(values, dtype=np.float64)
    return None if np.isnan(column).all() else column
