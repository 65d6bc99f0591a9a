"""The paper's study: on a lab's own data, and on the public data."""

from collections import defaultdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from copurify.cli.command import command, pairs
from copurify.cli.output import Shown, emit
from copurify.progress import log

if TYPE_CHECKING:
    from copurify.lab import Lab

_DATA = Path("copurify-data")
_BEST_SHOWN = 3
_METHOD = "A clustering method; repeatable. Default:"
_MAIN_SCORES = ["complexes", "composite", "accuracy", "mmr", "f1", "redundancy", "shared_f1"]

Inputs = Annotated[list[str], Argument(help="A network; or data sets, if the method takes them.")]
Reference = Annotated[str, Option(help="The known complexes.")]
Grid = Annotated[
    list[str] | None,
    Option(
        "--param",
        metavar="KEY=VALUES",
        help="Values to try, as 2,3,5 or FROM:TO:STEP. Default: the paper's grids.",
    ),
]
Thresholds = Annotated[
    list[float] | None,
    Option("--threshold", help="Also try only the pairs that weigh at least this; repeatable."),
]
Whole = Annotated[bool, Option(help="Try the network without a threshold too.")]
Figure = Annotated[Path | None, Option(help="Draw the result, as .svg, .png or .pdf.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")]
Subsets = Annotated[int, Option(help="Random training subsets of each size.")]
Seed = Annotated[int, Option(help="The seed of those subsets.")]
Mirror = Annotated[str | None, Option(metavar="URL", help="A server to use in place of GitHub.")]


class Table(StrEnum):
    scores = "scores"
    agreement = "agreement"
    counterparts = "counterparts"
    references = "references"


@command()
def sweep(
    lab: "Lab",
    inputs: Inputs,
    reference: Reference,
    method: Annotated[list[str] | None, Option(help=f"{_METHOD} mcl and clusterone.")] = None,
    param: Grid = None,
    threshold: Thresholds = None,
    unthresholded: Whole = True,
    name: Annotated[str | None, Option(help="Store the best setting as this prediction.")] = None,
    figure: Figure = None,
    scheduler: Scheduler = None,
) -> Shown:
    """Score a method over a grid of parameters.

    An interrupted sweep goes on where it stopped.

    Example: copurify sweep gavin-sai --reference cyc2008 --threshold 5 --figure sweep.svg
    """
    table = lab.sweep(
        *inputs,
        reference=reference,
        method=method,
        grid=_grid(param),
        thresholds=_thresholds(threshold, unthresholded),
        name=name,
        figure=figure,
        scheduler=scheduler,
    )
    ranked = table.sort_values("composite", ascending=False, kind="stable")
    top = ranked.groupby(["method", "threshold"], dropna=False).head(_BEST_SHOWN)
    if len(top) < len(table):
        log.info("Tried %d settings. The table shows the best; --tsv gives all.", len(table))
    parameters = table.loc[:, "threshold":"complexes"].columns[1:-1]
    fixed = [name for name in parameters if table.groupby("method")[name].nunique().max() < 2]
    return Shown(table, _brief(top.drop(columns=fixed)))


@command()
def robustness(
    lab: "Lab",
    inputs: Inputs,
    reference: Reference,
    method: Annotated[list[str] | None, Option(help=f"{_METHOD} mcl, clusterone and hci.")] = None,
    param: Grid = None,
    threshold: Thresholds = None,
    unthresholded: Whole = True,
    fraction: Annotated[
        list[float] | None,
        Option(help="A share of the reference to train on; repeatable. Default: the paper's 12."),
    ] = None,
    subsets: Subsets = 100,
    seed: Seed = 0,
    each: Annotated[bool, Option("--each", help="One row a subset, not a summary.")] = False,
    figure: Figure = None,
    output: Annotated[
        Path | None, Option(metavar="FOLDER", help="Write every table and both figures here.")
    ] = None,
    scheduler: Scheduler = None,
) -> Any:
    """Tune methods on few known complexes, and score them.

    Example: copurify robustness gavin-sai --reference cyc2008 --threshold 5 --output study
    """
    return lab.robustness(
        *inputs,
        reference=reference,
        method=method,
        grid=_grid(param),
        thresholds=_thresholds(threshold, unthresholded),
        fractions=fraction or None,
        subsets=subsets,
        seed=seed,
        each=each,
        figure=figure,
        output=output,
        scheduler=scheduler,
    )


@command()
def compare(
    lab: "Lab",
    predictions: Annotated[list[str], Argument(help="The predictions to set side by side.")],
    reference: Reference,
    network: Annotated[
        list[str] | None,
        Option(help="Cut the reference to this network or data set. Default: all their inputs."),
    ] = None,
    show: Annotated[Table, Option(help="Which table to print.")] = Table.scores,
) -> Any:
    """Set predictions side by side on one reference.

    It counts the complexes that they share, and --show counterparts lists them.

    Example: copurify compare gavin-hci gavin-mcl --reference cyc2008 --show counterparts
    """
    found = lab.compare(*predictions, reference=reference, network=network)
    first = found.scores.iloc[0]
    log.info(
        "%d complexes of %s, cut to the proteins of %s.", first.references, reference, first.network
    )
    if show is not Table.scores:
        return getattr(found, show)

    def agreement() -> None:
        if len(found.agreement):
            print()
            emit(found.agreement, "table")

    return Shown(found.scores, Shown(_brief(found.scores), then=agreement))


@command()
def fetch(
    lab: "Lab",
    folder: Annotated[Path, Argument(help="Where to put the files.")] = _DATA,
    mirror: Mirror = None,
) -> Any:
    """Download the paper's public yeast and fly data.

    Example: copurify fetch copurify-data
    """
    files = lab.fetch(folder, mirror=mirror)
    log.info("The data is the work of those credited here. Cite them if you use it.")
    return files


@command()
def reproduce(
    lab: "Lab",
    data: Annotated[Path, Option(help="The public files; missing ones are fetched.")] = _DATA,
    output: Annotated[Path, Option(help="Where to write.")] = Path("copurify-paper"),
    subsets: Subsets = 100,
    seed: Seed = 0,
    mirror: Mirror = None,
    scheduler: Scheduler = None,
) -> Shown:
    """Make the paper's tables and figures from public data.

    It needs no lab and starts no server.

    Example: copurify reproduce --output paper
    """
    best = lab.reproduce(
        data, output, subsets=subsets, seed=seed, mirror=mirror, scheduler=scheduler
    )
    return Shown(best, _brief(best))


def _grid(texts: list[str] | None) -> dict[str, str]:
    """A parameter that is given twice takes the values of both."""
    values = defaultdict(list)
    for text in texts or ():
        [(name, given)] = pairs([text]).items()
        values[name].append(given)
    return {name: ",".join(given) for name, given in values.items()}


def _thresholds(given: list[float] | None, unthresholded: bool) -> list[float | None]:
    return [*([None] if unthresholded else []), *(given or [])]


def _brief(table: Any) -> Any:
    """The columns that say what was scored, and the main scores."""
    return table[[*table.columns[: table.columns.get_loc("complexes")], *_MAIN_SCORES]]
