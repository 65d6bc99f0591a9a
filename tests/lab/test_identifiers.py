import pytest

from support import answer, cypher, refusal


@pytest.mark.parametrize("aliases_first", [True, False])
def test_schemes_meet_in_either_order(lab, write, aliases_first):
    aliases = write(
        "aliases.tsv", "id\tname\taliases\nYAL001C\tTFC3\tP34111\nYBR123C\tTFC1\tP32367\n"
    )
    if aliases_first:
        lab.register("aliases", aliases)
    lab.register("network", write("n.txt", "YAL001C YBR123C 1\n"))
    lab.register("reference", write("r.txt", "P34111\tP32367\n"), organism="yeast")
    lab.cluster("n", name="p")
    if not aliases_first:
        message = refusal(lab, "evaluate", "p", "--reference", "r")
        assert all(part in message for part in ("YAL001C", "P32367", "register aliases"))
        lab.register("aliases", aliases)
    assert lab.evaluate("p", "r")["composite"] == 1
    for spelling in ("TFC3", "tfc3", "P34111", "yal001c"):
        found = lab.memberships(spelling)[["protein", "gene", "set"]].values.tolist()
        assert found == [["P34111", "TFC3", "r"], ["YAL001C", "TFC3", "p"]]
    lab.remove("aliases")
    assert cypher(lab, "MATCH (p:Protein) RETURN count(p), count(p.name)") == [(4, 0)]


def test_organisms_never_mix(lab, write):
    for organism in ("yeast", "human"):
        file = write(f"{organism}.txt", "SEC13\tSEC31\n")
        lab.register("reference", file, organism=organism)
    lab.register("network", write("n.txt", "SEC13 SEC31 1\n"), organism="yeast")
    lab.cluster("n", name="p")
    assert "never mix" in refusal(lab, "evaluate", "p", "--reference", "human")
    assert [row["set"] for row in answer(lab, "memberships", "SEC13", "--organism", "9606")] == [
        "human"
    ]
    assert cypher(lab, "MATCH (p:Protein {id: 'SEC13'}) RETURN count(p)") == [(2,)]


def test_pooled_data_sets_share_one_scheme_or_are_refused(lab, write):
    lab.register("purifications", write("a.csv", "bait,prey\nYAL001C,YBR123C\n"))
    lab.register("purifications", write("b.csv", "bait,prey\nP32367,P34111\n"))
    assert "register aliases" in refusal(lab, "score", "a", "b", "--method", "dice")
    lab.register("aliases", write("aliases.tsv", "YAL001C\tP34111\nYBR123C\tP32367\n"))
    pooled = lab.score("a", "b", method="dice")
    assert lab.load(pooled.name).pairs() == [("YAL001C", "YBR123C", 1.0)]


def test_a_bait_given_by_gene_name_is_linked_while_aliases_explain_it(lab, write):
    def baits(name):
        text = "MATCH (:Purification {dataset: $name})-[:BAIT]->(p) RETURN p.id"
        return cypher(lab, text, name=name)

    runs = write("runs.csv", "bait,prey\nTFC3,YAL001C\nTFC3,YBR123C\n")
    lab.register("purifications", runs, name="before")
    lab.register("aliases", write("aliases.tsv", "id\tname\nYAL001C\tTFC3\n"))
    lab.register("purifications", runs, name="after")
    assert baits("before") == baits("after") == [("YAL001C",)]
    assert lab.doctor().empty
    lab.remove("aliases")
    assert baits("before") == baits("after") == []


def test_lengths_can_come_from_a_fasta_file(lab, write):
    rows = "bait,prey,count\nA,A,9\nA,B,5\nB,B,7\nB,C,2\nC,C,4\nC,A,1\n"
    lab.register("purifications", write("runs.csv", rows))
    assert "length" in refusal(lab, "score", "runs", "--method", "hgscore")
    lab.register("aliases", write("p.fasta", ">A\nMKV\n>B\nMKVLA\n>C\nMK\n"))
    assert lab.score("runs", method="hgscore")["pairs"] == 3


def test_the_fly_network_meets_complex_portal(lab, data):
    fly = data / "fly"
    lab.register("network", fly / "dpim2011_hgscore.tsv", name="dpim")
    lab.register("reference", fly / "complexportal_7227.tsv", name="portal")
    lab.register("aliases", fly / "flybase_uniprot.txt", organism="fly")
    scores = lab.evaluate(lab.cluster("dpim").name, "portal")
    assert (scores["references"], scores["composite"]) == (89, pytest.approx(0.466, abs=0.003))
