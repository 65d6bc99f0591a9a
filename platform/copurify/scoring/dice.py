"""The Dice coefficient."""

import numpy as np

from copurify.model import Network, Purifications
from copurify.scoring.cooccurrence import Members
from copurify.scoring.preparation import ready


def dice(purifications: Purifications) -> Network:
    """Dice: how far the runs that hold one protein are the runs that hold the other.

    The score is 2 × runs with both / (runs with i + runs with j). A bait counts as present in its
    own runs. Zhang et al. 2008, Bioinformatics 24:979. Read from source, not compared.

    >>> dice(Purifications.from_runs([("A", "B"), ("B", "A"), ("C", "A")])).pairs()
    [('A', 'B', 0.8), ('A', 'C', 0.5)]
    """
    data = ready(purifications)
    members = Members.of(data)
    pairs = members.pairs()
    runs = np.bincount(members.protein)
    weight = 2 * pairs.shared / (runs[pairs.a] + runs[pairs.b])
    return Network.from_indices(data.proteins, pairs.a, pairs.b, weight)
