"""From a path to text: unpacked within the limits, and decoded."""

import bz2
import gzip
import io
import lzma
import unicodedata
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path

import charset_normalizer

from copurify import limits
from copurify.errors import CopurifyError
from copurify.formats import workbook
from copurify.formats.source import Source

_PACKERS: dict[bytes, Callable[[Path], io.BufferedIOBase]] = {
    b"\x1f\x8b": gzip.GzipFile,
    **{b"BZh%d1AY&" % level: bz2.BZ2File for level in range(1, 10)},
    b"\xfd7zXZ": lzma.LZMAFile,
}
# Beyond this a packed file is measured before it is kept, so that a bomb costs no memory.
_UNMEASURED_BYTES = 1 << 26


def sources(path: Path) -> list[Source]:
    """The tables in a file: one for text, one a sheet for a workbook."""
    try:
        limits.UNPACKED_BYTES.check(path.stat().st_size)
        with path.open("rb") as file:
            magic = file.read(8)
        if magic.startswith(b"PK\x03\x04"):
            found = _zipped(path)
        else:
            packer = next((p for start, p in _PACKERS.items() if magic.startswith(start)), None)
            data = _unpacked(packer(path)) if packer else path.read_bytes()
            found = [Source(path.name, _utf8(data, path))]
    except FileNotFoundError:
        raise CopurifyError(f"There is no file {path}. Check the path.") from None
    except (PermissionError, IsADirectoryError) as error:
        raise CopurifyError(
            f"Cannot read {path}: {error.strerror}. Give a readable file."
        ) from None
    except (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as error:
        raise _damaged(path, error) from None
    found = [source for source in found if any(map(any, source.head))]
    if not found:
        raise CopurifyError(f"{path.name} is empty. Check that it was saved or copied whole.")
    return found


def _damaged(path: Path, error: Exception) -> CopurifyError:
    return CopurifyError(f"{path.name} is damaged ({error}). Save or download it again.")


def _unpacked(stream: io.BufferedIOBase) -> bytes:
    with stream:
        data = stream.read(_UNMEASURED_BYTES)
        size = len(data)
        if size < _UNMEASURED_BYTES:
            return data
        while block := stream.read(1 << 20):
            size += len(block)
            limits.UNPACKED_BYTES.check(size)
        stream.seek(0)
        return stream.read(size)


def _zipped(path: Path) -> list[Source]:
    try:
        with zipfile.ZipFile(path) as archive:
            # zipfile yields no more than an entry declares, and fails on one that lied.
            limits.UNPACKED_BYTES.check(sum(entry.file_size for entry in archive.infolist()))
            if "xl/workbook.xml" in archive.namelist():
                return workbook.sheets(path, archive)
            names = [name for name in archive.namelist() if not name.startswith("__MACOSX")]
            if len(names) != 1:
                raise CopurifyError(
                    f"{path.name} is neither an xlsx workbook nor a zip of one file. "
                    "Unpack it, or save it as xlsx or text."
                )
            return [Source(Path(names[0]).name, _utf8(archive.read(names[0]), path))]
    except (RuntimeError, ValueError) as error:
        raise _damaged(path, error) from None


def _utf8(data: bytes, path: Path) -> bytes:
    # ASCII is UTF-8 already, and a large file is not worth two more copies.
    text = data if data.isascii() else _recoded(data)
    if text is None or b"\0" in text:
        raise CopurifyError(f"{path.name} is not text. Save it as xlsx, or as text in UTF-8.")
    return text


def _recoded(data: bytes) -> bytes | None:
    # Tables of identifiers look like noise to a detector of prose, so only validity is asked.
    match = charset_normalizer.from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        threshold=100,
        steps=1,
        chunk_size=64,
        preemptive_behaviour=False,
    ).best()
    return None if match is None else _composed(str(match)).encode()


def _composed(text: str) -> str:
    """Names that look the same must be the same, whether typed on a Mac or pasted from the web."""
    return unicodedata.normalize("NFC", text).replace("\u00a0", " ")
