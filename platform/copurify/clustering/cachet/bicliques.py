"""The maximal bicliques of a bait-prey graph."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from copurify.limits import Limit

STEPS = Limit(
    "steps in listing maximal bicliques",
    30_000_000,
    "Filter the detections against controls, or raise --param min_weight.",
)

_Index = dict[int, list[int]]


def maximal_bicliques(
    preys_of: Mapping[int, frozenset[int]], min_baits: int, min_preys: int
) -> Iterator[tuple[list[int], frozenset[int]]]:
    """Yield the baits and preys of each, once, by prefix-preserving closure (Uno et al. 2004).

    >>> graph = {0: frozenset({7, 8, 9}), 1: frozenset({7, 8})}
    >>> sorted((baits, sorted(preys)) for baits, preys in maximal_bicliques(graph, 1, 2))
    [([0], [7, 8, 9]), ([0, 1], [7, 8])]
    """
    steps = 0
    # Each entry is a set of preys, the bait that narrowed it last, the baits from before that,
    # and for each prey the other baits that could still join.
    everything = _inverted(preys_of)
    stack: list[tuple[list[int], int, list[int], _Index]] = [([*everything], -1, [], everything)]
    while stack:
        preys, last, earlier, baits_of = stack.pop()
        steps += sum(len(baits_of[prey]) for prey in preys)
        STEPS.check(steps)
        shared = _inverted({prey: baits_of[prey] for prey in preys})
        joining = [bait for bait, common in shared.items() if len(common) == len(preys)]
        if min(joining, default=last) < last:
            continue  # An earlier bait leads to the same biclique.
        baits = sorted(earlier + joining)
        if len(baits) >= min_baits and len(preys) >= min_preys:
            yield baits, frozenset(preys)
        left = {bait: c for bait, c in shared.items() if min_preys <= len(c) < len(preys)}
        narrowed = _inverted(left)
        stack += [(common, bait, baits, narrowed) for bait, common in left.items() if bait > last]


def _inverted(index: Mapping[int, Iterable[int]]) -> _Index:
    inverse = defaultdict[int, list[int]](list)
    for key, values in index.items():
        for value in values:
            inverse[value].append(key)
    return inverse
