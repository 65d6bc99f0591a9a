"""Cytoscape's SIF: a protein, a type of relation, and any number of partners."""

import numpy as np

from copurify.formats import layout
from copurify.formats.job import Job
from copurify.formats.layout import Format, Rows
from copurify.formats.network.assembly import Pairs
from copurify.formats.source import key
from copurify.formats.table import Table

_BETWEEN_PROTEINS = {"pp", "ppi", "interacts", "interactswith", "incomplexwith", "binds"}
# Cytoscape's codes for protein-DNA, genetic and metabolic relations.
_OTHER = {"pd", "pr", "rc", "cr", "gl", "pm", "mp"}


def read(table: Table, job: Job) -> Pairs:
    row, place, cells = table.records()
    height = int(row.max(initial=-1)) + 1
    names = table.identifiers(cells, row)
    first, other = np.full(height, -1), np.zeros(height, dtype=bool)
    named = ~names.blank()
    first[row[(place == 0) & named]] = np.flatnonzero((place == 0) & named)
    other[row[place == 1]] = cells[place == 1].among(_OTHER)
    partner = (place > 1) & named & (first[row] >= 0) & ~other[row]
    partners = np.bincount(row[partner], minlength=height)
    # A line with several partners counts as one row for each.
    job.receipt.rows_read += int(np.maximum(partners - 1, 0).sum())
    job.receipt.drop("not a protein-protein relation", other.sum())
    job.receipt.drop("no partner", ((partners == 0) & ~other).sum())
    return Pairs(names[first[row[partner]]], names[partner])


def _fits(rows: Rows) -> bool:
    relations = {key(row[1]) for row in rows if len(row) > 1}
    return (
        len(rows[0]) > 2
        and layout.numeric(rows, 0) == layout.numeric(rows, 2)
        and bool(relations & _BETWEEN_PROTEINS)
        and relations <= _BETWEEN_PROTEINS | _OTHER
    )


FORMAT = Format(read, fits=_fits, suffix=".sif", ragged=True)
