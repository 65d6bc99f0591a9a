"""Each named query on Gavin 2006, against what plain Python makes of the same files and results."""

import re
from collections import Counter, defaultdict

import neo4j
import pandas as pd
import pytest

from copurify.model import ComplexSet, Network, Purifications
from copurify.resources import CYPHER
from copurify.store.kinds import KINDS
from copurify.store.records import Result
from gavin_file import runs_in
from support import address_of, answer, cypher, invoke, refusal, scans

FILES = {path.stem: path.read_text() for path in sorted((CYPHER / "queries").glob("*.cypher"))}
RPB3, RPB8, SSA1 = "YIL021W", "YOR224C", "YAL005C"


@pytest.fixture(scope="module")
def ask(gavin, data):
    """Runs a named query, and gives the chosen columns as tuples."""
    published = data / "yeast" / "gavin2006_complexes.txt"
    gavin.register("prediction", published, name="gavin-published")

    def ask(name, columns, /, **parameters):
        found = gavin.query(name, parameters)[columns.split()]
        return list(found.itertuples(index=False, name=None))

    return ask


@pytest.fixture(scope="module")
def sets(gavin, ask):
    loaded = {name: gavin.load(name) for name in ("gavin-hci", "gavin-published", "cyc2008")}
    return {name: dict(zip(s.names, map(set, s), strict=True)) for name, s in loaded.items()}


@pytest.fixture(scope="module")
def known(sets, gavin):
    """CYC2008, cut to the proteins of the network."""
    scored = set(gavin.load("gavin-sai").proteins)
    cut = {name: members & scored for name, members in sets["cyc2008"].items()}
    return {name: members for name, members in cut.items() if len(members) > 1}


@pytest.fixture
def gavin_runs(data):
    return runs_in(data)


def overlap(one, other):
    return len(one & other) ** 2 / (len(one) * len(other))


def test_sightings_and_stickiness(ask, gavin_runs):
    for protein in (RPB3, SSA1):
        expected = {
            (run, "bait" if bait == protein else "prey", protein in preys)
            for run, (bait, preys) in gavin_runs.items()
            if protein in {bait, *preys}
        }
        assert sorted(ask("sightings", "run seen_as detected", protein=protein)) == sorted(expected)
        roles = Counter(role for _, role, _ in expected)
        share = roles["prey"] / (len(gavin_runs) - roles["bait"])
        assert ask("stickiness", "as_bait as_prey share_of_runs sticky", protein=protein) == [
            (roles["bait"], roles["prey"], pytest.approx(share), protein == SSA1)
        ]


def test_preys(ask, gavin_runs):
    [(bait, runs)] = Counter(bait for bait, _ in gavin_runs.values()).most_common(1)
    seen = Counter(p for b, preys in gavin_runs.values() if b == bait for p in preys - {bait})
    expected = [(prey, times, runs) for prey, times in seen.items()]
    assert sorted(ask("preys", "prey runs of_runs", protein=bait)) == sorted(expected)


def test_partners_are_those_of_the_published_network(ask, data):
    pairs = pd.read_csv(data / "yeast" / "gavin2006_sai.txt.gz", sep=r"\s+", header=None)
    pairs[[0, 1]] = pairs[[0, 1]].map(str.upper)
    own = pairs[(pairs[0] == RPB8) | (pairs[1] == RPB8)].nlargest(5, 2)
    expected = [(a if b == RPB8 else b, pytest.approx(w, abs=1e-4)) for a, b, w in own.values]
    assert (
        ask("partners", "partner weight", protein="RPB8", network="gavin-sai", limit=5) == expected
    )


def test_complexes_of_a_protein(ask, sets):
    found = ask("complexes", "set complex size method datasets", protein="RPB8")
    assert {row[:3] for row in found if row[0] in sets} == {
        (name, complex_, len(members))
        for name, complexes in sets.items()
        for complex_, members in complexes.items()
        if RPB8 in members
    }
    assert [row[3:] for row in found if row[0] == "gavin-hci"] == [("hci", ["gavin"])]


def test_members_and_shared_proteins(ask, sets):
    homes = defaultdict(list)
    for name, members in sets["gavin-hci"].items():
        for protein in members:
            homes[protein].append(name)
    shared = {protein: names for protein, names in homes.items() if len(names) > 1}
    assert dict(ask("shared-proteins", "protein complexes", set="gavin-hci")) == shared
    assert dict(ask("members", "protein also_in", set="gavin-hci", complex="C8")) == {
        protein: [name for name in homes[protein] if name != "C8"]
        for protein in sets["gavin-hci"]["C8"]
    }


def test_overlapping(ask, sets):
    ours = sets["gavin-hci"]["C8"]
    found = ask("overlapping", "set complex overlap", set="gavin-hci", complex="C8")
    assert {(name, c): share for name, c, share in found if name in sets} == {
        (name, complex_): pytest.approx(overlap(ours, members))
        for name, complexes in sets.items()
        for complex_, members in complexes.items()
        if ours & members and members is not ours
    }


def test_agreement(ask, sets):
    found = ask("agreement", "complex other_complex", set="gavin-hci", other="gavin-published")
    assert sorted(found) == sorted(
        (name, other)
        for name, ours in sets["gavin-hci"].items()
        for other, theirs in sets["gavin-published"].items()
        if overlap(ours, theirs) >= 0.5
    )


def test_novel_and_new_subunits(ask, sets, known):
    judged = {"prediction": "gavin-hci", "reference": "cyc2008"}
    best = {
        name: max(known, key=lambda k: overlap(members, known[k]))
        for name, members in sets["gavin-hci"].items()
    }
    matched = {c: k for c, k in best.items() if overlap(sets["gavin-hci"][c], known[k]) >= 0.25}
    assert {name for (name,) in ask("novel", "complex", **judged)} == best.keys() - matched.keys()
    assert sorted(ask("new-subunits", "known complex protein", **judged)) == sorted(
        (k, c, protein) for c, k in matched.items() for protein in sets["gavin-hci"][c] - known[k]
    )


def test_unrecovered(ask, sets, known):
    found = ask(
        "unrecovered", "known outcome found_in", prediction="gavin-hci", reference="cyc2008"
    )
    predicted = sets["gavin-hci"]
    unmatched = {
        name
        for name, members in known.items()
        if all(overlap(members, ours) < 0.25 for ours in predicted.values())
    }
    assert {name for name, outcome, _ in found if outcome == "missed"} <= unmatched
    assert unmatched <= {name for name, _, _ in found}
    assert ("U1 snRNP complex", "fused", ["C3"]) in found
    for name, outcome, holders in found:
        assert set(holders) == {c for c, ours in predicted.items() if len(ours & known[name]) > 1}
        assert outcome != "split" or len(holders) > 1


def test_tag_next(gavin, ask, sets, gavin_runs):
    # Other tests may have added data sets, and their baits count too.
    others = cypher(gavin, "MATCH (r)-[:BAIT]->(p) WHERE r.dataset <> 'gavin' RETURN p.id")
    baits = {bait for bait, _ in gavin_runs.values()} | {bait for (bait,) in others}
    found = ask("tag-next", "baits complex protein", set="gavin-hci")
    assert sorted(found) == sorted(
        (len(members & baits), name, protein)
        for name, members in sets["gavin-hci"].items()
        for protein in members - baits
    )
    assert found == sorted(found, key=lambda row: row[0])


def test_provenance_and_dependents(ask):
    chain = [("gavin", "dataset"), ("gavin-sai", "network"), ("gavin-hci", "prediction")]
    assert ask("provenance", "name kind", name="gavin-hci") == chain
    after = ask("dependents", "name kind", name="gavin")
    assert {*chain[1:], ("gavin-hci-vs-cyc2008", "evaluation")} <= set(after)
    assert ("cyc2008", "reference") not in after


@pytest.mark.parametrize("name", FILES)
def test_it_pastes_into_any_client_and_starts_from_an_index(gavin, ask, name):
    [(example,)] = cypher(gavin, "RETURN " + re.search(r"// :param (.*)", FILES[name])[1])
    address = address_of(gavin)
    with neo4j.GraphDatabase.driver(address.uri, auth=("neo4j", address.password)) as driver:
        rows, summary, _ = driver.execute_query("PROFILE " + FILES[name], example)
    assert [row.data() for row in rows] == answer(
        gavin, "query", name, *(f"--param={k}={v}" for k, v in example.items() if v is not None)
    )
    assert rows
    assert not scans(summary.profile)


def test_a_load_that_is_not_published_changes_no_answer(small):
    values = {"protein": "A", "complex": "C1", "name": "net", "set": "found", "prediction": "found"}

    def answers():
        asked = [(name, values) for name in FILES] + [("tag-next", values | {"complex": None})]
        found = []
        for name, given in asked:
            takes = small.named_query(name).parameters
            given = given | ({"other": "known"} if name == "agreement" else {})
            found.append(
                small.query(name, {k: v for k, v in given.items() if k in takes}).to_json()
            )
        return found, small.explain("A", "G"), small.explain("G", "C2", within="found")

    before = answers()
    for kind, content in {
        "dataset": Purifications.from_runs([("A", "ABG"), ("C", "AG"), ("G", "A")]),
        "network": Network.from_pairs([("A", "G", 99)]),
        "prediction": ComplexSet.from_members(["ABCG", "AEG"]),
    }.items():
        KINDS[kind].load(small._graph, Result(f"half a {kind}", kind, "unknown"), content)
    assert cypher(small, "MATCH ()-[r:SCORED {weight: 99.0}]->() RETURN count(r)") == [(1,)]
    assert answers() == before
    pasted = {"set": "half a prediction", "complex": "C1", "other": None}
    assert cypher(small, FILES["members"], **pasted) == []
    assert cypher(small, FILES["overlapping"], **pasted) == []


def test_answers_span_identifier_schemes_references_and_controls(small, write):
    # P12345 is another identifier of the gene C, which is named GAMMA.
    runs = "run,bait,prey,control\nx,P12345,P12345,no\ny,B,P12345,no\nc1,,P12345,yes\nc2,,B,yes\n"
    small.register("purifications", write("later.csv", runs))
    small.register("reference", write("more.gmt", "bc\t\tB\tP12345\n"))
    for spelling in ("gamma", "P12345"):
        rows = answer(small, "query", "stickiness", spelling)
        assert [
            (r["dataset"], r["as_bait"], r["as_prey"], r["share_of_controls"]) for r in rows
        ] == [
            ("runs", 0, 2, None),
            ("later", 1, 1, 0.5),
        ]
    assert [row["protein"] for row in answer(small, "query", "tag-next", "known")] == ["F", "G"]
    [row] = answer(small, "query", "agreement", "more", "known")
    assert (row["other_complex"], row["proteins"]) == ("abc", ["B", "GAMMA"])

    small.evaluate("found", "more")
    assert len(answer(small, "query", "novel", "found", "more")) == 1
    assert answer(small, "query", "novel", "found") == []


def test_a_lab_adds_its_own_by_dropping_in_a_file(small):
    text = (
        "// Heavy pairs.\r\n// $least = 8.5: the least weight\r\n"
        "MATCH ()-[r:SCORED {network: $network}]->() WHERE r.weight >= $least RETURN count(r) AS n"
    )
    (small.folder / "queries").mkdir(exist_ok=True)
    (small.folder / "queries" / "heavy pairs.cypher").write_bytes(text.encode("utf-16"))
    (small.folder / "queries" / "broken.cypher").write_text("// $n = ten\nRETURN $n")
    listed = {row.pop("query"): row for row in answer(small, "query")}
    assert listed.keys() == {*FILES, "heavy pairs"}
    assert listed["heavy pairs"] == {"parameters": "network [least=8.5]", "answers": "Heavy pairs."}
    assert answer(small, "query", "heavy pairs", "net") == [{"n": 3}]
    assert answer(small, "query", "heavy pairs", "net", "--param", "least=7") == [{"n": 5}]
    assert "as JSON" in refusal(small, "query", "broken")


def test_the_address_alone_is_enough(gavin, tmp_path):
    visitor = {"COPURIFY_LAB": str(tmp_path / "none")}
    for command in (("query", "partners", "rpb8"), ("explain", "RPB8", "RPB3")):
        assert answer(gavin, *command, **visitor) == answer(gavin, *command)
    assert invoke(gavin, "query", "members", "--show", **visitor).stdout == FILES["members"]
    assert not (tmp_path / "none").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("partner RPB8", "Did you mean 'partners'"),
        ("partners", "--param protein="),
        ("partners RPB88", "Did you mean 'RPB8'"),
        ("partners RPB8 gavin", "where a network is needed"),
        ("partners RPB8 gavin-sai -- -1", "a whole number"),
        ("partners RPB8 gavin-sai 1 2", "Too many values"),
        ("partners RPB8 --param top=3", "no parameter 'top'"),
        ("members C1", "--param set=SET"),
        ("members C9999 gavin-hci", "no complex 'C9999'"),
        ("novel gavin-hci gavin-hci", "has not been evaluated against"),
        ("--cypher missing.cypher", "Cannot read missing.cypher"),
        ("--cypher=", "empty"),
    ],
)
def test_a_mistake_is_an_error_and_not_an_empty_answer(gavin, ask, arguments, message):
    assert message in refusal(gavin, "query", *arguments.split())


def test_cypher_that_ends_like_a_file_name_is_cypher(gavin):
    assert answer(gavin, "query", "--cypher", "WITH {txt: 1} AS a RETURN a.txt") == [{"a.txt": 1}]
