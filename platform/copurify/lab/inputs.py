"""Stored results made ready for the science: in one identifier scheme, filtered and pooled."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from copurify.errors import CopurifyError
from copurify.lab.base import Base
from copurify.model import ComplexSet, Purifications, arrays
from copurify.model.arrays import Names
from copurify.model.genes import Genes
from copurify.model.identifiers import is_accession, is_systematic
from copurify.model.organisms import meet
from copurify.store import baits
from copurify.store.records import Result

# Real screens of this many proteins always share a few, if only their contaminants.
_SURE_TO_MEET = 100


class Inputs(Base):
    def _results(self, names: Sequence[str], *kinds: str) -> list[Result]:
        if not names or len(set(names)) < len(names):
            raise CopurifyError("Name at least one input, and each only once.")
        return [self._result(name, *kinds) for name in names]

    def _origins(self, result: Result) -> list[Result]:
        """The data sets that a result came from, if any."""
        if result.kind == "dataset":
            return [result]
        found = (o for name in result.inputs for o in self._origins(self._result(name)))
        return list({origin.name: origin for origin in found}.values())

    def _datasets(self, datasets: Sequence[Result], organism: str) -> dict[str, Purifications]:
        """Each data set as stored, with its proteins spelled as in the ones before it."""
        from copurify.scoring.pooling import renamed

        genes = self._genes(organism)
        loaded: dict[str, Purifications] = {}
        for result in datasets:
            data = _completed(self._read(result), genes)
            if loaded:
                scheme = arrays.sorted_names(*(earlier.proteins for earlier in loaded.values()))
                spelled = genes.translate(data.proteins, scheme).names
                if set(spelled).isdisjoint(scheme) and _should_meet(spelled, scheme):
                    raise strangers(next(iter(loaded)), scheme, result.name, spelled)
                data = renamed(data, spelled)
            loaded[result.name] = data
        return loaded

    def _pooled(self, datasets: Sequence[Result], preparation: Mapping[str, Any]) -> Purifications:
        """The runs that scores see. `preparation` holds the parameters of `prepare`."""
        from copurify.scoring.pooling import pool

        return pool(self._datasets(datasets, organism_of(datasets)), **preparation)

    def _default_cut(self, prediction: Result) -> list[Result]:
        """The data sets that a prediction was made from, or else its network."""
        if not prediction.inputs:
            raise CopurifyError(
                f"{prediction.name!r} was registered from a file, so the proteins that it could "
                "have found are unknown. Name its network or data set with --network."
            )
        inputs = self._results(prediction.inputs)
        return [result for result in inputs if result.kind == "dataset"] or inputs

    def _proteins(self, cut: Sequence[Result], organism: str) -> Names:
        """All proteins of these networks, or all baits and preys of these data sets."""
        datasets = self._datasets([result for result in cut if result.kind == "dataset"], organism)
        found = arrays.sorted_names(
            *(d.keeping(runs=~d.control).proteins for d in datasets.values())
        )
        for network in (result for result in cut if result.kind == "network"):
            spelled = self._genes(organism).translate(self._network_proteins(network), found).names
            found = arrays.sorted_names(found, spelled)
        return found

    def _cut_reference(
        self, reference: Result, cut: Sequence[Result], prediction: Result | None = None
    ) -> tuple[ComplexSet, ComplexSet | None]:
        """The reference cut to the proteins of `cut`, and the prediction, spelled alike."""
        from copurify.evaluation import measures

        organism = organism_of([reference, *cut, *filter(None, [prediction])])
        genes, proteins = self._genes(organism), self._proteins(cut, organism)
        predicted: ComplexSet | None = self._read(prediction) if prediction else None
        scheme = proteins
        if prediction and predicted:
            proteins = genes.translate(proteins, predicted.proteins).names
            if set(proteins).isdisjoint(predicted.proteins):
                raise strangers(prediction.name, predicted.proteins, cut[0].name, proteins)
            scheme = arrays.sorted_names(proteins, predicted.proteins)
        known: ComplexSet = self._read(reference)
        known = known.renamed(genes.translate(known.proteins, scheme).names)
        within = measures.cut(known, proteins)
        if not within:
            raise strangers(cut[0].name, proteins, reference.name, known.proteins)
        return within, predicted

    def _network_proteins(self, network: Result) -> Names:
        """Without reading its pairs, of which there may be millions."""
        from copurify.store.published import DamagedError

        [head] = self._graph.read("networks.read_head", name=network.name)
        ids = head["ids"] or [None]
        if None in ids or len(ids) != network["proteins"]:
            raise DamagedError(network.name, "lost proteins")
        return arrays.names(ids)


def organism_of(results: Sequence[Result]) -> str:
    return meet({result.name: result.organism for result in results})


def strangers(one: str, its: Names, other: str, theirs: Names) -> CopurifyError:
    """The error for two results that share too few identifiers to be used together."""
    a, b = (
        min(set(x) - set(y) or set(x), key=lambda p: (not _scheme(p), p))
        for x, y in ((its, theirs), (theirs, its))
    )
    return CopurifyError(
        f"{one!r} (with proteins such as {a}) and {other!r} (such as {b}) have too few identifiers "
        "in common. If they name the same proteins differently, register a table that links the "
        "two: `copurify register aliases FILE --name NAME`."
    )


def _scheme(identifier: str) -> int:
    return is_accession(identifier) + 2 * is_systematic(identifier)


def _should_meet(one: Names, other: Names) -> bool:
    usual = [np.bincount([_scheme(p) for p in side]).argmax() for side in (one, other)]
    return min(len(one), len(other)) >= _SURE_TO_MEET or bool(usual[0] != usual[1])


def _completed(data: Purifications, genes: Genes) -> Purifications:
    """With the lengths, and the proteins behind bait labels, that only the aliases know."""
    length = np.where(np.isnan(data.length), genes.describe(data.proteins).length, data.length)
    unplaced = (data.bait < 0) & ~data.control
    placed = baits.placed(genes, data.label[unplaced], data.proteins)
    bait = data.bait.copy()
    bait[unplaced] = arrays.positions(
        (placed.get(label, "") for label in data.label[unplaced]), data.proteins
    )
    return replace(data, length=length, bait=bait)
