"""Taking files in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from copurify import formats
from copurify.errors import CopurifyError
from copurify.lab.base import Base, Made, Name, fingerprint
from copurify.lab.connection import NoLabError
from copurify.model.aliases import AliasTable
from copurify.model.organisms import UNKNOWN, taxon
from copurify.store import files as stored_files
from copurify.store import snapshots
from copurify.store.kinds import KINDS
from copurify.store.records import Record, Result

# What the user registers: the kind of result that it becomes, and the kind of file that it is.
_KINDS = {
    "purifications": ("dataset", "purifications"),
    "network": ("network", "network"),
    "reference": ("reference", "complexes"),
    "prediction": ("prediction", "complexes"),
    "aliases": ("aliases", "aliases"),
}


@dataclass(frozen=True)
class Registered:
    """The result, and the receipt that says how the files became it."""

    result: Result
    receipt: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        return self.result.to_dict() | {"receipt": self.receipt}


@dataclass(frozen=True)
class Delivery:
    """Files that have been read, and not yet stored."""

    kind: str
    imported: formats.Imported
    paths: list[Path]


class Registration(Base):
    def register(
        self,
        kind: str,
        *files: Path | str,
        name: str | None = None,
        organism: str | int | None = None,
        samples: Path | str | None = None,
        format: str | None = None,
        columns: Mapping[str, str] | None = None,
        meta: Mapping[str, object] | None = None,
        dry_run: bool = False,
    ) -> Registered:
        """Store files as purifications, a network, a reference, a prediction or aliases.

        The format is recognised unless given. `columns` maps a role to a header, `samples` is a
        sample sheet, and `meta` holds fields of your own. A dry run stores nothing.
        """
        delivery = read(kind, files, organism, samples, format, columns)
        return self._deliver(delivery, Name(name or stem(files[0])), meta or {}, dry_run=dry_run)

    def set_meta(self, name: str, meta: Mapping[str, object]) -> dict[str, str]:
        """Change a result's metadata, and return all of it. An empty value deletes a field."""
        self._result(name)
        catalog = self._writer().catalog
        catalog.set_metadata(name, _texts(meta))
        record = catalog.record(name)
        return record.metadata if record else {}

    def _deliver(
        self, delivery: Delivery, name: Name, meta: Mapping[str, object], *, dry_run: bool = False
    ) -> Registered:
        imported, content = delivery.imported, delivery.imported.content
        if not dry_run:
            self._writer()
        receipt = {"format": imported.format} | imported.receipt.to_dict()
        if not isinstance(content, AliasTable):
            receipt |= self._identifiers(imported)
        plan = Result(name.text, delivery.kind, imported.organism)
        if dry_run:
            return Registered(replace(plan, facts=KINDS[plan.kind].facts(content)), receipt)
        sources = [stored_files.describe(path) for path in delivery.paths]
        recipe = fingerprint(sorted(source.sha256 for source in sources), snapshots.digest(content))
        metadata = {field: value for field, value in _texts(meta).items() if value}
        planned = Record(plan, recipe, 0.0, sources, metadata, imported.samples, receipt)
        made = Made(content, gene_names=imported.gene_names)
        result = self._store(name, planned, lambda: made, sources=delivery.paths)
        kept = self._catalog and self._catalog.record(result.name)
        if kept and not metadata.items() <= kept.metadata.items():
            raise CopurifyError(
                f"These files are stored as {result.name!r} with other metadata. "
                "Change that with `copurify set-meta`."
            )
        return Registered(result, receipt)

    def _identifiers(self, imported: formats.Imported) -> dict[str, Any]:
        """How the lab's aliases, as they are now, know this file's proteins."""
        assert not isinstance(imported.content, AliasTable)
        try:
            known = self._genes(imported.organism).describe(imported.content.proteins)
        except NoLabError:
            return {}
        mapped = int((known.gene != "").sum())
        if not mapped:
            return {}
        return {
            "identifiers": {
                "mapped": mapped,
                "ambiguous": known.ambiguous,
                "unmapped": known.unmapped,
            }
        }


def read(
    kind: str,
    files: Sequence[Path | str],
    organism: str | int | None = None,
    samples: Path | str | None = None,
    format: str | None = None,
    columns: Mapping[str, str] | None = None,
) -> Delivery:
    if kind not in _KINDS:
        raise CopurifyError(f"Cannot register {kind!r}. Choose from: {', '.join(_KINDS)}.")
    if not files:
        raise CopurifyError("Name at least one file to register.")
    stored_as, read_as = _KINDS[kind]
    stated = taxon(organism)
    paths = [Path(file).expanduser() for file in files]
    sheet = None if samples is None else Path(samples).expanduser()
    imported = formats.read(
        read_as,
        paths,
        format=format,
        samples=sheet,
        columns=columns,
        organism=None if stated == UNKNOWN else stated,
    )
    return Delivery(stored_as, imported, [*paths, sheet] if sheet else paths)


def stem(file: Path | str) -> str:
    """
    >>> stem("data/screen.v2.tsv.gz")
    'screen.v2'
    """
    return Path(Path(file).name.removesuffix(".gz")).stem.strip()


def _texts(meta: Mapping[str, object]) -> dict[str, str]:
    return {field: "" if value is None else str(value) for field, value in meta.items()}
