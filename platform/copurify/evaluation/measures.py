"""The measures of a prediction against a reference.

With t the proteins that a reference R and a prediction C share, their overlap is t²/(|R||C|).
Accuracy is from Brohée and van Helden 2006, and the maximum matching ratio from Nepusz et al. 2012.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

from copurify.model import ComplexSet, arrays
from copurify.model.arrays import Flags, Floats, Ints

MATCH = 0.25
NEAR_COPY = 0.8


@dataclass(frozen=True)
class Scores:
    complexes: int
    references: int
    sn: float
    ppv: float
    accuracy: float
    mmr: float
    composite: float
    precision: float
    recall: float
    f1: float
    redundancy: float
    shared_f1: float
    shared_recovered: int
    shared_subunits: int


@dataclass(frozen=True, eq=False)
class Overlaps:
    """Every reference and prediction that share a protein: one entry a pair."""

    reference: Ints
    prediction: Ints
    shared: Ints
    overlap: Floats
    reference_sizes: Ints
    predictions: int

    @classmethod
    def between(cls, prediction: ComplexSet, reference: ComplexSet) -> "Overlaps":
        table = (reference.matrix() @ prediction.matrix(reference.proteins).T).tocoo()
        row, column, shared = table.row, table.col, table.data.astype(np.int64)
        overlap = shared**2 / (reference.sizes[row] * prediction.sizes[column])
        return cls(row, column, shared, overlap, reference.sizes, len(prediction))

    def within(self, references: Flags) -> "Overlaps":
        """The overlaps with only these references, as if there were no others."""
        keep = references[self.reference]
        return Overlaps(
            (np.cumsum(references) - 1)[self.reference[keep]],
            self.prediction[keep],
            self.shared[keep],
            self.overlap[keep],
            self.reference_sizes[references],
            self.predictions,
        )

    @property
    def references(self) -> int:
        return len(self.reference_sizes)

    @cached_property
    def matching(self) -> Flags:
        """Which pairs make up the heaviest one-to-one matching."""
        # SciPy matches every row, so each reference gets a spare column that stands for no match.
        rows = np.arange(self.references)
        cost = csr_array(
            (
                np.concatenate((2 - self.overlap, np.full(self.references, 2.0))),
                (
                    np.concatenate((self.reference, rows)),
                    np.concatenate((self.prediction, self.predictions + rows)),
                ),
            ),
            shape=(self.references, self.predictions + self.references),
        )
        _, partner = min_weight_full_bipartite_matching(cost)
        return np.asarray(partner[self.reference] == self.prediction)

    @property
    def sn(self) -> float:
        return _share(_sum_of_best(self.reference, self.shared), self.reference_sizes.sum())

    @property
    def ppv(self) -> float:
        return _share(_sum_of_best(self.prediction, self.shared), self.shared.sum())

    @property
    def accuracy(self) -> float:
        return math.sqrt(self.sn * self.ppv)

    @property
    def mmr(self) -> float:
        return _share(math.fsum(self.overlap[self.matching]), self.references)

    @property
    def composite(self) -> float:
        return math.sqrt(self.accuracy * self.mmr)


def cut(reference: ComplexSet, proteins: Iterable[str]) -> ComplexSet:
    """The reference as far as these proteins can show it: complexes with two of them or more."""
    present = arrays.positions(reference.proteins, proteins) >= 0
    return reference.keeping(present[reference.members])


def measure(prediction: ComplexSet, reference: ComplexSet) -> Scores:
    """Score a prediction against a reference that has been `cut`.

    >>> both = ComplexSet.from_members(["ABC", "CDE"])
    >>> scores = measure(both, both)
    >>> scores.mmr, scores.sn, scores.ppv
    (1.0, 1.0, 0.75)
    """
    pairs = Overlaps.between(prediction, reference)
    matched = pairs.overlap >= MATCH
    precision = _share(len(np.unique(pairs.prediction[matched])), len(prediction))
    recall = _share(len(np.unique(pairs.reference[matched])), len(reference))
    recovered, shared, claimed = _shared_subunits(prediction, reference, pairs)
    return Scores(
        complexes=len(prediction),
        references=len(reference),
        sn=pairs.sn,
        ppv=pairs.ppv,
        accuracy=pairs.accuracy,
        mmr=pairs.mmr,
        composite=pairs.composite,
        precision=precision,
        recall=recall,
        f1=_share(2 * precision * recall, precision + recall),
        redundancy=_redundancy(prediction),
        shared_f1=_share(2 * recovered, shared + claimed),
        shared_recovered=recovered,
        shared_subunits=shared,
    )


def _shared_subunits(
    prediction: ComplexSet, reference: ComplexSet, pairs: Overlaps
) -> tuple[int, int, int]:
    """Reference proteins recovered in several complexes, known in several, predicted in several."""
    known, predicted = reference.matrix(), prediction.matrix(reference.proteins)
    good = pairs.matching & (pairs.overlap >= MATCH)
    agreed = known[pairs.reference[good]].multiply(predicted[pairs.prediction[good]])
    recovered, shared, claimed = (
        int((m.sum(axis=0) > 1).sum()) for m in (agreed, known, predicted)
    )
    return recovered, shared, claimed


def _redundancy(prediction: ComplexSet) -> float:
    pairs = Overlaps.between(prediction, prediction)
    copies = (pairs.overlap >= NEAR_COPY) & (pairs.reference != pairs.prediction)
    return _share(len(np.unique(pairs.prediction[copies])), len(prediction))


def _sum_of_best(group: Ints, values: Ints) -> int:
    best = np.zeros(group.max(initial=0) + 1, dtype=np.int64)
    np.maximum.at(best, group, values)
    return int(best.sum())


def _share(part: float, whole: float) -> float:
    return float(part / whole) if whole else 0.0
