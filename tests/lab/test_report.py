"""What a lab puts into a report. How the page behaves is tested in tests/report."""

import json
import re

import pytest

from copurify.report.findings import Findings, Step
from copurify.report.prose import methods
from support import answer, refusal


def parts(path):
    """The page's own text, and the data of its figures."""
    text, data = re.match(
        r'(.*?)<script id="data" type="application/json">(.*?)</script>',
        path.read_text(encoding="utf-8"),
        re.DOTALL,
    ).groups()
    return text, json.loads(data)


def test_gavins_report_needs_only_the_address(gavin, tmp_path):
    path = tmp_path / "gavin.html"
    answer(gavin, "report", "gavin-hci-vs-cyc2008", path, COPURIFY_LAB=str(tmp_path / "none"))
    text, data = parts(path)
    members = [sorted(data["ids"][at] for at in each["members"]) for each in data["complexes"]]
    assert members == [sorted(each) for each in gavin.load("gavin-hci")]
    verdicts = gavin.complexes("gavin-hci-vs-cyc2008")["verdict"].tolist()
    assert [each["verdict"] for each in data["complexes"]] == verdicts
    assert all(each["pairs"] for each in data["complexes"])
    assert "RPB8" in data["genes"]
    assert "0.588" in text
    assert "2,166 purifications of 1,993 baits" in text
    assert "enrich" not in text
    assert path.stat().st_size < 10e6


def test_q_values_filters_sweeps_and_sources_are_reported(lab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = lab.demo(baits=40)
    dataset, known = made.dataset.name, made.reference.name
    lab.set_meta(known, {"publication": "Doe 2020"})
    lab.score(dataset, name="pairs")
    lab.cluster("pairs", name="found", q_values=True)
    whole = lab.evaluate("found", known)
    lab.sweep("pairs", reference=known, method="mcl", grid={"inflation": [2, 3]})

    text, data = parts(lab.report("found"))
    [sweep] = data["sweeps"]
    assert (sweep["varied"], sweep["own"]) == ([["inflation", [2, 3]]], whole["composite"])
    q_values = lab.load("found").q_value
    assert [each["q"] for each in data["complexes"]] == pytest.approx(q_values, rel=1e-3)
    for words in ("2-fold over the controls", "shuffled purifications", "<li>Doe 2020</li>"):
        assert text.count(words) == 1

    lab.evaluate("found", known, name="sure", max_q=0.05)
    text, data = parts(lab.report("sure"))
    assert len(data["complexes"]) == (q_values <= 0.05).sum() < len(q_values)
    assert "q-value of at most 0.05" in text


def test_a_data_set_a_network_or_a_reference_will_do(small, tmp_path):
    def complexes(name):
        _, data = parts(small.report(name, tmp_path / "out.html"))
        return [each["name"] for each in data["complexes"]]

    assert [complexes(name) for name in ("runs", "net", "known")] == [
        [],
        ["C1", "C2"],
        ["abc", "efg"],
    ]
    assert "end 'out.pdf' in .html" in refusal(small, "report", "found", tmp_path / "out.pdf")
    assert "no folder" in refusal(small, "report", "found", tmp_path / "none" / "out.html")


def test_a_method_that_scores_its_own_pairs_is_named_once():
    steps = [Step("network", "pairs", "hci-plus"), Step("prediction", "found", "hci-plus")]
    assert " ".join(methods(Findings("found", steps=steps)).sentences).count("hci-plus") == 1
