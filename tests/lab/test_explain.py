"""Why a protein is, or is not, with another or in a complex."""

import pytest

from gavin_file import runs_in
from support import answer, invoke, refusal

RPB8 = "YOR224C"
POLYMERASE = "DNA-directed RNA polymerase II complex"


def test_a_pair_is_seen_or_tested_and_not_seen_or_never_tested(small):
    statuses = {pair: small.explain(*pair)["status"] for pair in ("AB", "AF", "FA", "CF", "CG")}
    assert statuses == {
        "AB": "seen",
        "AF": "tested and not seen",
        "FA": "tested and not seen",
        "CF": "never tested",
        "CG": "never tested",
    }
    assert "G was detected in no run at all" in " ".join(small.explain("A", "G")["notes"])


def test_a_pair_goes_down_to_scores_runs_and_counts(small):
    found = answer(small, "explain", "alpha", "P12345")
    assert found["scores"] == [{"network": "net", "weight": 9}]
    assert found["complexes"] == [
        {"set": "found", "complex": "C2"},
        {"set": "known", "complex": "abc"},
    ]
    counts = [(r["run"], r["bait"], r["first_count"], r["second_count"]) for r in found["runs"]]
    assert counts == [("r1", "ALPHA", 9, 2), ("r2", "B", 4, 1)]
    shown = invoke(small, "explain", "A", "C").stdout
    assert "As bait, ALPHA pulled down GAMMA in 1 of 1 run." in shown
    assert "ALPHA_saw_GAMMA" in shown


def test_each_rule_of_hci_is_named_on_the_worked_case(small):
    def reason(protein, complex_):
        found = small.explain(protein, complex_, within="found")
        return found["role"], found["notes"][0]

    assert reason("C", "efg") == (
        "attachment",
        "HCI attached it. It has a score with the whole core, and 6.5 with E beats 6, the best of "
        "the loosest core member (G).",
    )
    assert reason("D", "abc") == (
        None,
        "HCI needs a scored pair with every core member. It has none with GAMMA.",
    )
    assert reason("E", "efg")[1].endswith("at best 7 with F.")


def test_a_threshold_is_part_of_the_reason(small):
    small.cluster("net", name="strict", threshold=2)
    notes = small.explain("C", "C2", within="strict")["notes"]
    assert notes[0].endswith("It has none with F, G.")
    assert "The threshold of 2 kept 1 of those scores." in notes


def test_without_purifications_it_says_so(lab, write):
    lab.register("network", write("net.txt", "A B 1\nB C 2\n"))
    assert lab.explain("A", "C")["notes"] == [
        "No network has a score for the pair.",
        "The lab holds no purifications of this organism, so it has no run to show.",
    ]


@pytest.mark.parametrize("method", ["hci-plus", "mcl", "codec"])
def test_predictions_from_runs_or_scores_are_explained_with_their_controls(lab, write, method):
    rows = [f"{b},{b},{p},20,no" for group in ("ABC", "DEF") for b in group for p in group]
    rows += ["beads,,A,1,yes", "beads,,Z,1,yes"]
    runs = write("runs.csv", "\n".join(["run,bait,prey,count,control", *rows]))
    name = lab.run(runs, method=method, parameters={"enrichment": "off"}).prediction.name
    home = lab.memberships("A", within=name)["complex"][0]
    inside, outside = (lab.explain(protein, home, within=name) for protein in "AD")
    assert (inside["member"], inside["status"]) == (True, "seen")
    assert (outside["member"], outside["status"]) == (False, "tested and not seen")
    assert "A is in 2 of 5 runs of other baits, and in 1 of 1 control." in inside["notes"]
    assert [(run["run"], run["count"]) for run in inside["runs"]][-1] == ("beads", 1)
    assert (inside["q_value"] is not None) == (method == "hci-plus")


def test_a_bait_that_only_an_alias_names_counts_as_a_bait(lab, write):
    runs = "run,bait,prey\nr1,RPB3,YIL021W\nr1,RPB3,YOR224C\nr2,RPB3,YAL005C\n"
    lab.register("purifications", write("runs.csv", runs))
    assert lab.explain("YIL021W", "YOR224C")["status"] == "never tested"
    lab.register("aliases", write("names.tsv", "id\tname\nYIL021W\tRPB3\n"))
    [tally] = lab.explain("RPB3", "YOR224C")["datasets"]
    assert (tally["first_runs"], tally["first_saw_second"]) == (2, 1)
    assert lab.query("preys", {"protein": "RPB3"})["prey"].tolist() == ["YAL005C", "YOR224C"]


def test_on_gavin_the_evidence_is_that_of_the_file(gavin, data):
    found = gavin.explain("RPB8", POLYMERASE, within="gavin-hci")
    assert (found["member"], found["other_complexes"]) == (False, ["C31"])
    assert "does not beat" in found["notes"][0]
    assert f"It is a known member of {POLYMERASE}." in found["notes"]
    weights = {frozenset(pair[:2]): pair[2] for pair in gavin.load("gavin-sai").pairs()}
    for row in found["members"]:
        saw = [RPB8 in preys for bait, preys in runs_in(data).values() if bait == row["member"]]
        status = "seen" if any(saw) else "tested and not seen" if saw else "never tested"
        assert (row["status"], row["runs_as_bait"], row["saw_protein"]) == (
            status,
            len(saw),
            sum(saw),
        )
        assert row["weight"] == weights[frozenset((RPB8, row["member"]))]
    assert len({row["status"] for row in found["members"]}) == 3


def test_on_gavin_a_reference_complex_is_explained_by_the_labs_runs(gavin):
    found = answer(gavin, "explain", "RPB8", POLYMERASE, "--in", "cyc2008")
    assert (found["member"], found["status"], len(found["members"])) == (True, "seen", 11)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("RPB8", RPB8), "two different proteins"),
        (("RPB8", "TRAP complex"), "Did you mean 'TRAPP complex'"),
        (("RPB8", "C9999", "--in", "gavin-hci"), "no complex 'C9999'"),
        (("RPB8", "C1", "--in", "gavin-sai"), "where a prediction or reference is needed"),
        (("RPB88", "C1", "--in", "gavin-hci"), "Did you mean 'RPB8'"),
    ],
)
def test_mistakes_are_named(gavin, arguments, message):
    assert message in refusal(gavin, "explain", *arguments)
