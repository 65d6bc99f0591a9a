"""The socio-affinity index."""

from typing import Annotated

import numpy as np

from copurify.methods import Option
from copurify.model import Network, Purifications
from copurify.scoring.cooccurrence import Members
from copurify.scoring.preparation import ready
from copurify.scoring.spokes import Spokes


def sai(
    purifications: Purifications,
    *,
    keep_singletons: Annotated[
        bool, Option("Also pair proteins that were detected once and are never a bait")
    ] = False,
) -> Network:
    """Socio-affinity: how much more often two proteins are purified together than by chance.

    The score is S(i,j) + S(j,i) + M(i,j), where a term whose count is zero is zero:

        S(i,j) = ln[n_ij / (B_i f_j T_i)]        M(i,j) = ln[c_ij / (f_i f_j Q)]

    Bait i has B_i runs with T_i detections in all, and n_ij of those runs detect j. Protein j has
    the share f_j of all detections. Of the runs of other baits, c_ij detect both, and Q counts
    the pairs of preys in all runs. Gavin et al. 2006, Nature 440:631. Checked against ProCope.

    >>> runs = Purifications.from_runs([("A", "AB"), ("B", "AB"), ("C", "CD"), ("D", "D")])
    >>> [(a, b, round(weight, 3)) for a, b, weight in sai(runs).pairs()]
    [('A', 'B', 1.119), ('C', 'D', 0.56)]
    """
    data = ready(purifications)
    members, spokes = Members.of(data), Spokes.of(data)
    # Whole numbers up to one division: equal ratios then tie exactly, as HCI's tiers need.
    detected = np.bincount(data.prey, minlength=members.proteins).astype(np.float64)
    total = float(len(data.prey))
    preys = np.bincount(members.run[~members.is_bait])
    prey_pairs = float((preys * (preys - 1) // 2).sum())
    paired = keep_singletons | (detected > 1) | (spokes.runs[: members.proteins] > 0)
    members = members.keeping(paired[members.protein])
    pairs = members.pairs(~members.is_bait)

    weight = np.ones(len(pairs.b))
    expected = detected[pairs.a] * detected[pairs.b] * prey_pairs
    np.divide(pairs.shared * total**2, expected, out=weight, where=pairs.shared > 0)
    np.log(weight, out=weight)

    keep = spokes.real & paired[spokes.prey]
    bait, prey = spokes.bait[keep], spokes.prey[keep]
    pulled = np.bincount(data.bait[data.run] + 1, minlength=members.proteins + 1)[1:]
    expected = spokes.runs[bait] * detected[prey] * pulled[bait]
    spoke_terms = np.log(spokes.seen[keep] * total / expected)
    weight += np.bincount(pairs.find(bait, prey), spoke_terms, len(weight))
    return Network.from_indices(data.proteins, pairs.a, pairs.b, weight)
