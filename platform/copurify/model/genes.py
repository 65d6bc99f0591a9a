"""A lab's alias tables as one: which identifiers stand for the same gene."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from copurify.model import arrays
from copurify.model.aliases import AliasTable
from copurify.model.arrays import Floats, Names
from copurify.model.identifiers import is_accession, is_systematic, parent

# How well a spelling names a gene; the lower rank wins.
_IDENTIFIER, _NAME, _ALIAS, _OTHER_CASE, _ISOFORM = range(5)
# In place of a gene, for a spelling that several genes share.
_SEVERAL = ""
# A gene's name, as opposed to a database's number for it.
_like_a_name = re.compile(r"(?!.*[0-9]{5})[A-Za-z][A-Za-z0-9,'()-]{1,11}").fullmatch

Lookup = dict[str, str]


@dataclass(frozen=True)
class Translation:
    """`mapped` counts the identifiers respelled; `unmapped` have no counterpart in the target."""

    names: Names
    mapped: int
    ambiguous: list[str]
    unmapped: list[str]


@dataclass(frozen=True)
class Description:
    """One entry an identifier; `unmapped` lists those that no alias table knows."""

    gene: Names
    name: Names
    aliases: list[list[str]]
    length: Floats
    ambiguous: list[str]
    unmapped: list[str]


class Genes:
    """An identifier beats a standard name, which beats an alias that only one gene has.

    The order of the tables makes no difference.
    """

    def __init__(self, tables: Sequence[AliasTable]) -> None:
        gene_of = _join_entries(tables)
        genes = [arrays.names(map(gene_of.__getitem__, table.ids)) for table in tables]
        self._lookups = _lookups(tables, genes)
        self._lookups[_IDENTIFIER] = gene_of
        self._name: dict[str, str] = {}
        self._length: dict[str, float] = {}
        # Later entries overwrite earlier ones, so a gene's own entry comes last.
        for _, name, gene in sorted(
            (entry == gene, name, gene)
            for table, owners in zip(tables, genes, strict=True)
            for entry, name, gene in zip(table.ids, table.names, owners, strict=True)
            if name and gene
        ):
            self._name[gene] = name
        for table, owners in zip(tables, genes, strict=True):
            for at in np.flatnonzero(table.length > 0):
                for key in filter(None, (table.ids[at], owners[at])):
                    self._length[key] = max(table.length[at], self._length.get(key, 0))

    def translate(self, source: Names, target: Names) -> Translation:
        """Spell the source's identifiers as the target does, and never make two into one."""
        present, taken = set(target), set(source)
        spelling, unclear = self._claims(target)
        claims, _ = self._claims(source)
        names, ambiguous, unmapped = [], [], []
        for old in source:
            new = old
            if old not in present:
                _, gene = self._resolve(old)
                if gene in spelling and claims.get(gene) == old and spelling[gene] not in taken:
                    new = spelling[gene]
                elif gene == _SEVERAL or gene in spelling or gene in unclear:
                    ambiguous.append(old)
                else:
                    unmapped.append(old)
            names.append(new)
        translated = arrays.names(names)
        return Translation(translated, int((translated != source).sum()), ambiguous, unmapped)

    def describe(self, ids: Names) -> Description:
        """What the tables say of one file's proteins. Of two for one gene, the better has it."""
        claims, _ = self._claims(ids)
        genes, ambiguous, unmapped = [], [], []
        for identifier in ids:
            _, gene = self._resolve(identifier)
            known = gene == _SEVERAL or gene in self._lookups[_IDENTIFIER]
            if not known:
                unmapped.append(identifier)
            elif claims.get(gene) != identifier:
                ambiguous.append(identifier)
            genes.append(gene if known and claims.get(gene) == identifier else "")
        spellings = self._spellings(set(genes) - {""}, but=set(ids))
        lengths = (
            self._length.get(identifier) or self._length.get(gene, np.nan)
            for identifier, gene in zip(ids, genes, strict=True)
        )
        return Description(
            arrays.names(genes),
            arrays.names(
                self._name.get(gene) or _only_name(identifier, spellings.get(gene, []))
                for identifier, gene in zip(ids, genes, strict=True)
            ),
            [sorted(spellings.get(gene, ())) for gene in genes],
            np.fromiter(lengths, dtype=np.float64),
            ambiguous,
            unmapped,
        )

    def _resolve(self, spelling: str) -> tuple[int, str]:
        """The rank and the gene. What no table knows is a gene of its own, with its isoforms."""
        for rank, lookup in enumerate(self._lookups):
            if spelling in lookup:
                return rank, lookup[spelling]
        if (accession := parent(spelling)) != spelling:
            return _ISOFORM, self._resolve(accession)[1]
        # Case tells fly genes apart, but yeast Sec13, sec13 and SEC13 are one.
        if spelling != spelling.upper() and is_systematic(
            gene := self._resolve(spelling.upper())[1]
        ):
            return _OTHER_CASE, gene
        return _IDENTIFIER, spelling

    def _claims(self, ids: Iterable[str]) -> tuple[Lookup, set[str]]:
        """For each gene the identifier that names it best, and the genes where two tie."""
        best: dict[str, tuple[int, str]] = {}
        for identifier in ids:
            rank, gene = self._resolve(identifier)
            held, holder = best.get(gene, (rank + 1, ""))
            if rank < held:
                best[gene] = rank, identifier
            elif rank == held and holder != identifier:
                best[gene] = rank, _SEVERAL
        best.pop(_SEVERAL, None)
        claims = {gene: holder for gene, (_, holder) in best.items() if holder}
        return claims, best.keys() - claims.keys()

    def _spellings(self, genes: set[str], but: set[str]) -> dict[str, list[str]]:
        ids, names, aliases = self._lookups
        found = defaultdict(list)
        for spelling, gene in (aliases | names | ids).items():
            if gene in genes and spelling not in but:
                found[gene].append(spelling)
        return found


def _only_name(identifier: str, aliases: list[str]) -> str:
    """A table need not say which name is the standard one, but most genes have just one."""
    names = [
        name
        for name in (identifier, *aliases)
        if _like_a_name(name) and not is_accession(name) and not is_systematic(name)
    ]
    return names[0] if len(names) == 1 and aliases else ""


def _lookup(pairs: Iterable[tuple[str, str]]) -> Lookup:
    found: Lookup = {}
    for spelling, gene in pairs:
        if found.setdefault(spelling, gene) != gene:
            found[spelling] = _SEVERAL
    found.pop("", None)
    return found


def _lookups(tables: Sequence[AliasTable], genes: Sequence[Names]) -> list[Lookup]:
    """One lookup a rank, given the gene of each entry of each table."""
    ids: list[tuple[str, str]] = []
    names: list[tuple[str, str]] = []
    aliases: list[tuple[str, str]] = []
    for table, gene in zip(tables, genes, strict=True):
        ids += zip(table.ids, gene, strict=True)
        names += zip(table.names, gene, strict=True)
        aliases += zip(table.aliases, gene[arrays.owners(table.indptr)], strict=True)
    # An entry that spans several genes must not cloud the names that each has elsewhere.
    return [_lookup(pair for pair in pairs if pair[1]) for pairs in (ids, names, aliases)]


def _join_entries(tables: Sequence[AliasTable]) -> Lookup:
    """The gene of each entry: one of the identifiers of the entries that are that gene."""
    gene_of = {entry: entry for table in tables for entry in table.ids}
    if len(tables) < 2:
        return gene_of

    def root(entry: str) -> str:
        while gene_of[entry] != entry:
            entry = gene_of[entry]
        return entry

    alone = [(table, _lookups([table], [table.ids])) for table in tables]
    links, spanning = [], set()
    for one, other in combinations(alone, 2):
        partners = defaultdict(set)
        for a, b in (*_mentions(*one, *other), *_mentions(*other, *one)):
            partners[a].add(b)
            partners[b].add(a)
        for a, found in partners.items():
            b = next(iter(found))
            # A gene has many accessions, but an accession of several genes is none of them.
            if len(found) > 1 or b == _SEVERAL:
                if is_accession(a) and not any(map(is_accession, found)):
                    spanning.add(a)
            elif a and (len(partners[b]) == 1 or (is_accession(a) and not is_accession(b))):
                links.append((a, b))
    for a, b in links:
        if a not in spanning and b not in spanning:
            kept, joined = sorted((root(a), root(b)), key=_preference)
            gene_of[joined] = kept
    return {entry: _SEVERAL if entry in spanning else root(entry) for entry in gene_of}


def _mentions(
    table: AliasTable, own: list[Lookup], other: AliasTable, theirs: list[Lookup]
) -> Iterator[tuple[str, str]]:
    """Pairs of an entry of `table` and an entry of `other` that seems to be the same gene."""
    ids, names, aliases = theirs
    nameless = set(other.ids[other.names == ""])
    for entry, name in zip(table.ids, table.names, strict=True):
        if entry in ids:
            continue
        found = names.get(entry, aliases.get(entry))
        if found is None and name not in ids:
            found = names.get(name) or (aliases[name] if aliases.get(name) in nameless else None)
        # A table that lists both says that they are two genes.
        if found is not None and found not in own[_IDENTIFIER]:
            yield entry, found


def _preference(identifier: str) -> tuple[bool, bool, str]:
    return not is_systematic(identifier), is_accession(identifier), identifier
