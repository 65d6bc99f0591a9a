"""The moves that improve an explanation: refit each complex, split it, or start a new one."""

from collections.abc import Iterable

import numpy as np

from copurify.clustering.hci_plus.explanation import Complex, Explanation
from copurify.model.arrays import Ints

# Further rounds change almost nothing.
_ROUNDS = 2
# A sibling starts with the members that this share of its runs show. Refitting settles the rest.
_SEEN_IN_A_SIBLING = 0.3


def started(model: Explanation, cores: Iterable[Ints]) -> list[Complex]:
    """Refit the cores. Each first explains only its own baits' runs, so none starts ahead."""
    complexes = [model.add(model.confined(core, model.runs_of(core))) for core in cores]
    model.update_background()
    return refitted(model, complexes)


def improved(model: Explanation, complexes: list[Complex]) -> list[Complex]:
    for _ in range(_ROUNDS):
        model.update_background()
        complexes = [part for whole in complexes for part in _split(model, whole)]
        complexes = refitted(model, complexes + _born(model))
    return complexes


def refitted(model: Explanation, complexes: list[Complex]) -> list[Complex]:
    """Let each complex in turn add and drop members, and go if it does not pay its price."""
    kept = []
    for old in complexes:
        model.remove(old)
        if (new := model.fit(old.members)).gain > 0:
            kept.append(model.add(new))
    return kept


def _born(model: Explanation) -> list[Complex]:
    """Grow a complex from each run's bait and its least explained prey."""
    runs, born = model.runs, []
    for run, bait in enumerate(runs.bait):
        detections = slice(runs.run_start[run], runs.run_start[run + 1])
        preys = runs.prey[detections]
        surprise = -np.log(-np.expm1(-model.hazard[detections])) - model.price[preys] / 2
        best = np.argsort(-surprise, kind="stable")[: 1 + (bait < 0)]
        if len(best) > (bait < 0) and surprise[best[-1]] > 0:
            new = model.fit(preys[best] if bait < 0 else np.append(preys[best], bait))
            if new.gain > 0:
                born.append(model.add(new))
    return born


def _split(model: Explanation, whole: Complex) -> list[Complex]:
    """Two siblings, which may share members, if they explain the runs better than the whole."""
    sides = _two_kinds_of_run(model, whole)
    if not sides:
        return [whole]
    before = model.score
    model.remove(whole)
    parts = [model.add(model.confined(members, runs)) for members, runs in sides]
    for turn in (0, 1, 0, 1):
        model.remove(parts[turn])
        parts[turn] = model.add(model.fit(parts[turn].members))
    # A gain of under one unit is mostly the refitting itself.
    if model.score > before + 1 and all(part.gain > 0 for part in parts):
        return parts
    for part in parts:
        model.remove(part)
    return [model.add(whole)]


def _two_kinds_of_run(model: Explanation, whole: Complex) -> list[tuple[Ints, Ints]]:
    """Members and runs on each side of the main axis along which the complex's runs differ."""
    runs = whole.holding
    if len(whole.members) < 3 or len(runs) < 2:
        return []
    seen = np.logical_or(*model.table(runs, whole.members))
    residual = seen - np.outer(seen.sum(axis=1), seen.sum(axis=0)) / seen.sum()
    axis = np.linalg.svd(residual, full_matrices=False)[0][:, 0].round(9)
    # The sign of a singular vector differs between machines.
    axis *= np.sign(axis[np.abs(axis).argmax()])
    sides = []
    for weight in (np.maximum(axis, 0), np.maximum(-axis, 0)):
        members = whole.members[weight @ seen > _SEEN_IN_A_SIBLING * weight.sum()]
        sides.append((members, runs[weight > 0]))
    return sides if residual.any() and all(len(members) > 1 for members, _ in sides) else []
