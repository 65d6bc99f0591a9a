"""References and predictions: a Complex each, and the proteins that are MEMBER_OF it."""

from typing import Any

import numpy as np

from copurify.errors import some
from copurify.model import ComplexSet, arrays
from copurify.store import proteins
from copurify.store.graph import BATCH, Graph, Step, batches
from copurify.store.kinds.base import Kind, MalformedError, nullable, optional
from copurify.store.records import Result


class ComplexSets(Kind):
    model = ComplexSet
    clearing = ("complex_sets.clear_members", "complex_sets.clear_complexes")

    def facts(self, content: ComplexSet) -> dict[str, Any]:
        facts = {
            "complexes": len(content),
            "proteins": len(content.proteins),
            "shared_proteins": content.shared_proteins,
        }
        if (significant := content.significant) is not None:
            facts["significant"] = significant
        return facts

    def load(self, graph: Graph, result: Result, content: ComplexSet) -> list[Step]:
        keys = proteins.merge(graph, result.organism, content.proteins)
        for rows in batches(len(content), max(1, BATCH // int(content.sizes.max(initial=1)))):
            indptr = content.indptr[rows.start : rows.stop + 1]
            members = slice(indptr[0], indptr[-1])
            graph.write(
                "complex_sets.load",
                name=result.name,
                first=rows.start,
                names=content.names[rows].tolist(),
                q_value=nullable(content.q_value, rows),
                starts=(indptr - indptr[0]).tolist(),
                keys=keys[content.members[members]].tolist(),
                core=content.core[members].tolist(),
                support=nullable(content.support, members),
            )
        return [("complex_sets.publish", {"name": result.name})]

    def read(self, graph: Graph, result: Result) -> ComplexSet:
        [complexes] = graph.read("complex_sets.read_complexes", name=result.name)
        [rows] = graph.read("complex_sets.read_members", name=result.name)
        if not set(rows["role"]) <= {"core", "attachment"}:
            raise MalformedError("a role that is neither core nor attachment")
        ids, (members,) = proteins.identify(graph, rows["key"])
        names = arrays.names(complexes["names"])
        owner = arrays.positions(rows["complex"], names)
        changed = np.bincount(owner, minlength=len(names)) != complexes["sizes"]
        if changed.any():
            raise MalformedError(f"members that do not fit the size of {some(names[changed])}")
        return ComplexSet.from_memberships(
            ids,
            names,
            owner,
            members,
            core=np.array([role == "core" for role in rows["role"]], dtype=bool),
            q_value=optional(complexes["q_value"]),
            support=optional(rows["support"]),
        )
