"""Finding proteins by whatever the user calls them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from copurify.errors import CopurifyError, some, suggest
from copurify.lab.base import Base
from copurify.model.identifiers import canonical
from copurify.model.organisms import UNKNOWN, taxon
from copurify.progress import log

Protein = dict[str, Any]

_FIELDS = ("key", "id", "organism", "name")


class Lookup(Base):
    def _find(
        self, terms: Sequence[str], organism: str | int | None = None
    ) -> dict[str, list[Protein]]:
        """For each term that is known, its proteins: each with key, id, organism and name.

        Within an organism an identifier beats a gene name, that beats an alias, and all beat a
        match in another case. The same gene under another identifier comes along.
        """
        wanted = taxon(organism)
        spelled = {term: canonical(term.strip()) for term in terms}
        candidates = defaultdict(list)
        for row in self._graph.read("proteins.find", terms=[s.lower() for s in spelled.values()]):
            protein = row["protein"]
            if wanted == UNKNOWN or protein["organism"] in (wanted, UNKNOWN):
                for spelling in {s.lower() for s in _spellings(protein)}:
                    candidates[spelling].append(row)
        found = {term: _best(s, candidates[s.lower()]) for term, s in spelled.items()}
        unknown = [term for term, proteins in found.items() if not proteins]
        if len(unknown) == len(found):
            raise self._unknown_proteins(unknown)
        if unknown:
            log.warning("The lab has no protein called %s.", some(unknown, 20))
        return {term: proteins for term, proteins in found.items() if proteins}

    def _gene_names(self, organism: str) -> dict[str, str]:
        """Identifier to gene name, for the proteins of one organism that have one."""
        return dict(self._graph.read("proteins.read_gene_names", organism=organism)[0]["names"])

    def _unknown_proteins(self, terms: list[str]) -> CopurifyError:
        if not terms:
            return CopurifyError("Name at least one protein.")
        [known] = self._graph.read("proteins.read_spellings")
        return CopurifyError(
            f"The lab has no protein called {some(terms)}.{suggest(terms[0], known['spellings'])} "
            "To search by gene name or accession, first run `copurify register aliases FILE`."
        )


def _spellings(protein: Protein) -> list[str]:
    return [protein["id"], protein["name"] or protein["id"], *protein["aliases"]]


def _can_meet(one: Protein, other: Protein) -> bool:
    return len({one["organism"], other["organism"]} - {UNKNOWN}) < 2


def _best(term: str, rows: list[dict[str, Any]]) -> list[Protein]:
    def rank(protein: Protein) -> tuple[bool, int]:
        known = _spellings(protein)
        if term in known:
            return False, min(known.index(term), 2)
        return True, min([s.lower() for s in known].index(term.lower()), 2)

    found = {}
    for row in rows:
        protein = row["protein"]
        rivals = (other["protein"] for other in rows if _can_meet(protein, other["protein"]))
        if rank(protein) == min(map(rank, rivals)):
            for same in (protein, *row["same_gene"]):
                if _can_meet(protein, same):
                    found[same["key"]] = {field: same[field] for field in _FIELDS}
    return sorted(found.values(), key=lambda protein: (protein["organism"], protein["id"]))
