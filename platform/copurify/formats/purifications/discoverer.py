"""Proteome Discoverer's table of proteins, with an abundance for each file: F1, F2 and so on."""

import re

from copurify.formats.job import Job
from copurify.formats.layout import Format
from copurify.formats.purifications import wide
from copurify.formats.purifications.detections import CONTAMINANT, Detections
from copurify.formats.table import Table

_abundance = re.compile(r"abundances?(?:normalized)?f[0-9]").match


def read(table: Table, job: Job) -> Detections:
    table.drop(table.labels("master").matches("(?i)candidate|^none$"), "not a master protein")
    columns = wide.family(
        table, job, "intensity", ["Abundances Normalized", "Abundance"], after=False
    )
    # `Abundance Ratio` starts alike.
    runs = {run: at for run, at in columns.items() if re.match("(?i)F[0-9]", run)} or columns
    counts = wide.family(table, job, "count", [], after=False)
    return wide.read(table, job, counts, runs, marks={"contaminant": CONTAMINANT})


FORMAT = Format(
    read,
    columns={
        "protein": "accession",
        "gene": "genesymbol",
        "length": "aas numberofaas",
        "master": "master",
        "contaminant": "contaminant",
    },
    needs=("protein",),
    header=lambda keys: any(map(_abundance, keys)),
    families=wide.FAMILIES,
)
