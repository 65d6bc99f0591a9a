"""DIA-NN's pg_matrix: intensities of protein groups, each run headed by the path of its file."""

from copurify.formats import layout
from copurify.formats.job import Job
from copurify.formats.layout import Format
from copurify.formats.purifications import sheet, wide
from copurify.formats.purifications.detections import Detections
from copurify.formats.table import Table

_ANNOTATIONS = {"", "proteinids", "firstproteindescription", "nsequences", "nproteotypicsequences"}


def read(table: Table, job: Job) -> Detections:
    # UniProt's entry names end in the organism: P53_HUMAN.
    job.mention_organisms(table, table.labels("entry").map(lambda name: name.rpartition("_")[2]))
    paths = [
        (title, at)
        for at, title in enumerate(table.header)
        if at not in table.roles.values() and layout.key(title) not in _ANNOTATIONS
    ]
    stems = [(sheet.stem(path), at) for path, at in paths]
    return wide.read(table, job, {}, wide.distinct(table, stems if _differ(stems) else paths))


def _differ(runs: list[tuple[str, int]]) -> bool:
    return len(dict(runs)) == len(runs)


FORMAT = Format(
    read,
    columns={"protein": "proteingroup", "gene": "genes", "entry": "proteinnames"},
    needs=("protein",),
    header=lambda keys: "precursorid" not in keys and "bait" not in keys,
)
