"""HGSCore, the hypergeometric spectral counts score."""

import numpy as np

from copurify.model import Network, Purifications
from copurify.scoring.cooccurrence import Members
from copurify.scoring.preparation import ready
from copurify.scoring.quantities import nsaf
from copurify.scoring.tails import surprise


def hgscore(purifications: Purifications) -> Network:
    """HGSCore: how unlikely the shared abundance of two proteins is. Needs counts and lengths.

    T is the square root of a detection's NSAF over the smallest NSAF of the data, rounded with
    halves down. K_ij sums min(T_i, T_j) over the runs, n_i = Σ_j K_ij and N = Σ K_ij. The score
    is −ln P(X ≥ K_ij), with X hypergeometric(N, n_i, n_j). An undetected bait is not added.
    Guruharsha et al. 2011, Cell 147:690. Checked against the authors' program.

    >>> from copurify.simulation import simulate
    >>> screen = simulate(50)
    >>> a, b, _ = hgscore(screen.purifications).pairs()[0]
    >>> any(a in members and b in members for members in screen.complexes)
    True
    """
    data = ready(purifications)
    abundance = nsaf(data, "HGSCore")
    counted = abundance > 0
    units = np.ceil(np.sqrt(abundance[counted] / abundance[counted].min()) - 0.5)
    pairs = Members.detected(data).keeping(counted).pairs(units.astype(np.int64))
    return surprise(data.proteins, pairs)
