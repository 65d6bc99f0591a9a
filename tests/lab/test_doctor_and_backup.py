import pytest

from copurify.store.files import Files
from support import answer, cypher, invoke, lab_on, refusal, wipe

# An analyst's edit, the result that it damages, and a word of what doctor must say.
EDITS = [
    ("MATCH ()-[r:SCORED {weight: 6.5}]->() DELETE r", "net", "pairs"),
    ("MATCH ()-[r:SCORED {weight: 6.5}]->() SET r.weight = 6.4", "net", "C E 6.5"),
    ("MATCH ()-[r:SCORED {weight: 6.5}]->() SET r.weight = 'high'", "net", "type"),
    ("MATCH ()-[r:SCORED {weight: 1}]->() SET r.tier = 7", "net", "tiers"),
    ("MATCH ()-[r:SCORED {weight: 6.5}]->() REMOVE r.tier", "net", "pairs"),
    (
        "MATCH (a {id: 'A'}), (g {id: 'G'}) CREATE (a)-[:SCORED {network: 'net', weight: 9}]->(g)",
        "net",
        "not 11",
    ),
    ("MATCH (p:Protein {id: 'D'}) SET p.id = 'Z'", "net", "D"),
    ("MATCH (p:Protein {id: 'C'}) DETACH DELETE p", "found", "C1"),
    ("MATCH ()-[d:DETECTED {count: 5}]->() SET d.count = 50", "runs", "r1 A B 5"),
    ("MATCH ()-[m:MEMBER_OF {role: 'attachment'}]->() SET m.role = 'core'", "found", "attachment"),
    ("MATCH (n:Network) DETACH DELETE n", "net", "missing"),
    ("MATCH (n:Prediction) SET n.method = 'mcl'", "found", "method"),
    ("MATCH ()-[j:JUDGED]->() SET j.verdict = 'known'", "found-vs-known", "extended"),
    ("MATCH (g:Gene {id: 'A'}) DELETE g", "names", "ALPHA"),
    ("MATCH (p:Protein {id: 'A'}) SET p.name = 'OMEGA'", "proteins", "A"),
    ("MATCH (n) DETACH DELETE n", None, None),
]


def whole_graph(lab):
    """Every node and relationship, but for keys, which a repair may hand out anew."""
    return cypher(
        lab,
        """MATCH (n) OPTIONAL MATCH (n)-[r]->(m)
           RETURN labels(n), n {.*, key: 0, keys: 0}, type(r), properties(r),
                  [m.id, m.name, m.run]""",
    )


def canonical(rows):
    return sorted(
        str(
            [
                sorted(cell.items()) if isinstance(cell, dict) else cell
                for cell in (sorted(row[0]), *row[1:])
            ]
        )
        for row in rows
    )


def test_doctor_names_each_edit_and_repairs_it(small):
    assert answer(small, "doctor") == []
    original = canonical(whole_graph(small))
    for edit, name, word in EDITS:
        cypher(small, edit)
        assert "doctor --repair" in refusal(small, "doctor"), edit
        if name:
            problems = small.doctor().set_index("name")["problem"]
            assert word in problems[name], edit
        assert all(row["repaired"] for row in answer(small, "doctor", "--repair")), edit
        assert canonical(whole_graph(small)) == original, edit


def test_a_damaged_network_is_never_clustered(small):
    for edit, _, _ in EDITS[:5]:
        cypher(small, edit)
        assert "doctor" in refusal(small, "cluster", "net", "--name", "again"), edit
        small.doctor(repair=True)
    assert "again" not in set(small.list()["name"])


def test_a_lost_copy_is_written_again_from_the_graph(small, tmp_path):
    Files(small._connection.folder).snapshot("net").write_bytes(b"torn")
    assert "doctor --repair" in refusal(small, "backup", tmp_path / "lab.zip")
    assert small.doctor(repair=True)["repaired"].tolist() == [True]
    assert len(small.backup(tmp_path / "lab.zip")) == 6


def test_a_restored_lab_is_identical(small, server, tmp_path):
    def described(lab):
        exports = [
            lab.export(n, tmp_path / "out.tsv").read_text()
            for n in ("runs", "net", "known", "found")
        ]
        graph = canonical(row for row in whole_graph(lab) if row[0] != ["Lab"])
        return exports, graph, [lab.show(name) for name in lab.list()["name"]]

    before = described(small)
    assert invoke(small, "backup", tmp_path / "lab.zip").exit_code == 0
    assert "exists" in refusal(small, "backup", tmp_path / "lab.zip")
    wipe(server)
    with lab_on(server, tmp_path / "restored") as restored:
        assert len(answer(restored, "restore", tmp_path / "lab.zip")["restored"]) == 6
        assert described(restored) == before
        assert restored.doctor().empty
        restored.cluster("net", name="more", threshold=5)
        assert "empty" in refusal(restored, "restore", tmp_path / "lab.zip")


@pytest.mark.parametrize("keep", [0, 0.5])
def test_a_torn_archive_restores_nothing(small, server, tmp_path, keep):
    archive = tmp_path / "lab.zip"
    small.backup(archive)
    archive.write_bytes(archive.read_bytes()[: int(keep * archive.stat().st_size)])
    wipe(server)
    with lab_on(server, tmp_path / "restored") as restored:
        assert "damaged" in refusal(restored, "restore", archive)
        assert not restored.folder.exists()
