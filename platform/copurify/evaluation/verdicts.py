"""A verdict on each predicted complex, and the fate of each known one."""

import numpy as np
from scipy.sparse import csr_array

from copurify.evaluation.measures import MATCH, NEAR_COPY, Overlaps
from copurify.model import ComplexSet, arrays
from copurify.model.arrays import Flags, Floats, Ints, Names
from copurify.model.judgement import Judgement


def judge(prediction: ComplexSet, reference: ComplexSet) -> Judgement:
    """Compare each prediction with its best match in a reference that has been `cut`.

    It is *known* when the two are equal, *extended* when it holds all of its match and more,
    *partial* when it lacks a member, and *new* when no overlap reaches 0.25.

    >>> predicted = ComplexSet.from_members(["AB", "CDE", "FG", "XY"])
    >>> judge(predicted, ComplexSet.from_members(["AB", "CD", "FGH"])).verdict.tolist()
    ['known', 'extended', 'partial', 'new']
    """
    pairs = Overlaps.between(prediction, reference)
    predicted, known = list(prediction), list(reference)
    verdict = np.full(len(prediction), "new", dtype=object)
    match = np.full(len(prediction), "", dtype=object)
    overlap = np.zeros(len(prediction))
    missing, extra = (np.fromiter(([] for _ in predicted), dtype=object) for _ in range(2))
    for pair in _best(pairs.prediction, pairs.reference, pairs.overlap):
        ours, theirs = pairs.prediction[pair], pairs.reference[pair]
        if pairs.overlap[pair] >= MATCH:
            missing[ours] = sorted(set(known[theirs]) - set(predicted[ours]))
            extra[ours] = sorted(set(predicted[ours]) - set(known[theirs]))
            verdict[ours] = "partial" if missing[ours] else "extended" if extra[ours] else "known"
            match[ours], overlap[ours] = reference.names[theirs], pairs.overlap[pair]
    order = np.lexsort((pairs.reference, pairs.prediction))
    matching = order[pairs.overlap[order] >= MATCH]
    return Judgement(
        prediction.names,
        verdict,
        match,
        overlap,
        missing,
        extra,
        reference.names,
        _outcomes(prediction, reference, pairs),
        prediction.names[pairs.prediction[matching]],
        reference.names[pairs.reference[matching]],
        pairs.overlap[matching],
    )


def _best(group: Ints, other: Ints, overlap: Floats) -> Ints:
    """Each group's pair of the largest overlap; of equals, the one with the first partner."""
    order = np.lexsort((other, -overlap, group))
    return order[arrays.run_starts(group[order])]


def _outcomes(prediction: ComplexSet, reference: ComplexSet, pairs: Overlaps) -> Names:
    """A later rule overrides an earlier one, so a near-copy is found whatever else is true."""
    best = _best(pairs.reference, pairs.prediction, pairs.overlap)
    closest = np.zeros(len(reference))
    closest[pairs.reference[best]] = pairs.overlap[best]
    outcome = np.where(closest >= MATCH, "found", "missed").astype(object)
    inside = (pairs.shared > 1) & (2 * pairs.shared > prediction.sizes[pairs.prediction])
    split = _holds_unlike_pair(
        pairs.reference[inside], pairs.prediction[inside], reference, prediction
    )
    outcome[split] = "split"
    held = (pairs.shared > 1) & (2 * pairs.shared > reference.sizes[pairs.reference])
    fusing = _holds_unlike_pair(
        pairs.prediction[held], pairs.reference[held], prediction, reference
    )
    outcome[pairs.reference[best[held[best] & fusing[pairs.prediction[best]]]]] = "fused"
    outcome[closest >= NEAR_COPY] = "found"
    return outcome


def _holds_unlike_pair(whole: Ints, part: Ints, wholes: ComplexSet, parts: ComplexSet) -> Flags:
    """Which wholes hold two parts that do not match each other, so are not one complex twice."""
    holds = csr_array((np.ones(len(part)), (whole, part)), shape=(len(wholes), len(parts)))
    among = Overlaps.between(parts, parts)
    like = among.overlap >= MATCH
    alike = csr_array(
        (np.ones(like.sum()), (among.reference[like], among.prediction[like])),
        shape=(len(parts),) * 2,
    )
    return np.asarray((holds @ alike).multiply(holds).sum(axis=1) < holds.sum(axis=1) ** 2)
