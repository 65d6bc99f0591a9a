import neo4j

from copurify.resources import CYPHER, sections
from support import scans


def test_a_statement_that_takes_many_rows_scans_nothing(lab, server):
    lab.demo(baits=20)
    bulk = {
        f"{file.stem}.{name}": text
        for file in (CYPHER / "store").glob("*.cypher")
        for name, text in sections(file).items()
        if "UNWIND" in text or "networks.read" in f"{file.stem}.{name}"
    }
    with neo4j.GraphDatabase.driver(
        server.uri, auth=("neo4j", server.password), notifications_min_severity="OFF"
    ) as driver:
        plans = {n: driver.execute_query("EXPLAIN " + s).summary.plan for n, s in bulk.items()}
    assert len(plans) > 15
    assert [name for name, plan in plans.items() if scans(plan)] == []
