"""DIA-NN's pg_matrix: intensities of protein groups, each run headed by the path of its file."""

from copurify.formats.job import Job
from copurify.formats.layout import Format
from copurify.formats.purifications import sheet, wide
from copurify.formats.purifications.detections import Detections
from copurify.formats.source import key
from copurify.formats.table import Table

_COUNTS = ("nsequences", "nproteotypicsequences")


def read(table: Table, job: Job) -> Detections:
    # UniProt's entry names end in the organism: P53_HUMAN.
    job.mention_organisms(table, table.labels("entry").replace("^.*_"))
    # Annotations come and go by version, so where any header is a path, only those are runs.
    any_path = any(sheet.stem(title) != title for title in table.header)
    paths = wide.unclaimed(
        table,
        lambda title: sheet.stem(title) != title if any_path else key(title) not in _COUNTS,
    )
    stems = [(sheet.stem(path), at) for path, at in paths]
    return wide.read(table, job, {}, wide.distinct(table, stems if _differ(stems) else paths))


def _differ(runs: list[tuple[str, int]]) -> bool:
    return len(dict(runs)) == len(runs)


FORMAT = Format(
    read,
    columns={"protein": "proteingroup", "gene": "genes", "entry": "proteinnames"},
    needs=("protein",),
    header=lambda keys: not {"precursorid", "bait", "run"}.intersection(keys),
)
