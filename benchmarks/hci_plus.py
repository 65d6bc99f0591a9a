"""hci-plus beside HCI, step by step, and how well its q-values hold on simulated screens."""

import argparse
from collections.abc import Iterator

import numpy as np

from copurify.clustering import hci_plus as plus
from copurify.clustering.hci import hci
from copurify.clustering.hci_plus import search
from copurify.clustering.hci_plus.explanation import Complex, Explanation
from copurify.evaluation.measures import MATCH, Overlaps, cut, measure
from copurify.formats import read_complexes, read_purifications
from copurify.model import ComplexSet, Purifications
from copurify.scoring.pooling import pool
from copurify.scoring.preparation import ready
from copurify.scoring.sai import sai
from copurify.simulation import simulate
from timing import best_of, data_folder, table

MEASURES = ("composite", "f1", "precision", "recall", "redundancy", "shared_f1")
LEVELS = (0.01, 0.05, 0.1, 0.2)


def whole(data: Purifications) -> ComplexSet:
    return plus.hci_plus(data, plus.pair_scores(data))


def sure(found: ComplexSet, level: float) -> ComplexSet:
    return found.take(np.flatnonzero(found.q_value <= level))


def steps(data: Purifications) -> Iterator[tuple[str, ComplexSet]]:
    """Each row adds one step to the one before it, up to hci-plus."""
    yield "HCI on the published SAI", hci(sai(data))
    yield "HCI on SAI with proteins seen once", hci(sai(data, keep_singletons=True))
    network, model = plus.pair_scores(data), Explanation(data)
    yield "HCI on the cosine", hci(network)

    def shown(complexes: list[Complex]) -> ComplexSet:
        return plus.as_complexes(data, model, [one.members for one in complexes])

    complexes = search.started(model, plus.cores_of(data, network))
    yield "+ cores refitted to the runs", shown(complexes)
    yield "+ siblings and new complexes", shown(search.improved(model, complexes))
    found = whole(data)
    yield "+ variants: **hci-plus**", found
    yield "hci-plus at q ≤ 0.05", sure(found, 0.05)


def ablation(title: str, data: Purifications, known: ComplexSet) -> None:
    reference, runs = cut(known, data.proteins), ready(data)
    rows = []
    for step, found in steps(runs):
        scores = vars(measure(found, reference))
        recovered = f"{scores['shared_recovered']} of {scores['shared_subunits']}"
        rows.append((step, len(found), *(f"{scores[name]:.3f}" for name in MEASURES), recovered))
    seconds = best_of(2, lambda: whole(runs))
    print(f"{title}: {len(reference)} references; hci-plus takes {seconds:.1f} s\n")
    table(("", "complexes", *MEASURES, "shared subunits"), rows)


def calibration(preys: int, seeds: range) -> list[object]:
    """Of the complexes up to each q-value, the share that matches no planted one."""
    q_values, false = [], []
    for seed in seeds:
        screen = simulate(600, preys=preys, controls=0, seed=seed)
        found = whole(screen.purifications)
        pairs = Overlaps.between(found, cut(screen.complexes, screen.purifications.proteins))
        q_values.append(found.q_value)
        false.append(~np.isin(np.arange(len(found)), pairs.prediction[pairs.overlap >= MATCH]))
    q, wrong = np.concatenate(q_values), np.concatenate(false)
    shares = (f"{wrong[q <= level].mean():.3f} of {(q <= level).sum():,}" for level in (*LEVELS, 1))
    return [preys, *shares]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    data_folder(parser)
    yeast = parser.parse_args().data / "yeast"
    known = read_complexes(yeast / "cyc2008.txt")
    screens = {
        "Gavin": read_purifications(yeast / "gavin2006_purifications.txt"),
        "Krogan": read_purifications(yeast / "krogan2006_highconf_purifications.txt"),
    }
    for title, data in (screens | {"Pooled": pool(screens)}).items():
        ablation(title, data, known)
    screen = simulate(1000, controls=0, seed=101)
    ablation("Simulated, 1,000 baits", screen.purifications, screen.complexes)
    header = ("Preys a run", *(f"q ≤ {level}" for level in LEVELS), "All")
    table(header, (calibration(preys, range(200, 206)) for preys in (8, 20, 50)))


if __name__ == "__main__":
    main()
