"""What every part of `Lab` stands on: reading results, and storing new ones."""

import hashlib
import json
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from copurify.errors import CopurifyError
from copurify.lab.connection import Connection
from copurify.model.genes import Genes
from copurify.model.organisms import UNKNOWN
from copurify.progress import log
from copurify.store import naming, published, snapshots
from copurify.store.graph import Graph
from copurify.store.kinds import KINDS
from copurify.store.records import Content, Record, Result

if TYPE_CHECKING:
    from copurify.store.catalog import Catalog
    from copurify.store.commit import Writer

_NAME = re.compile(r"[^\s\x00-\x1f\x7f\ud800-\udfff]([^\x00-\x1f\x7f\ud800-\udfff]{0,198}\S)?")


@dataclass(frozen=True)
class Made:
    """New content, and what is known of it only once it exists."""

    content: Content
    parameters: dict[str, Any] = field(default_factory=dict)
    facts: dict[str, Any] = field(default_factory=dict)
    gene_names: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Name:
    """A name that copurify chose takes a number if another result has it; a user's is refused."""

    text: str
    chosen_by_user: bool = True

    def __post_init__(self) -> None:
        if not _NAME.fullmatch(self.text):
            raise CopurifyError(
                f"{self.text!r} cannot be a name. Use 1 to 200 characters on one line, with no "
                "blank at either end."
            )

    @classmethod
    def of(cls, given: "str | Name | None", *default: str) -> "Name":
        if isinstance(given, Name):
            return given
        return cls("-".join(default)[:190].strip(), False) if given is None else cls(given)


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


class Base:
    def __init__(
        self,
        folder: Path | str | None = None,
        *,
        uri: str | None = None,
        username: str | None = None,
        password: str | None = None,
    ) -> None:
        self._connection = Connection(folder, uri, username, password)
        self._genes_of: dict[tuple[str, ...], Genes] = {}

    def __repr__(self) -> str:
        return f"Lab({str(self.folder)!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the connection. The server stays up."""
        self._connection.close()

    @property
    def folder(self) -> Path:
        return self._connection.folder.path

    def load(self, name: str) -> Any:
        """A result's content as arrays: Purifications, Network, ComplexSet and so on.

        Its `to_frame()` gives a pandas frame.
        """
        return self._read(self._result(name))

    @property
    def _graph(self) -> Graph:
        return self._connection.open()

    @property
    def _catalog(self) -> "Catalog | None":
        """None for someone who has only the server's address."""
        self._connection.open()
        return self._connection.catalog

    def _writer(self, *, rebuilding: bool = False) -> "Writer":
        """Make the lab if there is none, and settle whatever dead writers left in it."""
        from copurify.store.commit import Writer

        graph = self._connection.open(writing=True, rebuilding=rebuilding)
        assert self._connection.catalog
        writer = Writer(graph, self._connection.catalog, self._connection.folder)
        writer.recover()
        return writer

    def _result(self, name: str, *kinds: str) -> Result:
        return published.get(self._graph, name, *kinds)

    def _read(self, result: Result) -> Any:
        return published.read(self._graph, result)

    def _genes(self, organism: str) -> Genes:
        """The alias tables that apply to data of this organism."""
        every = [result for result in published.everything(self._graph) if result.kind == "aliases"]
        tables = naming.tables_for(organism, every)
        if organism == UNKNOWN and tables != every:
            log.info("The lab has aliases of several organisms; they apply only with --organism.")
        key = tuple(table.digest for table in tables)
        if key not in self._genes_of:
            self._genes_of[key] = Genes([self._read(table) for table in tables])
        return self._genes_of[key]

    def _store(
        self,
        name: Name,
        planned: Record,
        make: Callable[[], Made],
        *,
        inputs: Sequence[Result] = (),
        sources: Sequence[Path] = (),
    ) -> Result:
        """Store what `make` gives, unless the name already holds the result of the same recipe."""
        from importlib.metadata import version

        from copurify.store.catalog import stamp

        writer = self._writer()
        plan = replace(planned.result, inputs=[used.name for used in inputs])
        recipe = fingerprint(
            plan.to_dict() | {"name": ""}, [r.digest for r in inputs], planned.recipe
        )
        for number in count(1):
            text = name.text if number == 1 else f"{name.text}-{number}"
            with writer.holding(text) as entry:
                if entry and entry.recipe == recipe:
                    log.info("%s is already stored just so. Nothing changed.", text)
                    return entry.result
                if entry and name.chosen_by_user:
                    raise CopurifyError(
                        f"The name {text!r} is taken by a different {entry.result.kind}. Choose "
                        "another --name, or remove that one first."
                    )
                if entry:
                    continue
                start = time.perf_counter()
                made = make()
                created, created_by = stamp()
                result = replace(
                    plan,
                    name=text,
                    parameters=plan.parameters | made.parameters,
                    facts=made.facts | KINDS[plan.kind].facts(made.content),
                    digest=snapshots.digest(made.content),
                    created=created,
                    created_by=created_by,
                    version=version("copurify"),
                )
                seconds = time.perf_counter() - start
                record = replace(planned, result=result, recipe=recipe, seconds=seconds)
                writer.write(record, made.content, list(inputs), made.gene_names, sources)
                log.info(
                    "Stored the %s %s in %.1f s.", plan.kind, text, time.perf_counter() - start
                )
                return result
        raise AssertionError
