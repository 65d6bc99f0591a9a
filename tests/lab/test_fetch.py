"""`fetch` and `reproduce`, on a local server that stands in for GitHub."""

import csv
import hashlib
import socket
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pandas as pd
import pytest
import rdata
from matplotlib.image import imread

from copurify import Lab
from copurify.clustering import clusterone, mcl
from copurify.evaluation.measures import cut, measure
from copurify.lab import public_data
from copurify.lab.public_data import Conversion, PublicFile
from copurify.scoring.sai import sai
from copurify.simulation import simulate
from support import answer, refusal

PUBLISHED = public_data.FILES


def sha256(content):
    return hashlib.sha256(content).hexdigest()


@pytest.fixture
def github(tmp_path, monkeypatch):
    """Its `publish` makes a file one of the public ones, and `asked` lists the requests."""
    root, asked, files = tmp_path / "served", [], []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

    def publish(name, content, converted=None):
        address = f"owner/repository/commit/{name}{'.rda' if converted else ''}"
        (root / address).parent.mkdir(parents=True, exist_ok=True)
        (root / address).write_bytes(content)
        conversion = converted and Conversion(sha256(content), public_data.dpim_as_text)
        checksum = sha256(converted or content)
        files.append(PublicFile(name, "network", "Doe 2006", address, checksum, conversion))
        return root / address

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(public_data, "GITHUB", url)
        monkeypatch.setattr(public_data, "FILES", files)
        yield SimpleNamespace(publish=publish, asked=asked, url=url)
        server.shutdown()


@pytest.fixture
def no_lab(tmp_path):
    lab = Lab(tmp_path / "lab")
    yield lab
    assert not lab.folder.exists()


def files_in(folder):
    return sorted(path.name for path in folder.rglob("*") if path.is_file())


def test_addresses_and_checksums_are_those_of_the_real_files(data):
    with (data / "SOURCES.tsv").open(encoding="utf-8") as table:
        sources = {row["file"]: row for row in csv.DictReader(table, delimiter="\t")}
    for file in PUBLISHED:
        assert file.address == "{github_repository}/{commit}/{path}".format(**sources[file.name])
        assert file.sha256 == sha256((data / file.name).read_bytes())


def test_files_are_fetched_once_and_credited(github, no_lab, tmp_path):
    github.publish("yeast/pairs.txt", b"A B 1\n")
    target = tmp_path / "data/yeast/pairs.txt"
    for _ in range(2):
        [row] = answer(no_lab, "fetch", tmp_path / "data")
        assert (row["file"], row["credit"]) == (str(target), "Doe 2006")
    assert target.read_bytes() == b"A B 1\n"
    assert github.asked == ["/owner/repository/commit/yeast/pairs.txt"]


def test_the_fly_network_is_converted_from_r(github, no_lab, tmp_path):
    columns = ["Interactor_1", "Interactor_2", "HGSCore"]
    pairs = pd.DataFrame([("A", "B", 70.25)], columns=columns)
    pairs = pairs.astype(dict.fromkeys(columns[:2], "string[python]"))
    rdata.write_rda(tmp_path / "DPiM.rda", {"DPiM": {"interactions": pairs}})
    text = b"Interactor_1\tInteractor_2\tHGSCore\nA\tB\t70.25\n"
    github.publish("fly/dpim.tsv", (tmp_path / "DPiM.rda").read_bytes(), text)
    no_lab.fetch(tmp_path / "data")
    assert files_in(tmp_path / "data") == ["dpim.tsv"]
    assert (tmp_path / "data/fly/dpim.tsv").read_bytes() == text


@pytest.mark.parametrize(
    ("spoil", "message"),
    [(lambda file: file.write_text("other"), "checksum"), (lambda file: file.unlink(), "HTTP 404")],
)
def test_a_failed_download_leaves_only_whole_files(github, no_lab, tmp_path, spoil, message):
    github.publish("good.txt", b"good")
    spoil(github.publish("bad.txt", b"bad"))
    assert message in refusal(no_lab, "fetch", tmp_path / "data")
    assert files_in(tmp_path / "data") == ["good.txt"]


def test_a_file_that_its_user_changed_is_not_overwritten(github, no_lab, tmp_path):
    github.publish("known.txt", b"A B\n")
    (tmp_path / "known.txt").write_text("A B C\n")
    assert "not the published file" in refusal(no_lab, "fetch", tmp_path)
    assert (tmp_path / "known.txt").read_text() == "A B C\n"


def test_a_mirror_that_is_down_or_no_address_is_named(github, no_lab, tmp_path):
    github.publish("pairs.txt", b"A B 1\n")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        mirror = f"http://127.0.0.1:{closed.getsockname()[1]}"
        assert mirror in refusal(no_lab, "fetch", tmp_path, "--mirror", mirror)
    assert "http://" in refusal(no_lab, "fetch", tmp_path, "--mirror", "somewhere")
    assert not github.asked


def test_reproduce_goes_from_downloads_to_tables_and_figures(github, no_lab, tmp_path, monkeypatch):
    from copurify.lab import reproduction

    screen = simulate(40)
    network = sai(screen.purifications)
    runs = screen.purifications.keeping(runs=~screen.purifications.control).to_frame()
    github.publish("runs.tsv", runs[["run", "bait", "prey"]].to_csv(sep="\t", index=False).encode())
    github.publish("pairs.tsv", network.to_frame().to_csv(sep="\t", index=False).encode())
    github.publish("known.txt", "\n".join(map("\t".join, screen.complexes)).encode())
    small = partial(reproduction.Screen, network="pairs.tsv", reference="known.txt")
    screens = {
        "gavin": small("One", threshold=3, purifications="runs.tsv"),
        "krogan": small("Two", threshold=4),
        "fly": small("Three"),
    }
    monkeypatch.setattr(reproduction, "SCREENS", screens)
    monkeypatch.setattr(mcl, "GRID", {"inflation": [2, 4]})
    monkeypatch.setattr(clusterone, "GRID", {"penalty": [0, 2], "density": [0.3, 0.5]})
    paper = tmp_path / "paper"

    best = answer(no_lab, "reproduce", "--data", tmp_path, "--output", paper, "--subsets", 2)

    gavin = {(row["method"], row["threshold"]): row for row in best if row["screen"] == "gavin"}
    assert {method for method, _ in gavin} == {"hci", "codec", "cachet", "mcl", "clusterone"}
    known = cut(screen.complexes, network.proteins)
    scores = [measure(mcl.mcl(network.thresholded(3), inflation=i), known) for i in (2, 4)]
    assert gavin["mcl", 3]["composite"] == pytest.approx(max(s.composite for s in scores))
    tables = {file.stem: pd.read_csv(file, sep="\t") for file in paper.glob("*.tsv")}
    assert len(tables["sensitivity"]) == 5 * (2 + 4)
    assert len(tables["robustness_subsets"]) == 2 * len(tables["robustness"]) == 2 * 12 * 13
    assert (tables["transfer"].composite <= tables["transfer"].best).all()
    for name in ("figure3_sensitivity", "figure4_gavin", "figure5_krogan", "figure6_fly"):
        assert "HCI (0." in (paper / f"{name}.svg").read_text(encoding="utf-8")
        assert imread(paper / f"{name}.png").std() > 0
    assert "thresholded network, scored on Complex Portal" in (paper / "figure6_fly.svg").read_text(
        encoding="utf-8"
    )
