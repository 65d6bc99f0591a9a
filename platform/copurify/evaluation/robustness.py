"""Robustness analysis: how well a method does when it is tuned on few known complexes.

Each setting is clustered once. For each random subset of the reference, the setting that scores
best on it is then scored on the whole reference, and on the complexes that were held out.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from copurify import progress
from copurify.errors import CopurifyError
from copurify.evaluation.measures import Overlaps
from copurify.evaluation.parallel import workers
from copurify.evaluation.sweep import Trial, series
from copurify.limits import Limit
from copurify.methods import Option, Parameter
from copurify.model import ComplexSet, arrays
from copurify.model.arrays import Flags, Floats, Ints
from copurify.model.jit import kernel

FRACTIONS = (0.02, 0.03, 0.04, 0.05, 0.06, 0.07, 0.08, 0.09, 0.1, 0.2, 0.4, 0.6)
DRAWS = Limit("training subsets", 100_000, "Give fewer fractions, or fewer subsets of each.")

# Scores are compared to this many decimals, so that the order of a sum cannot break a tie.
_DECIMALS = 10

# Which of the job's lists of overlaps, and a fraction.
_Task = tuple[int, float]


@dataclass(frozen=True)
class Design:
    """How many training subsets are drawn, of which shares of the reference."""

    fractions: Sequence[float] = FRACTIONS
    subsets: int = 100
    seed: int = 0

    def __post_init__(self) -> None:
        for name, kind, values, option in (
            ("fraction", float, self.fractions, Option("", above=0, below=1)),
            ("subsets", int, [self.subsets], Option("", low=1)),
            ("seed", int, [self.seed], Option("", low=0)),
        ):
            for value in values:
                Parameter(name, kind, 0, option).parse(value)
        if not len(self.fractions):
            raise CopurifyError("There is no fraction to train on. Give at least one.")
        DRAWS.check(len(self.fractions) * self.subsets)


@dataclass(frozen=True)
class _Job:
    """For each method and threshold, each setting's overlaps with the reference."""

    overlaps: list[list[Overlaps]]
    design: Design


def robustness(
    trials: Sequence[Trial],
    reference: ComplexSet,
    design: Design | None = None,
    *,
    scheduler: str | None = None,
) -> pd.DataFrame:
    """One row for each method and threshold of a sweep, and each training subset.

    A row has the best setting's composite score on the subset (`trained`), on the `whole`
    reference and on the rest (`held_out`), and its parameters. Of settings that tie, one is taken
    at random. The same seed draws the same subsets for any method.
    """
    design = design or Design()
    # Drawn by members, not by place, so that the order of the reference file does not matter.
    members = list(reference)
    reference = reference.take(np.array(sorted(range(len(members)), key=members.__getitem__)))
    groups = list(series(trials).values())
    job = _Job([[Overlaps.between(t.complexes, reference) for t in g] for g in groups], design)
    tasks = [(at, share) for at in range(len(groups)) for share in sorted(set(design.fractions))]
    found = {}
    with workers(job, scheduler) as pool, progress.bar("Resampling", len(tasks)) as advance:
        for task, result in pool.map(_resample, tasks):
            found[task] = result
            advance(1)
    rows = [
        {
            **groups[at][chosen].series,
            "fraction": fraction,
            "training": training_size(fraction, len(reference)),
            "subset": subset,
            "trained": trained,
            "whole": groups[at][chosen].scores.composite,
            "held_out": held_out,
            **groups[at][chosen].setting.parameters,
        }
        for at, fraction in tasks
        for subset, (chosen, trained, held_out) in enumerate(found[at, fraction], 1)
    ]
    return pd.DataFrame(rows).astype({"threshold": float})


def summary(draws: pd.DataFrame) -> pd.DataFrame:
    """One row a method, threshold and fraction: the scores' spread over the subsets.

    `beats_hci` is the share of subsets on which the held-out score is above that of HCI, at the
    first of its thresholds. It is missing if HCI is not among the methods.
    """
    draw = ["fraction", "subset"]
    hci = draws[draws.method == "hci"].drop_duplicates(draw).set_index(draw).held_out
    lead = (draws.held_out - draws[draw].join(hci, on=draw).held_out).round(_DECIMALS)
    groups = draws.assign(beats_hci=(lead > 0).where(lead.notna()).astype(float)).groupby(
        ["method", "threshold", "fraction", "training"], dropna=False, sort=False
    )
    return groups.agg(
        median=("whole", "median"),
        q1=("whole", lambda scores: scores.quantile(0.25)),
        q3=("whole", lambda scores: scores.quantile(0.75)),
        worst=("whole", "min"),
        best=("whole", "max"),
        held_out=("held_out", "median"),
        beats_hci=("beats_hci", "mean"),
    ).reset_index()


def training_size(fraction: float, references: int) -> int:
    """
    >>> training_size(0.02, 248), training_size(0.07, 100)
    (5, 7)
    """
    return max(1, math.ceil(round(fraction * references, _DECIMALS)))


def training_subsets(references: int, fraction: float, design: Design) -> Flags:
    """One row a subset, True for the complexes in it."""
    size = training_size(fraction, references)
    rng = np.random.default_rng([design.seed, size])
    return rng.permuted(np.tile(np.arange(references) < size, (design.subsets, 1)), axis=1)


def _resample(job: _Job, task: _Task) -> tuple[_Task, list[tuple[int, float, float]]]:
    """For each subset: the setting chosen, and its scores on the subset and on the rest."""
    overlaps, fraction = job.overlaps[task[0]], task[1]
    subsets = training_subsets(overlaps[0].references, fraction, job.design)
    ceilings = np.stack([_ceilings(pairs, subsets) for pairs in overlaps], axis=1)
    lots = np.random.default_rng([job.design.seed, subsets[0].sum(), 1]).random(ceilings.shape)
    results = []
    for subset, ceiling, lot in zip(subsets, ceilings.round(_DECIMALS), lots, strict=True):
        chosen, trained = _train(overlaps, subset, ceiling, lot)
        held_out = math.nan if subset.all() else overlaps[chosen].within(~subset).composite
        results.append((chosen, trained, held_out))
    return task, results


def _train(
    overlaps: Sequence[Overlaps], subset: Flags, ceiling: Floats, lot: Floats
) -> tuple[int, float]:
    """The best setting and its score. Only settings whose ceiling could win are matched."""
    best = (-1.0, 0.0, 0)
    for at in np.lexsort((lot, ceiling))[::-1].tolist():
        if (ceiling[at], lot[at], at) < best:
            break
        score = float(np.round(overlaps[at].within(subset).composite, _DECIMALS))
        best = max(best, (score, lot[at], at))
    return best[2], best[0]


def _ceilings(pairs: Overlaps, subsets: Flags) -> Floats:
    """For each subset, a bound on the composite score that is seldom above the score itself."""
    order = np.lexsort((-pairs.overlap, pairs.reference))
    indptr = arrays.offsets(np.bincount(pairs.reference, minlength=pairs.references))
    columns = pairs.prediction[order].astype(np.int64), pairs.shared[order], pairs.overlap[order]
    return _bound(indptr, *columns, pairs.reference_sizes, pairs.predictions, subsets)


@kernel
def _bound(
    indptr: Ints,
    prediction: Ints,
    shared: Ints,
    overlap: Floats,
    sizes: Ints,
    predictions: int,
    subsets: Flags,
) -> Floats:
    """Accuracy is exact. For the matching, each reference is granted its second-best overlap, and
    of those that like the same prediction best, the one that gains most is granted that instead.
    """
    bounds = np.zeros(len(subsets))
    for row in range(len(subsets)):
        most, gain = np.zeros(predictions, np.int64), np.zeros(predictions)
        count = proteins = covered = pure = total = 0
        matched = 0.0
        for r in range(len(sizes)):
            if not subsets[row, r]:
                continue
            count += 1
            proteins += sizes[r]
            first, end, widest = indptr[r], indptr[r + 1], 0
            for at in range(first, end):
                widest = max(widest, shared[at])
                total += shared[at]
                pure += max(shared[at] - most[prediction[at]], 0)
                most[prediction[at]] = max(most[prediction[at]], shared[at])
            covered += widest
            if end > first:
                second = overlap[first + 1] if end > first + 1 else 0.0
                rise = max(overlap[first] - second - gain[prediction[first]], 0.0)
                gain[prediction[first]] += rise
                matched += second + rise
        if total:
            bounds[row] = math.sqrt(math.sqrt(covered / proteins * pure / total) * matched / count)
    return bounds
