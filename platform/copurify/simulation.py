"""A simulated AP-MS screen, whose true complexes are known."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from copurify import limits
from copurify.errors import CopurifyError
from copurify.model import ComplexSet, Purifications, arrays
from copurify.model.arrays import Floats, Ints, Names

DETECTIONS = limits.Limit("simulated detections", 20_000_000, "Ask for fewer runs or preys.")

# The chances that a run detects a true partner of its bait, and the bait itself.
PARTNER_DETECTED = 0.75
_BAIT_DETECTED = 0.95
# Shares of the proteins that are in a complex, and of the baits.
_PROTEINS_IN_COMPLEXES = 0.55
_BAITS_IN_COMPLEXES = 0.85
# Shares of the complexes that take a module from a sibling, and one subunit from any other.
_SIBLINGS = 0.12
_BORROWERS = 0.15
# The protein of rank k sticks to the beads in proportion to (k + _PLATEAU) ** -_TAIL.
_PLATEAU = 2
_TAIL = 0.85

_Detections = tuple[Ints, Ints, Ints]  # run, prey, spectra


@dataclass(frozen=True)
class Screen:
    purifications: Purifications
    complexes: ComplexSet


def simulate(
    baits: int = 300,
    *,
    proteins: int | None = None,
    preys: int = 20,
    replicates: int = 1,
    controls: int = 12,
    seed: int = 0,
) -> Screen:
    """Purify each bait `replicates` times from a proteome with planted, overlapping complexes.

    A run misses some of its bait's partners, and is filled up to about `preys` detections with
    contaminants, a few of which stick to nearly every run. Control runs hold only contaminants.
    The proteome has twice as many proteins as baits, and at least 200, unless `proteins` is given.

    >>> screen = simulate(50, controls=3)
    >>> len(screen.purifications), screen.complexes.proteins[0][:3]
    (53, 'SIM')
    """
    proteins = max(2 * baits, 10 * preys, 200) if proteins is None else proteins
    _check(baits, proteins, preys, replicates, controls, seed)
    rng = np.random.default_rng(seed)
    ids = _numbered("SIM", proteins)
    length = np.clip(rng.lognormal(np.log(450), 0.55, proteins), 60, 5000).round()
    complexes = _plant(rng, ids)
    bait = np.repeat(_choose_baits(rng, ids, complexes, baits), replicates)
    true = _pull_down(rng, ids, complexes, bait, length)
    runs = len(bait) + controls
    noise = _contaminate(rng, proteins, runs, max(preys - len(true[0]) / len(bait), 1))
    run, prey, count = (np.concatenate(both) for both in zip(true, noise, strict=True))
    names = [f"{ids[b]}_{at % replicates + 1}" for at, b in enumerate(bait)]
    purifications = Purifications.from_detections(
        ids,
        arrays.names([*names, *_numbered("control_", controls)]),
        np.append(bait, np.full(controls, -1)),
        run,
        prey,
        label=np.append(ids[bait], np.full(controls, "control", dtype=object)),
        control=np.arange(runs) >= len(bait),
        count=count.astype(np.float64),
        length=length,
    )
    return Screen(purifications, complexes)


def _check(
    baits: int, proteins: int, preys: int, replicates: int, controls: int, seed: int
) -> None:
    if min(baits, preys, replicates) < 1 or min(controls, seed) < 0:
        raise CopurifyError(
            "Give at least 1 for baits, preys and replicates, and 0 or more for controls and seed."
        )
    if proteins < (least := max(baits, 2 * preys, 10)):
        raise CopurifyError(f"{proteins:,} proteins are too few for this screen. Give {least:,}.")
    limits.PROTEINS.check(proteins)
    DETECTIONS.check((baits * replicates + controls) * preys)


def _numbered(prefix: str, count: int) -> Names:
    width = max(4, len(str(count)))
    return arrays.names(f"{prefix}{number:0{width}}" for number in range(1, count + 1))


def _plant(rng: Generator, ids: Names) -> ComplexSet:
    """Mostly small complexes, each with subunits of its own and some with shared ones too."""
    free = ids[rng.permutation(len(ids))[: int(len(ids) * _PROTEINS_IN_COMPLEXES)]].tolist()
    planted: list[list[str]] = []
    while len(free) > 1:
        size = min(2 + int(rng.lognormal(0.8, 0.85)), 20, len(free))
        members = [free.pop() for _ in range(size)]
        kind = rng.random()
        if planted and kind < _SIBLINGS + _BORROWERS:
            other = planted[rng.integers(len(planted))]
            members += other[: (len(other) + 1) // 2 if kind < _SIBLINGS else 1]
        planted.append(members)
    return ComplexSet.from_members(planted, _numbered("planted_", len(planted)).tolist())


def _choose_baits(rng: Generator, ids: Names, complexes: ComplexSet, baits: int) -> Ints:
    inside = arrays.positions(complexes.proteins, ids)
    outside = np.setdiff1d(np.arange(len(ids)), inside)
    members = min(max(round(baits * _BAITS_IN_COMPLEXES), baits - len(outside)), len(inside))
    return np.append(rng.permutation(inside)[:members], rng.permutation(outside)[: baits - members])


def _pull_down(
    rng: Generator, ids: Names, complexes: ComplexSet, bait: Ints, length: Floats
) -> _Detections:
    """The baits and their partners. Longer proteins give more spectra, and the bait the most."""
    membership = complexes.matrix(ids)
    pulled = (membership.T.tocsr()[bait] @ membership).sorted_indices().tocoo()
    partner = pulled.col != bait[pulled.row]
    run = np.append(pulled.row[partner], np.arange(len(bait)))
    prey = np.append(pulled.col[partner], bait)
    own = prey == bait[run]
    seen = rng.random(len(run)) < np.where(own, _BAIT_DETECTED, PARTNER_DETECTED)
    expected = np.where(own, 40, 12) * length[prey] / 450 * rng.gamma(3, 1 / 3, len(run))
    return run[seen], prey[seen], 1 + rng.poisson(expected[seen])


def _contaminate(rng: Generator, proteins: int, runs: int, per_run: float) -> _Detections:
    """Each run draws spectra from one heavy-tailed background, for `per_run` proteins or so."""
    share = (rng.permutation(proteins) + _PLATEAU + 1.0) ** -_TAIL
    share /= share.sum()
    spectra = per_run
    for _ in range(30):  # Sticky proteins are drawn many times, so more spectra are needed.
        spectra *= per_run / -np.expm1(-spectra * share).sum()
    drawn = rng.poisson(spectra * rng.gamma(16, 1 / 16, runs))
    run = np.repeat(np.arange(runs), drawn)
    code, count = np.unique(
        run * proteins + rng.choice(proteins, len(run), p=share), return_counts=True
    )
    return code // proteins, code % proteins, count
