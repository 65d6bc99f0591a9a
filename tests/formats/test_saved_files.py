"""However a table is saved, it gives the same result."""

import bz2
import csv
import gzip
import io
import lzma
import zipfile

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from contents import notes, rows
from copurify import formats

PROTEINS = ["NA", "007", "1e5", "ADE5,7", "IMP2'", "l(2)gl", "Hop", "hop", "Sébé", "YAL001C"]
BAITS = ["NA", "Hop", "YAL001C"]


def workbook(**sheets):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for name, table in sheets.items():
        sheet = book.create_sheet(name)
        for row in table:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def zipped(data):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("table.txt", data)
    return file.getvalue()


@st.composite
def tables(draw):
    """A kind of file, its header, its rows, and what it must be read as."""
    pairs = st.tuples(st.sampled_from(BAITS), st.sampled_from(PROTEINS))
    pairs = sorted(draw(st.lists(pairs.filter(lambda p: p[0] < p[1]), min_size=1, unique=True)))
    kind = draw(st.sampled_from(["purifications", "network", "complexes", "aliases"]))
    if kind == "purifications":
        body = [[f"r{a}", a, b, draw(st.integers(1, 5000))] for a, b in pairs]
        return kind, ["run", "bait", "prey", "count"], body, [" ".join(map(str, r)) for r in body]
    if kind == "network":
        body = [[a, b, draw(st.integers(-999, 999)) / 100] for a, b in pairs]
        return kind, ["source", "target", "weight"], body, [f"{a} {b} {w:g}" for a, b, w in body]
    names = [f"X{at}" for at in range(len(pairs))]
    body = [[name, protein] for name, pair in zip(names, pairs, strict=True) for protein in pair]
    if kind == "complexes":
        expected = [f"{name}: {a} {b}" for name, (a, b) in zip(names, pairs, strict=True)]
        return kind, ["complex", "protein"], body, expected
    expected = [f"{name} {a},{b}" for name, (a, b) in zip(names, pairs, strict=True)]
    return kind, ["id", "alias"], body, expected


@st.composite
def saved(draw, header, body):
    spelled = draw(st.sampled_from([str.lower, str.upper, str.title, " {} ".format]))
    table = [list(map(spelled, header)), *draw(st.permutations(body))]
    for at in draw(st.lists(st.integers(0, len(table)), max_size=3)):
        table.insert(at, draw(st.sampled_from([[], [""] * len(header)])))
    table[:0] = draw(st.sampled_from([[], [["Results"]], [["Table S1. Our screen"], []]]))
    separator = draw(st.sampled_from(["\t", ",", ";", "xlsx"]))
    if separator == "xlsx":
        return workbook(data=table)
    if separator == ";":
        table = [
            [str(c).replace(".", ",") if isinstance(c, float) else c for c in r] for r in table
        ]
    text = io.StringIO()
    csv.writer(
        text,
        delimiter=separator,
        lineterminator=draw(st.sampled_from(["\n", "\r\n", "\r"])),
        quoting=draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])),
    ).writerows(table)
    data = text.getvalue().encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"])))
    return draw(st.sampled_from([bytes, gzip.compress, bz2.compress, lzma.compress, zipped]))(data)


@settings(max_examples=250, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(tables(), st.data())
def test_any_way_of_saving_gives_the_same_result(read, table, data):
    kind, header, body, expected = table
    found = read(kind, data.draw(saved(header, body)))
    assert rows(found) == sorted(expected)
    assert found.receipt.rows_kept == len(body)


@pytest.mark.parametrize("count", ['"1,234"', "1 234", "1'234", "1234.0", "1.234e3", " 1234 "])
def test_spellings_of_a_count(read, count):
    assert rows(read("purifications", f"bait | prey | count / A | B | {count}")) == ["A A B 1234"]


def test_a_workbook_is_searched_for_its_table(read):
    found = read(
        "network", workbook(legend=[["Read me"]], data=[["source", "target"], ["A", 7157]])
    )
    assert rows(found) == ["7157 A 1"]
    assert "(sheet data)" in notes(found)


def test_a_table_need_not_start_in_the_corner_of_its_sheet(read):
    assert rows(read("network", workbook(data=[[], [None, "A", "B", 0.5]]))) == ["A B 0.5"]


def test_of_several_such_sheets_none_is_chosen_silently(read, refused):
    header = ["bait", "prey"]
    book = workbook(HEK=[header, ["A", "B"]], HCT=[header, ["C", "D"]])
    assert "HEK, HCT" in refused("purifications", book)
    assert "HEK, HCT" in refused("purifications", book, columns={"worksheet": "U2OS"})
    assert rows(read("purifications", book, columns={"worksheet": "HCT"})) == ["C C D"]
    assert len(read("purifications", book, columns={"worksheet": "all"}).content) == 2


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"", "empty"),
        (b"\n \n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (gzip.compress(b"A B 1\n" * 100, mtime=0)[:-12], "damaged"),
        (zipped(b"A B 1\n")[:-30], "damaged"),
    ],
    ids=["nothing", "blanks", "picture", "half a gzip", "half a zip"],
)
def test_files_that_hold_no_table(refused, content, named):
    assert named in refused("network", content)


def test_wrong_options_name_the_right_ones(refused):
    assert "Did you mean 'edges'" in refused("network", "A B", format="edge")
    assert "Did you mean 'weight'" in refused("network", "A B", columns={"wieght": "3"})
    assert "'score'" in refused("network", "from,to,score / A,B,1", columns={"weight": "scores"})


def test_every_format_is_documented(pytestconfig):
    page = (pytestconfig.rootpath / "docs" / "formats.md").read_text(encoding="utf-8")
    assert [n for names in formats.FORMATS.values() for n in names if f"`{n}`" not in page] == []


def test_a_file_of_another_kind_is_named_as_such(refused):
    text = "Bait,Prey,SaintScore / A,B,0.9"
    assert "register it as a network" in refused("purifications", text)
