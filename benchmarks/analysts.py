"""Named queries, `memberships` and `explain` in a lab of 15 million pairs; the Krogan report.

Filling the lab takes several minutes, once: with `--lab FOLDER` a later run reuses it.
"""

import argparse
import shutil
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import neo4j
from playwright.sync_api import sync_playwright

from copurify import Lab
from copurify.formats import exports
from copurify.resources import CYPHER, statement
from copurify.simulation import simulate
from copurify.store import named_queries
from labs import command
from timing import best_of, data_folder, table

SCREENS = 10
SAMPLE = 20
REPEATS = 5
SET = "screen-0-hci"

# Proteins by their number of pairs, and the complexes of one set by their members' pairs.
PROTEINS = """
MATCH (p:Protein) WHERE p.id STARTS WITH 'SIM' AND EXISTS { (p)-[:SCORED]-() }
RETURN p.id AS id, p.key AS key, COUNT { (p)-[:SCORED]-() } AS pairs ORDER BY pairs, id
"""
COMPLEXES = """
MATCH (c:Complex {set: $set})<-[:MEMBER_OF]-(p)
RETURN c.name AS name, sum(COUNT { (p)-[:SCORED]-() }) AS pairs ORDER BY pairs, name
"""


def fill(lab: Lab, data: Path, scratch: Path) -> None:
    """Ten simulated screens of one proteome, 1.4 million pairs each, and Krogan's real one."""
    stored = set(lab.list()["name"])
    for seed in range(SCREENS):
        name = f"screen-{seed}"
        if f"{name}-hci-vs-{name}-planted" not in stored:
            print(f"Loading {name}", file=sys.stderr, flush=True)
            screen = simulate(3000, proteins=6000, preys=39, seed=seed)
            runs, planted = scratch / f"{name}.tsv", scratch / f"{name}-planted.gmt"
            exports.write(screen.purifications, runs, title=name)
            exports.write(screen.complexes, planted, title=name)
            lab.run(runs, reference=planted, method="hci", parameters={"enrichment": "off"})
    if "krogan-hci-vs-cyc2008" not in stored:
        yeast = data / "yeast"
        lab.register("aliases", yeast / "SGD_features.tab", organism="yeast")
        runs = yeast / "krogan2006_bait_prey.tsv"
        lab.run(
            runs, reference=yeast / "cyc2008.txt", name="krogan", method="hci", organism="yeast"
        )


def in_server(session: neo4j.Session, text: str, values: dict[str, Any]) -> int:
    """Milliseconds until the last row, as the server counts them. The least of a few runs."""

    def once() -> int:
        result = session.run(text, values)
        list(result)
        summary = result.consume()
        return (summary.result_available_after or 0) + (summary.result_consumed_after or 0)

    return min(once() for _ in range(REPEATS))


def spread(ranked: list[str]) -> list[str]:
    """An even sample, from the least connected to the most."""
    return [ranked[(len(ranked) - 1) * at // SAMPLE] for at in range(SAMPLE + 1)]


def named_rows(
    session: neo4j.Session, proteins: list[str], complexes: list[str]
) -> Iterator[tuple[object, ...]]:
    for path in sorted((CYPHER / "queries").glob("*.cypher")):
        named = named_queries.read(path)
        given = {"set": SET} if "set" in named.parameters else {}
        for kind, sample in (("protein", proteins), ("complex", complexes)):
            if kind in named.parameters:
                cases = (named.values(given | {kind: each}) for each in sample)
                *usual, hub = (in_server(session, named.text, values) for values in cases)
                yield named.name, kind, f"{median(usual):g}", max(usual), hub


def queries(lab: Lab) -> None:
    login = "neo4j", (lab.folder / "password").read_text().strip()
    with (
        neo4j.GraphDatabase.driver(
            lab.start_server()["uri"], auth=login, notifications_min_severity="OFF"
        ) as driver,
        driver.session(fetch_size=-1) as session,
    ):
        proteins = session.run(PROTEINS).data()
        ids = [protein["id"] for protein in proteins]
        complexes = spread(session.run(COMPLEXES, set=SET).value("name"))
        pairs = lab.query("MATCH (n:Network) RETURN n.pairs AS pairs")["pairs"].sum()
        print(f"{pairs:,} pairs; the worst hub has {proteins[-1]['pairs']:,}.\n")
        table(
            ("Named query", "About one", "Median (ms)", "Slowest (ms)", "Worst hub (ms)"),
            named_rows(session, spread(ids), complexes),
        )
        many = proteins[:: len(proteins) // 1000][:1000]
        filters = dict.fromkeys(("sets", "max_q", "min_support"))
        keys = [protein["key"] for protein in many]
        server = in_server(session, statement("browsing.memberships"), filters | {"keys": keys})
    usual, typical = ids[len(ids) // 2], complexes[SAMPLE // 2]
    calls = {
        "memberships of 1,000 proteins": partial(lab.memberships, *(p["id"] for p in many)),
        "query partners": partial(lab.query, "partners", {"protein": usual}),
        "explain, two proteins": partial(lab.explain, usual, ids[len(ids) // 3]),
        "explain, the two worst hubs": partial(lab.explain, *ids[-2:]),
        "explain, a protein and a complex": partial(lab.explain, usual, typical, within=SET),
        "`copurify memberships`, whole process": partial(command, lab, "memberships", usual),
    }
    rows = [(what, f"{1000 * best_of(3, call):.0f}") for what, call in calls.items()]
    table(
        ("Lab call", "Wall time (ms)"), [*rows, ("memberships' one query, in the server", server)]
    )


def report(lab: Lab, scratch: Path) -> None:
    path = scratch / "krogan.html"
    building = best_of(3, partial(command, lab, "report", "krogan-hci", path))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))

        def open_afresh() -> float:
            with browser.new_context(offline=True) as context:
                page = context.new_page()
                page.goto(path.as_uri())
                ready = page.wait_for_function("document.body.dataset.ready && performance.now()")
                return float(ready.json_value()) / 1000

        opening = min(open_afresh() for _ in range(3))
    size = path.stat().st_size / 1e6
    table(
        ("Report", "Command (s)", "Size (MB)", "Opens, every figure drawn (s)"),
        [("Krogan, HCI", f"{building:.1f}", f"{size:.1f}", f"{opening:.1f}")],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    data_folder(parser)
    parser.add_argument("--lab", type=Path, help="a folder in which to keep the lab")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch, Lab(options.lab or Path(scratch, "lab")) as lab:
        try:
            fill(lab, options.data, Path(scratch))
            queries(lab)
            report(lab, Path(scratch))
        finally:
            lab.stop_server()


if __name__ == "__main__":
    main()
