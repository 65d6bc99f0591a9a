"""UniProt's idmapping.dat: an accession, a type of identifier and one identifier a row."""

import numpy as np

from copurify.formats.aliases.assembly import Entries
from copurify.formats.job import Job
from copurify.formats.labels import Labels
from copurify.formats.layout import Format, Roles, Rows
from copurify.formats.table import Table
from copurify.model import organisms
from copurify.model.identifiers import parent

_NAME, _TAXON = "Gene_Name", "NCBI_TaxID"
# The types that name a gene or its protein. Most others name a family, a structure or a clone.
_TYPES = {
    _NAME, "UniProtKB-ID", "Gene_Synonym", "Gene_OrderedLocusName", "Gene_ORFName", "GeneID",
    "RefSeq", "Ensembl", "Ensembl_PRO", "SGD", "FlyBase", "WormBase", "PomBase", "HGNC", "MGI",
    "RGD", "ZFIN", "Araport", "STRING",
}  # fmt: skip


def read(table: Table, job: Job) -> Entries:
    table.drop(~table.labels("type").where({*_TYPES, _TAXON}.__contains__), "not a name")
    ids = table.proteins("id")[0].map(parent)
    stating = table.labels("type").where(_TAXON.__eq__)
    taxa = dict(zip(*ids[stating].paired(table.labels("value")[stating])[:2], strict=True))
    ids = ids[job.select_organism(table, ids.map(lambda i: taxa.get(i, organisms.UNKNOWN)))]
    kind, value = table.labels("type"), table.labels("value")
    # STRING's identifiers are stored without their taxon, and Ensembl's without their version.
    string, versioned = kind.where("STRING".__eq__), kind.where(lambda t: t.startswith("Ens"))
    rows = np.flatnonzero(~string & kind.where(_TYPES.__contains__))
    aliases = [
        (rows, value[rows]),
        (np.flatnonzero(string), value[string].used().map(lambda t: t.partition(".")[2])),
        (np.flatnonzero(versioned), value[versioned].used().map(lambda t: t.partition(".")[0])),
    ]
    names = Labels(
        np.append(value.values, ""),
        np.where(kind.where(_NAME.__eq__), value.codes, len(value.values)),
    )
    return Entries(ids, names, table.numbers("length"), aliases)


def _positions(rows: Rows) -> Roles:
    return {"id": 0, "type": 1, "value": 2}


def _fits(rows: Rows) -> bool:
    types = {_NAME, "UniProtKB-ID", _TAXON}
    return all(len(row) == 3 for row in rows) and any(row[1] in types for row in rows)


FORMAT = Format(read, positions=_positions, fits=_fits)
