import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from copurify import CopurifyError
from copurify.server import jars

BODY = b"a jar" * 10_000
JAR = {"group": "org.example", "name": "part", "version": "1", "classifier": ""}
JAR["sha256"] = hashlib.sha256(BODY).hexdigest()


@pytest.fixture
def answers(tmp_path, monkeypatch):
    """A mirror on this machine, which sends the listed bodies in turn."""
    bodies = []

    class Mirror(BaseHTTPRequestHandler):
        def do_GET(self):
            if not self.path.endswith("/org/example/part/1/part-1.jar") or not bodies:
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Length", len(BODY))
            self.end_headers()
            self.wfile.write(bodies.pop(0))

    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as mirror:
        threading.Thread(target=mirror.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("COPURIFY_MAVEN_MIRROR", f"http://127.0.0.1:{mirror.server_port}")
        monkeypatch.setenv("COPURIFY_CACHE", str(tmp_path))
        yield bodies
        mirror.shutdown()


def test_a_jar_is_downloaded_once(answers):
    answers.append(BODY)
    assert jars.install([JAR]) == jars.install([JAR])
    assert (jars.install([JAR]) / "part-1.jar").read_bytes() == BODY


@pytest.mark.parametrize("body", [BODY[:20_000], BODY.upper()], ids=["interrupted", "altered"])
def test_a_bad_download_is_refused_and_the_next_try_succeeds(answers, tmp_path, body):
    answers.extend([body, BODY])
    with pytest.raises(CopurifyError, match="run the command again"):
        jars.install([JAR])
    assert not list(tmp_path.glob("neo4j-*/*"))
    assert (jars.install([JAR]) / "part-1.jar").read_bytes() == BODY


def test_a_jar_damaged_on_disk_is_fetched_again(answers):
    answers.extend([BODY, BODY])
    (jars.install([JAR]) / "part-1.jar").write_bytes(b"")
    assert (jars.install([JAR]) / "part-1.jar").read_bytes() == BODY


def test_the_list_is_of_the_stated_release():
    assert {jar["version"] for jar in jars.listed() if jar["name"] == "neo4j"} == {jars.VERSION}
