"""Questions in Cypher."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any

from copurify.lab.lookup import Lookup
from copurify.store import readonly

if TYPE_CHECKING:
    import pandas as pd


class Analysis(Lookup):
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
        return readonly.stream(self._graph, query, parameters or {}, timeout)
