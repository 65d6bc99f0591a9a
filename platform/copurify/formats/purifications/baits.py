"""From a bait's label to its protein."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from copurify.errors import some
from copurify.formats.imported import Receipt
from copurify.formats.purifications import sheet
from copurify.formats.purifications.detections import DECOY, Detections, Run
from copurify.model.identifiers import canonical, is_accession, is_systematic, parent


def resolve(
    runs: Mapping[str, Run], parts: Sequence[Detections], receipt: Receipt
) -> dict[str, str]:
    """The protein of each run that has one."""
    proteins = _Proteins(parts, receipt)
    stated = {(name, run["bait"]) for part in parts if part.long for name, run in part.runs.items() if "bait" in run}  # fmt: skip
    groups = defaultdict(list)
    for name, run in runs.items():
        if run["control"] == sheet.NO:
            label = run.get("bait_protein", run["bait"])
            groups[label, "bait_protein" in run or (name, label) in stated].append(name)
    found, labels = {}, set()
    for (label, is_identifier), names in groups.items():
        if protein := proteins.find(label, names, is_identifier):
            found.update(dict.fromkeys(names, protein))
        else:
            labels.add(label)
    if labels:
        receipt.note(
            f"Baits that match no protein of the data, and stay labels: {some(sorted(labels), 12)}. "
            "Name their proteins in a sample sheet's bait_protein column, or register aliases."
        )
    return found


class _Proteins:
    def __init__(self, parts: Sequence[Detections], receipt: Receipt) -> None:
        self._parts, self._receipt = parts, receipt
        self._real = [part.flag.where(lambda reason: reason != DECOY) for part in parts]
        self._ids = {
            protein
            for part, real in zip(parts, self._real, strict=True)
            for protein in part.protein[real].used().values
        }

    def find(self, label: str, runs: list[str], is_identifier: bool) -> str | None:
        """By identifier, else by another name, else by either in any case."""
        if label in self._ids:
            return label
        label = canonical(label)
        exact, caseless = self._synonyms
        found = {label} & self._ids or exact.get(label)
        # An identifier that no run detected is still a protein, and fly Hop is not hop.
        if not found and is_identifier and self._like_preys(label):
            return label
        if not found:
            spellings = caseless.get(label.casefold(), set())
            found = exact[next(iter(spellings))] if len(spellings) == 1 else set()
        if len(found) < 2:
            return next(iter(found), None)
        best = max(sorted(found), key=lambda protein: self._amount(protein, runs))
        self._receipt.note(
            f"The bait {label} fits {some(sorted(found))}. "
            f"It is taken as {best}, the most abundant in its runs."
        )
        return best

    @cached_property
    def _synonyms(self) -> tuple[dict[str, set[str]], dict[str, set[str]]]:
        """The proteins of each name, and the names that differ only in case."""
        exact, caseless = defaultdict(set), defaultdict(set)
        for protein in self._ids:
            exact[protein].add(protein)
            if "-" in protein:
                exact[parent(protein)].add(protein)
        for part, real in zip(self._parts, self._real, strict=True):
            for synonyms in part.synonyms:
                for protein, names in zip(
                    *part.protein[real].paired(synonyms[real])[:2], strict=True
                ):
                    for name in filter(None, names.split(";")):
                        exact[canonical(name)].add(protein)
        for name in exact:
            caseless[name.casefold()].add(name)
        return exact, caseless

    def _like_preys(self, label: str) -> bool:
        """A gene name among accessions would be a second protein beside its own accession."""
        return not self._scheme or is_accession(label) or is_systematic(label) or label.isdigit()

    @cached_property
    def _scheme(self) -> bool:
        """Whether the preys go by a database's ids and not by gene names."""
        coded = sum(is_accession(p) or is_systematic(p) or p.isdigit() for p in self._ids)
        return coded * 2 > len(self._ids)

    def _amount(self, protein: str, runs: list[str]) -> float:
        total = 0.0
        for part in self._parts:
            own = part.run.where(set(runs).__contains__)
            own &= (part.protein.values == protein)[part.protein.codes[part.row]]
            values = part.intensity if part.count is None else part.count
            total += own.sum() if values is None else np.nansum(values[own])
        return total
