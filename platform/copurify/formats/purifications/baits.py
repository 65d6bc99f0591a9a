"""From a bait's label to its protein."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from copurify.errors import some
from copurify.formats.imported import Receipt
from copurify.formats.labels import Labels
from copurify.formats.purifications import sheet
from copurify.formats.purifications.detections import DECOY, Detections, Run
from copurify.model.identifiers import ISOFORM, SYSTEMATIC, canonical

# A database's identifier, as opposed to a gene name.
_CODED = rf"{ISOFORM}|^(?:{SYSTEMATIC}|(?:ENS[A-Z]*|FBgn|FBpp|[NX]P_|IPI)?[0-9.]+)$"


def resolve(
    runs: Mapping[str, Run], parts: Sequence[Detections], receipt: Receipt
) -> dict[str, str]:
    """The protein of each run that has one."""
    own = (run for part in parts if part.long for run in part.runs.values())
    stated = {(run["run"], run.get("bait")) for run in own}
    groups = defaultdict(list)
    for name, run in runs.items():
        if run["control"] == sheet.NO:
            label = run.get("bait_protein", run["bait"])
            groups[label, "bait_protein" in run or (name, label) in stated].append(name)
    proteins = _Proteins(parts, [label for label, _ in groups], receipt)
    found, labels = {}, set()
    for (label, is_identifier), names in groups.items():
        if protein := proteins.find(label, names, is_identifier):
            found.update(dict.fromkeys(names, protein))
        else:
            labels.add(label)
    if labels:
        receipt.note(
            f"Baits that match no protein, and stay labels: {some(sorted(labels), 12)}. "
            "Name their proteins in a sample sheet's bait_protein column, or register aliases."
        )
    return found


class _Proteins:
    """The proteins of the data, as far as these labels may mean them."""

    def __init__(self, parts: Sequence[Detections], labels: list[str], receipt: Receipt) -> None:
        self._parts, self._receipt = parts, receipt
        self._real = [~part.flag.among([DECOY]) for part in parts]
        self._ids = Labels.join(
            [part.protein[real].distinct() for part, real in zip(parts, self._real, strict=True)]
        )
        self._known = set(self._ids[self._ids.among(labels)].texts())
        self._labels = [canonical(label) for label in labels if label not in self._known]

    def find(self, label: str, runs: list[str], is_identifier: bool) -> str | None:
        """By identifier, else by another name, else by either in any case."""
        if label in self._known:
            return label
        label = canonical(label)
        spellings = self._spellings.get(label.lower(), {})
        found = spellings.get(label, set())
        # An identifier that no run detected is still a protein, and fly Hop is not hop.
        if label in found or (not found and is_identifier and self._like_preys(label)):
            return label
        if not found and len(spellings) == 1:
            (found,) = spellings.values()
        if len(found) < 2:
            return next(iter(found), None)
        best = max(sorted(found), key=lambda protein: self._amount(protein, runs))
        self._receipt.note(
            f"The bait {label} fits {some(sorted(found))}. "
            f"It is taken as {best}, the most abundant in its runs."
        )
        return best

    @cached_property
    def _spellings(self) -> dict[str, dict[str, set[str]]]:
        """For a label in lower case, the ways that the data spells it, and their proteins."""
        named = [(self._ids, self._ids), (self._ids, self._ids.replace(ISOFORM, r"\1"))]
        for part, real in zip(self._parts, self._real, strict=True):
            for synonyms in part.synonyms:
                row, names = synonyms[real].split(";")
                named.append((part.protein[real][row], names.canonical()))
        spellings: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for proteins, names in named:
            wanted = names.among(self._labels, any_case=True)
            for protein, name in proteins[wanted].pairs(names[wanted]) if wanted.any() else ():
                spellings[name.lower()][name].add(protein)
        return spellings

    def _like_preys(self, label: str) -> bool:
        """A gene name among accessions would be a second protein beside its own accession."""
        return not self._coded or re.match(_CODED, label) is not None

    @cached_property
    def _coded(self) -> bool:
        return bool(self._ids.matches(_CODED).sum() * 2 > len(self._ids))

    def _amount(self, protein: str, runs: list[str]) -> float:
        total = 0.0
        for part in self._parts:
            own = part.run.among(runs) & part.protein.among([protein])[part.row]
            values = part.intensity if part.count is None else part.count
            total += own.sum() if values is None else np.nansum(values[own])
        return total
