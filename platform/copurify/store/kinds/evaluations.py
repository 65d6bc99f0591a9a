"""Evaluations: what was JUDGED and SOUGHT, and which complex MATCHES which."""

from collections import Counter
from typing import Any

import numpy as np

from copurify.model.judgement import Judgement
from copurify.store.graph import Graph, Step
from copurify.store.kinds.base import Kind
from copurify.store.records import Result

_TABLES = ("verdicts", "outcomes", "matches")


class Evaluations(Kind):
    model = Judgement
    clearing = ("evaluations.clear",)

    def facts(self, content: Judgement) -> dict[str, Any]:
        verdicts = Counter(content.verdict)
        return {verdict: verdicts[verdict] for verdict in ("known", "extended", "partial", "new")}

    def load(self, graph: Graph, result: Result, content: Judgement) -> list[Step]:
        """All of it hangs on the Evaluation node, so all of it is written as that appears."""
        columns = {name: column.tolist() for name, column in vars(content).items()}
        return [(f"evaluations.load_{table}", columns | {"name": result.name}) for table in _TABLES]

    def read(self, graph: Graph, result: Result) -> Judgement:
        columns: dict[str, Any] = {}
        for table in _TABLES:
            [row] = graph.read(f"evaluations.read_{table}", name=result.name)
            for name, values in row.items():
                columns[name] = np.fromiter(values, float if "overlap" in name else object)
        return Judgement(**columns)
