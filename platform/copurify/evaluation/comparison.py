"""Predictions side by side: their scores on one reference, and how their complexes correspond."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from itertools import permutations

import numpy as np
import pandas as pd

from copurify.evaluation.measures import MATCH, NEAR_COPY, Overlaps, measure
from copurify.model import ComplexSet, arrays
from copurify.model.arrays import Floats, Ints

# The closest relation that holds names a complex's link to its counterpart.
RELATIONS = ("same", "near", "inside", "contains", "similar", "unmatched")


@dataclass(frozen=True)
class Comparison:
    """Four tables.

    `scores`: one row a prediction, with every measure.
    `references`: one row a reference complex, with its best overlap in each prediction.
    `counterparts`: one row for each complex and each other prediction, with its closest there.
    `agreement`: one row an ordered pair of predictions, counting the first's complexes by relation.
    """

    scores: pd.DataFrame
    references: pd.DataFrame
    counterparts: pd.DataFrame
    agreement: pd.DataFrame


def compare(predictions: Mapping[str, ComplexSet], reference: ComplexSet) -> Comparison:
    """Compare predictions that are spelled like the reference, which has been `cut`.

    >>> one, other = ComplexSet.from_members(["ABC", "DE"]), ComplexSet.from_members(["ABCD"])
    >>> compare({"one": one, "other": other}, one).counterparts.relation.tolist()
    ['inside', 'unmatched', 'contains']
    """
    scores = [{"prediction": n} | asdict(measure(p, reference)) for n, p in predictions.items()]
    found = {name: _closest(reference, p)[2] for name, p in predictions.items()}
    about = pd.DataFrame({"reference": reference.names, "size": reference.sizes})
    links = {
        (name, other): _counterparts(predictions[name], predictions[other])
        for name, other in permutations(predictions, 2)
    }
    counts = [
        {"prediction": name, "other": other}
        | {relation: int((table.relation == relation).sum()) for relation in RELATIONS}
        for (name, other), table in links.items()
    ]
    pairs = ["prediction", "other"]
    return Comparison(
        pd.DataFrame(scores),
        pd.concat([about, pd.DataFrame(found)], axis=1),
        pd.concat(links, names=pairs).reset_index(pairs).reset_index(drop=True)
        if links
        else pd.DataFrame(columns=pairs),
        pd.DataFrame(counts, columns=[*pairs, *RELATIONS]),
    )


def _counterparts(these: ComplexSet, others: ComplexSet) -> pd.DataFrame:
    closest, shared, overlap = _closest(these, others)
    their_size = np.append(others.sizes, 0)[closest]
    tests = (
        overlap == 1,
        overlap >= NEAR_COPY,
        shared == these.sizes,
        (shared == their_size) & (shared > 0),
        overlap >= MATCH,
    )
    return pd.DataFrame(
        {
            "complex": these.names,
            "size": these.sizes,
            "counterpart": np.append(others.names, np.array([None]))[closest],
            "counterpart_size": their_size,
            "shared": shared,
            "overlap": overlap,
            "relation": np.select(tests, RELATIONS[:-1], RELATIONS[-1]),
        }
    )


def _closest(these: ComplexSet, others: ComplexSet) -> tuple[Ints, Ints, Floats]:
    """For each complex the other that overlaps it most (or -1), their shared count and overlap."""
    pairs = Overlaps.between(others, these)
    order = np.lexsort((pairs.prediction, -pairs.overlap, pairs.reference))
    top = order[arrays.run_starts(pairs.reference[order])]
    closest, shared = np.full(len(these), -1), np.zeros(len(these), dtype=np.int64)
    overlap = np.zeros(len(these))
    at = pairs.reference[top]
    closest[at], shared[at], overlap[at] = (
        pairs.prediction[top],
        pairs.shared[top],
        pairs.overlap[top],
    )
    return closest, shared, overlap
