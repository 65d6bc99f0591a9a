"""Questions in Cypher: the user's own, and the named ones."""

import re
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING, Any

from copurify.errors import CopurifyError
from copurify.lab.browsing import frame
from copurify.lab.complex_lookup import ComplexLookup
from copurify.store import named_queries, published, readonly
from copurify.store.named_queries import RESULTS, NamedQuery

if TYPE_CHECKING:
    import pandas as pd

_NAME = re.compile(r"[\w.+-]+")


class Analysis(ComplexLookup):
    def query(
        self, query: str, parameters: Mapping[str, Any] | None = None, *, timeout: float = 60
    ) -> "pd.DataFrame":
        """The answer to read-only Cypher, or to a named query, as a frame."""
        import pandas as pd

        with self.stream(query, parameters, timeout=timeout) as answer:
            return pd.DataFrame(list(answer.rows), columns=answer.columns)

    def stream(
        self, query: str, parameters: Mapping[str, Any] | None = None, *, timeout: float = 60
    ) -> AbstractContextManager[readonly.Rows]:
        """Like `query`, but row by row: `with lab.stream(text) as (columns, rows): ...`"""
        if not query.strip():
            raise CopurifyError("The query is empty. Give Cypher, or the name of a named query.")
        own = self._connection.folder.queries
        if not _NAME.fullmatch(query) and query not in named_queries.names(own):
            return readonly.stream(self._graph, query, parameters or {}, timeout)
        named = self.named_query(query)
        return self._answers(named.text, self._resolved(named, dict(parameters or {})), timeout)

    def queries(self) -> "pd.DataFrame":
        """The named queries: those built in, and the files in the lab's folder `queries`."""
        rows = (
            {"query": named.name, "parameters": named.usage, "answers": named.summary}
            for named in named_queries.every(self._connection.folder.queries)
        )
        return frame(rows, ("query", "parameters", "answers"))

    def named_query(self, name: str) -> NamedQuery:
        """Its `summary`, `parameters` and `text`, which any Neo4j client can run."""
        return named_queries.get(name, self._connection.folder.queries)

    @contextmanager
    def _answers(
        self, text: str, cases: list[dict[str, Any]], timeout: float
    ) -> Iterator[readonly.Rows]:
        """The rows for each set of values in turn, as one answer."""

        def rows(first: readonly.Rows) -> Iterator[list[Any]]:
            yield from first.rows
            for values in cases[1:]:
                with readonly.stream(self._graph, text, values, timeout) as further:
                    yield from further.rows

        with readonly.stream(self._graph, text, cases[0], timeout) as first:
            yield readonly.Rows(first.columns, rows(first))

    def _resolved(self, named: NamedQuery, given: dict[str, Any]) -> list[dict[str, Any]]:
        """The values as the graph spells them: one set for each protein that a name could mean.

        In Cypher a misspelt name gives no rows, which reads as an answer. Here it is an error.
        """
        values = named.values(given)
        kinds = {key: p.kind for key, p in named.parameters.items() if values[key] is not None}
        for key in (key for key, kind in kinds.items() if kind == "complex"):
            holder, values[key] = self._complex(values[key], values.get("set"), "--param set=SET")
            if "set" in values:
                values["set"] = holder
        named.require(values)
        cases = [values]
        for key, kind in kinds.items():
            if kind in RESULTS:
                self._result(values[key], *RESULTS[kind])
            if kind == "evaluated":
                self._check_evaluated(values[key], values.get("reference"))
            if kind == "protein":
                cases = [case | {key: term} for case in cases for term in self._terms(values[key])]
        return cases

    def _terms(self, term: str) -> list[str]:
        keys = [protein["key"] for protein in self._find([term])[term]]
        return list(self._graph.read("explain.genes", keys=keys)[0]["genes"])

    def _check_evaluated(self, prediction: str, reference: str | None) -> None:
        if not any(
            result.facts.get("prediction") == prediction
            and reference in (None, result["reference"])
            for result in published.everything(self._graph)
        ):
            against = f" against {reference!r}" if reference else ""
            raise CopurifyError(
                f"{prediction!r} has not been evaluated{against}. Run `copurify evaluate "
                f"{prediction} --reference {reference or 'NAME'}`."
            )
