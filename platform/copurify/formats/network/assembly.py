"""What every network format yields, and how those parts become one network."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from copurify.errors import CopurifyError
from copurify.formats.job import Job
from copurify.formats.labels import Labels, share
from copurify.formats.source import key
from copurify.formats.table import Table
from copurify.model import Network
from copurify.model.arrays import Floats, Ints

_RATES = ("fdr", "bfdr")
_PROBABILITIES = ("p", "pval", "pvalue", "padj", "adjpval", "q", "qval", "qvalue", "evalue")
_COSTS = ("distance", "rank")
# The square of fewer proteins than this fits 32 bits, which sort twice as fast.
_FITS_32_BITS = 46_341
LOWER_IS_BETTER = " ".join(_RATES + _PROBABILITIES)


@dataclass(frozen=True)
class Pairs:
    """One row a pair, as the file lists them. `weight` is None where it gives none."""

    a: Labels
    b: Labels
    weight: Floats | None = None
    bait_prey_only: bool = False


def weights(table: Table) -> Floats | None:
    """The weight column, turned so that heavier is better."""
    if "weight" not in table:
        return None
    values, title = table.numbers("weight"), table.title("weight")
    missing = np.isnan(values)
    if table.header and missing.all() and table.labels("weight").blank().all():
        table.receipt.note(f"{title} is empty, so every pair weighs 1.")
        return None
    table.refuse(
        missing,
        f"the weight in {title} is missing or NaN. "
        "Give every pair a number, or ignore weights with --column weight=none.",
    )
    if key(title) in _RATES:
        table.receipt.note(f"Lower is better in {title}, so a pair weighs 1 minus that.")
        return 1 - values
    if key(title) in _PROBABILITIES and ((values >= 0) & (values <= 1)).all():
        table.receipt.note(f"Lower is better in {title}, so a pair weighs -log10 of that.")
        return -np.log10(np.maximum(values, np.finfo(np.float64).smallest_subnormal))
    if key(title) in _COSTS:
        table.receipt.note(f"Lower is better in {title}, so a pair weighs minus that.")
        return -values
    return values


def assemble(parts: Sequence[Pairs], job: Job) -> Network:
    given = [part.weight for part in parts if part.weight is not None]
    if 0 < len(given) < len(parts):
        raise CopurifyError(
            "Some of these files have weights and some have none. "
            "Register them apart, or ignore weights with --column weight=none."
        )
    a, b = share(Labels.join([p.a for p in parts]), Labels.join([p.b for p in parts]))
    weight = given[0] if len(given) == 1 else np.concatenate(given or [np.ones(len(a))])
    spoke = all(part.bait_prey_only for part in parts)
    selves = a.codes == b.codes
    job.receipt.drop("self-pair", np.count_nonzero(selves))
    if selves.any():
        a, b, weight = a[~selves], b[~selves], weight[~selves]
    # Most files list each pair once, and a plain sort shows that sooner than merging would.
    if not _has_repeats(a, b):
        return Network.from_indices(a.values, a.codes, b.codes, weight, bait_prey_only=spoke)
    network = Network.from_rows(a.values, a.codes, b.codes, weight, bait_prey_only=spoke)
    job.receipt.drop("repeated pair", len(a) - len(network))
    if given and (conflicts := _conflicts(a, b, weight)):
        job.receipt.note(
            f"Pairs listed with conflicting weights: {conflicts:,}. Each keeps its heaviest."
        )
    return network


def _pair_codes(a: Labels, b: Labels) -> Ints:
    code: Ints = np.minimum(a.codes, b.codes).astype(
        np.int32 if len(a.words) < _FITS_32_BITS else np.int64
    )
    code *= len(a.words)
    code += np.maximum(a.codes, b.codes)
    return code


def _has_repeats(a: Labels, b: Labels) -> bool:
    code = _pair_codes(a, b)
    code.sort()
    return bool((code[1:] == code[:-1]).any())


def _conflicts(a: Labels, b: Labels, weight: Floats) -> int:
    code = _pair_codes(a, b)
    order = np.argsort(code)
    code, weight = code[order], weight[order]
    return len(np.unique(code[1:][(code[1:] == code[:-1]) & (weight[1:] != weight[:-1])]))
