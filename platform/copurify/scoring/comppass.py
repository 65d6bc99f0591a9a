"""CompPASS, the weighted D score."""

import numpy as np

from copurify.model import Network, Purifications
from copurify.scoring.grouped import sums
from copurify.scoring.preparation import ready
from copurify.scoring.quantities import counts
from copurify.scoring.spokes import Spokes

_PERCENTILE = 98


def comppass(purifications: Purifications) -> Network:
    """CompPASS WD: how abundant, repeatable and unique a prey is. Bait-prey only; needs counts.

    WD = sqrt(x (σ/μ × k/F)^p), divided by its 98th percentile. The prey's mean count with this
    bait is x, and p replicates saw it. F of the k baits retrieve it; μ and σ are the mean and
    sample deviation of x over the baits, absences as zero, but for the prey's own runs. A pair
    seen both ways round keeps the larger score.
    Sowa et al. 2009, Cell 138:389. Read from source, not compared.

    >>> from copurify.simulation import simulate
    >>> comppass(simulate(50, replicates=2).purifications).bait_prey_only
    True
    """
    data = ready(purifications)
    count = counts(data, "CompPASS")
    spokes = Spokes.of(data, count > 0)
    baits = spokes.compared_baits("CompPASS")
    x, prey = spokes.total(count[spokes.detections]) / spokes.runs[spokes.bait], spokes.prey
    retrieving = np.bincount(prey, minlength=spokes.proteins)[prey]
    retrieving += np.isin(prey, data.prey[data.prey == data.bait[data.run]])
    mean = sums(prey, x, spokes.proteins)[prey] / baits
    squares = sums(prey, (x - mean) ** 2, spokes.proteins)[prey] + (baits - retrieving) * mean**2
    uniqueness = np.sqrt(squares / (baits - 1)) / mean * baits / retrieving
    # Many replicates raise the uniqueness past the largest float; then the score saturates.
    with np.errstate(over="ignore"):
        wd = np.minimum(np.sqrt(x) * uniqueness ** (spokes.seen / 2), 1e300)
    unit = np.percentile(wd, _PERCENTILE) if len(wd) else 0
    return spokes.network(data.proteins, wd / unit if unit else wd)
