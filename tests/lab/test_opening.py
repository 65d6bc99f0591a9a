import shutil
import socket
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from copurify import CopurifyError, Lab
from support import answer, cypher, invoke, lab_on, refusal, wipe


def test_an_address_alone_reads_and_cannot_write(small, server, tmp_path):
    with lab_on(server, tmp_path / "elsewhere") as reader:
        assert len(answer(reader, "memberships", "gamma", "--in", "found")) == 2
        assert len(answer(reader, "list")) == 6
        assert answer(reader, "show", "net")["pairs"] == 11
        assert reader.export("found", tmp_path / "out.txt").read_text() == "C\tE\tF\tG\nA\tB\tC\n"
        for writing in (
            ["cluster", "net"],
            ["remove", "found"],
            ["register", "network", tmp_path / "net.txt"],
        ):
            assert "folder" in refusal(reader, *writing)
        assert not reader.folder.exists()


def test_a_catalog_is_refused_with_another_labs_graph(small, server, tmp_path):
    wipe(server)
    assert "doctor --repair" in refusal(small, "list")
    with lab_on(server, tmp_path / "other") as other:
        other.register("network", tmp_path / "net.txt")
    assert "another lab" in refusal(small, "list")
    assert "another lab" in refusal(small, "doctor", "--repair")


def test_a_newer_graph_is_refused(small):
    cypher(small, "MATCH (lab:Lab) SET lab.version = 999")
    assert "newer copurify" in refusal(small, "list")


def test_a_newer_catalog_is_refused(small):
    with closing(sqlite3.connect(small.folder / "catalog.sqlite")) as catalog, catalog:
        catalog.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "newer copurify" in refusal(small, "list")


def test_a_graph_of_an_older_format_is_migrated_on_opening(small):
    cypher(small, "DROP INDEX protein_name")
    cypher(small, "MATCH (lab:Lab) SET lab.version = 0")
    assert len(answer(small, "list")) == 6
    assert ("protein_name",) in cypher(small, "SHOW INDEXES YIELD name")


def test_a_wrong_password_is_named_but_not_shown(lab, server, write):
    with lab_on(replace(server, password="not-the-one"), lab.folder) as stranger:
        message = refusal(stranger, "register", "network", write("n.txt", "A B 1\n"))
    assert "NEO4J_PASSWORD" in message
    assert "not-the-one" not in message
    assert not lab.folder.exists()


def test_a_server_that_is_down_is_named(tmp_path, write):
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        uri = f"bolt://127.0.0.1:{bound.getsockname()[1]}"
        lab = Lab(tmp_path / "lab", uri=uri, password="x")
        assert f"{uri} does not answer" in refusal(
            lab, "register", "network", write("n.txt", "A B 1\n")
        )
    assert not lab.folder.exists()


@pytest.mark.parametrize(
    "uri", ["bolt://neo4j:secret@127.0.0.1", "http://127.0.0.1", "bolt://127.0.0.1:port"]
)
def test_a_malformed_address_is_refused(tmp_path, uri):
    with pytest.raises(CopurifyError, match="address") as refused:
        Lab(tmp_path / "lab", uri=uri).list()
    assert "secret" not in str(refused.value)


def test_a_lab_remembers_its_server_and_never_its_password(small, server, tmp_path):
    with Lab(small.folder, password=server.password) as again:
        assert len(again.list()) == 6
    small.backup(small.folder / "backup.zip")
    shutil.unpack_archive(small.folder / "backup.zip", small.folder / "unpacked")
    files = [path for path in small.folder.rglob("*") if path.is_file()]
    assert not any(server.password.encode() in path.read_bytes() for path in files)
    assert server.password not in invoke(small, "server", "status").output


def test_looking_at_a_lab_that_is_not_there_makes_none(tmp_path):
    lab = Lab(tmp_path / "lab")
    assert answer(lab, "list") == []
    assert answer(lab, "server", "status")["running"] is False
    assert "copurify demo" in refusal(lab, "memberships", "A")
    assert not lab.folder.exists()
