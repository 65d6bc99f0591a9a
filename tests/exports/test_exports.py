import csv
import json
from dataclasses import replace

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from ndex2.cx2 import RawCX2NetworkFactory

from copurify.errors import CopurifyError
from copurify.formats import exports
from copurify.formats.exports import content as rows
from copurify.model import ComplexSet, Network, Purifications, arrays

AWKWARD = ["nan", "NA", "007", "1e5", "ADE5,7", "IMP2'", "IMP2", "MF(ALPHA)1", "l(2)gl"]
AWKWARD += ["Hop", "hop"]
OVERLAPPING = ComplexSet.from_members(["ABC", "CDE"])
RATED = replace(
    OVERLAPPING,
    core=np.array([True, True, True, False, True, True]),
    q_value=np.array([0.01, 0.5]),
    support=np.array([1, 1, 0.75, 0.25, 1, 1.0]),
)


@pytest.fixture
def export(tmp_path):
    def write(content, extension, **options):
        path = tmp_path / f"out{extension}"
        exports.write(content, path, title="screen", **options)
        return path

    return write


def cells(path, separator="\t", **options):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter=separator, **options))


def read_cx2(path):
    return RawCX2NetworkFactory().get_cx2network(str(path))


def texts_in(path):
    """Every value of a file, as another program reads it."""
    match path.suffix:
        case ".xlsx":
            return {cell for row in openpyxl.load_workbook(path).active.values for cell in row}
        case ".parquet":
            return set(pd.read_parquet(path).to_numpy().ravel())
        case ".graphml":
            return set(nx.read_graphml(path))
        case ".cx2":
            return {node["v"]["name"] for node in read_cx2(path).get_nodes().values()}
    return {cell for row in cells(path, "," if path.suffix == ".csv" else "\t") for cell in row}


CONTENTS = {
    "complexes": ComplexSet.from_members([AWKWARD[:6], AWKWARD[5:]]),
    "network": Network.from_pairs((AWKWARD[0], other, 0.5) for other in AWKWARD[1:]),
    "purifications": Purifications.from_runs([(AWKWARD[0], AWKWARD[1:])]),
}
SUITED = [(k, e) for k in CONTENTS for e in exports.EXTENSIONS if e != ".gmt" or k == "complexes"]


@pytest.mark.parametrize(("kind", "extension"), SUITED)
def test_awkward_identifiers_come_back_unchanged(export, kind, extension):
    assert set(AWKWARD) <= texts_in(export(CONTENTS[kind], extension, gene_names={"007": "BOND"}))


@pytest.mark.parametrize("extension", exports.EXTENSIONS)
def test_a_prediction_without_complexes_exports(export, extension):
    assert not texts_in(export(ComplexSet.from_members([]), extension)) & {"C1", "core"}


def test_txt_has_one_complex_a_line_or_three_columns(export):
    names = {"A": "alpha"}
    assert export(RATED, ".TXT", gene_names=names).read_bytes() == b"A\tB\tC\nC\tD\tE\n"
    network = Network.from_pairs([("B", "A", 0.1), ("C", "A", 2.5)])
    assert export(network, ".txt", gene_names=names).read_bytes() == b"A\tC\t2.5\nA\tB\t0.1\n"


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=20))
def test_weights_keep_every_bit(tmp_path_factory, weights):
    network = Network.from_pairs(("A", f"P{at}", weight) for at, weight in enumerate(weights))
    path = tmp_path_factory.getbasetemp() / "weights.txt"
    exports.write(network, path, title="screen")
    assert [(a, b, float(weight)) for a, b, weight in cells(path)] == network.pairs()


@pytest.mark.parametrize("extension", [".tsv", ".parquet"])
def test_a_network_written_in_batches_is_one_table(export, monkeypatch, extension):
    monkeypatch.setattr(rows, "_BATCH", 3)
    path = export(CONTENTS["network"], extension)
    if extension == ".tsv":
        found = pd.read_csv(path, sep="\t", keep_default_na=False)
    else:
        found = pd.read_parquet(path)
    assert list(found.itertuples(index=False, name=None)) == CONTENTS["network"].pairs()


def test_tables_carry_roles_q_values_supports_and_gene_names(export):
    found = cells(export(RATED, ".tsv", gene_names={"C": "gamma"}))
    assert found[0] == ["complex", "protein", "role", "q_value", "support", "gene"]
    assert found[4:6] == [
        ["C2", "C", "attachment", "0.5", "0.25", "gamma"],
        ["C2", "D", "core", "0.5", "1", ""],
    ]
    assert cells(export(RATED, ".gmt"))[0] == ["C1", "screen q_value=0.01", "A", "B", "C"]
    overview = openpyxl.load_workbook(export(RATED, ".xlsx", gene_names={"C": "gamma"}))
    assert list(overview["Complexes"].values)[2] == ("C2", 3, 0.5, "gamma D E")


@pytest.mark.parametrize(("extension", "separator"), [(".tsv", "\t"), (".csv", ",")])
def test_tables_quote_what_would_break_a_row(export, extension, separator):
    names = ['the "big" one', "two\nlines,\twith a tab"]
    found = cells(export(ComplexSet.from_members(["A", "B"], names), extension), separator)
    assert [row[0] for row in found[1:]] == names


@pytest.mark.parametrize("extension", [".txt", ".gmt", ".sif", ".graphml"])
def test_formats_without_quotes_refuse_a_tab(export, extension):
    with pytest.raises(CopurifyError, match=r"'A\\tB'.*\.tsv"):
        export(ComplexSet.from_members([["A\tB", "C"]]), extension)


def test_a_spreadsheet_never_gets_a_formula(export, caplog):
    members = ["=1+1", "@SUM(A1)", "{=A1}", "http://example.org", "2-Sep"]
    complexes = ComplexSet.from_members([members], ["=A1"])
    book = openpyxl.load_workbook(export(complexes, ".xlsx"))
    assert {cell.value for cell in book["Members"]["B"][1:]} == set(members)
    assert {cell.number_format for cell in book["Members"]["B"][1:]} == {"@"}
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}
    with pytest.raises(CopurifyError, match=r"'=1\+1'.*\.xlsx"):
        export(complexes, ".csv")
    assert set(members) <= texts_in(export(complexes, ".tsv"))
    assert "formula" in caplog.text
    assert "-Leu" in texts_in(export(ComplexSet.from_members(["AB"], ["-Leu"]), ".csv"))


def test_graphml_keeps_both_memberships_of_a_shared_protein(export):
    graph = nx.read_graphml(export(RATED, ".graphml", gene_names={"C": "gamma"}))
    assert dict(graph["C"]) == {
        "complex:C1": {"role": "core", "support": 0.75},
        "complex:C2": {"role": "attachment", "support": 0.25},
    }
    assert graph.nodes["C"] == {"name": "C", "label": "gamma", "kind": "protein"}
    assert graph.nodes["complex:C2"]["q_value"] == 0.5


def test_cx2_keeps_both_memberships_and_styles_only_declared_attributes(export):
    found = read_cx2(export(RATED, ".cx2"))
    name = {at: node["v"]["name"] for at, node in found.get_nodes().items()}
    edges = {(name[e["s"]], name[e["t"]], e["v"]["role"]) for e in found.get_edges().values()}
    assert {("C", "C1", "core"), ("C", "C2", "attachment")} <= edges
    assert found.get_name() == "screen"
    style, declared = found.get_visual_properties(), found.get_attribute_declarations()
    for part in ("node", "edge"):
        used = {mapping["definition"]["attribute"] for mapping in style[f"{part}Mapping"].values()}
        assert used and used <= set(declared[f"{part}s"])


def test_verdicts_and_known_names_reach_the_workbook_and_the_graphs(export):
    verdicts = {"C1": ("extended", "=Exosome"), "C2": ("new", None)}
    sheet = openpyxl.load_workbook(export(OVERLAPPING, ".xlsx", verdicts=verdicts))["Complexes"]
    assert [row[:3] for row in sheet.values] == [
        ("complex", "verdict", "known_as"),
        ("C1", "extended", "=Exosome"),
        ("C2", "new", None),
    ]
    assert sheet["C2"].data_type == "s"
    nodes = read_cx2(export(OVERLAPPING, ".cx2", verdicts=verdicts)).get_nodes().values()
    found = [(n["v"]["label"], n["v"]["verdict"]) for n in nodes if n["v"]["kind"] == "complex"]
    assert found == [("=Exosome", "extended"), ("C2", "new")]
    graph = nx.read_graphml(export(OVERLAPPING, ".graphml", verdicts=verdicts))
    assert graph.nodes["complex:C1"]["known_as"] == "=Exosome"


def test_cx2_draws_heavier_pairs_wider(export):
    network = Network.from_pairs([("A", "B", -1), ("A", "C", 3)])
    style = json.loads(export(network, ".cx2").read_text())[-2]["visualProperties"][0]
    span = style["edgeMapping"]["EDGE_WIDTH"]["definition"]["map"][1]
    assert (span["min"], span["max"]) == (-1, 3)
    assert span["minVPValue"] < span["maxVPValue"]


def test_complexes_never_merge_with_a_protein_or_a_namesake():
    complexes = ComplexSet.from_members([["C3", "complex:C3"], ["C3", "B"]], ["C3", "C3"])
    graph = exports.to_networkx(complexes)
    assert (len(graph), graph.number_of_edges(), graph.degree["C3"]) == (5, 4, 2)


def test_purifications_become_edges_from_baits_without_controls():
    data = Purifications.from_detections(
        arrays.names("ABK"),
        arrays.names(["r1", "r2", "r3", "r4"]),
        bait=np.array([0, 0, -1, -1]),
        run=np.array([0, 0, 1, 2, 3]),
        prey=np.array([0, 1, 1, 2, 1]),
        label=arrays.names(["A", "A", "beads", "GFP"]),
        control=np.array([False, False, True, False]),
        count=np.array([9, 3, 4, 5, 1.0]),
    )
    graph = exports.to_networkx(data)
    assert list(graph.edges(data=True)) == [
        ("A", "B", {"runs": 2, "count": 7}),
        ("GFP", "B", {"runs": 1, "count": 1}),
    ]
    assert dict(graph.nodes(data="kind")) == {"A": "bait", "B": "protein", "GFP": "bait"}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("out.pdf", r"one of: \.txt, \.tsv"),
        ("out", r"one of: \.txt, \.tsv"),
        ("out.gmt", "holds complexes"),
        ("absent/out.tsv", "no folder"),
        ("folder.tsv", "Cannot write"),
    ],
)
def test_a_wrong_path_is_refused_and_leaves_nothing(tmp_path, name, message):
    (tmp_path / "folder.tsv").mkdir()
    with pytest.raises(CopurifyError, match=message):
        exports.write(CONTENTS["network"], tmp_path / name, title="screen")
    assert [path.name for path in tmp_path.iterdir()] == ["folder.tsv"]


@pytest.mark.parametrize("extension", [".xlsx", ".graphml", ".cx2", ".sif"])
def test_too_large_a_network_is_refused_and_the_old_file_stays(export, extension):
    path = export(CONTENTS["network"], extension)
    before = path.read_bytes()
    a, b = np.triu_indices(1500, 1)
    large = Network.from_indices(arrays.names(map(str, range(1500))), a, b, np.ones(len(a)))
    with pytest.raises(CopurifyError, match=r"1,124,250.*\.parquet"):
        export(large, extension)
    assert path.read_bytes() == before
