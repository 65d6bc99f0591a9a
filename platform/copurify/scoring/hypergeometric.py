"""The hypergeometric score of the matrix model."""

from copurify.model import Network, Purifications
from copurify.scoring.cooccurrence import Members
from copurify.scoring.preparation import ready
from copurify.scoring.tails import surprise


def hypergeometric(purifications: Purifications) -> Network:
    """Hypergeometric: how unlikely it is that two proteins share so many runs.

    K_ij counts the runs with both, the bait included once, n_i = Σ_j K_ij and N = Σ K_ij. The
    score is −ln P(X ≥ K_ij), with X hypergeometric(N, n_i, n_j).
    Hart et al. 2007, BMC Bioinformatics 8:236. Read from source, not compared.

    >>> runs = Purifications.from_runs([("A", "B"), ("B", "A"), ("C", "D")])
    >>> [(a, b, round(weight, 3)) for a, b, weight in hypergeometric(runs).pairs()]
    [('A', 'B', 1.099), ('C', 'D', 1.099)]
    """
    data = ready(purifications)
    return surprise(data.proteins, Members.of(data).pairs())
