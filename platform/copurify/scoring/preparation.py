"""What happens to a data set before any score sees it: the enrichment filter, then no controls."""

from typing import Annotated, Literal

import numpy as np

from copurify.errors import CopurifyError
from copurify.methods import Option
from copurify.model import Purifications
from copurify.progress import log
from copurify.scoring.spokes import baits_or_labels

# Data is saturated when its runs have this many preys, and these recur in this share of the
# other baits' runs. Shorter runs are taken for lists that someone has picked from. Tables of
# intensities rarely are such lists, and gain detections by matching between runs.
_SATURATED_COUNTS = 100, 0.7
_SATURATED_INTENSITIES = 20, 0.5


class Prepared(Purifications):
    """Purifications that have been through `prepare`, and that scores take as they are.

    A filtered study of one complex looks saturated again, so the data alone cannot tell.
    """


def prepare(
    purifications: Purifications,
    *,
    enrichment: Annotated[
        Literal["auto", "on", "off"],
        Option("Filter detections against the controls; auto does so wherever there are any"),
    ] = "auto",
    enrichment_fold: Annotated[
        float, Option("The least ratio of a prey's amount to that in the controls", low=1)
    ] = 2.0,
    enrichment_fdr: Annotated[
        float, Option("The false discovery rate of the enrichment test", above=0, high=1)
    ] = 0.05,
) -> tuple[Purifications, list[str]]:
    """Filter one data set against its controls and drop them. Also say what was done.

    >>> prepare(Purifications.from_runs([("A", "AB"), ("B", "A")]))
    (<Purifications of 2 runs and 2 proteins>, [])
    """
    data = purifications
    controls = int(data.control.sum())
    if controls == len(data):
        raise CopurifyError(
            "No run has a bait, so there is nothing to score. Mark only the controls as controls, "
            "or score these along with a data set that has none."
        )
    saturated = is_saturated(data)
    testable = is_testable(data)
    if not testable and (enrichment == "on" or (saturated and enrichment == "auto")):
        raise CopurifyError(_cannot_filter(saturated, _is_measured(data)))

    notes, keep = [], None
    if testable and enrichment != "off":
        from copurify.scoring.enrichment import enriched

        keep, test = enriched(data, saturated, enrichment_fold, enrichment_fdr)
        own, real = data.prey == data.bait[data.run], ~data.control[data.run]
        if not (keep & ~own).any():
            raise CopurifyError(
                f"No prey is enriched over the controls ({test}). Check which runs are marked as "
                "controls, or relax --param enrichment_fdr and enrichment_fold."
            )
        keep |= own
        notes.append(
            f"Kept {(keep & real).sum():,} of {real.sum():,} detections as enriched over the "
            f"controls ({test})."
        )
    elif saturated:
        notes.append("Nearly every protein is in every run, and unfiltered, presence means little.")
    elif controls and enrichment == "auto":
        notes.append("Filtered nothing: the controls have no counts or intensities to test by.")
    if controls:
        notes.append(f"Left out {controls:,} control run{'s' * (controls > 1)}.")
        data = data.keeping(runs=~data.control, detections=keep)
    return Prepared(**vars(data)), notes


def ready(purifications: Purifications) -> Purifications:
    """The data as a score must take it: prepared with the defaults, unless it is prepared."""
    if isinstance(purifications, Prepared):
        return purifications
    data, notes = prepare(purifications)
    for note in notes:
        log.info(note)
    return data


def is_testable(data: Purifications) -> bool:
    """Whether the enrichment filter can run: it needs controls that have amounts."""
    return _is_measured(data) and bool(data.control[data.run].any())


def _is_measured(data: Purifications) -> bool:
    return data.count is not None or data.intensity is not None


def is_saturated(data: Purifications) -> bool:
    """Whether nearly every protein is in every run, so that presence says nothing."""
    preys, share = _SATURATED_COUNTS if data.intensity is None else _SATURATED_INTENSITIES
    sizes = np.diff(data.indptr)[~data.control]
    return bool(sizes.any() and sizes[sizes > 0].mean() >= preys and _recurrence(data) >= share)


def _recurrence(data: Purifications) -> float:
    """The chance that a prey of one bait is found in a run of another, or in a control.

    Replicates ought to agree, so they are compared only when there is nothing else.
    """
    filled = np.diff(data.indptr) > 0
    group = baits_or_labels(data)
    if len(np.unique(group[filled])) == 1:
        group = np.arange(len(data))
    run = data.run
    other_runs = filled.sum() - np.bincount(group, filled)[group[run]]
    _, spoke, repeats = np.unique(
        group[run] * len(data.proteins) + data.prey, return_inverse=True, return_counts=True
    )
    elsewhere = np.bincount(data.prey)[data.prey] - repeats[spoke]
    real = ~data.control[run]
    return float(elsewhere[real].sum() / other_runs[real].sum()) if other_runs.any() else 1.0


def _cannot_filter(saturated: bool, measured: bool) -> str:
    lack = "no control run with detections" if measured else "no counts or intensities"
    cure = (
        "Register it with a sample sheet (--samples) that marks the controls"
        if measured
        else "Register it with counts or intensities, and with control runs"
    )
    if saturated:
        return (
            f"Nearly every protein is in every run, so presence means nothing, and the data has "
            f"{lack} to filter by. {cure}; if it is already filtered, give --param enrichment=off."
        )
    return f"The data has {lack}, so it cannot be filtered by enrichment. {cure}."
