"""Tests of whether a bait's runs hold more of a prey than the controls do.

The runs that share a label and a condition are tested together, against the controls of that
condition, or against all controls where it has none of its own.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from scipy.special import betainc, stdtr

from copurify.model import Purifications, arrays
from copurify.model.arrays import Flags, Floats, Ints
from copurify.scoring.spokes import sums

# A protein's own variance is shrunk towards the typical one, which weighs as this many runs.
_PRIOR_RUNS = 4
# Equal replicates must not make any difference significant: no instrument is better than this.
_LEAST_VARIANCE = 0.1**2
# A protein that a run missed is taken to be at this quantile of the intensities.
_DETECTION_LIMIT = 0.01
# Runs are scaled to each other only where this many proteins show their common background.
_BACKGROUND = 20
_MAD_TO_SD = 1.4826


def enriched(data: Purifications, saturated: bool, fold: float, fdr: float) -> tuple[Flags, str]:
    """Which detections are of an enriched prey, and the test in words."""
    by_intensity = _measured(data.intensity) >= _measured(data.count)
    values = data.intensity if by_intensity else data.count
    assert values is not None
    values = np.where(values > 0, values, 0)
    if by_intensity:
        values = _log_above_limit(data, values, saturated)
    table, test = data.matrix(values), _moderated_t if by_intensity else _binomial
    keep = np.zeros(len(data.prey), dtype=bool)
    for controls, groups in _comparisons(data):
        background = table[controls]
        in_controls = _moments(background.indices, background.data, len(data.proteins))
        # Where presence means something, a prey that no control holds needs no further evidence.
        doubted = np.bincount(background.indices, minlength=len(data.proteins)) + saturated > 0
        for runs in groups:
            rows = np.concatenate([np.arange(*data.indptr[run : run + 2]) for run in runs])
            keep[rows] = True
            rows = rows[doubted[data.prey[rows]]]
            if len(rows):
                preys, which = np.unique(data.prey[rows], return_inverse=True)
                in_runs = _moments(which, values[rows], len(preys))
                ratio, p = test(in_runs, len(runs), in_controls[:, preys], len(controls))
                keep[rows] = ((ratio >= fold) & _discoveries(p, fdr))[which]
    name = "moderated t-test on intensities" if by_intensity else "binomial test on spectral counts"
    return keep, f"{name}, at least {fold:g}-fold, FDR {fdr:g}"


def _measured(values: Floats | None) -> int:
    return -1 if values is None else int((values > 0).sum())


def _comparisons(data: Purifications) -> Iterator[tuple[Ints, list[list[int]]]]:
    """Each set of control runs, with the groups of replicates that are tested against it."""
    usable = data.control & (np.diff(data.indptr) > 0)
    matched = set(data.condition[usable])
    groups: dict[str | None, dict[object, list[int]]] = defaultdict(lambda: defaultdict(list))
    for run in np.flatnonzero(~data.control).tolist():
        condition = data.condition[run]
        against = condition if condition in matched else None
        groups[against][data.bait[run], data.label[run], condition].append(run)
    for against, replicates in groups.items():
        controls = usable if against is None else usable & (data.condition == against)
        yield np.flatnonzero(controls), list(replicates.values())


def _moments(protein: Ints, values: Floats, proteins: int) -> Floats:
    """Each protein's sum, and its sum of squares."""
    return np.array([sums(protein, values**power, proteins) for power in (1, 2)])


def _binomial(bait: Floats, runs: int, control: Floats, controls: int) -> tuple[Floats, Floats]:
    """Were a prey background, each of its spectra would be as likely in any run as in another."""
    with np.errstate(divide="ignore", invalid="ignore"):
        ratio = (bait[0] / runs) / (control[0] / controls)
    p = betainc(bait[0], control[0] + 1, runs / (runs + controls))
    return ratio, np.where(bait[0] > 0, p, 1)


def _moderated_t(bait: Floats, runs: int, control: Floats, controls: int) -> tuple[Floats, Floats]:
    """A one-sided t-test on log2 intensities, which borrows variance from the other proteins."""
    difference = bait[0] / runs - control[0] / controls
    spread, freedom = 1 / runs + 1 / controls, runs + controls - 2
    squares = bait[1] - bait[0] ** 2 / runs + control[1] - control[0] ** 2 / controls
    if freedom:
        typical, prior = squares.mean() / freedom, _PRIOR_RUNS
    else:  # With no replicates, only the scatter of the background tells how large noise is.
        deviation = _MAD_TO_SD * np.median(np.abs(difference - np.median(difference)))
        typical, prior = deviation**2 / spread, len(difference)
    variance = np.maximum((prior * typical + squares) / (prior + freedom), _LEAST_VARIANCE)
    return 2**difference, stdtr(prior + freedom, -difference / np.sqrt(variance * spread))


def _log_above_limit(data: Purifications, intensity: Floats, saturated: bool) -> Floats:
    """Log2 intensities over the detection limit, so that a protein that was missed is at zero."""
    found = intensity > 0
    logs = np.log2(intensity[found])
    run, prey = data.run[found], data.prey[found]
    everywhere = np.bincount(prey)[prey] == len(np.unique(run))
    if saturated and (common := len(np.unique(prey[everywhere]))) >= _BACKGROUND:
        shared = logs[everywhere].reshape(-1, common)
        loading = np.median(shared - np.median(shared, axis=0), axis=1)
        logs -= np.repeat(loading, np.diff(np.append(arrays.run_starts(run), len(run))))
    above = np.zeros(len(intensity))
    if found.any():
        above[found] = np.maximum(logs - np.quantile(logs, _DETECTION_LIMIT), 0)
    return above


def _discoveries(p: Floats, fdr: float) -> Flags:
    """The tests that Benjamini and Hochberg's procedure accepts."""
    ranked = np.sort(p)
    accepted = ranked[ranked <= fdr * np.arange(1, len(p) + 1) / len(p)]
    return p <= accepted.max(initial=-1)
