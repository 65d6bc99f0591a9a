"""MiST, mass spectrometry interaction statistics."""

from typing import Annotated

import numpy as np

from copurify.methods import Option
from copurify.model import Network, Purifications
from copurify.scoring.grouped import sums
from copurify.scoring.preparation import ready
from copurify.scoring.quantities import nsaf
from copurify.scoring.spokes import Spokes


def mist(
    purifications: Purifications,
    *,
    reproducibility: Annotated[float, Option("The weight of reproducibility", low=0)] = 0.30853,
    abundance: Annotated[float, Option("The weight of abundance", low=0)] = 0.00596,
    specificity: Annotated[float, Option("The weight of specificity", low=0)] = 0.68551,
) -> Network:
    """MiST: reproducibility, abundance and specificity. Bait-prey only; needs counts and lengths.

    Abundance is the prey's mean NSAF over the bait's R replicates. Reproducibility is the entropy
    of its shares over them, divided by log R (0 when R = 1). Specificity is its abundance over
    the sum for all baits. The score is their weighted sum, by default with the authors' weights.
    A pair seen both ways round keeps the larger score.
    Jäger et al. 2012, Nature 481:365. Read from source, not compared.

    >>> from copurify.simulation import simulate
    >>> network = mist(simulate(50, replicates=2).purifications)
    >>> bool(0.99 < network.weight.max() <= 1)
    True
    """
    data = ready(purifications)
    share = nsaf(data, "MiST")
    spokes = Spokes.of(data, share > 0)
    spokes.compared_baits("MiST")
    total, replicates = spokes.total(share[spokes.detections]), spokes.runs[spokes.bait]
    mean = total / replicates
    # A prey's abundance as its own bait is part of its sum, though it makes no pair.
    as_bait = data.prey == data.bait[data.run]
    own = sums(data.prey[as_bait], share[as_bait], spokes.proteins)
    everywhere = sums(spokes.prey, mean, spokes.proteins)
    everywhere += own / np.maximum(spokes.runs[: spokes.proteins], 1)
    part = share[spokes.detections] / total[spokes.spoke]
    entropy = sums(spokes.spoke, -part * np.log(part), len(total))
    weight = (
        reproducibility * entropy / np.log(np.maximum(replicates, 2))
        + abundance * mean
        + specificity * mean / everywhere[spokes.prey]
    )
    return spokes.network(data.proteins, weight)
