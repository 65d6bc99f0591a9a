"""The gene, name and aliases on each Protein node.

They follow from the alias tables and the registered files alone, whichever came first: the oldest
result that holds a protein describes it, and the first file to give a gene name fills a gap.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from copurify.model.genes import Genes
from copurify.model.organisms import UNKNOWN
from copurify.store import baits
from copurify.store.files import Files
from copurify.store.graph import Graph, Step
from copurify.store.records import Result

# Identifier to [identifier, gene, name, aliases], as the statements read and write them.
Rows = dict[str, list[Any]]

_WITH_PROTEINS = ("dataset", "network", "reference", "prediction")


def tables_for(organism: str, results: Iterable[Result]) -> list[Result]:
    """The alias tables that apply to an organism's data. If it is unknown, the lab's only one."""
    tables = [result for result in results if result.kind == "aliases"]
    stated = {table.organism for table in tables} - {UNKNOWN}
    if organism == UNKNOWN and len(stated) == 1:
        [organism] = stated
    return [table for table in tables if table.organism in (organism, UNKNOWN)]


def on_adding(graph: Graph, files: Files, new: Result, others: list[Result]) -> list[Step]:
    """The steps that name proteins as `new` is published."""
    if new.kind == "aliases":
        return afresh(graph, files, [*others, new])
    if new.kind not in _WITH_PROTEINS:
        return []
    ids = files.part(new.name, "proteins").tolist()
    [stored] = graph.read("proteins.read_names", organism=new.organism, ids=ids)
    before = {new.organism: _by_id(stored["names"])}
    genes = _genes(files, others)
    steps = _steps(before, _named(files, [new], others, before, genes))
    return [*steps, *baits.relink(graph, files, [new], genes)]


def afresh(graph: Graph, files: Files, results: list[Result]) -> list[Step]:
    """The steps that make every name what it would be with just these results."""
    before = {
        row["organism"]: _by_id(row["names"]) for row in graph.read("proteins.read_all_names")
    }
    genes = _genes(files, results)
    steps = _steps(before, _named(files, results, results, {}, genes))
    return [*steps, *baits.relink(graph, files, results, genes)]


def _genes(files: Files, results: list[Result]) -> Callable[[str], Genes]:
    return cache(lambda organism: Genes([files.content(t) for t in tables_for(organism, results)]))


def _named(
    files: Files,
    holders: list[Result],
    results: list[Result],
    start: dict[str, Rows],
    genes: Callable[[str], Genes],
) -> dict[str, Rows]:
    tables = [result for result in results if result.kind == "aliases"]
    named = defaultdict(dict, {organism: dict(rows) for organism, rows in start.items()})
    for holder in (holder for holder in holders if holder.kind in _WITH_PROTEINS):
        rows, ids = named[holder.organism], files.part(holder.name, "proteins")
        if not rows.keys() >= set(ids):
            # A protein of unknown organism takes a name only if all organisms' tables agree.
            stated = {t.organism for t in tables} - {UNKNOWN} if holder.organism == UNKNOWN else ()
            views = [genes(organism).describe(ids) for organism in stated or [holder.organism]]
            for at, protein in enumerate(ids):
                known = {
                    v.gene[at]: (v.name[at] or None, v.aliases[at]) for v in views if v.gene[at]
                }
                gene, (name, aliases) = known.popitem() if len(known) == 1 else (None, (None, []))
                rows.setdefault(protein, [protein, gene, name, aliases])
        for protein, name in files.part(holder.name, "gene_names").items():
            if protein in rows and rows[protein][2] is None:
                rows[protein] = [protein, rows[protein][1], name, rows[protein][3]]
    return named


def _steps(before: dict[str, Rows], after: dict[str, Rows]) -> list[Step]:
    steps = []
    for organism in before.keys() | after.keys():
        old, new = before.get(organism, {}), after.get(organism, {})
        changed = [row for protein, row in new.items() if old.get(protein) != row]
        changed += [[protein, None, None, None] for protein in old.keys() - new.keys()]
        if changed:
            steps.append(("proteins.set_names", {"organism": organism, "names": changed}))
    return steps


def _by_id(rows: Iterable[list[Any]]) -> Rows:
    return {row[0]: row for row in rows}
