"""BAIT links for runs whose file calls the bait by a name that only an alias table explains.

They are marked `by_alias`, are no part of the stored data set, and come and go with the aliases.
"""

from collections.abc import Callable, Iterable, Iterator

from copurify.model import arrays
from copurify.model.arrays import Names
from copurify.model.genes import Genes
from copurify.store.files import Files
from copurify.store.graph import Graph, Step
from copurify.store.records import Result


def placed(genes: Genes, labels: Names, proteins: Names) -> dict[str, str]:
    """Label to protein, for the labels that name one of a data set's proteins."""
    labels = arrays.sorted_names(labels)
    places = arrays.positions(genes.translate(labels, proteins).names, proteins)
    return {label: proteins[at] for label, at in zip(labels, places, strict=True) if at >= 0}


def relink(
    graph: Graph, files: Files, results: Iterable[Result], genes: Callable[[str], Genes]
) -> Iterator[Step]:
    """A step for each data set whose links are not what the aliases now say."""
    for dataset in (result for result in results if result.kind == "dataset"):
        label, bait, control, proteins = (
            files.part(dataset.name, part) for part in ("label", "bait", "control", "proteins")
        )
        unplaced = label[(bait < 0) & ~control]
        wanted = placed(genes(dataset.organism), unplaced, proteins) if len(unplaced) else {}
        [stored] = graph.read("datasets.read_alias_baits", name=dataset.name)
        if sorted(stored["links"]) != sorted([x, wanted[x]] for x in unplaced if x in wanted):
            given = {"name": dataset.name, "organism": dataset.organism, "ids": wanted}
            yield "datasets.set_alias_baits", given
