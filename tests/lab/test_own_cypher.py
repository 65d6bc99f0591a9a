import json

import pytest

from support import answer, cypher, invoke, refusal


def test_cypher_comes_as_text_a_file_or_standard_input(gavin, write):
    text = "MATCH (n:Network {name: $name}) RETURN n.pairs AS pairs"
    for source in (text, write("q.cypher", text), "-"):
        given = "--cypher", source, "--param", "name=gavin-sai"
        assert answer(gavin, "query", *given, input=text) == [{"pairs": 76456}]
    assert gavin.query(text, {"name": "gavin-sai"})["pairs"].tolist() == [76456]


def test_parameters_that_only_look_like_numbers_stay_text(gavin):
    values = {"a": "007", "b": "2310009E13", "c": "12", "d": "0.50", "e": '["x"]', "f": "NaN"}
    options = [part for key, value in values.items() for part in ("--param", f"{key}={value}")]
    [row] = answer(gavin, "query", "--cypher", "RETURN [$a, $b, $c, $d, $e, $f] AS all", *options)
    assert row["all"] == ["007", "2310009E13", 12, 0.5, ["x"], "NaN"]


def test_nodes_and_long_answers_print_in_every_style(gavin):
    text = "MATCH (p:Protein) RETURN p, date('2027-01-02') AS day LIMIT 1500"
    assert len(invoke(gavin, "query", "--cypher", text).stdout.splitlines()) == 1501
    assert len(invoke(gavin, "query", "--cypher", text, "--tsv").stdout.splitlines()) == 1501
    rows = json.loads(invoke(gavin, "query", "--cypher", text, "--json").stdout)
    assert (len(rows), rows[0]["day"], "id" in rows[0]["p"]) == (1500, "2027-01-02", True)


@pytest.mark.parametrize(
    "text",
    [
        "CREATE (:Intruder)",
        "MATCH (n:Lab) CALL (n) { SET n.x = 1 } RETURN 1",
        "CREATE INDEX extra FOR (n:Intruder) ON (n.x)",
        "CREATE USER eve SET PASSWORD 'long-enough'",
        "SHOW USERS",
        "SHOW DATABASES",
        "SHOW SETTINGS",
        "SHOW TRANSACTIONS",
        "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
        "CALL dbms.killConnections([])",
        "CALL db.clearQueryCaches()",
        "CALL db.createLabel('Intruder')",
        "LOAD CSV FROM 'file:///own.csv' AS row RETURN row",
        "RETURN COLLECT { load /* */ csv FROM 'file:///own.csv' AS row RETURN row } AS rows",
        "RETURN 1; CREATE (:Intruder)",
    ],
)
def test_a_query_can_only_read_the_graph(gavin, text):
    message = refusal(gavin, "query", "--cypher", text)
    assert "read-only" in message or "one statement" in message
    assert cypher(gavin, "MATCH (n:Intruder) RETURN count(n)") == [(0,)]


@pytest.mark.parametrize(
    "text", ["CALL db.labels()", "SHOW INDEXES", "RETURN 'LOAD CSV apoc.x(' AS a;"]
)
def test_harmless_queries_run(gavin, text):
    assert len(gavin.query(text))


def test_a_syntax_error_points_at_its_place(gavin):
    message = refusal(gavin, "query", "--cypher", "MATCH (p:Protein)\nWHERE p.key = 1 RETRUN p")
    assert "line 2, column 17" in message
    assert message.endswith("  WHERE p.key = 1 RETRUN p\n" + " " * 18 + "^\n")


def test_a_long_query_is_stopped(gavin):
    text = (
        "MATCH (a:Protein), (b:Protein), (c:Protein) WHERE a.key + b.key = -c.key RETURN count(*)"
    )
    assert "--timeout" in refusal(gavin, "query", "--cypher", text, "--timeout", "0.2")
