"""One import in progress: what the user asked for, and what the files have told so far."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from copurify import limits
from copurify.errors import CopurifyError, some
from copurify.formats.imported import Receipt
from copurify.formats.labels import Labels, share
from copurify.formats.numbers import is_missing
from copurify.formats.table import Table
from copurify.model import organisms
from copurify.model.arrays import Flags
from copurify.model.organisms import UNKNOWN

# The share of rows that makes an organism the file's own. CORUM's two thirds human does not.
_EVIDENT = 0.9


@dataclass
class Job:
    columns: Mapping[str, str] = field(default_factory=dict)
    sheet: Path | None = None
    wanted_organism: str = UNKNOWN
    most_proteins: limits.Limit = limits.PROTEINS
    receipt: Receipt = field(default_factory=Receipt)
    samples: list[dict[str, str]] = field(default_factory=list)
    _organisms: dict[str, str] = field(default_factory=dict)
    _genes: dict[str, str] = field(default_factory=dict)

    @property
    def organism(self) -> str:
        return organisms.meet({"--organism": self.wanted_organism} | self._organisms)

    @property
    def gene_names(self) -> dict[str, str]:
        return {protein: gene for protein, gene in self._genes.items() if gene}

    def name_genes(self, proteins: Labels, genes: Labels) -> None:
        """Learn each row's gene name. A list of genes names no protein, nor do rows that differ."""
        named = genes.matches("^[^;]+$") & ~genes.among("-")
        if not named.any():
            return
        proteins, genes, _ = proteins[named].paired(genes[named])
        genes = genes.only(np.bincount(proteins.codes)[proteins.codes] == 1)
        learnt = dict(zip(proteins.texts().tolist(), genes.texts().tolist(), strict=True))
        for protein in self._genes.keys() & learnt.keys():
            if self._genes[protein] != learnt[protein]:
                learnt[protein] = ""
        self._genes |= learnt

    def select_organism(self, table: Table, *stated: Labels) -> Flags:
        """Drop the rows of other organisms, and return which rows were kept."""
        first, *others = share(*(labels.map(_taxon) for labels in stated))
        alike = np.ones(len(first), dtype=bool)
        for other in others:
            alike &= other.codes == first.codes
        counts = _tally(first[alike])
        own = self._choose(table, counts)
        if own == UNKNOWN and len(counts) > 1:
            raise CopurifyError(
                f"{table.source.name} mixes organisms: {_listed(counts)}. "
                "Choose one with --organism."
            )
        keep = alike if own == UNKNOWN else alike & first.among((own, UNKNOWN))
        table.drop(~alike, "between two organisms")
        table.drop(~keep[alike], "of another organism")
        return keep

    def mention_organisms(self, table: Table, stated: Labels) -> None:
        """Learn the organism of a search result, whose odd viral or tag protein must stay."""
        counts = _tally(stated.map(lambda text: organisms.find(text) or UNKNOWN))
        if self._choose(table, counts) == UNKNOWN and len(counts) > 1:
            self.receipt.note(
                f"{table.source.name} has proteins of several organisms: {_listed(counts)}."
            )

    def _choose(self, table: Table, counts: Counter[str]) -> str:
        own = self.wanted_organism
        for taxon, count in counts.most_common(1):
            if count >= _EVIDENT * counts.total() and own == UNKNOWN and taxon.isdigit():
                own = taxon
            if own != UNKNOWN and own not in counts and taxon.isdigit():
                raise CopurifyError(
                    f"{table.source.name} holds {_listed(counts)}, not {organisms.describe(own)}. "
                    "Correct --organism."
                )
        self._organisms[table.source.name] = own
        return own


def _taxon(text: str) -> str:
    """A name that is not known here still tells one organism's rows from another's."""
    return UNKNOWN if is_missing(text) else organisms.find(text) or text


def _tally(taxa: Labels) -> Counter[str]:
    counts = zip(taxa.values, np.bincount(taxa.codes).tolist(), strict=False)
    return Counter({taxon: count for taxon, count in counts if count and taxon != UNKNOWN})


def _listed(counts: Counter[str]) -> str:
    return some(
        f"{organisms.describe(taxon)} in {n:,} of its rows" for taxon, n in counts.most_common()
    )
