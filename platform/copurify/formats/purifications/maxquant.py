"""MaxQuant's proteinGroups.txt."""

from copurify.formats.job import Job
from copurify.formats.layout import Format
from copurify.formats.purifications import wide
from copurify.formats.purifications.detections import CONTAMINANT, DECOY, Detections
from copurify.formats.table import Table

_ORGANISM = r" OS=(?:[^=]*OX=([0-9]+)|([A-Z][a-z]+ [a-z]+))"
_INTENSITIES = ["LFQ intensity", "Reporter intensity corrected", "Intensity", "iBAQ"]


def read(table: Table, job: Job) -> Detections:
    job.mention_organisms(table, table.labels("fasta").extract(_ORGANISM))
    return wide.read(
        table,
        job,
        wide.family(table, job, "count", ["MS/MS count"], after=False),
        wide.family(table, job, "intensity", _INTENSITIES, after=False),
        marks={"decoy": DECOY, "contaminant": CONTAMINANT, "site": "only identified by site"},
    )


FORMAT = Format(
    read,
    columns={
        "protein": "majorityproteinids proteinids",
        "gene": "genenames",
        "length": "sequencelength",
        "fasta": "fastaheaders",
        "decoy": "reverse decoy",
        "contaminant": "potentialcontaminant contaminant",
        "site": "onlyidentifiedbysite",
    },
    needs=("protein",),
    header=lambda keys: not {"proteingroup", "bait", "run"}.intersection(keys),
    families=wide.FAMILIES,
)
