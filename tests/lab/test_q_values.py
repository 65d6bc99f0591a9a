import pandas as pd
import pytest

from support import answer, cypher, refusal


@pytest.fixture
def demo(lab):
    lab.demo(baits=80, seed=1)
    return lab


def test_hci_plus_stores_q_values_and_supports_that_commands_filter_by(demo, tmp_path):
    answer(demo, "cluster", "demo-80-1", "--method", "hci-plus", "--name", "plus")
    stored = demo.load("plus").to_frame()
    assert set(cypher(demo, _MEMBERSHIPS)) == set(
        stored[["complex", "protein", "q_value", "support"]].itertuples(index=False)
    )
    level = stored["q_value"].drop_duplicates().median()
    sure = stored[stored["q_value"] <= level]
    assert 0 < len(sure) < len(stored)

    rows = answer(demo, "memberships", *set(stored["protein"]), "--in", "plus", "--max-q", level)
    assert {(row["complex"], row["protein"], row["q_value"]) for row in rows} == set(
        sure[["complex", "protein", "q_value"]].itertuples(index=False)
    )
    exported = pd.read_csv(demo.export("plus", tmp_path / "sure.tsv", max_q=level), sep="\t")
    assert exported["protein"].tolist() == sure["protein"].tolist()
    scores = demo.evaluate("plus", "demo-80-1-planted", max_q=level)
    assert scores["complexes"] == sure["complex"].nunique()


def test_other_methods_get_them_on_request_and_keep_their_complexes(demo, tmp_path):
    assert "--q-values" in refusal(
        demo, "export", "demo-80-1-hci", tmp_path / "x.txt", "--max-q", 1
    )
    answer(demo, "cluster", "demo-80-1-sai", "--q-values", "--name", "judged")
    judged = demo.load("judged")
    assert list(judged) == list(demo.load("demo-80-1-hci"))
    assert 0 < judged.q_value.min() < 0.05 < judged.q_value.max() <= 1


_MEMBERSHIPS = """MATCH (p:Protein)-[m:MEMBER_OF]->(c:Complex {set: 'plus'})
                  RETURN c.name, p.id, c.q_value, m.support"""
