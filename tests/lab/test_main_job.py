import pytest

from copurify.resources import statement
from support import answer, cypher, invoke


def test_run_stores_the_whole_job_in_the_graph(gavin):
    counts = cypher(
        gavin,
        """RETURN COUNT { (:Purification)-[:PART_OF]->(:Dataset {name: 'gavin'}) },
                  COUNT { ()-[:SCORED {network: 'gavin-sai'}]->() },
                  COUNT { (:Complex)-[:IN_SET]->(:Reference {name: 'cyc2008'}) },
                  COUNT { (:Complex)-[:IN_SET]->(:Prediction {name: 'gavin-hci', method: 'hci'}) },
                  COUNT { (:Evaluation {name: 'gavin-hci-vs-cyc2008'})-[:JUDGED]->() },
                  COUNT { (:Prediction {name: 'gavin-hci'})-[:DERIVED_FROM]->(:Network)
                          -[:DERIVED_FROM]->(:Dataset) }""",
    )
    assert counts == [(2166, 76456, 408, 331, 331, 1)]


def test_running_again_prints_the_scores_and_changes_nothing(gavin, data):
    before = gavin.list()
    files = data / "yeast/gavin2006_purifications.txt", "--reference", data / "yeast/cyc2008.txt"
    done = invoke(gavin, "run", *files, "--name", "gavin", "--method", "hci")
    assert "composite 0.588" in done.stdout
    assert gavin.list().equals(before)


def test_memberships_gives_role_and_partners_in_each_complex(gavin):
    rows = answer(gavin, "memberships", "ygr090w", "--in", "gavin-hci")
    assert [row["role"] for row in rows] == ["core", "attachment", "attachment", "attachment"]
    assert all(len(row["partners"]) == row["size"] - 1 for row in rows)
    assert {row["gene"] for row in rows} == {"UTP22"}


def test_memberships_and_show_use_the_known_name(gavin):
    [row] = answer(gavin, "memberships", "YAL001C", "--in", "gavin-hci")
    assert (row["known_as"], row["verdict"]) == ("transcription factor TFIIIC complex", "known")
    assert row["known_as"] in {c["known_as"] for c in gavin.show("gavin-hci")["contents"]}


def test_a_registered_network_clusters_into_the_expected_members(gavin, data, tmp_path):
    gavin.register("network", data / "yeast/gavin2006_sai.txt.gz", name="published")
    gavin.cluster("published", name="published-hci")
    exported = gavin.export("published-hci", tmp_path / "out.txt").read_text().upper()
    expected = (data / "expected/hci_gavin_sai.txt").read_text()
    ours, theirs = (sorted(sorted(c.split()) for c in t.splitlines()) for t in (exported, expected))
    assert ours == theirs


def test_a_registered_prediction_is_scored_under_the_cut_that_is_named(gavin, data):
    gavin.register("prediction", data / "yeast/gavin2006_complexes.txt", name="theirs")
    assert "--network" in invoke(gavin, "evaluate", "theirs", "--reference", "cyc2008").stderr
    scores = answer(gavin, "evaluate", "theirs", "--reference", "cyc2008", "--network", "gavin-sai")
    assert scores["composite"] == pytest.approx(0.412, abs=1e-3)
    assert gavin.evaluate("theirs", "cyc2008", network="gavin")["references"] == 300


@pytest.mark.parametrize("name", ["networks.read_tiers", "networks.read_part"])
def test_tiers_are_read_from_an_index_with_no_sort(gavin, name):
    with gavin._graph.session() as session:
        given = {"name": "gavin-sai", "first": 1, "end": 9, "page": 0, "keys": 9}
        plan = str(session.run(f"EXPLAIN {statement(name)}", given).consume().plan)
    assert "DirectedRelationshipIndexSeek" in plan
    assert "Sort" not in plan
    assert "Scan" not in plan


def test_the_demo_says_that_it_is_simulated_and_finds_what_was_planted(lab):
    done = invoke(lab, "demo")
    assert "simulated" in done.stderr
    assert "copurify memberships SIM" in done.stderr
    assert lab.demo()["f1"] > 0.6
