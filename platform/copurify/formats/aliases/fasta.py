"""Protein sequences in FASTA: each gives a length, and its title line may give names."""

import numpy as np

from copurify.formats.aliases.assembly import Entries
from copurify.formats.job import Job
from copurify.formats.labels import Labels
from copurify.formats.layout import Format
from copurify.formats.purifications import detections
from copurify.formats.table import Table

_ENTRY_NAME = r"^(?:sp|tr)\|[^|\s]+\|(\S+)"
# As UniProt, Ensembl and SGD write it.
_GENE = r" GN=(\S+)| gene_symbol:(\S+)|^\S+ (\S+) SGDID:"
_ORGANISM = r" OX=([0-9]+)"


def read(table: Table, job: Job) -> Entries:
    job.most_proteins.check(table.source.data.count(b"\n>") + 1)
    records = [text.partition(b"\n") for text in (b"\n" + table.source.data).split(b"\n>")[1:]]
    titles = Labels.of(title.decode().strip() for title, _, _ in records)
    length = np.array([len(s.translate(None, b" \t\n*-")) or np.nan for _, _, s in records])
    ids = titles.replace(r"\s.*").canonical()
    # A search database has decoys, and contaminants of other species.
    keep = detections.unflagged(ids)[1].blank() & ~ids.blank()
    job.receipt.rows_read += len(records)
    job.receipt.drop("decoy, contaminant or unnamed", np.count_nonzero(~keep))
    titles = titles[keep]
    organism, name, entry = (titles.extract(part) for part in (_ORGANISM, _GENE, _ENTRY_NAME))
    job.mention_organisms(table, organism)
    return Entries(ids[keep], name, length[keep], [(np.arange(len(titles)), entry)])


FORMAT = Format(read, fits=lambda rows: rows[0][0].startswith(">"), ragged=True)
