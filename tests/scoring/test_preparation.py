import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import false_discovery_control

from copurify.clustering.hci import hci
from copurify.errors import CopurifyError
from copurify.formats import read_purifications
from copurify.scoring.dice import dice
from copurify.scoring.grouped import discoveries
from copurify.scoring.preparation import is_saturated, prepare
from copurify.scoring.sai import sai
from screens import recovery, table

BACKGROUND = [f"P{at}" for at in range(300)]
PARTNERS = {"P0": {"P0", "P1", "P2"}, "P10": {"P10", "P11", "P12", "P13"}}


def preys(data):
    """The preys of each bait."""
    found = {label: set() for label in data.label}
    for label, prey in zip(data.label[data.run], data.proteins[data.prey], strict=True):
        found[label].add(prey)
    return found


def everything_everywhere(of, replicates, *, partners=PARTNERS, controls=True):
    """Every protein in every run; partners 16-fold up, and baits' runs loaded 3 times as much."""
    rng = np.random.default_rng(0)
    level = rng.uniform(20, 60, len(BACKGROUND))
    rows = []
    for bait in [*partners, *["control"] * controls] * replicates:
        mean = level * np.where(np.isin(BACKGROUND, list(partners.get(bait, ()))), 16, 1)
        mean *= 1 if bait == "control" else 3
        amounts = rng.poisson(mean) if of == "count" else 1e5 * rng.lognormal(np.log(mean), 0.15)
        rows.append((bait, dict(zip(BACKGROUND, amounts, strict=True))))
    return table(rows, of=of)


@pytest.mark.parametrize("of", ["count", "intensity"])
@pytest.mark.parametrize("replicates", [1, 3])
def test_saturated_data_keeps_only_what_is_enriched_whatever_the_loading(of, replicates):
    data, notes = prepare(everything_everywhere(of, replicates))
    assert preys(data) == PARTNERS
    assert notes[0].startswith(f"Kept {7 * replicates} of {600 * replicates:,} detections")


@pytest.mark.parametrize("of", ["count", "intensity"])
def test_pure_background_gives_no_preys(of):
    with pytest.raises(CopurifyError, match="No prey is enriched"):
        prepare(everything_everywhere(of, 3, partners={"P0": set(), "P1": set()}))


def test_saturated_data_without_controls_is_scored_only_on_request():
    data = everything_everywhere("intensity", 2, controls=False)
    with pytest.raises(CopurifyError, match=r"presence means nothing.*--samples"):
        prepare(data)
    unfiltered, notes = prepare(data, enrichment="off")
    assert "presence means little" in notes[0]
    assert len(dice(unfiltered)) == 300 * 299 / 2


def test_a_filtered_study_of_one_complex_is_not_taken_for_saturated():
    members = set(BACKGROUND[:40])
    data, _ = prepare(
        everything_everywhere("intensity", 3, partners={"P0": members, "P1": members})
    )
    assert is_saturated(data)
    assert set(dice(data).proteins) == members


def test_a_prey_in_the_controls_must_be_enriched_and_the_bait_always_stays():
    run = {"A": 1, "B": 1, "C": 40, "D": 5, "E": 300}
    control = {"A": 9, "C": 2, "D": 1, "E": 200}
    data, _ = prepare(table([("A", run), ("control", control)]))
    # B is in no control; D's 5 against 1 has p = 7/64; E is significant, but only 1.5-fold.
    assert preys(data) == {"A": {"A", "B", "C"}}
    relaxed, _ = prepare(
        table([("A", run), ("control", control)]), enrichment_fold=1.2, enrichment_fdr=0.2
    )
    assert preys(relaxed) == {"A": set(run)}


def test_runs_meet_the_controls_of_their_own_condition_or_else_all():
    both = {"B": 30, "C": 30, "D": 30}
    rows = [("A", both), ("E", both), ("F", both), ("control", {"B": 60}), ("control", {"C": 60})]
    data, _ = prepare(table(rows, conditions=["hot", "cold", "mild", "hot", "cold"]))
    assert preys(data) == {"A": {"C", "D"}, "E": {"B", "D"}, "F": {"D"}}


def test_controls_are_dropped_even_when_nothing_is_filtered():
    rows = [("A", {"B": 1}), ("control", {"B": 9, "C": 9})]
    for data, notes in (prepare(table(rows), enrichment="off"), prepare(table(rows, of=None))):
        assert preys(data) == {"A": {"B"}}
        assert notes[-1] == "Left out 1 control run."


@pytest.mark.parametrize(
    ("rows", "of", "cause"),
    [
        ([("A", {"B": 1})], "count", "no control run"),
        ([("A", {"B": 1}), ("control", {"B": 1})], None, "no counts or intensities"),
        ([("control", {"B": 1})], "count", "No run has a bait"),
    ],
)
def test_a_filter_that_cannot_be_applied_is_refused(rows, of, cause):
    with pytest.raises(CopurifyError, match=cause):
        prepare(table(rows, of=of), enrichment="on")


def test_a_small_table_with_everything_in_every_run_is_taken_as_it_is():
    data, notes = prepare(table([(bait, dict.fromkeys("ABCD", 3)) for bait in "ABC"]))
    assert (len(data.prey), notes) == (12, [])


def test_the_filter_helps_on_a_screen_that_is_not_saturated():
    def composite(enrichment):
        return recovery(lambda d: hci(sai(prepare(d, enrichment=enrichment)[0]))).composite

    assert composite("auto") > composite("off")


@given(st.lists(st.tuples(st.integers(0, 3), st.floats(0, 0.3)), min_size=1))
def test_each_familys_discoveries_are_those_of_scipy(tests):
    family, p = map(np.array, zip(*tests, strict=True))
    found = discoveries(p, 0.1234, family)
    for own in (family == number for number in set(family)):
        assert np.array_equal(found[own], false_discovery_control(p[own]) <= 0.1234)


def test_the_filter_keeps_nearly_all_that_saintexpress_is_sure_of(data):
    folder = data / "formats/saint"
    kept = preys(prepare(read_purifications(*sorted(folder.glob("*.dat"))))[0])
    saint = pd.read_csv(folder / "list.txt", sep="\t", index_col=False).query("Bait != Prey")
    saint["kept"] = [prey in kept[bait] for bait, prey in zip(saint.Bait, saint.Prey, strict=True)]
    assert saint.query("BFDR <= 0.01").kept.agg(["sum", "size"]).tolist() == [1279, 1385]
    assert saint.query("BFDR > 0.01").kept.agg(["sum", "size"]).tolist() == [1510, 4111]


def test_real_intensities_are_saturated_and_real_screens_are_not(data, tmp_path):
    baits = {"Adnp_IP0": "456", "Chd4BF_IP0": "789", "RBC_ctrl_IP0": "123"}
    sheet = tmp_path / "samples.tsv"
    sheet.write_text(
        "run\tbait\tcontrol\n"
        + "".join(f"{b}{n}\t{b}\t{'ctrl' in b}\n" for b, numbers in baits.items() for n in numbers)
    )
    chahp = read_purifications(data / "formats/maxquant_proteinGroups.txt", samples=sheet)
    assert is_saturated(chahp)
    kept = preys(prepare(chahp)[0])["Adnp_IP0"]
    adnp, chd4, cbx1 = "A2BDX0", "E9QAS4", "P83917"
    assert {adnp, chd4, cbx1} <= kept
    assert len(kept) < len(chahp.proteins) / 4
    assert not is_saturated(read_purifications(data / "human/bioplex2_apoptosis_counts.tsv"))
