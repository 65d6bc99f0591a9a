"""Writing a user's file so that it appears whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from copurify.errors import CopurifyError


def check_folder(path: Path) -> None:
    if not path.parent.is_dir():
        raise CopurifyError(f"There is no folder {path.parent}. Create it, or give another path.")


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` if all goes well."""
    try:
        with TemporaryDirectory(dir=path.parent, prefix=".copurify-") as folder:
            draft = Path(folder, path.name)
            yield draft
            draft.replace(path)
    except OSError as error:
        raise CopurifyError(
            f"Cannot write {path}: {error.strerror or error}. Give another path."
        ) from error
