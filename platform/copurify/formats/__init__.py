"""Files in and out. `read` recognises a file by its content and says what it made of it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack, cast

from copurify.formats.imported import Imported, Receipt, SheetNeeded

if TYPE_CHECKING:
    from copurify.model import ComplexSet, Network, Purifications
    from copurify.model.aliases import AliasTable

__all__ = [
    "FORMATS",
    "Imported",
    "Receipt",
    "SheetNeeded",
    "read",
    "read_aliases",
    "read_complexes",
    "read_network",
    "read_purifications",
]

# Each format is a module in its kind's package. A file is offered to them in this order.
FORMATS = {
    "purifications": (
        *("reprint", "diann", "maxquant", "spectronaut", "discoverer", "replicates", "long"),
        *("lists", "report", "fragpipe", "single", "matrix", "saint"),
    ),
    "network": ("biogrid", "mitab", "bioplex", "saintexpress", "string", "sif", "edges"),
    "complexes": (
        "complexportal",
        "corum",
        "humap",
        "lists",
        "membership",
        "gmt",
        "named",
        "lines",
    ),
    "aliases": ("uniprot", "fasta", "sgd", "idmapping", "plain"),
}


class Options(TypedDict, total=False):
    format: str | None
    samples: Path | str | None
    columns: Mapping[str, str] | None
    organism: str | None


def read(
    kind: str,
    paths: Sequence[Path | str],
    *,
    format: str | None = None,
    samples: Path | str | None = None,
    columns: Mapping[str, str] | None = None,
    organism: str | None = None,
) -> Imported:
    """Read files of one kind (a key of `FORMATS`) as one.

    `format` overrides recognition, and `samples` is a sample sheet. `columns` maps a role to a
    header, a position counted from 1, or "none". `organism` picks one of a file's species.
    """
    from copurify.formats import reading

    return reading.read(
        kind, [Path(path) for path in paths], format, samples, columns or {}, organism
    )


def read_purifications(*paths: Path | str, **options: Unpack[Options]) -> "Purifications":
    return cast("Purifications", read("purifications", paths, **options).content)


def read_network(*paths: Path | str, **options: Unpack[Options]) -> "Network":
    return cast("Network", read("network", paths, **options).content)


def read_complexes(*paths: Path | str, **options: Unpack[Options]) -> "ComplexSet":
    return cast("ComplexSet", read("complexes", paths, **options).content)


def read_aliases(*paths: Path | str, **options: Unpack[Options]) -> "AliasTable":
    return cast("AliasTable", read("aliases", paths, **options).content)
