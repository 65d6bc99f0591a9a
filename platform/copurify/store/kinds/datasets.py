"""Data sets: a Purification a run, with its BAIT and what it DETECTED."""

from typing import Any

import numpy as np

from copurify import progress
from copurify.model import Purifications, arrays
from copurify.store import proteins
from copurify.store.graph import Graph, Step, batches
from copurify.store.kinds.base import Kind, nullable, optional
from copurify.store.records import Result

_RUNS_A_READ = 500


class Datasets(Kind):
    model = Purifications
    clearing = ("datasets.clear_detections", "datasets.clear_runs")

    def facts(self, content: Purifications) -> dict[str, Any]:
        return {
            "purifications": len(content),
            "controls": int(content.control.sum()),
            "baits": len(set(content.label[~content.control])),
            "preys": int(np.count_nonzero(np.bincount(content.prey))),
            "detections": len(content.prey),
        }

    def load(self, graph: Graph, result: Result, content: Purifications) -> list[Step]:
        keys = proteins.merge(graph, result.organism, content.proteins)
        for rows in batches(len(content)):
            graph.write(
                "datasets.load_runs",
                name=result.name,
                run=content.runs[rows].tolist(),
                label=content.label[rows].tolist(),
                control=content.control[rows].tolist(),
                condition=[condition or None for condition in content.condition[rows]],
                bait=np.append(keys, -1)[content.bait[rows]].tolist(),
            )
        run, length = content.run, content.length[content.prey]
        with progress.bar("Storing purifications", len(run)) as advance:
            for rows in batches(len(run)):
                runs, (which,) = proteins.listed(content.runs, run[rows])
                used, (prey,) = proteins.listed(keys, content.prey[rows])
                graph.write(
                    "datasets.load_detections",
                    name=result.name,
                    runs=runs,
                    keys=used,
                    run=which,
                    prey=prey,
                    count=nullable(content.count, rows),
                    intensity=nullable(content.intensity, rows),
                    length=nullable(length, rows),
                )
                advance(len(prey))
        return [("datasets.publish", {"name": result.name})]

    def read(self, graph: Graph, result: Result) -> Purifications:
        [runs] = graph.read("datasets.read_runs", name=result.name)
        found: dict[str, list[Any]] = {
            c: [] for c in ("run", "prey", "count", "intensity", "length")
        }
        for rows in batches(len(runs["run"]), _RUNS_A_READ):
            [page] = graph.read(
                "datasets.read_detections",
                name=result.name,
                runs=runs["run"][rows],
                first=rows.start,
            )
            for column, values in found.items():
                values.extend(page[column])
        ids, (bait, prey) = proteins.identify(graph, runs["bait"], found["prey"])
        length = np.full(len(ids), np.nan)
        length[prey] = found["length"]
        return Purifications.from_detections(
            ids,
            arrays.names(runs["run"]),
            bait,
            np.array(found["run"], dtype=np.int64),
            prey,
            label=arrays.names(runs["label"]),
            control=np.array(runs["control"], dtype=bool),
            condition=arrays.names(runs["condition"]),
            count=optional(found["count"]),
            intensity=optional(found["intensity"]),
            length=length,
        )
