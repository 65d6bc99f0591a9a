"""Writes and removals that span the graph, the catalog and the folder, and survive being killed.

A writer holds its name's file lock for as long as it lives. It reserves the name in the catalog as
pending, loads in batches, publishes in one last transaction, and marks the name done. A removal
is marked in the catalog first. So an unfinished entry whose lock is free has lost its writer, and
its state says how to settle it.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, Timeout

from copurify import progress
from copurify.errors import CopurifyError
from copurify.folder import Folder
from copurify.store import naming, published
from copurify.store.catalog import DONE, PENDING, Catalog, Entry
from copurify.store.files import Files, slug
from copurify.store.graph import Graph
from copurify.store.kinds import KINDS
from copurify.store.records import Content, Record, Result


class Writer:
    def __init__(self, graph: Graph, catalog: Catalog, folder: Folder) -> None:
        self.graph, self.catalog, self.folder = graph, catalog, folder
        self.files = Files(folder)

    @contextmanager
    def holding(self, name: str) -> Iterator[Entry | None]:
        """Own a name, after any live writer of it has finished. Yields what is stored under it."""
        with self._lock(name):
            self._settle(name)
            yield self.catalog.entries().get(name)

    def write(
        self,
        record: Record,
        content: Content,
        inputs: list[Result],
        gene_names: dict[str, str],
        sources: Sequence[Path],
    ) -> None:
        """Store a result under a free name that the caller is `holding`."""
        name = record.result.name
        with self.folder.lock("proteins"):
            self.catalog.reserve(record, inputs)
        try:
            self.files.save(record, content, gene_names, sources)
            self.load(record.result, content)
            self.catalog.finish(name)
        except Exception:
            # If the fault also stops this, the next writer does it. So it does after Ctrl-C,
            # which should end the command at once.
            with suppress(CopurifyError, OSError):
                self._settle(name)
            raise

    def load(self, result: Result, content: Content) -> None:
        """Write the content to the graph, and publish it."""
        kind = KINDS[result.kind]
        steps = kind.load(self.graph, result, content)
        head = {"properties": published.properties(result), "labels": kind.labels}
        with self.folder.lock("names"):
            others = self.whole(but=result.name)
            linked = [result.name, *(other.name for other in others if result.name in other.inputs)]
            self.graph.transact(
                ("results.publish", head),
                ("results.link", {"names": linked}),
                *steps,
                *naming.on_adding(self.graph, self.files, result, others),
            )

    def unload(self, result: Result) -> None:
        """Withdraw a result from the graph at once, and then delete its parts."""
        self.graph.write("results.unpublish", name=result.name)
        with progress.bar("Clearing", result.facts.get("pairs")) as advance:
            for statement in KINDS[result.kind].clearing:
                for deleted in self.graph.drain(statement, name=result.name):
                    advance(deleted)

    def remove(self, name: str, *, cascade: bool) -> list[str]:
        doomed = self.catalog.condemn(name, cascade=cascade)
        for each in doomed:
            with self._lock(each):
                self._settle(each)
        return doomed

    def recover(self) -> None:
        """Settle what dead writers left. A live writer holds its lock, and is passed over."""
        for name, entry in reversed(self.catalog.entries().items()):
            if entry.state != DONE:
                with suppress(Timeout), self._lock(name).acquire(blocking=False):
                    self._settle(name)

    def whole(self, but: str | None = None) -> list[Result]:
        """The results that are stored or just published, oldest first."""
        return [
            entry.result
            for name, entry in self.catalog.entries().items()
            if name != but
            and (entry.state == DONE or (entry.state == PENDING and self._is_published(name)))
        ]

    def rename_proteins(self) -> None:
        with self.folder.lock("names"):
            self.graph.transact(*naming.afresh(self.graph, self.files, self.whole()))

    def clear_unused_proteins(self, but: str | None = None) -> None:
        """A live writer's proteins look unused until its pairs land, so then they all stay."""
        with self.folder.lock("proteins"):
            if all(e.state != PENDING or name == but for name, e in self.catalog.entries().items()):
                sum(self.graph.drain("proteins.clear_unused"))

    def _settle(self, name: str) -> None:
        entry = self.catalog.entries().get(name)
        if entry is None or entry.state == DONE:
            return
        # Taking a turn waits for a commit that the dead writer had already sent.
        self.graph.transact()
        if entry.state == PENDING and self._is_published(name):
            self.catalog.finish(name)
            return
        self.unload(entry.result)
        if entry.state != PENDING and entry.result.kind != "evaluation":
            self.rename_proteins()
        self.clear_unused_proteins(but=name)
        # Whoever is reading the folder's files for names or for a backup holds these.
        with self.folder.lock("backup"), self.folder.lock("names"):
            self.files.delete(name)
            self.catalog.forget(name)

    def _is_published(self, name: str) -> bool:
        return bool(self.graph.read("results.read", name=name))

    def _lock(self, name: str) -> BaseFileLock:
        return self.folder.lock(slug(name))
