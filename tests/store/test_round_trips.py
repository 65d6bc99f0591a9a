import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from copurify import CopurifyError
from copurify.lab.base import Made, Name
from copurify.model import ComplexSet, Network, Purifications, arrays
from copurify.store import snapshots
from copurify.store.kinds import networks
from copurify.store.records import Record, Result
from support import cypher

TEXT = st.text(st.characters(exclude_categories=["Cs"]), min_size=1, max_size=4)
NUMBER = st.floats(allow_nan=False, allow_infinity=False)
on_one_lab = settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])


def through_the_graph(lab, kind, content):
    plan = Record(Result("", kind, "unknown"), snapshots.digest(content))
    result = lab._store(Name(plan.recipe), plan, lambda: Made(content))
    assert lab._writer().files.content(result).to_frame().equals(content.to_frame())
    return lab.load(result.name)


@on_one_lab
@given(st.lists(TEXT, min_size=2, max_size=7, unique=True), st.data())
def test_a_network_comes_back_heaviest_first_in_pages_of_any_size(lab, monkeypatch, ids, data):
    monkeypatch.setattr(networks, "PAGE", data.draw(st.integers(1, 6)))
    weight = st.sampled_from([0.0, 1.0]) | NUMBER
    network = Network.from_pairs((a, b, data.draw(weight)) for a in ids for b in ids if a < b)
    back = through_the_graph(lab, "network", network)
    assert back.pairs() == network.pairs()
    assert back.weight.tolist() == sorted(network.weight, reverse=True)


@on_one_lab
@given(st.lists(st.tuples(TEXT, st.lists(TEXT, min_size=1)), min_size=1, max_size=5), st.data())
def test_purifications_come_back(lab, runs, data):
    plain = Purifications.from_runs(runs)

    def column(values, count):
        return np.array([data.draw(values) for _ in range(count)])

    amount = NUMBER | st.just(np.nan)
    content = Purifications.from_detections(
        *(plain.proteins, plain.runs, plain.bait, plain.run, plain.prey),
        control=column(st.booleans(), len(plain)),
        condition=arrays.names(data.draw(TEXT | st.just("")) for _ in runs),
        count=column(amount, len(plain.prey)),
        length=column(amount, len(plain.proteins)),
    )
    assert through_the_graph(lab, "dataset", content).to_frame().equals(content.to_frame())


@on_one_lab
@given(st.dictionaries(TEXT, st.sets(TEXT, min_size=2), max_size=5))
def test_complexes_come_back(lab, named):
    content = ComplexSet.from_members(named.values(), list(named))
    assert through_the_graph(lab, "prediction", content).to_frame().equals(content.to_frame())


def test_tier_one_is_the_heaviest_weight(lab):
    through_the_graph(
        lab, "network", Network.from_pairs([("A", "B", 2), ("B", "C", -1), ("A", "C", 2)])
    )
    stored = cypher(lab, "MATCH (a)-[r:SCORED]->(b) RETURN a.id, b.id, r.weight, r.tier")
    assert set(stored) == {("A", "B", 2, 1), ("A", "C", 2, 1), ("B", "C", -1, 2)}


@pytest.mark.parametrize("name", ["", " x", "a\nb", "x" * 201])
def test_a_name_is_one_short_line(name):
    with pytest.raises(CopurifyError, match="cannot be a name"):
        Name(name)
