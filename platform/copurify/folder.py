"""A lab's folder: what lies where, and who may read it."""

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from filelock import BaseFileLock, FileLock

from copurify.errors import CopurifyError


@dataclass(frozen=True)
class Folder:
    """All that is made in it is its owner's alone, or its group's too if the group may write."""

    path: Path

    @property
    def catalog(self) -> Path:
        return self.path / "catalog.sqlite"

    @property
    def settings(self) -> Path:
        return self.path / "settings.toml"

    @property
    def password(self) -> Path:
        return self.path / "password"

    @property
    def queries(self) -> Path:
        return self.path / "queries"

    @property
    def umask(self) -> int:
        return 0o007 if self.path.stat().st_mode & stat.S_IWGRP else 0o077

    def make(self, *parts: str | Path) -> Path:
        """Make the lab's folder and this one inside it, where they are missing."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        inner = self.path
        for part in self.path.joinpath(*parts).relative_to(self.path).parts:
            inner /= part
            inner.mkdir(mode=0o700, exist_ok=True)
            self._permit(inner)
        return inner

    def touch(self, path: Path) -> None:
        self.make(path.parent)
        path.touch(mode=0o600)
        self._permit(path)

    @contextmanager
    def writing(self, path: Path) -> Iterator[BinaryIO]:
        """Write a file that appears whole or not at all."""
        partial = path.with_name(f".{path.name}.partial")
        partial.unlink(missing_ok=True)
        self.touch(partial)
        try:
            with partial.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)

    def write_text(self, path: Path, text: str) -> None:
        with self.writing(path) as file:
            file.write(text.encode())

    def copy(self, source: Path, path: Path) -> None:
        with source.open("rb") as original, self.writing(path) as file:
            shutil.copyfileobj(original, file)

    def lock(self, name: str) -> BaseFileLock:
        """A lock that the system frees when its holder dies."""
        return FileLock(self.make("locks") / f"{name}.lock", mode=0o666 & ~self.umask)

    def share(self, group: str) -> None:
        """Open everything to one Unix group, and to nobody else."""
        try:
            shutil.chown(self.path, group=group)
        except LookupError:
            raise CopurifyError(
                f"There is no group {group!r}. `groups` lists the ones that you are in."
            ) from None
        self.path.chmod(0o2770)
        for path in self.path.rglob("*"):
            if not path.is_symlink():
                shutil.chown(path, group=group)
                self._permit(path)

    def _permit(self, path: Path) -> None:
        # Set-group-ID hands a shared folder's group on to what is made inside it.
        inherited = self.path.stat().st_mode & stat.S_ISGID
        mode = (0o777 | inherited if path.is_dir() else 0o666) & ~self.umask
        status = path.stat()
        if stat.S_IMODE(status.st_mode) != mode and (
            os.name == "nt" or status.st_uid == os.getuid()
        ):
            path.chmod(mode)
