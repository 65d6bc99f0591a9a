import pytest

from contents import rows

KIND = "complexes"


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("lines", "A | B | D / D | E"),
        ("lines", "A, B, D / D, E / F"),
        ("named", "C1 | A | B | D / C2 | D | E"),
        ("named", "C1: A B D / C2: D E"),
        ("named", "C1: A, B, D / C2: D, E"),
        ("named", "Complex,Member 1,Member 2,Member 3 / C1,A,B,D / C2,D,E,"),
        ("gmt", "C1 | first one | A | B | D / C2 | na | D | E"),
        ("membership", "complex,protein / C1,A / C1,B / C1,D / C2,D / C2,E"),
        ("membership", "C1 | A / C1 | B / C1 | D / C2 | D / C2 | E"),
        ("lists", "Complex,Members / C1,A / C1,B / C1,D / C2,D / C2,E"),
        ("lists", 'Cluster,Size,P-value,Members / C1,3,0.1,"A B D" / C2,2,0.1,"D E"'),
        ("lists", "C1 | A;B;D / C2 | D;E"),
        ("humap", "HuMAP2_ID,Confidence,Uniprot_ACCs,genenames / C1,1,A B D,x y z / C2,1,D E,x y"),
    ],
)
def test_layouts(read, format, text):
    found = read(KIND, text)
    assert (found.format, rows(found)) == (format, ["C1: A B D", "C2: D E"])


@pytest.mark.parametrize(
    "text", ["ID1 ID2 TCF3 / MYC MAX", "C3 CFB CFD / C5 C6", "604 9759 7157 / 11 12", "A B C / A D"]
)
def test_every_field_of_a_line_is_a_member(read, text):
    assert sorted(read(KIND, text).content.sizes) == [2, 3]


def test_dimers_that_share_a_protein_are_no_membership_table(read):
    text = "P11111 P22222 / P11111 P33333 / P44444 P55555 / P44444 P66666"
    assert list(read(KIND, text).content.sizes) == [2, 2, 2, 2]


def test_awkward_identifiers_are_unchanged(read):
    names = "nan NA 007 1e5 ADE5,7 IMP2' IMP2 MF(ALPHA)1 l(2)gl Hop hop".split()  # noqa: SIM905
    for kind, text in [
        (KIND, "\t".join(names)),
        ("network", " / ".join(f"{name} | hop | 1" for name in names)),
        ("purifications", "bait | prey / " + " / ".join(f"hop | {name}" for name in names)),
    ]:
        assert list(read(kind, text).content.proteins) == sorted(names)


def test_complex_portal(read):
    found = read(
        KIND,
        "Complex ac | Recommended name | Taxonomy identifier | Evidence Code"
        " | Expanded participant list"
        " / CPX-1 | X | 559292.0 | ECO:0000353 | P32797(0)|Q01217-PRO_0000002073(1)"
        "|[O13516,P05755](1)|CHEBI:29105(2)|URS00001_559292(1)|EBI-1(1)"
        " / CPX-2 | Y | 559292.0 | ECO:0008004(machine) | P11111(1)|P22222(1)"
        " / CPX-3 | Z | 559292.0 | ECO:0000353 | P11111(2)",
    )
    assert (rows(found), found.organism) == (["X: O13516 P05755 P32797 Q01217"], "559292")
    assert found.receipt.dropped == {"predicted by machine": 1, "fewer than two proteins": 1}


def test_corum_5_is_cut_to_one_organism(read, refused):
    text = (
        "complex_id | complex_name | organism | comment | subunits_uniprot_id"
        ' / 1 | X | Human | "two / lines" | P11111;P22222 / 2 | X | Human |  | P11111;P33333'
        " / 3 | Y | Mouse |  | Q11111;Q22222"
    )
    assert "--organism" in refused(KIND, text)
    assert "not fly" in refused(KIND, text, organism="fly")
    assert rows(read(KIND, text, organism="human")) == [
        "X (1): P11111 P22222",
        "X (2): P11111 P33333",
    ]


@pytest.mark.parametrize("text", ["A B 0.9 / B C 0.5", "['A', 'B'] / ['C', 'D']"])
def test_other_tables_are_not_taken_for_complexes(refused, text):
    assert "not recognised" in refused(KIND, text)
