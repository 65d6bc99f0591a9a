"""Purification enrichment."""

import math
from typing import Annotated

import numpy as np

from copurify.errors import CopurifyError
from copurify.methods import Option
from copurify.model import Network, Purifications
from copurify.model.arrays import Floats, Ints
from copurify.scoring.cooccurrence import Members
from copurify.scoring.preparation import ready
from copurify.scoring.spokes import Spokes


def pe(
    purifications: Purifications,
    *,
    r: Annotated[
        float | None,
        Option("The chance that a true partner is detected; else estimated", above=0, below=1),
    ] = None,
    s: Annotated[float, Option("Pseudocounts added to each prey's detections", low=0)] = 10.0,
) -> Network:
    """Purification enrichment: the log odds that a pair is real, with misses counted against it.

    With g(p) = log10[(r + (1 − r)p)/p], each run k of bait i adds g(1 − exp(−f_j m_k B_i)) if it
    detects j, and log10(1 − r) if not; likewise for bait j. The c_ij runs of other baits that
    detect both add g(1 − exp(−f_i f_j Q)) each. Bait i has B_i runs, run k has m_k preys besides
    its bait, Q counts the pairs of preys in all runs, and f_j is j's share of the detections,
    with s added to each prey's. Collins et al. 2007, Mol Cell Proteomics 6:439. Checked against
    ProCope's scores.

    >>> runs = Purifications.from_runs([("A", "BC"), ("B", "A"), ("C", "D")])
    >>> [(a, b, round(weight, 2)) for a, b, weight in pe(runs, r=0.5).pairs()]
    [('A', 'B', 0.69), ('C', 'D', 0.44), ('B', 'C', 0.34), ('A', 'C', -0.05)]
    """
    data = ready(purifications)
    r = estimated(data)["r"] if r is None else r
    members, spokes = Members.of(data), Spokes.of(data)
    is_prey = ~members.is_bait
    preys = np.bincount(members.run[is_prey], minlength=len(data))
    detected = np.bincount(members.protein[is_prey], minlength=members.proteins)
    share = (detected + s) / max(preys.sum() + s * np.count_nonzero(detected), 1)
    prey_pairs = float((preys * (preys - 1) // 2).sum())
    pairs = members.pairs(is_prey)

    weight = np.zeros(len(pairs.b))
    both = pairs.shared > 0
    weight[both] = _evidence(share[pairs.a[both]] * share[pairs.b[both]] * prey_pairs, r)
    weight *= pairs.shared

    found = spokes.detections
    tries = preys[data.run[found]] * spokes.runs[spokes.bait[spokes.spoke]]
    hits = _evidence(share[data.prey[found]] * tries, r)
    real = spokes.real
    at = pairs.find(spokes.bait[real], spokes.prey[real])
    misses = spokes.runs[pairs.a] + spokes.runs[pairs.b]
    np.subtract.at(misses, at, spokes.seen[real])
    weight += np.bincount(at, spokes.total(hits)[real], len(weight))
    weight += misses * math.log10(1 - r)
    return Network.from_indices(data.proteins, pairs.a, pairs.b, weight)


def _evidence(expected: Floats, r: float) -> Floats:
    """The log odds for a real pair, from a detection that chance gives `expected` times."""
    return np.log10(1 - r - r / np.expm1(-expected))


def estimated(purifications: Purifications) -> dict[str, float]:
    """The value that `r` takes when it is not given, from repeated and reciprocal purifications.

    Each run of either protein of a pair is a trial of that pair. Leaving one trial out at a time,
    r is how often it succeeds when another trial of the pair did. Chance detections seldom recur
    and would pull that down, so a trial counts only as far as all the other runs show the pair
    to be real: by 1/(1 + the pairs that would share as many runs by chance).
    """
    from scipy.special import pdtrc

    data = ready(purifications)
    members, spokes = Members.of(data), Spokes.of(data)
    pairs, real = members.pairs(), spokes.real
    at, which = np.unique(pairs.find(spokes.bait[real], spokes.prey[real]), return_inverse=True)
    a, b, together = pairs.a[at], pairs.b[at], pairs.shared[at]
    hits = np.bincount(which, spokes.seen[real]).astype(np.int64)
    misses = spokes.runs[a] + spokes.runs[b] - hits
    if not (hits + misses > 1).any():
        raise CopurifyError(
            "PE cannot estimate r: no protein was the bait twice, and no bait was found by "
            "another. Give it, as in --param r=0.6 (the yeast screens had 0.51 and 0.62)."
        )
    # A protein's company is the other proteins of its runs, counted once a run.
    company = np.bincount(members.protein, np.bincount(members.run)[members.run] - 1)
    by_chance = company[a] * company[b] / company.sum()

    def trusted(trials: Ints, other_runs: Ints) -> float:
        return math.fsum(trials / (1 + len(at) * pdtrc(np.maximum(other_runs - 1, 0), by_chance)))

    successes = trusted(np.where(hits > 1, hits, 0), together - 1)
    failures = trusted(misses, together)
    # One imagined success and one failure keep a few trials from giving 0 or 1.
    return {"r": round(min(max((successes + 1) / (successes + failures + 2), 0.01), 0.99), 3)}
