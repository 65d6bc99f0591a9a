"""The paper's whole study, from the public files to its tables and figures. It needs no lab."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd

from copurify import formats, progress
from copurify.clustering import METHODS
from copurify.evaluation.grids import Setting, settings_of
from copurify.evaluation.measures import cut, measure
from copurify.evaluation.robustness import Design, robustness
from copurify.evaluation.sweep import Trial, best, series, sweep, winners
from copurify.lab import public_data
from copurify.lab.studies import RIVALS
from copurify.lab.study_output import figure_paths, made_folder, tables, write_tables
from copurify.model import ComplexSet, Network, Purifications
from copurify.model.genes import Genes
from copurify.progress import log
from copurify.report import figures


@dataclass(frozen=True)
class Screen:
    """A screen's public files, and the threshold that its authors chose."""

    title: str
    network: str
    reference: str
    threshold: float | None = None
    purifications: str | None = None
    aliases: str | None = None


SCREENS = {
    "gavin": Screen(
        "Gavin 2006 (SAI)",
        "yeast/gavin2006_sai.txt.gz",
        "yeast/cyc2008.txt",
        threshold=5,
        purifications="yeast/gavin2006_purifications.txt",
    ),
    "krogan": Screen(
        "Krogan 2006 (PE)",
        "yeast/krogan2006_pe.txt.gz",
        "yeast/cyc2008.txt",
        threshold=3.19,
        purifications="yeast/krogan2006_highconf_purifications.txt",
    ),
    "fly": Screen(
        "Guruharsha 2011 (HGSCore)",
        "fly/dpim2011_hgscore.tsv",
        "fly/complexportal_7227.tsv",
        aliases="fly/flybase_uniprot.txt",
    ),
}


@dataclass(frozen=True)
class Findings:
    """One screen's results: the rivals over their grids, and the others at their defaults.

    HCI is the first of those.
    """

    tuned: list[Trial]
    untuned: list[Trial]
    draws: pd.DataFrame


def reproduce(
    data: Path, output: Path | str, design: Design, mirror: str | None, scheduler: str | None
) -> pd.DataFrame:
    needed = {file for screen in SCREENS.values() for file in vars(screen).values()}
    files = public_data.fetch(data, [f for f in public_data.FILES if f.name in needed], mirror)
    log.info("Data: %s.", "; ".join(files.credit.unique()))
    folder = made_folder(output)
    found = {name: _study(screen, data, design, scheduler) for name, screen in SCREENS.items()}
    parts = {
        name: tables(one.tuned, one.draws)
        | {"best": winners([*one.untuned, *one.tuned]), "transfer": _transfer(one, found)}
        for name, one in found.items()
    }
    joined = {
        table: pd.concat({name: part[table] for name, part in parts.items()}, names=["screen"])
        .reset_index("screen")
        .reset_index(drop=True)
        for table in parts["gavin"]
    }
    write_tables(joined, folder)
    _draw(found, folder)
    log.info("Wrote %d tables and figures 3 to 6 to %s.", len(joined), folder)
    return joined["best"]


def _study(screen: Screen, data: Path, design: Design, scheduler: str | None) -> Findings:
    log.info("Studying %s.", screen.title)
    network = formats.read_network(data / screen.network)
    known = formats.read_complexes(data / screen.reference)
    if screen.aliases:
        genes = Genes([formats.read_aliases(data / screen.aliases)])
        known = known.renamed(genes.translate(known.proteins, network.proteins).names)
    reference = cut(known, network.proteins)
    cuts = [None, screen.threshold]
    settings = [setting for name in RIVALS for setting in settings_of(METHODS[name], {}, cuts)]
    tuned = sweep([network], reference, settings, scheduler=scheduler)
    untuned = [_at_defaults("hci", network, reference)]
    draws = robustness([*tuned, *untuned], reference, design, scheduler=scheduler)
    if screen.purifications:
        runs = formats.read_purifications(data / screen.purifications)
        untuned += [_at_defaults(name, runs, reference) for name in ("codec", "cachet")]
    return Findings(tuned, untuned, draws)


def _at_defaults(name: str, data: Network | Purifications, reference: ComplexSet) -> Trial:
    method = METHODS[name]
    with progress.bar(f"Clustering with {name}"):
        found = method.function(data)
    return Trial(Setting(name, None, method.settings({})), found, measure(found, reference))


def _transfer(target: Findings, found: Mapping[str, Findings]) -> pd.DataFrame:
    """How the best setting of each network does on this screen's."""
    rows = [
        {
            "method": method,
            "threshold": threshold,
            "tuned_on": name,
            "tuned_at_threshold": there,
            "composite": _with(trials, best(theirs).setting.parameters),
            "best": best(trials).scores.composite,
        }
        for (method, threshold), trials in series(target.tuned).items()
        for name, source in found.items()
        for (other, there), theirs in series(source.tuned).items()
        if other == method
    ]
    return pd.DataFrame(rows).astype({"threshold": float, "tuned_at_threshold": float})


def _with(trials: list[Trial], parameters: Mapping[str, object]) -> float:
    return next(t.scores.composite for t in trials if t.setting.parameters == parameters)


def _draw(found: Mapping[str, Findings], folder: Path) -> None:
    paths = partial(figure_paths, folder)
    yeast = {
        SCREENS[name].title: [*found[name].tuned, found[name].untuned[0]]
        for name in ("gavin", "krogan")
    }
    figures.sensitivity(
        yeast, "Sensitivity to parameters, on CYC2008", *paths("figure3_sensitivity")
    )
    for number, name in ((4, "gavin"), (5, "krogan")):
        one, title = found[name], f"{SCREENS[name].title}: trained on part of CYC2008"
        figures.robustness(
            [*one.tuned, *one.untuned], one.draws, title, *paths(f"figure{number}_{name}")
        )
    title = "Fly: the published, thresholded network, scored on Complex Portal"
    figures.bars(_fly_scores(found), found["fly"].untuned, title, *paths("figure6_fly"))


def _fly_scores(found: Mapping[str, Findings]) -> pd.DataFrame:
    scores = {}
    for (method, _), trials in series(found["fly"].tuned).items():
        yeast = best(series(found["gavin"].tuned)[method, SCREENS["gavin"].threshold])
        scores[method] = {
            "Default setting": _with(trials, METHODS[method].settings({})),
            "Best setting of\nthresholded Gavin": _with(trials, yeast.setting.parameters),
            "Tuned on this reference": best(trials).scores.composite,
        }
    return pd.DataFrame(scores)
