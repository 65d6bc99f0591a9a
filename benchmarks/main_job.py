"""The main job on Krogan's 454,506 pairs, beside Debian's `mcl` and the usual way to load Neo4j."""

import argparse
import subprocess
from itertools import count

import neo4j

from copurify import Lab
from copurify.clustering.hci import hci
from copurify.model import Network
from labs import command, scratch_lab
from timing import best_of, data_folder, table

ROW_MAPS = """
UNWIND $rows AS row
MATCH (a:Protein {organism: 'unknown', id: row.a}), (b:Protein {organism: 'unknown', id: row.b})
CREATE (a)-[:SCORED {network: $name, weight: row.weight, tier: row.tier}]->(b)
"""


def load_row_maps(lab: Lab, network: Network, name: str) -> None:
    """The same pairs, properties and indexes as copurify's, in batches of the same size."""
    pairs = network.to_frame()
    pairs["tier"] = pairs["weight"].rank(method="dense", ascending=False).astype(int)
    rows, status = pairs.to_dict("records"), lab.server_status()
    login = status["username"], (lab.folder / "password").read_text()
    with neo4j.GraphDatabase.driver(status["uri"], auth=login) as driver:
        for at in range(0, len(rows), 50_000):
            driver.execute_query(ROW_MAPS, rows=rows[at : at + 50_000], name=name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    data_folder(parser)
    file = parser.parse_args().data / "yeast/krogan2006_pe.txt.gz"
    names = (f"n{number}" for number in count())
    with scratch_lab() as lab:
        lab.register("network", file, name="krogan")
        network, abc = lab.load("krogan"), lab.folder.with_name("krogan.abc")
        network.normalised().to_frame().to_csv(abc, sep="\t", header=False, index=False)
        lab.cluster("krogan")

        def timed(*arguments: object) -> float:
            return best_of(5, lambda: command(lab, *arguments))

        def timed_storing(repeats: int, *arguments: object) -> float:
            return best_of(repeats, lambda: command(lab, *arguments, "--name", next(names)))

        peer = ["mcl", abc, "--abc", "-I", "4", "-te", "2", "-o", abc.with_suffix(".out")]
        mcl = best_of(3, lambda: subprocess.run(peer, check=True, capture_output=True))
        kernel = best_of(5, lambda: hci(network))
        cluster = timed_storing(5, "cluster", "krogan")
        cluster_api = best_of(5, lambda: lab.cluster("krogan", name=next(names)))
        register = timed_storing(3, "register", "network", file)
        ours = best_of(3, lambda: lab.register("network", file, name=next(names)))
        maps = best_of(3, lambda: load_row_maps(lab, network, next(names)))

        def beside(what: str, seconds: float, peer: str, theirs: float) -> tuple[str, ...]:
            return what, f"{seconds:.2f}", peer, f"{theirs:.2f}", f"{theirs / seconds:.1f}x"

        table(
            ("Job", "Seconds", "Peer", "Its seconds", "Ratio"),
            [
                beside("HCI kernel, warm", kernel, "`mcl -I 4 -te 2`", mcl),
                beside("`copurify cluster`, whole process", cluster, "the same", mcl),
                beside("`Lab.cluster`", cluster_api, "the same", mcl),
                beside("`Lab.register`, file to graph", ours, "UNWIND of row maps", maps),
                ("`copurify register network`", f"{register:.2f}", "", "", ""),
                ("`copurify memberships`", f"{timed('memberships', 'YGR090W'):.2f}", "", "", ""),
                ("`copurify --help`", f"{timed('--help'):.2f}", "", "", ""),
            ],
        )


if __name__ == "__main__":
    main()
