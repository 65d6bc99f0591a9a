import pytest

from contents import notes, rows
from copurify import formats

KIND = "purifications"
SHEET = "run | bait / r1 | TP53 / r2 | MDM2"


@pytest.mark.parametrize(
    "text",
    [
        "run | bait | prey | count / r1 | A | B | 5",
        "idRun | idBait | idPrey | countPrey / r1 | A | B | 5",
        "Experiment.ID | Replicate | Bait | Prey | Spectral.Count / r1 | 1 | A | B | 5",
        "Bait Name | AP Name | Prey Name | Spectral Count / A | r1 | B | 5",
        "# PSMs | Gene | Bait Symbol | IP / 5 | B | A | r1",
        "r1 A B 5",
        '"run" "bait" "prey" "count" / "1" "r1" "A" "B" 5',
        ",run,bait,prey,count / 0,r1,A,B,5.0",
        "run | bait | prey | count / r1 | A | B | 5 / r1 | A | C | 0 / r1 | A | D | NA",
        "run | bait | prey | count / r1 | A | B | 5 / Total |  |  | 5",
        "run | bait | prey | count / r1 | A | B;B2 | 5 / r1 | A | B | 3",
    ],
)
def test_long_tables(read, text):
    assert rows(read(KIND, text)) == ["r1 A B 5"]


def test_without_a_run_column_each_bait_is_a_run(read):
    assert rows(read(KIND, "bait,prey / A,B / A,C / B,A")) == ["A A B", "A A C", "B B A"]


def test_a_score_is_no_count(read):
    found = read(KIND, "bait,prey,score / A,B,99")
    assert found.content.count is None
    assert "'score'" in notes(found)


def test_replicates_are_separate_runs(read):
    found = read(KIND, "bait,replicate,prey,count / A,1,B,3 / A,2,B,4")
    assert rows(found) == ["A_1 A B 3", "A_2 A B 4"]


def test_a_column_for_each_replicate(read):
    found = read(KIND, "Bait,Prey,Rep1,Rep2 / A,B,3,4 / A,C,0,0 / B,C,,5")
    assert rows(found) == ["A_Rep1 A B 3", "A_Rep2 A B 4", "B_Rep2 B C 5"]
    assert found.receipt.dropped == {"not detected": 1}


def test_a_run_called_bait_is_no_column_of_baits(read, refused):
    text = "Protein,Bait,Control / A,3,0 / B,4,1"
    assert "--format matrix" in refused(KIND, text)
    found = read(KIND, text, format="matrix", sheet="run,bait / Bait,A / Control,control")
    assert rows(found) == ["Bait A A 3", "Bait A B 4", "Control control B 1 control"]


def test_preys_in_one_cell(read, refused):
    expected = ["A A ADE5,7", "A A B", "B B A", "B B C"]
    found = read(KIND, "Bait | Preys / A | B, ADE5,7 / B | A;C")
    assert (rows(found), found.receipt.rows_kept) == (expected, 4)
    singular = "Bait | Prey / A | B, D / B | A, C"
    assert "--format lists --column prey=2" in refused(KIND, singular)
    assert len(rows(read(KIND, singular, format="lists", columns={"prey": "2"}))) == 4


def test_columns_by_header_or_position(read):
    text = "tagged | Protein IDs | n / A | B | 5"
    for columns in (
        {"bait": "tagged", "prey": "protein ids", "count": "n"},
        {"bait": "1", "prey": "2", "count": "3"},
    ):
        assert rows(read(KIND, text, columns=columns)) == ["A A B 5"]


def test_gene_names_that_became_dates_are_named_and_kept(read):
    found = read(KIND, "bait,prey / A,2-Sep / A,1-Mar / A,SEPT7")
    assert list(found.content.proteins) == ["1-Mar", "2-Sep", "A", "SEPT7"]
    assert "2-Sep (row 2), 1-Mar (row 3)" in notes(found)
    assert "SEPT7" not in notes(found)


def test_decoys_and_contaminants_are_dropped_but_a_bait_is_not(read):
    found = read(KIND, "bait,prey / K,contam_K / K,CON__X / K,REV__Y / K,rev_Z / K,B")
    assert rows(found) == ["K K B", "K K K"]
    assert found.receipt.dropped == {"contaminant": 1, "decoy": 2}
    assert "K is flagged" in notes(found)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("run,bait,prey / r1,A,B / r1,C,D", "several baits"),
        ("bait,prey / A,B / ,C", "row 3"),
        ("bait,prey,count / A,B,-2", "negative"),
        ("bait,prey,count / A,B,3 / A,C,many", "'many'"),
        ("bait,prey,prey / A,B,C", "two columns"),
        ("bait,prey / A,B,C / A,D", "more than"),
        ("bait,prey,peptide,count / A,B,AAK,3 / A,B,CCK,4", "each peptide"),
        ("A B 0.9 / B C 0.4", "not recognised"),
        ("bait,prey,count", "no rows"),
    ],
)
def test_bad_long_tables(refused, text, named):
    assert named in refused(KIND, text)


WIDE = {
    "maxquant": "Majority protein IDs | Gene names | Intensity | Intensity r1 | Intensity r2"
    " | Reverse | Potential contaminant | Only identified by site"
    " / P04637;P04637-2 | TP53 | 3e6 | 1e6 | 2e6 |  |  |  / Q00987 | MDM2 | 4e6 | 0 | 4e6 |  |  | "
    " / P11111 |  | 1 | 1 | 0 | + |  |  / P22222 |  | 1 | 1 | 0 |  | + | "
    " / P33333 |  | 1 | 1 | 0 |  |  | +",
    "maxquant, from Perseus": "LFQ intensity r1 | LFQ intensity r2 | T: Majority protein IDs"
    " | T: Gene names / #!{Type}E | E | T | T / 1e6 | 2e6 | P04637 | TP53"
    " / NaN | 4e6 | Q00987 | MDM2",
    "fragpipe": "Protein | Protein ID | Gene | r1 Intensity | r2 Intensity | r1 Unique Intensity"
    " / sp|P04637|P53_HUMAN | P04637 | TP53 | 1e6 | 2e6 | 1 / x | Q00987 | MDM2 | 0 | 4e6 | 1"
    " / contam_sp|P02769|ALBU_BOVIN | P02769 | ALB | 1 | 1 | 1",
    "diann": r"Protein.Group | Genes | N.Sequences | D:\raw\r1.raw | /raw/r2.d"
    " / P04637 | TP53 | 3 | 1e6 | 2e6 / Q00987 | MDM2 | 4 |  | 4e6",
    "diann, with Protein.Ids": "Protein.Group | Protein.Ids | Genes | r1.mzML | r2.mzML"
    " / P04637 | P04637;Q53GA5 | TP53 | 1e6 | 2e6 / Q00987 | Q00987 | MDM2 |  | 4e6",
    "spectronaut": "PG.ProteinGroups | PG.Genes | PG.Qvalue | [1] r1.raw.PG.Quantity"
    " | [2] r2.raw.PG.Quantity / P04637 | TP53 | 0 | 1e6 | 2e6"
    " / Q00987 | MDM2 | 0 | Filtered | 4e6",
    "report": "Run | Protein.Group | Genes | PG.MaxLFQ | Precursor.Id"
    " / r1 | P04637 | TP53 | 1e6 | AAK2 / r1 | P04637 | TP53 | 1e6 | CCK2"
    " / r2 | P04637 | TP53 | 2e6 | AAK2 / r2 | Q00987 | MDM2 | 4e6 | DDK2",
    "matrix": "Accession Number | Alternate ID | MW | r1 | r2"
    " / P04637 (+2) | TP53 | 44 | 1e6 | 2e6 / Q00987 | MDM2 | 55 | 0 | 4e6",
}


@pytest.mark.parametrize("format", WIDE)
def test_search_results_agree_and_baits_are_found_by_gene(read, format):
    found = read(KIND, WIDE[format], sheet=SHEET)
    assert found.format == format.partition(",")[0]
    assert rows(found) == [
        "r1 P04637 P04637 1000000",
        "r2 Q00987 P04637 2000000",
        "r2 Q00987 Q00987 4000000",
    ]
    assert found.gene_names.items() >= {"P04637": "TP53", "Q00987": "MDM2"}.items()


def test_proteome_discoverer(read):
    text = (
        "Master | Accession | Contaminant | # PSMs | # AAs | Abundance Ratio: (a)"
        " | Abundance: F1: Sample / Master Protein | A | FALSE | 9 | 393 | 2 | 1e6"
        " / Master Protein Candidate | B | FALSE | 9 | 1 | 2 | 1 / Master Protein | K | TRUE | 9"
        " | 1 | 2 | 1"
    )
    found = read(KIND, text, sheet="run,bait / F1: Sample,A")
    assert rows(found) == ["F1: Sample A A 1000000 393"]
    assert found.receipt.dropped == {"not a master protein": 1, "contaminant": 1}


@pytest.mark.parametrize("corner", ["Protein | ", "whatever | ", " | ", ""])
def test_a_matrix_with_any_corner(read, corner):
    found = read(KIND, f"{corner}r1 | r2 / TP53 | 3 | 0 / MDM2 | 4 | 5", sheet=SHEET)
    assert rows(found) == ["r1 TP53 MDM2 4", "r1 TP53 TP53 3", "r2 MDM2 MDM2 5"]


def test_one_file_a_run(save):
    header = "Protein ID | Total Spectral Count / "
    paths = [save(f"{header}A | 3", "a/protein.tsv"), save(f"{header}B | 4", "b/protein.tsv")]
    sheet = save("run,bait / a/protein,A / b/protein,B")
    assert rows(formats.read(KIND, paths, samples=sheet)) == ["a/protein A A 3", "b/protein B B 4"]


def test_the_case_of_maxquant_headers_makes_no_difference(read):
    for words in ("MS/MS Count", "MS/MS count", "MS.MS.count"):
        text = f"Protein IDs | {words} | {words} r1 / A | 3 | 3"
        assert rows(read(KIND, text, sheet="run,bait / r1,A")) == ["r1 A A 3"]


def test_fragpipe_counts_are_not_its_unique_total_or_combined_ones(read):
    kinds = ("Combined", "r1", "r1 Unique", "r1 Total", "Combined Total")
    header = " | ".join(f"{kind} Spectral Count" for kind in kinds)
    text = f"Protein ID | {header} / A | 1 | 2 | 3 | 4 | 5"
    assert rows(read(KIND, text, sheet="run,bait / r1,A")) == ["r1 A A 2"]


def test_a_group_is_one_protein_and_gets_no_name_by_position(read):
    text = "Majority protein IDs | Gene names | MS/MS count r1 / P11111;P22222 | AAA;ZZZ | 3"
    found = read(KIND, text, sheet="run,bait / r1,P11111")
    assert (list(found.content.proteins), found.gene_names) == (["P11111"], {})


def test_a_very_long_cell(read):
    text = f"Protein IDs | Evidence IDs | MS/MS count r1 / A | {'1;' * 100_000} | 3"
    assert rows(read(KIND, text, sheet="run,bait / r1,A")) == ["r1 A A 3"]


def test_logarithms_are_refused(refused):
    body = " / ".join(f"P{at} | {20 + at / 7}" for at in range(30))
    assert "logarithms" in refused(KIND, f"Protein IDs | LFQ intensity r1 / {body}")


REPRINT = "PROTID | GENEID | PROTLEN | c_SPC | a_SPC | b_SPC |  / na | na | na | {} / "


def test_reprint(read):
    found = read(KIND, REPRINT.format("CONTROL | TP53 | TP53") + "P04637 | TP53 | 393 | 1 | 9 | 0")
    assert rows(found) == ["a P04637 P04637 9 393", "c CONTROL P04637 1 393 control"]


def test_reprint_names_an_unlabelled_column(refused):
    assert "'b_SPC'" in refused(KIND, REPRINT.format("C | A") + "A | A | 100 | 1 | 2 | 3")


SAINT = [
    "r1 | TP53 | P04637 | 9 / r1 | TP53 | Q00987 | 4 / c1 | CTRL | Q00987 | 1",
    "r1 | TP53 | T / c1 | CTRL | C",
    "P04637 | 393 | TP53 / Q00987 | -1 | MDM2",
]


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 2, 0)])
def test_saint_files_in_any_order(read, order):
    assert rows(read(KIND, *(SAINT[at] for at in order))) == [
        "c1 CTRL Q00987 1 control",
        "r1 P04637 P04637 9 393",
        "r1 P04637 Q00987 4",
    ]


def test_a_saint_run_that_is_not_marked_is_no_control(read):
    found = read(KIND, SAINT[0], "r1 | TP53 |  / c1 | CTRL | C", SAINT[2])
    assert rows(found) == rows(read(KIND, *SAINT))


def test_a_header_may_be_longer_than_every_row(read):
    found = read(KIND, "r1 | A | B | 3", "run | bait | control | note / r1 | A | T", format="saint")
    assert rows(found) == ["r1 A B 3"]


def test_saint_files_must_agree(refused):
    assert "not in the bait file" in refused(KIND, SAINT[0], "r1 | TP53 | T")
    assert "interaction file is missing" in refused(KIND, SAINT[1], SAINT[2])


def test_runs_of_one_name_in_two_files_stay_apart(read):
    found = read(KIND, "r1 A B 5", "r1 A B 3")
    assert rows(found) == ["r1 (table1.txt) A B 5", "r1 (table2.txt) A B 3"]
