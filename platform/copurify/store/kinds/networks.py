"""Networks: SCORED relationships, written and read in tiers of equal weight, heaviest first."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from copurify import progress
from copurify.model import Network, arrays
from copurify.model.arrays import Floats, Ints
from copurify.store import proteins
from copurify.store.graph import Graph, Step, batches
from copurify.store.kinds.base import Kind, MalformedError
from copurify.store.records import Result

# The most pairs that the server gathers for one answer.
PAGE = 100_000
# A pair travels as one number, key of a × this + key of b, which halves the values to decode.
_KEYS = 1 << 31


class Networks(Kind):
    model = Network
    clearing = ("networks.clear",)

    def facts(self, content: Network) -> dict[str, Any]:
        return {
            "pairs": len(content),
            "proteins": len(content.proteins),
            "bait_prey_only": content.bait_prey_only,
        }

    def load(self, graph: Graph, result: Result, content: Network) -> list[Step]:
        keys = proteins.merge(graph, result.organism, content.proteins)
        network = content.ranked()
        tier = _tiers(network.weight)
        starts, split = _pages(tier)
        with progress.bar("Storing pairs", len(network)) as advance:
            for page, rows in enumerate(map(slice, starts[:-1], starts[1:])):
                for batch in batches(rows.stop - rows.start):
                    used, (a, b) = proteins.listed(
                        keys, network.a[rows][batch], network.b[rows][batch]
                    )
                    graph.write(
                        "networks.load",
                        name=result.name,
                        keys=used,
                        a=a,
                        b=b,
                        weight=network.weight[rows][batch].tolist(),
                        tier=tier[rows][batch].tolist(),
                        page=page if split[page] else None,
                    )
                    advance(len(a))
        pages = [*tier[starts[:-1]].tolist(), int(tier.max(initial=0)) + 1]
        return [("networks.publish", {"name": result.name, "keys": keys.tolist(), "pages": pages})]

    def read(self, graph: Graph, result: Result) -> Network:
        [head] = graph.read("networks.read_head", name=result.name)
        firsts = head["pages"]

        def read_page(page: int) -> tuple[Ints, Floats, int]:
            first, end = firsts[page : page + 2]
            split = first == end or (page and first == firsts[page - 1])
            name = "networks.read_part" if split else "networks.read_tiers"
            [row] = graph.read(name, name=result.name, first=first, end=end, page=page, keys=_KEYS)
            return np.array(row["pairs"], np.int64), np.array(row["weights"], float), row["tiers"]

        pages = []
        # With two pages in flight, the server gathers one while the other is decoded.
        with (
            progress.bar("Reading tiers", result["pairs"]) as advance,
            ThreadPoolExecutor(2) as pool,
        ):
            for page in pool.map(read_page, range(len(firsts) - 1)):
                pages.append(page)
                advance(len(page[0]))
        pairs, weight = (np.concatenate([page[column] for page in pages]) for column in (0, 1))
        in_order = len(pairs) == len(weight) and not (weight[1:] > weight[:-1]).any()
        if not in_order or _tiers(weight).sum() != sum(page[2] for page in pages):
            raise MalformedError(f"{len(pairs):,} pairs, whose tiers do not follow their weights")
        del pages
        place = np.full(max(head["keys"]) + 1, -1, dtype=np.int32)
        place[head["keys"]] = np.arange(len(head["keys"]))
        a, b = place[pairs // _KEYS], place[pairs % _KEYS]
        return Network(arrays.names(head["ids"]), a, b, weight, result["bait_prey_only"])


def _tiers(weight: Floats) -> Ints:
    """The tier of each weight, when they fall from the heaviest."""
    return np.cumsum(np.concatenate(([True], weight[1:] != weight[:-1]))[: len(weight)])


def _pages(tier: Ints) -> tuple[list[int], list[bool]]:
    """The row at which each page starts (and the last ends), and whether it is part of a tier.

    A page is a range of whole tiers. A larger tier is split, and has its pages to itself.
    """
    starts, split = [0], []
    while (start := starts[-1]) < len(tier):
        first, end = np.searchsorted(tier, (tier[start], tier[start] + 1)).tolist()
        split.append(end - first > PAGE)
        if split[-1]:
            starts.append(min(start + PAGE, end))
        elif start + PAGE >= len(tier):
            starts.append(len(tier))
        else:
            starts.append(int(np.searchsorted(tier, tier[start + PAGE])))
    return starts, split
