"""How well one complex explains the runs, given all else that explains them.

A complex is in a run or not: likely if the bait is a member, and rarely otherwise. If it is there,
each member is detected with the chance DETECTED. Any detection may also have other causes, which
add up to its `hazard`: without this complex, its chance is 1 − exp(−hazard).
"""

import math
from typing import NamedTuple

import numpy as np

from copurify.model.arrays import Floats, Ints
from copurify.model.jit import inner, kernel

# The chances that a bait brings a complex of its own, and that a member of it is then detected.
PULLED = 0.8
DETECTED = 0.85

_LOG_MISSED = math.log(1 - DETECTED)
_NEGLIGIBLE = 1e-4


class Runs(NamedTuple):
    """Detections by run, without the baits' own, and by prey. Groups start at `*_start`."""

    bait: Ints
    run_start: Ints
    run: Ints
    prey: Ints
    prey_start: Ints
    by_prey: Ints
    bait_start: Ints
    by_bait: Ints


class _Odds(NamedTuple):
    """A complex of n members is in run k with the log odds `_base(n) + lift[k]`."""

    lift: Floats
    touched: Ints  # the runs that ever had a lift; the count stands last
    is_touched: Ints


@kernel
def refine(
    runs: Runs, hazard: Floats, price: Floats, start: Ints, passes: int
) -> tuple[Ints, float, Ints, Floats, Ints, Floats]:
    """Add and drop members, one at a time, while the log likelihood gains more than their price.

    Returns the members; their log likelihood ratio against no complex; the runs that may hold the
    complex, with the chance that each does; and the detections it explains, with its hazard there.
    """
    count = len(runs.bait)
    odds = _Odds(np.zeros(count), np.zeros(count + 1, np.int64), np.zeros(count, np.int64))
    inside, promise = np.zeros(len(price), np.int64), np.zeros(len(price))
    members = [protein for protein in start]  # noqa: C416 (Numba has no list(array))
    for protein in members:
        _move(runs, hazard, odds, protein, 1.0)
        inside[protein] = 1
    size = len(members)
    for _ in range(passes):
        tried = _candidates(runs, hazard, price, odds, size, inside, promise) + members
        changed = False
        for protein in tried:
            if inside[protein] and size == 2:
                continue
            step = 1 - 2 * inside[protein]
            before = _evidence(odds, size)
            _move(runs, hazard, odds, protein, float(step))
            baits = runs.bait_start[protein + 1] - runs.bait_start[protein]
            gain = _evidence(odds, size + step) - before + step * baits * _bait_toll(count)
            if gain > step * price[protein]:
                inside[protein] += step
                size += step
                changed = True
            else:
                _move(runs, hazard, odds, protein, -float(step))
        members = [protein for protein in tried if inside[protein]]
        if not changed:
            break
    return _outcome(runs, odds, members)


@inner
def _base(runs: int, size: int) -> float:
    """Outside its own baits' runs, a complex is expected about once in the screen."""
    return size * _LOG_MISSED - math.log(runs)


@inner
def _bait_toll(runs: int) -> float:
    """The change in the log chance of a run without the complex, when its bait is a member."""
    return math.log((1 - PULLED) * (1 + 1 / runs))


@inner
def _bait_lift(runs: int) -> float:
    return math.log(PULLED / (1 - PULLED) * runs) - _LOG_MISSED


@inner
def _prey_lift(hazard: float) -> float:
    return math.log(1 + DETECTED / math.expm1(hazard)) - _LOG_MISSED


@inner
def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


@inner
def _move(runs: Runs, hazard: Floats, odds: _Odds, protein: int, sign: float) -> None:
    for at in range(runs.prey_start[protein], runs.prey_start[protein + 1]):
        detection = runs.by_prey[at]
        _lift(odds, runs.run[detection], sign * _prey_lift(hazard[detection]))
    for at in range(runs.bait_start[protein], runs.bait_start[protein + 1]):
        _lift(odds, runs.by_bait[at], sign * _bait_lift(len(runs.bait)))


@inner
def _lift(odds: _Odds, run: int, amount: float) -> None:
    odds.lift[run] += amount
    if not odds.is_touched[run]:
        odds.is_touched[run] = 1
        odds.touched[odds.touched[-1]] = run
        odds.touched[-1] += 1


@inner
def _evidence(odds: _Odds, size: int) -> float:
    """The sum of log(1 + odds) over the runs. Those that show no member add next to nothing."""
    base, total = _base(len(odds.lift), size), 0.0
    for at in range(odds.touched[-1]):
        x = base + odds.lift[odds.touched[at]]
        if x > -12:
            total += max(x, 0.0) + math.log(1 + math.exp(-abs(x)))
    return total


@inner
def _candidates(
    runs: Runs,
    hazard: Floats,
    price: Floats,
    odds: _Odds,
    size: int,
    inside: Ints,
    promise: Floats,
) -> list[int]:
    """The outsiders whose runs with the complex could pay their price, the most promising first."""
    count, seen, expected = len(runs.bait), [size][:0], 0.0
    for at in range(odds.touched[-1]):
        run = odds.touched[at]
        there = _chance(_base(count, size) + odds.lift[run])
        if there < 0.01:
            continue
        # Being missed costs at least this much, unless the protein is in the run.
        miss = math.log(1 - there * DETECTED)
        expected += miss
        for detection in range(runs.run_start[run] - 1, runs.run_start[run + 1]):
            if detection < runs.run_start[run]:
                protein, ratio = runs.bait[run], PULLED * count
            else:
                protein, ratio = runs.prey[detection], DETECTED / math.expm1(hazard[detection])
            if protein >= 0 and not inside[protein]:
                if promise[protein] == 0:
                    seen.append(protein)
                promise[protein] += math.log(1 + there * ratio) - miss
    worthy = seen[:0]
    for protein in seen:
        promise[protein] += expected / 2 - price[protein]
        if promise[protein] > 0:
            at = len(worthy)
            while at and promise[worthy[at - 1]] < promise[protein]:
                at -= 1
            worthy.insert(at, protein)
    for protein in seen:
        promise[protein] = 0
    return worthy


@inner
def _outcome(
    runs: Runs, odds: _Odds, members: list[int]
) -> tuple[Ints, float, Ints, Floats, Ints, Floats]:
    count = len(runs.bait)
    base = _base(count, len(members))
    evidence = _evidence(odds, len(members)) - count * math.log(1 + 1 / count)
    holding = [run for run in odds.touched[: odds.touched[-1]] if base + odds.lift[run] > -9]
    detections, hazards = holding[:0], [evidence][:0]
    for protein in members:
        evidence += (runs.bait_start[protein + 1] - runs.bait_start[protein]) * _bait_toll(count)
        for at in range(runs.prey_start[protein], runs.prey_start[protein + 1]):
            there = _chance(base + odds.lift[runs.run[runs.by_prey[at]]])
            if there > _NEGLIGIBLE:
                detections.append(runs.by_prey[at])
                hazards.append(-math.log(1 - there * DETECTED))
    return (
        np.array(members),
        evidence,
        np.array(holding),
        np.array([_chance(base + odds.lift[run]) for run in holding]),
        np.array(detections),
        np.array(hazards),
    )
