"""UniProt's idmapping.dat: an accession, a type of identifier and one identifier a row."""

import numpy as np

from copurify.formats.aliases.assembly import Entries
from copurify.formats.job import Job
from copurify.formats.layout import Format, Roles, Rows
from copurify.formats.table import Table
from copurify.model.identifiers import ISOFORM

_NAME, _TAXON = "Gene_Name", "NCBI_TaxID"
# The types that name a gene or its protein. Most others name a family, a structure or a clone.
_TYPES = {
    _NAME, "UniProtKB-ID", "Gene_Synonym", "Gene_OrderedLocusName", "Gene_ORFName", "GeneID",
    "RefSeq", "Ensembl", "Ensembl_PRO", "SGD", "FlyBase", "WormBase", "PomBase", "HGNC", "MGI",
    "RGD", "ZFIN", "Araport", "STRING",
}  # fmt: skip


def read(table: Table, job: Job) -> Entries:
    table.drop(~table.labels("type").among({*_TYPES, _TAXON}), "not a name")
    ids = table.proteins("id")[0].replace(ISOFORM, r"\1")
    stating = table.labels("type").among([_TAXON])
    taxa = dict(ids[stating].pairs(table.labels("value")[stating]))
    ids = ids[job.select_organism(table, ids.map(lambda protein: taxa.get(protein, "")))]
    kind, value = table.labels("type"), table.labels("value")
    # STRING's identifiers are stored without their taxon, and others often lack their version.
    string, versioned = kind.among(["STRING"]), kind.matches("^(?:Ensembl|RefSeq)")
    whole = kind.among(_TYPES) & ~string
    aliases = [
        (np.flatnonzero(whole), value[whole]),
        (np.flatnonzero(string), value[string].used().replace(r"^[0-9]+\.")),
        (np.flatnonzero(versioned), value[versioned].used().first(".")),
    ]
    names = value.only(kind.among([_NAME]))
    return Entries(ids, names, table.numbers("length"), aliases)


def _positions(rows: Rows) -> Roles:
    return {"id": 0, "type": 1, "value": 2}


def _fits(rows: Rows) -> bool:
    types = {_NAME, "UniProtKB-ID", _TAXON}
    return all(len(row) == 3 for row in rows) and any(row[1] in types for row in rows)


FORMAT = Format(read, positions=_positions, fits=_fits)
