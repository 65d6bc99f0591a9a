"""Saves a small lab of today's format, for every later version to open. Run it once a format.

PYTHONPATH=tests uv run python tests/store/freeze_lab.py tests/store/labs/NUMBER
"""

import json
import sys
import tempfile
from pathlib import Path

from support import cypher, own_server

RUNS = """run,bait,prey,count,condition
r1,ALPHA,A,9,heat
r1,ALPHA,B,5,heat
r1,ALPHA,C,2,heat
r2,B,A,4,cold
r2,B,C,1,cold
r3,E,F,3,cold
r3,E,C,3,cold
r4,F,E,7,cold
"""
FILES = {
    "runs.csv": RUNS,
    "names.tsv": "id\tname\taliases\nA\tALPHA\t\nC\tGAMMA\tP12345\n",
    "net.txt": "A B 9\nA C 9\nB C 9\nC E 6.5\nE F 7\nC F -1\n",
    "known.gmt": "abc\t\tA\tB\tC\ncef\t\tC\tE\tF\n",
}


def freeze(into):
    with tempfile.TemporaryDirectory() as scratch, own_server(Path(scratch, "lab")) as lab:
        for name, text in FILES.items():
            Path(scratch, name).write_text(text)
        lab.register("aliases", Path(scratch, "names.tsv"))
        lab.register("purifications", Path(scratch, "runs.csv"), meta={"instrument": "Orbitrap"})
        lab.register("network", Path(scratch, "net.txt"), organism="yeast")
        lab.register("reference", Path(scratch, "known.gmt"))
        lab.score("runs", method="dice", name="dice")
        lab.cluster("dice", name="found", q_values=True)
        lab.evaluate("found", "known")
        lab.sweep("net", reference="known", method="mcl", grid={"inflation": [2, 3]})

        into.mkdir(parents=True)
        # A backup is laid out as the lab's folder is, so it serves as both.
        lab.backup(into / "folder.zip")
        graph = {
            "schema": cypher(lab, "SHOW CONSTRAINTS YIELD createStatement")
            + cypher(
                lab,
                """SHOW INDEXES YIELD createStatement, type, owningConstraint
                   WHERE type <> 'LOOKUP' AND owningConstraint IS NULL RETURN createStatement""",
            ),
            "nodes": cypher(lab, "MATCH (n) RETURN id(n), labels(n), properties(n)"),
            "links": cypher(lab, "MATCH (a)-[r]->(b) RETURN id(a), type(r), properties(r), id(b)"),
        }
        contents = {name: lab.load(name).to_frame().to_csv() for name in lab.list()["name"]}
        (into / "graph.json").write_text(json.dumps(graph) + "\n")
        (into / "contents.json").write_text(json.dumps(contents, indent=1) + "\n")


if __name__ == "__main__":
    freeze(Path(sys.argv[1]))
