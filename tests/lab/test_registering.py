import pytest

from support import answer, cypher, invoke, refusal

AWKWARD = [
    "nan",
    "NA",
    "007",
    "1e5",
    "ADE5,7",
    "IMP2'",
    "IMP2",
    "MF(ALPHA)1",
    "l(2)gl",
    "Hop",
    "hop",
]


def test_awkward_identifiers_come_back_unchanged(lab, write, tmp_path):
    line = "\t".join(AWKWARD) + "\n"
    lab.register("reference", write("odd.txt", line))
    assert {row[0] for row in cypher(lab, "MATCH (p:Protein) RETURN p.id")} == set(AWKWARD)
    assert set(lab.export("odd", tmp_path / "out.txt").read_text().split()) == set(AWKWARD)
    assert {row["protein"] for row in answer(lab, "memberships", *AWKWARD)} == set(AWKWARD)
    assert lab.memberships("HOP")["protein"].tolist() == ["Hop", "hop"]
    assert lab.memberships("hop")["protein"].tolist() == ["hop"]


def test_a_name_is_only_ever_text(lab, write):
    name = "../x'}) DETACH DELETE n //\"; DROP TABLE results; [red]"
    file = write("net.txt", "A\tB\t1\n")
    lab.register("network", file, name=name, meta={name: name})
    assert answer(lab, "show", name)["metadata"] == {name: name}
    assert lab.list(meta={name: name})["name"].tolist() == [name]
    assert lab.remove(name) == [name]


def test_the_same_file_changes_nothing_and_another_is_refused(lab, write):
    file = write("net.txt", "A\tB\t0.4\nB\tA\t0.9\nA\tA\t1\n")
    receipt = answer(lab, "register", "network", file, "--name", "n")["receipt"]
    assert (receipt["rows_read"], receipt["rows_kept"]) == (3, 1)
    again = invoke(lab, "register", "network", file, "--name", "n")
    assert (again.exit_code, "Nothing changed" in again.stderr) == (0, True)
    assert "taken" in refusal(
        lab, "register", "network", write("b.txt", "A\tB\t1\n"), "--name", "n"
    )
    assert lab.load("n").pairs() == [("A", "B", 0.9)]
    assert lab.show("n")["receipt"] == receipt


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (None, "bad.txt"),
        ("", "empty"),
        ("A\tB\t1\nB\tC\thigh\n", "high"),
        ("A\tB\t1\nB\tC\tNaN\n", "NaN"),
    ],
)
def test_a_bad_file_is_refused_and_makes_no_lab(lab, write, tmp_path, text, named):
    file = tmp_path / "bad.txt" if text is None else write("bad.txt", text)
    assert named in refusal(lab, "register", "network", file)
    assert not lab.folder.exists()
    assert cypher(lab, "MATCH (n) RETURN count(n)") == [(0,)]


def test_run_stores_nothing_if_its_reference_or_a_parameter_is_bad(lab, write):
    runs = write("runs.csv", "bait,prey\nA,B\nB,A\n")
    assert "nowhere.gmt" in refusal(lab, "run", runs, "--reference", "nowhere.gmt")
    assert "inflation" in refusal(lab, "run", runs, "--method", "mcl", "--param", "inflaton=2")
    assert not lab.folder.exists()


def test_a_dry_run_prints_the_receipt_and_writes_nothing(lab, write):
    done = answer(lab, "register", "network", write("n.txt", "A\tB\t1\n"), "--dry-run")
    assert (done["pairs"], done["receipt"]["rows_kept"]) == (1, 1)
    assert not lab.folder.exists()


def test_a_wide_table_gets_a_draft_sheet_and_is_listed_by_its_fields(
    lab, write, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    header = "Majority protein IDs\tMS/MS count GFP_1\tMS/MS count beads_1\tMS/MS count A_1\n"
    table = write("groups.txt", header + "A\t0\t0\t30\nB\t0\t0\t25\nK\t9\t8\t9\n")
    assert "groups.samples.tsv" in refusal(lab, "register", "purifications", table)
    assert "beads_1" in (tmp_path / "groups.samples.tsv").read_text()
    rows = "GFP_1,GFP,yes,cold,x\nbeads_1,beads,yes,cold,x\nA_1,A,no,heat,Ana\n"
    sheet = write("sheet.csv", "run,bait,control,condition,operator\n" + rows)
    done = answer(lab, "register", "purifications", table, "--samples", sheet, "--instrument", "QE")
    assert (done["baits"], done["controls"]) == (1, 2)
    for option, found in [
        ("operator=ana", 1),
        ("condition=heat", 1),
        ("instrument=QE", 1),
        ("operator=b", 0),
    ]:
        assert len(answer(lab, "list", "--meta", option)) == found
    lab.score("groups", method="dice", name="dice")
    assert lab.load("dice").pairs() == [("A", "B", 1.0)]


def test_metadata_can_be_corrected(small, tmp_path):
    assert "set-meta" in refusal(
        small, "register", "purifications", tmp_path / "runs.csv", "--instrument", "QE"
    )
    assert answer(small, "set-meta", "runs", "instrument=", "day=3") == {"day": "3"}


def test_unknown_names_get_the_nearest(small):
    assert "'found'" in refusal(small, "show", "fuond")
    assert "'GAMMA'" in refusal(small, "memberships", "GAMA")
    assert "'hci'" in refusal(small, "cluster", "net", "--method", "hcii")


def test_a_method_says_which_input_it_needs(small):
    assert "copurify score" in refusal(small, "cluster", "runs", "--method", "hci")
    assert "data sets" in refusal(small, "cluster", "net", "--method", "codec")
    assert "purifications" in refusal(small, "cluster", "net", "--q-values")


def test_cluster_says_what_a_bait_prey_network_means_for_hci(small):
    small.score("runs", method="comppass", name="wd")
    assert "bait-prey pairs only" in invoke(small, "cluster", "wd").stderr


def test_remove_refuses_to_orphan_unless_told(small):
    assert "found" in refusal(small, "remove", "net")
    assert "found-vs-known" in refusal(small, "remove", "known")
    assert small.remove("net", cascade=True) == ["found-vs-known", "found", "net"]
    for name in ("known", "runs", "names"):
        small.remove(name)
    assert cypher(small, "MATCH (n) RETURN labels(n)") == [(["Lab"],)]
    assert not list((small.folder / "results").iterdir())
    assert "'nothing'" in refusal(small, "remove", "nothing")


def test_references_outside_the_network_are_dropped_and_counted(lab, write):
    lab.register("network", write("n.txt", "A B 1\nB C 1\nA C 1\nC X 0.1\n"))
    lab.register("reference", write("r.txt", "A\tB\tC\tD\nE\tF\nA\tG\n"))
    scores = lab.evaluate(lab.cluster("n").name, "r")
    assert (scores["references"], scores["references_dropped"], scores["mmr"]) == (1, 2, 1)
