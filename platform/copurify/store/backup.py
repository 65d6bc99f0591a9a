"""A whole lab as one zip archive: its catalog, every result's content, and the registered files.

Results never change once written, so the copies in the folder are the graph as it was stored,
whichever server holds it. Neither the settings nor any password go in.
"""

import zlib
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from copurify import progress
from copurify.errors import CopurifyError, some
from copurify.folder import Folder
from copurify.store.catalog import DONE, Catalog
from copurify.store.commit import Writer
from copurify.store.files import Files
from copurify.store.records import Record


def save(writer: Writer, path: Path) -> list[str]:
    """Write the archive, while others go on writing. Returns the names of what it holds."""
    folder = writer.folder
    if path.exists():
        raise CopurifyError(f"{path} exists already. Name a new file, so no older backup is lost.")
    with folder.lock("backup"), TemporaryDirectory(dir=path.parent, prefix=".backup") as scratch:
        copy, partial = Folder(Path(scratch)).catalog, Path(scratch) / "archive"
        writer.catalog.database.copy(copy)
        records = _whole(Catalog(copy))
        with (
            ZipFile(
                partial, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
            ) as archive,
            progress.bar("Archiving", len(records)) as advance,
        ):
            archive.write(copy, copy.name)
            for record in records:
                _verify(writer.files, record)
                for file in (
                    writer.files.snapshot(record.result.name),
                    *writer.files.sources(record),
                ):
                    archive.write(file, file.relative_to(folder.path))
                advance(1)
            for file in folder.queries.glob("*.cypher"):
                archive.write(file, file.relative_to(folder.path))
        partial.chmod(0o666 & ~folder.umask)
        partial.replace(path)
    return [record.result.name for record in records]


def unpack(path: Path, into: Path) -> tuple[Catalog, Files]:
    """Open an archive and check all of it, before any lab is touched."""
    folder = Folder(into)
    try:
        with ZipFile(path) as archive:
            archive.getinfo(folder.catalog.name)
            archive.extractall(into)
    except (BadZipFile, KeyError, EOFError, zlib.error):
        raise CopurifyError(
            f"{path} is no copurify backup, or is damaged. Give one that `copurify backup` wrote."
        ) from None
    catalog, files = Catalog(folder.catalog), Files(folder)
    for record in _whole(catalog):
        _verify(files, record)
    return catalog, files


def restore(writer: Writer, catalog: Catalog, files: Files) -> list[str]:
    """Store each result again, by the usual commit, so a restore that was cut short resumes."""
    records = {record.result.name: record for record in _whole(catalog)}
    foreign = [
        r.name for r in writer.whole() if r.name not in records or r != records[r.name].result
    ]
    if foreign:
        raise CopurifyError(
            f"This lab already holds {some(foreign)}. Restore into an empty one, with --lab FOLDER."
        )
    for name, record in records.items():
        with writer.holding(name) as entry:
            if entry is None:
                progress.log.info("Restoring %s.", name)
                inputs = [records[used].result for used in record.result.inputs]
                content, gene_names = files.content(record.result), files.part(name, "gene_names")
                writer.write(record, content, inputs, gene_names, files.sources(record))
    for sweep in catalog.sweeps():
        if {sweep["input"], sweep["reference"]} <= records.keys():
            writer.catalog.save_sweep(**sweep)
            writer.catalog.save_sweep_scores(sweep["key"], catalog.sweep_scores(sweep["key"]))
    for file in files.folder.queries.glob("*.cypher"):
        writer.folder.copy(file, writer.folder.queries / file.name)
    return list(records)


def _whole(catalog: Catalog) -> list[Record]:
    """The finished results whose inputs are all finished too."""
    records: dict[str, Record] = {}
    for name, entry in catalog.entries().items():
        finished = entry.state == DONE and records.keys() >= set(entry.result.inputs)
        if finished and (record := catalog.record(name)):
            records[name] = record
    return list(records.values())


def _verify(files: Files, record: Record) -> None:
    files.content(record.result)
    if changed := files.changed_sources(record):
        raise CopurifyError(
            f"The kept copy of {some(changed)} for {record.result.name!r} is missing or changed. "
            f"Put the original back in {files.snapshot(record.result.name).parent}."
        )
