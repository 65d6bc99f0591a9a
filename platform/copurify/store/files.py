"""Each result's own folder in the lab: a copy of its content, and of the files it came from."""

import hashlib
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from copurify.errors import CopurifyError
from copurify.folder import Folder
from copurify.store import snapshots
from copurify.store.kinds import KINDS
from copurify.store.records import Content, Record, Result, Source


def slug(name: str) -> str:
    """A name as a file name: any text is a name, and some file systems ignore case."""
    return hashlib.sha256(name.encode()).hexdigest()[:20]


def describe(path: Path) -> Source:
    with path.open("rb") as file:
        return Source(path.name, hashlib.file_digest(file, "sha256").hexdigest(), file.tell())


class Files:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder

    def snapshot(self, name: str) -> Path:
        return self.folder.path / "results" / slug(name) / "content.npz"

    def sources(self, record: Record) -> list[Path]:
        home = self.snapshot(record.result.name).parent
        return [home / f"{n}-{Path(s.file).name[-100:]}" for n, s in enumerate(record.sources, 1)]

    def save(
        self, record: Record, content: Content, gene_names: dict[str, str], sources: Sequence[Path]
    ) -> None:
        with self.folder.writing(self.snapshot(record.result.name)) as file:
            snapshots.save(file, content, gene_names)
        for source, copy in zip(sources, self.sources(record), strict=True):
            self.folder.copy(source, copy)

    def content(self, result: Result) -> Any:
        with self._reading(result.name) as path:
            content = snapshots.load(path, KINDS[result.kind].model)
            if snapshots.digest(content) != result.digest:
                raise ValueError("wrong checksum")
        return content

    def part(self, name: str, field: str) -> Any:
        with self._reading(name) as path:
            return snapshots.part(path, field)

    def changed_sources(self, record: Record) -> list[str]:
        return [
            source.file
            for source, path in zip(record.sources, self.sources(record), strict=True)
            if not path.is_file() or describe(path).sha256 != source.sha256
        ]

    def delete(self, name: str) -> None:
        home = self.snapshot(name).parent
        if home.exists():
            shutil.rmtree(home)

    @contextmanager
    def _reading(self, name: str) -> Iterator[Path]:
        try:
            yield self.snapshot(name)
        except (FileNotFoundError, BadZipFile, EOFError, KeyError, ValueError) as error:
            raise CopurifyError(
                f"The copy of {name!r} in the lab's folder is missing or damaged. "
                "`copurify doctor --repair` writes it again from the graph."
            ) from error
