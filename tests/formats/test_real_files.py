"""Public files of every format, with their known counts."""

import pytest

from copurify import formats
from support import answer, refusal

# Files, then format, size, proteins and dropped rows.
PURIFICATIONS = {
    "yeast/gavin2006_purifications.txt": ("long", 2166, 2761, 0),
    "yeast/krogan2006_highconf_purifications.txt": ("long", 3575, 2822, 1857),
    "yeast/krogan2006_bait_prey.tsv": ("long", 2264, 5361, 0),
    "human/bioplex2_apoptosis_counts.tsv": ("long", 65, 2337, 0),
    "formats/reprint_like.tsv": ("reprint", 4, 1031, 1),
    "formats/saint/inter.dat formats/saint/bait.dat formats/saint/prey.dat": ("saint", 44, 1208, 0),
}
NETWORKS = {
    "yeast/gavin2006_sai.txt.gz": ("edges", 76436, 2248, 0),
    "yeast/gavin2006_pe.txt.gz": ("edges", 68438, 2574, 0),
    "yeast/krogan2006_pe.txt.gz": ("edges", 454506, 5359, 0),
    "yeast/biogrid_unweighted.txt": ("edges", 59748, 5640, 0),
    "human/humap1_pairs.txt": ("edges", 63981, 7762, 67),
    "fly/dpim2011_hgscore.tsv": ("edges", 10969, 2297, 0),
    "formats/biogrid_tab3.txt": ("biogrid", 80, 81, 88),
    "formats/intact_mitab27.txt": ("mitab", 2, 3, 1),
    "formats/string_links.tsv": ("string", 18, 19, 0),
    "formats/saint/list.txt": ("saintexpress", 5424, 1208, 97),
}
COMPLEXES = {
    "yeast/cyc2008.txt": ("membership", 408, 1627, 0),
    "yeast/complexportal_559292.tsv": ("complexportal", 602, 1951, 18),
    "fly/complexportal_7227.tsv": ("complexportal", 196, 796, 4),
    "yeast/gavin2006_complexes.txt": ("lines", 491, 1487, 0),
    "yeast/krogan2006_complexes.txt": ("lines", 546, 2696, 1),
}
KINDS = {"purifications": PURIFICATIONS, "network": NETWORKS, "complexes": COMPLEXES}
SEARCHES = {
    "maxquant_proteinGroups.txt": (
        385,
        {"contaminant": 38, "decoy": 8, "only identified by site": 32},
    ),
    "fragpipe_combined_protein.tsv": (416, {"contaminant": 37}),
}
CHAHP = {"Adnp": "Adnp\tno", "Chd4BF": "Chd4\tno", "RBC": "none\tyes"}


@pytest.mark.parametrize(("kind", "files"), [(k, files) for k in KINDS for files in KINDS[k]])
def test_counts(data, kind, files):
    found = formats.read(kind, [data / file for file in files.split()])
    sizes = len(found.content), len(found.content.proteins), sum(found.receipt.dropped.values())
    assert (found.format, *sizes) == KINDS[kind][files]


@pytest.mark.parametrize(
    ("file", "format", "entries"),
    [
        ("yeast/SGD_features.tab", "sgd", 6774),
        ("yeast/orf_aliases.txt", "plain", 7244),
        ("fly/flybase_uniprot.txt", "plain", 11507),
    ],
)
def test_alias_tables(data, file, format, entries):
    found = formats.read("aliases", [data / file])
    assert (found.format, len(found.content)) == (format, entries)


def test_gavin_has_203_runs_without_their_bait(data):
    (note,) = formats.read(
        "purifications", [data / "yeast/gavin2006_purifications.txt"]
    ).receipt.notes
    assert note.startswith("In 203 of 2,166 runs the bait is not among the preys")


def test_corum_is_cut_to_the_organism_asked_for(data):
    found = formats.read("complexes", [data / "formats/corum_extract.txt"], organism="human")
    assert (len(found.content), found.receipt.dropped) == (2, {"of another organism": 2})


@pytest.mark.parametrize("file", SEARCHES)
def test_a_search_result_registers_with_its_drafted_sheet(lab, data, tmp_path, monkeypatch, file):
    monkeypatch.chdir(tmp_path)
    command = "register", "purifications", data / "formats" / file
    assert "--samples" in refusal(lab, *command)
    (sheet,) = tmp_path.glob("*.samples.tsv")
    header, *runs = sheet.read_text().splitlines()
    filled = (f"{run.strip()}\t{CHAHP[run.partition('_')[0]]}" for run in runs)
    sheet.write_text("\n".join((header, *filled)))
    done = answer(lab, *command, "--samples", sheet, "--name", "chahp")
    assert (done["purifications"], done["baits"], done["controls"], done["organism"]) == (
        9,
        2,
        3,
        "10090",
    )
    assert (done["preys"], done["receipt"]["dropped"]) == SEARCHES[file]
    stored = lab.load("chahp")
    assert (stored.bait[~stored.control] >= 0).all()


def test_diann(data, save):
    file = data / "formats/diann_pg_matrix.tsv"
    with pytest.raises(formats.SheetNeeded) as needed:
        formats.read("purifications", [file])
    sheet = save(needed.value.draft.replace("\t" * 5, "\tTP53"))
    found = formats.read_purifications(file, samples=sheet)
    assert (len(found), len(found.proteins), len(found.prey), found.count) == (6, 9707, 47684, None)


@pytest.mark.parametrize("aliases_first", [True, False])
def test_gavin_meets_complex_portal_in_either_order(lab, data, aliases_first):
    steps = [
        ("aliases", data / "yeast/orf_aliases.txt", "--name", "orfs"),
        ("purifications", data / "yeast/gavin2006_purifications.txt", "--name", "gavin"),
        ("prediction", data / "expected/hci_gavin_sai.txt", "--name", "hci"),
        ("reference", data / "yeast/complexportal_559292.tsv", "--name", "portal"),
    ]
    for step in steps if aliases_first else reversed(steps):
        answer(lab, "register", *step)
    scores = answer(lab, "evaluate", "hci", "--reference", "portal", "--network", "gavin")
    assert (scores["references"], scores["composite"]) == (415, pytest.approx(0.396, abs=0.001))
    assert {row["set"] for row in answer(lab, "memberships", "RPB5")} == {"hci", "portal"}
