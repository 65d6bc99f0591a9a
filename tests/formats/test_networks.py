import pytest

from contents import notes, rows

KIND = "network"


@pytest.mark.parametrize(
    "text",
    [
        "A B 0.9 / B C 0.4",
        "A;B;0,9 / B;C;0,4",
        "A B 90% / B C 40%",
        "a,b,weight / A,B,0.9 / B,C,0.4",
        "left | right | affinity / A | B | 0.9 / B | C | 0.4",
        "#node1 | node2 | fusion | combined_score / A | B | 0 | 0.9 / B | C | 0 | 0.4",
        "Gene name 1,Gene name 2,MiST,evidence / A,B,0.9,x / B,C,0.4,y",
        "Bait,Prey,BFDR / A,B,0.1 / B,C,0.6",
        "0,1,2 / A,B,0.9 / B,C,0.4",
        ",0,1,2 / 0,A,B,0.9 / 1,B,C,0.4",
        '"from" "to" "weight" / "1" "A" "B" 0.9 / "2" "B" "C" 0.4',
        "a | b | weight / A | B | 0.9 / a | b | weight / B | C | 0.4",
        "``` / A B 0.9 / B C 0.4 / ```",
    ],
)
def test_edge_lists(read, text):
    assert rows(read(KIND, text)) == ["A B 0.9", "B C 0.4"]


@pytest.mark.parametrize(
    "text",
    [
        "ID1 ID2 0.9 / MYC MAX 0.4",
        "MYC MAX / ID1 ID2",
        "protein1 protein2 / protein2 protein3",
        "geneA geneB 1 / geneC geneD 1",
        "A B / C D",
        "0 1 2 / 1 2 3",
    ],
)
def test_a_pair_is_never_taken_for_a_header(read, text):
    assert len(read(KIND, text).content) == 2


def test_repeats_keep_the_heaviest_and_are_counted(read):
    found = read(KIND, "A B 0.4 / B A 0.9 / A A 1")
    assert rows(found) == ["A B 0.9"]
    assert found.receipt.dropped == {"self-pair": 1, "repeated pair": 1}
    assert "conflicting weights: 1." in notes(found)


@pytest.mark.parametrize("header", ["FDR", "p-value", "distance"])
def test_where_lower_is_better_the_lowest_weighs_most(read, header):
    found = read(KIND, f"source,target,{header} / A,B,0.5 / B,C,0.01")
    assert found.content.pairs()[0][:2] == ("B", "C")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("A B 0.9 / B C", "row 2"),
        ("A B 0.9 / B C inf", "'inf'"),
        ("A | B | 1,234 / B | C | 5", "fraction or thousands"),
        ("A 0.9 B / B 0.4 C", "holds numbers"),
        ("source,target,z,wd / A,B,1,2", "--column weight="),
        (" | A | B / A | 0 | 1 / B | 1 | 0", "not recognised"),
        ('A,B,1 / "B,C,1 / C,D,1', "quotation mark"),
    ],
)
def test_bad_edge_lists(refused, text, named):
    assert named in refused(KIND, text)


def test_sif(read):
    found = read(KIND, "A pp B C / A pd D / E")
    assert (found.format, rows(found)) == ("sif", ["A B 1", "A C 1"])
    assert found.receipt.dropped == {"not a protein-protein relation": 1, "no partner": 1}


def test_saintexpress(read):
    text = (
        "Bait | Prey | PreyGene | SaintScore | BFDR / TP53 | P04637 | TP53 | .|. | ."
        " / TP53 | Q00987 | MDM2 | 0.9 | 0.25"
    )
    found = read(KIND, text)
    assert (rows(found), found.content.bait_prey_only) == (["P04637 Q00987 0.9"], True)
    assert rows(read(KIND, text, columns={"weight": "BFDR"})) == ["P04637 Q00987 0.75"]


def test_bioplex_genes_without_accessions_stay_apart(read):
    found = read(
        KIND,
        "UniprotA | UniprotB | SymbolA | SymbolB | pW | pInt"
        " / P04637 | UNKNOWN | TP53 | X | 0 | 0.9 / P04637 | UNKNOWN | TP53 | Y | 0 | 0.8",
    )
    assert (found.format, rows(found)) == ("bioplex", ["P04637 X 0.9", "P04637 Y 0.8"])


def test_string(read):
    found = read(
        KIND, "protein1 protein2 combined_score / 9606.E1 9606.E2 900 / 9606.E2 9606.E1 900"
    )
    assert (rows(found), found.organism) == (["E1 E2 0.9"], "9606")


def mitab(b, taxon="9606", type="MI:0915", negative="false"):
    cells = dict.fromkeys(range(36), "-") | {
        0: "uniprotkb:P04637",
        1: b,
        4: 'psi-mi:"p53(display_short)|uniprotkb:TP53(gene name)',
        9: "taxid:9606(human)",
        10: f"taxid:{taxon}",
        11: f'psi-mi:"{type}"',
        14: "intact-miscore:0.7",
        35: negative,
    }
    return "\t".join(cells.values())


def test_mitab_keeps_only_physical_pairs_of_one_organism(read):
    lines = [
        mitab("uniprotkb:Q00987-PRO_0000001"),
        mitab("uniprotkb:P11111", negative="true"),
        mitab("uniprotkb:P22222", taxon="10090"),
        mitab("uniprotkb:P33333", type="MI:0208"),
        mitab('chebi:"CHEBI:15422"'),
    ]
    found = read(KIND, " / ".join(lines))
    assert (rows(found), found.organism) == (["P04637 Q00987 0.7"], "9606")
    assert found.gene_names == {"P04637": "TP53"}
    assert list(found.receipt.dropped.values()) == [1, 1, 1, 1]


def test_weighted_and_unweighted_files_are_not_joined(refused):
    assert "some have none" in refused(KIND, "A B 0.9", "B C")
