import pandas as pd
import pytest

from copurify.clustering import METHODS
from copurify.errors import CopurifyError
from copurify.evaluation.grids import settings_of
from copurify.evaluation.measures import cut, measure
from copurify.evaluation.sweep import best, sweep, to_frame
from copurify.formats import read_complexes, read_network
from copurify.scoring.sai import sai
from copurify.simulation import simulate

MCL, CLUSTERONE = METHODS["mcl"], METHODS["clusterone"]
YEAST = {"gavin": ("gavin2006_sai.txt.gz", 5), "krogan": ("krogan2006_pe.txt.gz", 3.19)}


@pytest.fixture(scope="module")
def screen():
    simulated = simulate(60)
    network = sai(simulated.purifications)
    return network, cut(simulated.complexes, network.proteins)


def test_the_default_grids_are_the_papers():
    assert [len(settings_of(method)) for method in (MCL, CLUSTERONE)] == [17, 216]
    assert len(settings_of(CLUSTERONE, thresholds=[None, 5])) == 432


def test_a_given_axis_replaces_only_its_own():
    settings = settings_of(CLUSTERONE, {"density": "0.1,0.3:0.5:0.1,0.3", "penalty": 2})
    assert len(settings) == 4 * 4
    assert {s.parameters["density"] for s in settings} == {0.1, 0.3, 0.4, 0.5}


@pytest.mark.parametrize(
    ("grid", "thresholds", "message"),
    [
        ({"inflaton": 2}, [None], "It takes inflation"),
        ({"inflation": "2,0.5"}, [None], "≥ 1.1"),
        ({"inflation": "2,"}, [None], "cannot be ''"),
        ({"inflation": []}, [None], "no values"),
        ({"inflation": "3:2:1"}, [None], "FROM:TO:STEP"),
        ({"inflation": "2:3:0"}, [None], "FROM:TO:STEP"),
        ({"inflation": "2:nan:1"}, [None], "FROM:TO:STEP"),
        ({"inflation": "2:3:1e-12"}, [None], "Too many settings"),
        ({}, [float("nan")], "finite"),
        ({}, [], "no network"),
    ],
)
def test_a_bad_grid_is_refused_with_the_cure(grid, thresholds, message):
    with pytest.raises(CopurifyError, match=message):
        settings_of(MCL, grid, thresholds)


@pytest.mark.parametrize(
    ("name", "grid"),
    [("mcl", {}), ("clusterone", {"penalty": "0,2", "density": "0.1,0.4"}), ("hci", {})],
)
def test_each_trial_is_what_a_single_run_gives(screen, name, grid):
    network, reference = screen
    method = METHODS[name]
    settings = settings_of(method, grid, [None, 3])
    trials = sweep([network], reference, settings)
    assert [trial.setting for trial in trials] == settings
    for trial in trials:
        alone = method.function(
            network.thresholded(trial.setting.threshold), **trial.setting.parameters
        )
        assert list(trial.complexes) == list(alone)
        assert trial.scores == measure(alone, reference)
    assert best(trials).scores.composite == to_frame(trials).composite.max()


def test_an_interrupted_sweep_runs_only_what_is_missing(screen):
    network, reference = screen
    settings, first, second = settings_of(MCL), [], []

    def interrupt(trials):
        first.extend(trials)
        if len(first) > 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sweep([network], reference, settings, keep=interrupt)
    resumed = sweep([network], reference, settings, known=first, keep=second.extend)
    assert 0 < len(second) == 17 - len(first)
    assert to_frame(resumed).equals(to_frame(sweep([network], reference, settings)))


def test_a_threshold_that_leaves_nothing_is_refused_before_any_work(screen):
    network, reference = screen
    kept = []
    with pytest.raises(CopurifyError, match="No pair weighs 1000"):
        sweep([network], reference, settings_of(MCL, {}, [None, 1000]), keep=kept.append)
    assert not kept


@pytest.mark.parametrize("name", YEAST)
def test_composites_are_those_of_the_original_programs(data, name):
    file, threshold = YEAST[name]
    network = read_network(data / "yeast" / file)
    reference = cut(read_complexes(data / "yeast/cyc2008.txt"), network.proteins)
    grid = pd.read_csv(data / "expected/grid.tsv", sep="\t").query("network == @name")
    samples = {
        ("mcl", "no"): 1,
        ("mcl", "yes"): 5,
        ("clusterone", "no"): 8,
        ("clusterone", "yes"): 8,
    }
    for (method, thresholded), rows in grid.groupby(["method", "thresholded"]):
        rows = rows.sample(samples[method, thresholded], random_state=0)
        settings = [
            settings_of(
                METHODS[method],
                dict(pair.split("=") for pair in text.split(",")),
                [threshold if thresholded == "yes" else None],
            )[0]
            for text in rows.parameters
        ]
        found = to_frame(sweep([network], reference, settings))
        assert found.composite.tolist() == pytest.approx(rows.composite.tolist(), abs=0.005)
