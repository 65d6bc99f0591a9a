"""PSI-MITAB 2.5 to 2.8, as IntAct and others write it: `db:value(text)` joined by `|`."""

import numpy as np

from copurify.formats.job import Job
from copurify.formats.labels import Labels
from copurify.formats.layout import Format, Roles, Rows
from copurify.formats.network.assembly import Pairs
from copurify.formats.table import Table
from copurify.model.arrays import Floats

_POSITIONS = {
    "a": 0, "b": 1, "other_a": 2, "other_b": 3, "gene_a": 4, "gene_b": 5, "organism_a": 9,
    "organism_b": 10, "type": 11, "weight": 14, "molecule_a": 20, "molecule_b": 21, "negative": 35,
}  # fmt: skip
_OF_AN_INTERACTOR = {"other": "altids", "gene": "aliases", "organism": "taxid", "molecule": "types"}
# Protein and peptide.
_PROTEIN = r"^-?$|MI:032[67]"
_NO_PROTEIN = r"(?i)^(?:chebi|chembl|rnacentral|complex portal)"
_GENETIC = r"genetic|phenotyp|synthetic|suppress|MI:0208"
# A chain such as P12345-PRO_0000001 stands for its protein.
_ACCESSION = r'(?i)(?:^|\|)uniprot[^:|]{0,20}:"?([A-Z0-9]+(?:-[0-9]+)?)'
_ANY_ID = r'^[^:|]*:"?([^|"(]+)'
_GENE = r'(?:^|\|)[^:|]*:"?([^|"]+)"?\(gene name\)'
_TAXON = r"taxid:([0-9]+)"
_SCORE = r"(?:miscore|^score):([0-9]{1,9}(?:\.[0-9]+)?(?:[eE]-[0-9]+)?)"


def read(table: Table, job: Job) -> Pairs:
    if table.roles["a"] == 0:
        usual = {role: at for role, at in _POSITIONS.items() if at < table.width}
        table.roles = usual | table.roles
    table.drop(table.labels("negative").matches("(?i)^true$"), "negative result")
    table.drop(table.labels("type").matches(_GENETIC), "genetic interaction")
    for end in "ab":
        protein = table.labels(f"molecule_{end}").matches(_PROTEIN)
        table.drop(~protein | table.labels(end).matches(_NO_PROTEIN), "not a protein")
        table.drop(table.labels(end).among(("", "-")), "no partner")
    job.select_organism(table, *(table.labels(f"organism_{end}").extract(_TAXON) for end in "ab"))
    a, b = table.proteins(*(_identifiers(table, end) for end in "ab"))
    job.name_genes(a, table.labels("gene_a").extract(_GENE))
    job.name_genes(b, table.labels("gene_b").extract(_GENE))
    return Pairs(a, b, None if job.columns.get("weight") == "none" else _weights(table))


def _identifiers(table: Table, end: str) -> Labels:
    own, other = table.labels(end), table.labels(f"other_{end}")
    return (
        own.extract(_ACCESSION).otherwise(other.extract(_ACCESSION)).otherwise(own.extract(_ANY_ID))
    )


def _weights(table: Table) -> Floats | None:
    scores = table.labels("weight").extract(_SCORE)
    weight: Floats = np.array([float(text or "nan") for text in scores.values])[scores.codes]
    missing = np.isnan(weight)
    if missing.any() and not missing.all():
        table.receipt.note(f"{missing.sum():,} rows have no score, so every pair weighs 1.")
    return None if missing.any() else weight


def _positions(rows: Rows) -> Roles:
    return {"a": 0, "b": 1}


def _fits(rows: Rows) -> bool:
    return all(len(row) >= 15 for row in rows[:3]) and any(":" in row[0] for row in rows[:3])


FORMAT = Format(
    read,
    columns={
        "a": "idsinteractora idinteractora uniqueidentifierforinteractora uida",
        "b": "idsinteractorb idinteractorb uniqueidentifierforinteractorb uidb",
        **{
            f"{role}_{end}": f"{title}interactor{end}"
            for role, title in _OF_AN_INTERACTOR.items()
            for end in "ab"
        },
        "type": "interactiontypes",
        "weight": "confidencevalues",
        "negative": "negative",
    },
    needs=("a", "b"),
    header=lambda keys: len(keys) >= 15,
    positions=_positions,
    fits=_fits,
    ragged=True,
)
