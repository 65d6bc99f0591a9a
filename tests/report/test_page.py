"""The report as a reader meets it, in headless Chromium."""

from dataclasses import asdict, replace

import numpy as np
import pytest
from playwright.sync_api import expect

from copurify.evaluation.measures import measure
from copurify.model import ComplexSet, Network, Purifications
from copurify.report.findings import Assessment, Findings, Step, Sweep, Verdict
from copurify.report.page import render


def screen(a="A", name="screen", known="Polymerase"):
    complexes = ComplexSet.from_members([[a, "B", "C"], ["C", "D"], ["E", "F", "G", "H"]])
    complexes = replace(complexes, q_value=np.array([0.2, 0.01, 0.5]), support=np.ones(9))
    data = Purifications.from_runs([(a, [a, "B", "C"]), (a, ["B", "X"]), ("D", ["C", "D"])])
    scores = asdict(measure(complexes, ComplexSet.from_members([[a, "B", "X"]])))
    return Findings(
        name,
        complexes,
        {"C": "RPB1", "E": "RPB10"},
        Network.from_pairs([(a, "B", 9), (a, "C", 4), ("C", "D", 2)]),
        {name: replace(data, count=np.arange(1.0, 8))},
        [Assessment(known, name, scores)],
        {"C1": Verdict("extended", known, 4 / 9, ["X"], ["C"])}
        | dict.fromkeys(["C2", "C3"], Verdict("new")),
        [Sweep(name, "mcl", known, [({a: 2}, 0.3), ({a: None}, 0.4), ({a: a}, 0.5)])],
        [Step("dataset", name, publication=known), Step("prediction", name, "mcl", {a: 2}, "1.2")],
    )


def listed(page):
    return page.locator("#table tbody button").all_text_contents()


def test_a_reader_finds_a_complex_and_sees_its_evidence(opened):
    page = opened(render(screen()))
    assert listed(page) == ["C1 · Polymerase", "C2", "C3"]
    assert page.locator("#graph .annotation").all_text_contents() == ["A", "B", "RPB1", "X"]
    assert page.locator("#dots .point").count() == 4
    assert page.locator("#sweeps .point").count() == 3
    assert "Markov clustering (MCL) [2] (A = 2)" in page.inner_text("#methods")

    for words, found in {"rpb1": 2, "rpb": 3, "rpb1 d": 1, "polym": 1, "zzz": 0, "": 3}.items():
        page.fill("#search", words)
        assert len(listed(page)) == found, words
    page.select_option("#verdict", "new")
    page.click("[data-sort=q]")
    page.click("[data-sort=q]")
    assert listed(page) == ["C3", "C2"]

    page.click("#table tbody tr")
    expect(page.locator("#graph .annotation")).to_have_text(["RPB10", "F", "G", "H"])
    expect(page.locator("#untested")).to_be_visible()
    assert page.url.endswith("#complex=C3")

    page.locator("#map").scroll_into_view_if_needed()
    page.locator("#map .point").first.click(force=True, delay=100)
    expect(page.locator("#title")).to_contain_text("C1")


def test_markup_in_names_stays_text_and_fits_a_phone(opened):
    protein = "<script>"
    name = "</script><img src=x onerror=alert(1)>{{7*7}}" + "long" * 30
    known = '<a href="http://example.org">%{x}</a><!--'
    page = opened(render(screen(protein, name, known)), width=360)
    assert page.inner_text("h1") == name
    assert listed(page)[0] == f"C1 · {known}"
    assert page.locator("#graph .annotation").first.text_content() == protein
    assert page.locator("#dots .xtick").first.text_content() == protein
    page.evaluate("Plotly.Fx.hover('map', [{curveNumber: 1, pointNumber: 0}])")
    expect(page.locator("#map .hovertext")).to_contain_text(known)
    assert page.locator("main img, main a, main script").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_complexes_alone_make_a_report_and_a_link_opens_one(opened):
    giant = [f"P{at}" for at in range(500)]
    findings = Findings("bare", ComplexSet.from_members(["AB", giant], ["small", "a & b"]))
    page = opened(render(findings), anchor="#complex=a%20%26%20b")
    assert page.inner_text("#title") == "a & b"
    assert page.locator("#members .chip").count() == 500
    expect(page.locator("#cut-short")).to_be_visible()
    assert page.locator("#scores, #quality, #map, #dots").count() == 0


@pytest.mark.parametrize("complexes", [None, ComplexSet.from_members([])])
def test_runs_without_complexes_make_a_report_of_their_quality(opened, complexes):
    page = opened(render(Findings("runs", complexes, datasets=screen().datasets)))
    assert page.locator("#quality .tile b").all_text_contents() == ["3", "67%", "2", "33%"]
    assert page.locator("#quality .js-plotly-plot").count() == 2
