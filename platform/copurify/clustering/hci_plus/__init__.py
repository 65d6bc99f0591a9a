"""HCI's cores, refined by a model of the purifications."""

from typing import Annotated

import numpy as np

from copurify.clustering.hci import hci
from copurify.clustering.hci_plus import search
from copurify.clustering.hci_plus.explanation import Explanation
from copurify.clustering.hci_plus.variants import with_variants
from copurify.clustering.significance import assess
from copurify.methods import Option
from copurify.model import ComplexSet, Network, Purifications, arrays
from copurify.model.arrays import Flags, Ints
from copurify.scoring.cooccurrence import Members
from copurify.scoring.preparation import ready

# Run weights are whole numbers of this unit, so that equal sums tie exactly in any order.
_UNIT = 2**20


def hci_plus(
    purifications: Purifications,
    network: Network,
    *,
    seed: Annotated[int, Option("The seed of the shuffles behind the q-values", low=0)] = 0,
) -> ComplexSet:
    """HCI's cores, refitted to the purifications: finds shared subunits, and gives q-values.

    Each run's preys are explained by the complexes that it holds, and by a background of sticky
    proteins. Starting from the cores of `network`, complexes gain and lose members, split into
    siblings and arise anew, as long as the likelihood gains more than the new memberships take
    to describe. A complex whose baits never retrieve each other is then split into variants.
    `network` is `pair_scores(purifications)`. The seed changes only q-values and supports.

    This method is copurify's own, and has no reference implementation.

    >>> siblings = [(bait, "ABCS") for bait in "ABC"] + [(bait, "DEFS") for bait in "DEF"]
    >>> runs = Purifications.from_runs(siblings)
    >>> list(hci_plus(runs, pair_scores(runs)))
    [('A', 'B', 'C', 'S'), ('D', 'E', 'F', 'S')]
    """
    data = ready(purifications)

    def pipeline(noise: Purifications) -> tuple[None, ComplexSet]:
        return None, predict(noise, pair_scores(noise))

    # A cosine is 1 for any two proteins seen once together, so socio-affinity judges instead.
    return assess(predict(data, network), data, None, pipeline, seed=seed)


def pair_scores(purifications: Purifications) -> Network:
    """The cosine of two proteins' runs, where a run of m proteins weighs 1/√m.

    A bait counts as present in its own runs. Two proteins say more by sharing a short run than a
    long one.

    >>> pair_scores(Purifications.from_runs([("A", "B"), ("B", "A"), ("C", "D")])).pairs()
    [('A', 'B', 1.0), ('C', 'D', 1.0)]
    """
    data = ready(purifications)
    members = Members.of(data)
    weight = (_UNIT / np.sqrt(np.bincount(members.run)[members.run])).astype(np.int64)
    pairs, total = members.pairs(weight), np.bincount(members.protein, weight)
    cosine = pairs.shared / np.sqrt(total[pairs.a] * total[pairs.b])
    return Network.from_indices(data.proteins, pairs.a, pairs.b, cosine)


def predict(data: Purifications, network: Network) -> ComplexSet:
    """The complexes of hci-plus, without their q-values and supports."""
    model = Explanation(data)
    found = search.improved(model, search.started(model, cores_of(data, network)))
    return as_complexes(data, model, with_variants(model, found))


def cores_of(data: Purifications, network: Network) -> list[Ints]:
    """HCI's cores, as positions among the proteins of the purifications."""
    found = hci(network)
    place = arrays.positions(found.proteins, data.proteins).astype(np.int64)[found.members]
    groups = np.split(np.where(found.core, place, -1), found.indptr[1:-1])
    return [core for group in groups if len(core := group[group >= 0]) > 1]


def as_complexes(data: Purifications, model: Explanation, groups: list[Ints]) -> ComplexSet:
    owner = arrays.owners(arrays.offsets([len(group) for group in groups]))
    members = np.concatenate([np.empty(0, np.int64), *groups])
    core = np.concatenate([np.empty(0, bool), *(_is_core(model, group) for group in groups)])
    return ComplexSet.from_clusters(data.proteins, owner, members, core=core)


def _is_core(model: Explanation, members: Ints) -> Flags:
    """Core members are in at least two thirds of the runs that show most of the complex."""
    seen = np.logical_or(*model.table(model.fit(members, passes=0).runs, members))
    shown = seen[2 * seen.sum(axis=1) > len(members)]
    return np.asarray(3 * shown.sum(axis=0) >= 2 * len(shown))
