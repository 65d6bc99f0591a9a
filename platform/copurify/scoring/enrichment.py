"""Tests of whether a bait's runs hold more of a prey than the controls do.

The runs that share a label and a condition are tested together, against the controls of that
condition, or against all controls where it has none of its own.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import betainc, stdtr

from copurify.model import Purifications, arrays
from copurify.model.arrays import Flags, Floats, Ints
from copurify.scoring.grouped import discoveries, medians, sums

# A protein's own variance is shrunk towards the typical one, which weighs as this many runs.
_PRIOR_RUNS = 4
# Equal replicates must not make any difference significant: no instrument is better than this.
_LEAST_VARIANCE = 0.1**2
# A protein that a run missed is taken to be at this quantile of the intensities.
_DETECTION_LIMIT = 0.01
# Runs are scaled to each other only where this many proteins are in this share of them.
_BACKGROUND = 20
_COMMON = 0.9
_MAD_TO_SD = 1.4826


class _Side(NamedTuple):
    """One entry a test: the prey's sum and its sum of squares, over this many runs."""

    total: Floats
    squares: Floats
    runs: Floats


def enriched(data: Purifications, saturated: bool, fold: float, fdr: float) -> tuple[Flags, str]:
    """Which detections of baits' runs are of an enriched prey, and the test in words."""
    by_intensity = _measured(data.intensity) >= _measured(data.count)
    values = data.intensity if by_intensity else data.count
    assert values is not None
    values = np.where(values > 0, values, 0)
    depth = 2 ** _loading(data, values) if saturated else np.ones(len(data))
    if by_intensity:  # Intensities can be rescaled. Counts cannot, so their runs weigh unequally.
        values, depth = _log_above_limit(values / depth[data.run]), np.ones(len(data))

    run, proteins = data.run, len(data.proteins)
    group, against = _design(data)
    keep = ~data.control[run]
    rows = np.flatnonzero(keep)
    control, held = _in_controls(data, values, depth, against, rows)
    # Where presence means something, a prey that no control holds needs no further evidence.
    doubted = held | saturated
    rows = rows[doubted]
    _, first, test = np.unique(
        group[run[rows]] * proteins + data.prey[rows], return_index=True, return_inverse=True
    )
    family = group[run[rows[first]]]
    bait = _side(test, values[rows], sums(group, depth, len(data))[family])
    control = _Side(*(column[doubted][first] for column in control))
    ratio, p = _moderated_t(bait, control, family) if by_intensity else _binomial(bait, control)
    keep[rows] = ((ratio >= fold) & discoveries(p, fdr, family))[test]
    name = "moderated t-test on intensities" if by_intensity else "binomial test on spectral counts"
    return keep, f"{name}, at least {fold:g}-fold, FDR {fdr:g}"


def _measured(values: Floats | None) -> int:
    return -1 if values is None else int((values > 0).sum())


def _design(data: Purifications) -> tuple[Ints, Ints]:
    """Each run's group of replicates, and its set of controls: its condition's from 1 on, or 0."""
    numbers: dict[object, int] = {}
    keys = zip(data.control, data.bait, data.label, data.condition, strict=True)
    group = np.array([numbers.setdefault(key, len(numbers)) for key in keys])
    matched = arrays.sorted_names(data.condition[data.control & (np.diff(data.indptr) > 0)])
    return group, arrays.positions(data.condition, matched).astype(np.int64) + 1


def _in_controls(
    data: Purifications, values: Floats, depth: Floats, against: Ints, rows: Ints
) -> tuple[_Side, Flags]:
    """For each of these detections, the prey in its set of controls, and whether they hold it.

    Every control that detected anything is in the set of its condition, and in set 0.
    """
    run, proteins = data.run, len(data.proteins)
    own = np.flatnonzero(data.control[run])
    code = against[run] * proteins + data.prey
    known, which = np.unique(np.append(code[own], data.prey[own]), return_inverse=True)
    controls = np.unique(run[own])
    runs = sums(np.append(against[controls], 0 * controls), np.tile(depth[controls], 2), 1)
    side = _side(which, np.tile(values[own], 2), runs[known // proteins])
    at = np.minimum(np.searchsorted(known, code[rows]), len(known) - 1)
    held = known[at] == code[rows]
    return _Side(side.total[at] * held, side.squares[at] * held, runs[against[run[rows]]]), held


def _side(test: Ints, values: Floats, runs: Floats) -> _Side:
    return _Side(sums(test, values, len(runs)), sums(test, values**2, len(runs)), runs)


def _binomial(bait: _Side, control: _Side) -> tuple[Floats, Floats]:
    """Were a prey background, each of its spectra would be as likely in any run as in another."""
    with np.errstate(divide="ignore", invalid="ignore"):
        ratio = (bait.total / bait.runs) / (control.total / control.runs)
    p = betainc(bait.total, control.total + 1, bait.runs / (bait.runs + control.runs))
    return ratio, np.where(bait.total > 0, p, 1)


def _moderated_t(bait: _Side, control: _Side, family: Ints) -> tuple[Floats, Floats]:
    """A one-sided t-test on log2 intensities, which borrows variance from the family's others."""
    difference = bait.total / bait.runs - control.total / control.runs
    spread, freedom = 1 / bait.runs + 1 / control.runs, bait.runs + control.runs - 2
    squares = sum(side.squares - side.total**2 / side.runs for side in (bait, control))
    tests = np.bincount(family)[family]
    typical = np.bincount(family, squares)[family] / tests / np.maximum(freedom, 1)
    # With no replicates, only the scatter of the background tells how large noise is.
    alone = freedom == 0
    own, families = family[alone], family.max(initial=0) + 1
    distance = np.abs(difference[alone] - medians(own, difference[alone], families)[own])
    typical[alone] = (_MAD_TO_SD * medians(own, distance, families)[own]) ** 2 / spread[alone]
    prior = np.where(alone, tests, _PRIOR_RUNS)
    variance = np.maximum((prior * typical + squares) / (prior + freedom), _LEAST_VARIANCE)
    return 2**difference, stdtr(prior + freedom, -difference / np.sqrt(variance * spread))


def _loading(data: Purifications, values: Floats) -> Floats:
    """How much material each run had, in log2, going by the background that the runs share."""
    found = values > 0
    seen = np.bincount(data.prey[found], minlength=len(data.proteins))
    common = seen >= _COMMON * len(np.unique(data.run[found]))
    if common.sum() < _BACKGROUND:
        return np.zeros(len(data))
    rows = found & common[data.prey]
    prey, logs = data.prey[rows], np.log2(values[rows])
    excess = logs - sums(prey, logs, len(seen))[prey] / seen[prey]
    return medians(data.run[rows], excess, len(data))


def _log_above_limit(intensity: Floats) -> Floats:
    """Log2 intensities over the detection limit, so that a protein that was missed is at zero."""
    found, above = intensity > 0, np.zeros(len(intensity))
    if found.any():
        logs = np.log2(intensity[found])
        above[found] = np.maximum(logs - np.quantile(logs, _DETECTION_LIMIT), 0)
    return above
