import pytest

from contents import rows

KIND = "aliases"


@pytest.mark.parametrize(
    ("format", "text", "expected"),
    [
        (
            "uniprot",
            "Entry | Entry Name | Gene Names | Length / P04637 | P53_HUMAN | TP53 P53 | 393",
            "P04637 TP53 393 P53,P53_HUMAN",
        ),
        (
            "fasta",
            ">sp|P04637|P53_HUMAN Tumor, p53 OX=9606 GN=TP53 / MEEP / QS / >rev_sp|P04637|X / SQ",
            "P04637 TP53 6 P53_HUMAN",
        ),
        (
            "idmapping",
            "P04637 | Gene_Name | TP53 / P04637 | PDB | 1A1U / P04637-1 | RefSeq | NP_000537.3",
            "P04637 TP53 NP_000537,NP_000537.3",
        ),
        (
            "sgd",
            "S000000001 | ORF | Verified | YAL001C | TFC3 | TSV115|FUN24 / S000030735 | CDS",
            "YAL001C TFC3 FUN24,S000000001,TSV115",
        ),
        ("plain", "yal001c | TFC3 / YAL001C | P34111", "YAL001C P34111,TFC3"),
        ("plain", "id | aliases / YGL234W | ADE5,7,PUR5;x", "YGL234W ADE5,7,PUR5,x"),
        ("plain", "protein,length / A,100", "A 100"),
        (
            "plain",
            "#tax_id | GeneID | Symbol | Synonyms | chromosome / 9606 | 7157 | TP53 | P53|LFS | 17",
            "7157 TP53 LFS,P53",
        ),
        (
            "plain",
            "#string_protein_id | preferred_name | protein_size | annotation"
            " / 9606.ENSP1 | TP53 | 393 | A tumor antigen",
            "ENSP1 TP53 393",
        ),
    ],
)
def test_layouts(read, format, text, expected):
    found = read(KIND, text)
    assert (found.format, rows(found)) == (format, [expected])
