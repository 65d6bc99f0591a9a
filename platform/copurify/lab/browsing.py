"""Looking at what a lab holds, and taking it out. The server's address is enough for this."""

from __future__ import annotations

import builtins
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from copurify.errors import CopurifyError
from copurify.lab.assessment import check_filters, no_q_values, trusted
from copurify.lab.connection import NoLabError
from copurify.lab.lookup import Lookup
from copurify.model.organisms import taxon
from copurify.progress import log
from copurify.store import published
from copurify.store.kinds import KINDS
from copurify.store.records import Result

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd

_SETS = ("prediction", "reference")
MEMBERSHIPS = (
    *("protein", "gene", "organism", "set", "complex", "known_as", "verdict"),
    *("role", "support", "q_value", "size", "partners", "partner_genes"),
)
_COMPLEXES = (
    *("complex", "known_as", "verdict", "overlap", "q_value", "size"),
    *("members", "genes", "missing", "extra"),
)
_HEADLINES = ("purifications", "pairs", "composite", "complexes", "genes")


class Browsing(Lookup):
    def memberships(
        self,
        *proteins: str,
        within: str | Sequence[str] | None = None,
        organism: str | int | None = None,
        max_q: float | None = None,
        min_support: float | None = None,
    ) -> pd.DataFrame:
        """One row for each complex of each protein, with its role and its partners there.

        `within` names the complex sets to look in. The filters leave alone sets without q-values.
        """
        return frame(self._memberships(proteins, within, organism, max_q, min_support), MEMBERSHIPS)

    def _memberships(
        self,
        proteins: Sequence[str],
        within: str | Sequence[str] | None,
        organism: str | int | None,
        max_q: float | None,
        min_support: float | None,
    ) -> builtins.list[dict[str, Any]]:
        """As plain rows, for the command, a third of whose time would go to importing pandas."""
        check_filters(max_q, min_support)
        sets = [within] if isinstance(within, str) else within or None
        filtered = (max_q, min_support) != (None, None)
        for name in sets or ():
            if "significant" not in self._result(name, *_SETS).facts and filtered:
                raise no_q_values(name)
        keys = {p["key"] for found in self._find(proteins, organism).values() for p in found}
        rows = self._graph.read(
            "browsing.memberships",
            keys=sorted(keys),
            sets=sets,
            max_q=max_q,
            min_support=min_support,
        )
        if not rows:
            log.info("No complex holds %s.", "it" if len(proteins) == 1 else "them")
        return rows

    def complexes(self, name: str) -> pd.DataFrame:
        """One row a complex of a set. For an evaluation, its verdicts; else the latest ones."""
        return frame(self._complexes(self._result(name, *_SETS, "evaluation")), _COMPLEXES)

    def list(
        self,
        *,
        kind: str | None = None,
        organism: str | int | None = None,
        meta: Mapping[str, object] | None = None,
    ) -> pd.DataFrame:
        """Every result, oldest first. `meta` filters by metadata and by sample-sheet fields."""
        kind = "dataset" if kind == "purifications" else kind
        if kind and kind not in KINDS:
            raise CopurifyError(f"There is no kind {kind!r}. Choose from: {', '.join(KINDS)}.")
        wanted = None if organism is None else taxon(organism)
        try:
            results = published.everything(self._graph)
        except NoLabError as error:
            log.info("%s", error)
            results = []
        for field, value in (meta or {}).items() if results else ():
            if self._catalog is None:
                raise CopurifyError(
                    "Metadata is in the lab's folder. Give --lab FOLDER to filter by it."
                )
            having = self._catalog.having(field, str(value))
            results = [result for result in results if result.name in having]
        rows = (
            vars(result) | {"holds": headline(result), "created": result.created[:19]}
            for result in results
            if kind in (None, result.kind) and wanted in (None, result.organism)
        )
        return frame(
            rows, ("name", "kind", "organism", "holds", "method", "inputs", "created", "created_by")
        )

    def show(self, name: str) -> dict[str, Any]:
        """All that is known of a result: counts, origin, metadata, receipt, and its complexes."""
        result = self._result(name)
        shown = result.to_dict() | {
            k: getattr(result, k) for k in ("created", "created_by", "version")
        }
        derived = [other for other in published.everything(self._graph) if name in other.inputs]
        shown["used_by"] = [other.name for other in derived]
        if record := self._catalog and self._catalog.record(name):
            shown |= {
                key: value
                for key, value in asdict(record).items()
                if key not in ("result", "recipe")
            }
        shown["evaluations"] = [
            {"name": other.name}
            | {k: other[k] for k in ("reference", "network", "composite", "f1")}
            for other in derived
            if other.facts.get("prediction") == name
        ]
        if result.kind in (*_SETS, "evaluation"):
            shown["contents"] = self._complexes(result)
        return shown

    def export(
        self,
        name: str,
        path: Path | str,
        *,
        max_q: float | None = None,
        min_support: float | None = None,
    ) -> Path:
        """Write a data set, network or complex set in the format that the extension names."""
        from copurify.formats import exports

        path = Path(path).expanduser()
        exports.check(path)
        result = self._result(name, "dataset", "network", *_SETS)
        content = self._read(result)
        if (max_q, min_support) != (None, None):
            content = trusted(content, name, max_q, min_support)
        exports.write(content, path, title=name, gene_names=self._gene_names(result.organism))
        log.info("Wrote %s.", path)
        return path

    def to_networkx(self, name: str) -> nx.Graph[str]:
        """Scored pairs, proteins joined to their complexes, or baits pointing to their preys."""
        from copurify.formats import exports

        result = self._result(name, "dataset", "network", *_SETS)
        return exports.to_networkx(self._read(result), gene_names=self._gene_names(result.organism))

    def _complexes(self, result: Result) -> builtins.list[dict[str, Any]]:
        evaluation = result.name if result.kind == "evaluation" else None
        name = result["prediction"] if evaluation else result.name
        return self._graph.read("browsing.complexes", name=name, evaluation=evaluation)


def headline(result: Result) -> str:
    fact = next(fact for fact in _HEADLINES if fact in result.facts)
    return f"{fact} {result[fact]:.3f}" if fact == "composite" else f"{result[fact]:,} {fact}"


def frame(rows: Iterable[Mapping[str, Any]], columns: Sequence[str]) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame([[row[column] for column in columns] for row in rows], columns=[*columns])
