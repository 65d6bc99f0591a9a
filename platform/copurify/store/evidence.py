"""What the graph holds on a few proteins: their runs, their pair scores and their complexes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from copurify.store.graph import Graph, Row
from copurify.store.records import Result


@dataclass(frozen=True)
class Run:
    """`seen` maps each protein that it detected to its count and intensity."""

    dataset: str
    name: str
    label: str
    control: bool
    bait: int | None
    seen: dict[int, tuple[float | None, float | None]]


class Evidence:
    """A protein is given by its key, which also stands for the same gene in other files."""

    def __init__(self, graph: Graph, keys: Sequence[int]) -> None:
        self._graph = graph
        self.twins = {row["key"]: row["twins"] for row in graph.read("explain.twins", keys=keys)}

    @cached_property
    def _owner(self) -> dict[int, int]:
        """Two forms of one gene that are both asked about stay apart."""
        others = {twin: key for key, twins in self.twins.items() for twin in twins}
        return others | {key: key for key in self.twins}

    def runs(self, datasets: Sequence[Result]) -> list[Run]:
        """Every run that tagged or detected one of the proteins, by data set and name."""
        asked = {"keys": list(self._owner), "datasets": [dataset.name for dataset in datasets]}
        rows = self._graph.read("explain.runs", **asked)
        for row in rows:
            row["bait"] = self._owner.get(row["bait"])
            row["seen"] = {self._owner[key]: tuple(amounts) for key, *amounts in row["seen"]}
        return [Run(**row) for row in rows]

    def scores(
        self, keys: Sequence[int], network: str | None = None
    ) -> dict[str, dict[tuple[int, int], float]]:
        """For each network, the oldest first, the weights from these proteins to the others."""
        own = [twin for twin, key in self._owner.items() if key in keys]
        found: dict[str, dict[tuple[int, int], float]] = defaultdict(dict)
        asked = {"keys": own, "others": list(self._owner), "network": network}
        for row in self._graph.read("explain.pairs", **asked):
            found[row["network"]][self._owner[row["a"]], self._owner[row["b"]]] = row["weight"]
        return dict(found)

    def memberships(self, key: int) -> list[Row]:
        own = [twin for twin, owner in self._owner.items() if owner == key]
        return self._graph.read("explain.memberships", keys=own)
