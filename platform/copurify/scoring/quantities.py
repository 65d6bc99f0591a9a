"""Spectral counts and lengths for the scores that need them, or the reason why there are none."""

import numpy as np

from copurify.errors import CopurifyError, some
from copurify.model import Purifications
from copurify.model.arrays import Floats

_OTHERWISE = "or use a score that needs only presence (sai, pe, hypergeometric, dice)"


def counts(data: Purifications, score: str) -> Floats:
    """Each detection's spectral count. One known only by its intensity has none: zero."""
    if data.count is None or not (data.count > 0).any():
        has = "has none" if data.intensity is None else "has only intensities"
        raise CopurifyError(
            f"{score} needs spectral counts in every data set that it scores, and this data "
            f"{has}. Register it with a count column, {_OTHERWISE}."
        )
    missing = ~(data.count >= 0)
    unexplained = missing if data.intensity is None else missing & ~(data.intensity > 0)
    if unexplained.any():
        where = data.proteins[data.prey[unexplained]] + " in " + data.runs[data.run[unexplained]]
        raise CopurifyError(
            f"{score} needs a spectral count for every detection, and has none for "
            f"{some(where)}. Fill them in, {_OTHERWISE}."
        )
    return np.where(missing, 0, data.count)


def nsaf(data: Purifications, score: str) -> Floats:
    """Each detection's count per residue, as a share of its run's: the normalised abundance."""
    count, length = counts(data, score), data.length[data.prey]
    counted = count > 0
    unknown = counted & ~(length > 0)
    if unknown.any():
        raise CopurifyError(
            f"{score} needs the length of every prey, and has none for "
            f"{some(data.proteins[np.unique(data.prey[unknown])])}. Give a length column, or run "
            "`copurify register aliases FILE.fasta`."
        )
    run, abundance = data.run, np.zeros(len(count))
    np.divide(count, length, out=abundance, where=counted)
    return np.divide(abundance, np.bincount(run, abundance)[run], out=abundance, where=counted)
