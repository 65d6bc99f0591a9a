"""Sweeps, robustness and comparison, through the command line and on a real lab."""

import logging

import pandas as pd
import pytest

from copurify.scoring.sai import sai
from copurify.simulation import simulate
from copurify.store.catalog import Catalog
from support import answer, invoke, refusal

SWEEP = ("sweep", "net", "--reference", "known")
MCL = ("--method", "mcl", "--param", "inflation=1.5,2,4")


@pytest.fixture
def screen(lab, write):
    """A lab with a simulated network, `net`, and its planted complexes, `known`."""
    simulated = simulate(40)
    pairs = sai(simulated.purifications).to_frame().to_csv(sep="\t", index=False)
    lab.register("network", write("net.tsv", pairs))
    lab.register("reference", write("known.txt", "\n".join(map("\t".join, simulated.complexes))))
    return lab


def test_the_stored_setting_scores_as_it_did_in_the_sweep(screen, tmp_path):
    more = ("--param", "inflation=3", "--threshold", 3, "--figure", tmp_path / "sweep.svg")
    rows = answer(screen, *SWEEP, *MCL, *more, "--name", "tuned")
    assert [(row["threshold"], row["inflation"]) for row in rows] == [
        (threshold, inflation) for threshold in (None, 3) for inflation in (1.5, 2, 4, 3)
    ]
    top = max(rows, key=lambda row: row["composite"])
    scores = answer(screen, "evaluate", "tuned", "--reference", "known")
    assert (scores["composite"], scores["complexes"]) == (top["composite"], top["complexes"])
    assert "threshold 3" in (tmp_path / "sweep.svg").read_text(encoding="utf-8")
    header, *shown = invoke(screen, *SWEEP, *MCL, *more).stdout.splitlines()
    assert header.split()[:4] == ["method", "threshold", "inflation", "complexes"]
    assert len(shown) == 6


def test_an_interrupted_sweep_resumes_from_the_catalog(screen, write, monkeypatch, caplog):
    save, saved = Catalog.save_sweep_scores, []

    def save_and_interrupt(catalog, key, rows):
        save(catalog, key, rows)
        saved.append(len(rows))
        if len(saved) == 1:
            raise KeyboardInterrupt

    monkeypatch.setattr(Catalog, "save_sweep_scores", save_and_interrupt)
    with pytest.raises(KeyboardInterrupt):
        screen.sweep("net", reference="known", method="mcl")
    with caplog.at_level(logging.INFO, "copurify"):
        resumed = screen.sweep("net", reference="known", method="mcl")
    assert f"{saved[0]} of 17 settings are done" in caplog.text
    assert sum(saved) == 17

    screen.register("reference", screen.folder.parent / "known.txt", name="again")
    assert screen.sweep("net", reference="again", method="mcl").equals(resumed)

    screen.remove("known")
    screen.register("reference", write("known.txt", "\t".join(screen.load("net").proteins[:9])))
    assert set(screen.sweep("net", reference="known", method="mcl").references) == {1}


def test_one_command_writes_the_whole_study(screen, tmp_path):
    study = ("robustness", *SWEEP[1:], *MCL, "--method", "hci", "--subsets", 5)
    study += ("--fraction", 0.2, "--fraction", 0.5)
    rows = answer(screen, *study, "--output", tmp_path / "study")
    assert [(row["method"], row["fraction"]) for row in rows] == [
        (method, fraction) for method in ("mcl", "hci") for fraction in (0.2, 0.5)
    ]
    assert answer(screen, *study) == rows
    assert {path.name for path in (tmp_path / "study").iterdir()} == {
        *(f"{name}.tsv" for name in ("best", "sensitivity", "robustness", "robustness_subsets")),
        *(f"{name}.{kind}" for name in ("sensitivity", "robustness") for kind in ("svg", "png")),
    }
    each = pd.DataFrame(answer(screen, *study, "--each"))
    medians = each.groupby(["method", "fraction"], sort=False).held_out.median()
    assert medians.tolist() == [row["held_out"] for row in rows]


def test_compare_scores_every_prediction_under_one_cut(screen, write):
    screen.cluster("net", name="ours")
    theirs = list(screen.load("ours"))[:3]
    screen.register("prediction", write("theirs.txt", "\n".join(map("\t".join, theirs))))
    compare = ("compare", "ours", "theirs", "--reference", "known")
    for row in answer(screen, *compare):
        alone = ("evaluate", row["prediction"], "--reference", "known", "--network", "net")
        assert row["composite"] == answer(screen, *alone)["composite"]
    assert [row["same"] for row in answer(screen, *compare, "--show", "agreement")] == [3, 3]
    assert "unmatched" in invoke(screen, *compare).stdout
    assert "--network" in refusal(screen, "compare", "theirs", "--reference", "known")


def test_mistakes_are_refused_before_anything_is_swept(screen):
    for options, message in [
        (("--param", "inflaton=2"), "inflation (a number ≥ 1.1"),
        (("--method", "mcl", "--param", "density=1"), "It takes inflation"),
        (("--param", "overlap=0.5,2"), "> 0 and ≤ 1"),
        (("--method", "mlc"), "Choose from"),
        (("--method", "codec"), "works on purifications"),
        (("--threshold", 1000), "No pair weighs"),
        (("--no-unthresholded",), "Give a threshold"),
        (("--figure", "sweep.jpg"), ".svg"),
    ]:
        assert message in refusal(screen, *SWEEP, *options)
    assert "< 1" in refusal(screen, "robustness", *SWEEP[1:], "--fraction", 20)
    catalog = screen._catalog
    assert not any(catalog.sweep_scores(sweep["key"]) for sweep in catalog.sweeps())
