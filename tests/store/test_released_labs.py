"""Labs as released versions stored them. Never write one of these fixtures again: add another."""

import json
import shutil
from pathlib import Path

import pytest

from support import cypher

pytestmark = pytest.mark.parametrize(
    "frozen", sorted(Path(__file__).with_name("labs").iterdir()), ids=lambda path: path.name
)


def assert_whole(lab, frozen):
    contents = json.loads((frozen / "contents.json").read_text())
    assert {name: lab.load(name).to_frame().to_csv() for name in lab.list()["name"]} == contents
    assert lab.doctor().empty
    assert lab.show("runs")["metadata"] == {"instrument": "Orbitrap"}
    assert lab.list(meta={"condition": "heat"})["name"].tolist() == ["runs"]
    assert set(lab.memberships("gamma", within="known")["complex"]) == {"abc", "cef"}
    [sweep] = lab._catalog.sweeps()
    assert len(lab._catalog.sweep_scores(sweep["key"])) == 2
    assert lab.evaluate(lab.cluster("net").name, "known")["references"] == 2


def test_it_opens_in_place(lab, server, frozen):
    graph = json.loads((frozen / "graph.json").read_text())
    for kind, kinds in (("CONSTRAINT", "CONSTRAINTS"), ("INDEX", "RANGE INDEXES")):
        for (name,) in cypher(server, f"SHOW {kinds} YIELD name"):
            cypher(server, f"DROP {kind} $name", name=name)
    for (statement,) in graph["schema"]:
        cypher(server, statement)
    cypher(server, "CALL db.awaitIndexes()")
    cypher(
        server,
        """UNWIND $nodes AS node CREATE (n) SET n = node[2], n:$(node[1])
           WITH collect(n) AS made, collect(node[0]) AS ids
           UNWIND $links AS link
           WITH link, [id IN [link[0], link[3]] |
                       made[[i IN range(0, size(ids)) WHERE ids[i] = id][0]]] AS ends
           WITH link, ends[0] AS a, ends[1] AS b
           CREATE (a)-[r:$(link[1])]->(b) SET r = link[2]""",
        **graph,
    )
    shutil.unpack_archive(frozen / "folder.zip", lab.folder)
    assert_whole(lab, frozen)


def test_its_backup_restores(lab, frozen):
    lab.restore(frozen / "folder.zip")
    assert_whole(lab, frozen)
