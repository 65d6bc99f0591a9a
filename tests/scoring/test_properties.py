"""What holds for every score, and what each refuses."""

import random
from dataclasses import replace

import numpy as np
import pytest

from copurify import limits
from copurify.clustering.hci import hci
from copurify.errors import CopurifyError
from copurify.model import Purifications
from copurify.scoring import SCORES
from copurify.scoring.pe import estimated, pe
from copurify.simulation import PARTNER_DETECTED, simulate
from screens import recovery, rows_of, table, weights

every_score = pytest.mark.parametrize(
    "score", [method.function for method in SCORES.methods.values()], ids=list(SCORES.methods)
)
quantitative = pytest.mark.parametrize("name", ["hgscore", "comppass", "mist"])
ROWS = [("A", {"A": 9, "B": 5, "C": 2}), ("B", {"A": 4, "B": 7}), ("D", {"C": 1, "D": 8})]


@every_score
def test_weights_are_bit_identical_whatever_the_order_and_names_of_runs(score):
    data = simulate(60, replicates=4).purifications
    rows, lengths = rows_of(data), dict(zip(data.proteins, data.length, strict=True))
    random.Random(0).shuffle(rows)
    assert score(table(rows, lengths=lengths)).pairs() == score(data).pairs()


@every_score
def test_every_score_leads_hci_to_the_planted_complexes(score):
    assert recovery(lambda data: hci(score(data))).composite > 0.6


@every_score
def test_a_control_is_never_scored(score):
    controlled = table([*ROWS, ("control", {"G": 30, "H": 30})])
    assert score(controlled).pairs() == score(table(ROWS)).pairs()


@every_score
def test_saturated_data_is_never_scored_as_it_is(score):
    everything = {f"P{at}": 5 for at in range(150)}
    with pytest.raises(CopurifyError, match="presence means nothing"):
        score(table([(bait, everything) for bait in ("P0", "P1", "P2")]))


@pytest.mark.parametrize("name", ["sai", "hypergeometric", "dice"])
def test_too_many_pairs_are_refused(name):
    size = 15_000
    assert size * (size - 1) / 2 > limits.PAIRS.most
    preys = [f"P{at}" for at in range(size)]
    lone = [(f"B{at}", ["P0"]) for at in range(5)]
    with pytest.raises(CopurifyError, match="Too many protein pairs"):
        SCORES[name].function(Purifications.from_runs([("P0", preys), ("P1", preys), *lone]))


@quantitative
@pytest.mark.parametrize(("of", "cause"), [(None, "has none"), ("intensity", "only intensities")])
def test_quantitative_scores_refuse_data_without_counts(name, of, cause):
    with pytest.raises(CopurifyError, match=f"needs spectral counts.*{cause}.*count column"):
        SCORES[name].function(table(ROWS, of=of))


@quantitative
def test_a_blank_count_is_named(name):
    with pytest.raises(CopurifyError, match="none for E in r003"):
        SCORES[name].function(table([*ROWS, ("A", {"E": np.nan})]))


@quantitative
def test_a_detection_with_an_intensity_and_no_spectra_counts_for_nothing(name):
    data = table([*ROWS[:2], ("D", ROWS[2][1] | {"E": 0})])
    data = replace(data, intensity=np.ones(len(data.prey)))
    score = SCORES[name].function
    assert score(data).pairs() == score(table(ROWS)).pairs()


@pytest.mark.parametrize("name", ["hgscore", "mist"])
def test_a_missing_length_is_named_with_the_way_to_supply_it(name):
    with pytest.raises(CopurifyError, match=r"none for C\. .*register aliases FILE\.fasta"):
        SCORES[name].function(table(ROWS, lengths={"A": 100, "B": 300, "D": 200}))


@pytest.mark.parametrize("name", ["comppass", "mist"])
@pytest.mark.parametrize(
    ("baits", "cause"), [("AA", "only one"), (["gfp", "mutant"], "no bait here is a protein")]
)
def test_bait_prey_scores_need_several_baits_and_a_protein_among_them(name, baits, cause):
    with pytest.raises(CopurifyError, match=cause):
        SCORES[name].function(table([(bait, {"B": 3, "C": 4}) for bait in baits]))


@pytest.mark.parametrize(("replicates", "controls"), [(1, 0), (1, 12), (3, 0)])
def test_pe_estimates_the_planted_detection_rate(replicates, controls):
    data = simulate(1500, replicates=replicates, controls=controls).purifications
    r = estimated(data)["r"]
    assert r == pytest.approx(PARTNER_DETECTED, abs=0.03)
    assert np.array_equal(pe(data).weight, pe(data, r=r).weight)


def test_pe_asks_for_r_when_no_pair_was_tried_twice():
    data = Purifications.from_runs([("A", "BC"), ("D", "BE")])
    with pytest.raises(CopurifyError, match="--param r="):
        pe(data)
    assert len(weights(pe(data, r=0.5))) == 6
