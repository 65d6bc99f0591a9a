"""The commands that store results."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from copurify.cli import options as o
from copurify.cli.command import command, pairs
from copurify.cli.output import Shown
from copurify.clustering import DEFAULT_METHOD
from copurify.errors import CopurifyError
from copurify.formats import SheetNeeded
from copurify.progress import log

if TYPE_CHECKING:
    from copurify.lab import Lab
    from copurify.lab.pipeline import Run

Kind = StrEnum("Kind", "purifications network reference prediction aliases")


@command()
def demo(
    lab: "Lab",
    baits: Annotated[int, Option(help="How many baits to simulate.")] = 300,
    seed: Annotated[int, Option(help="The seed of the simulation.", min=0)] = 0,
) -> Shown:
    """Run the whole job on a simulated screen.

    Example: copurify demo
    """
    log.info("This demo's data is simulated: its proteins and complexes are not real.")
    done = lab.demo(baits=baits, seed=seed)
    return _summary(lab, done)


@command()
def run(
    lab: "Lab",
    files: Annotated[list[Path], Argument(help="The purifications.")],
    reference: Annotated[
        str | None, Option(help="Known complexes: a file or a stored name.")
    ] = None,
    name: o.Name = None,
    method: Annotated[str, Option(help=o.METHOD_HELP)] = DEFAULT_METHOD,
    score: Annotated[
        str | None, Option(help=f"{o.SCORE_HELP} Default: sai, where one is needed.")
    ] = None,
    threshold: o.Threshold = None,
    param: o.Parameters = None,
    q_values: o.QValues = False,
    organism: o.Organism = None,
    samples: o.Samples = None,
    format: o.Format = None,
    column: o.Columns = None,
    meta: o.Meta = None,
) -> Shown:
    """Register, score, cluster and evaluate in one go.

    Example: copurify run screen.tsv --reference known.gmt --name screen
    """
    with _drafting_sheet(files[0], save=True):
        done = lab.run(
            *files,
            reference=reference,
            name=name,
            method=method,
            score=score,
            threshold=threshold,
            parameters=pairs(param),
            q_values=q_values,
            organism=organism,
            samples=samples,
            format=format,
            columns=pairs(column),
            meta=pairs(meta),
        )
    return _summary(lab, done)


@command()
def register(
    lab: "Lab",
    kind: Annotated[Kind, Argument(help="What the files hold.", case_sensitive=False)],
    files: Annotated[list[Path], Argument(help="One file, or several that are read as one.")],
    name: o.Name = None,
    organism: o.Organism = None,
    samples: o.Samples = None,
    format: o.Format = None,
    column: o.Columns = None,
    publication: o.Publication = None,
    instrument: o.Instrument = None,
    meta: o.Meta = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Print the receipt; store nothing.")] = False,
) -> Any:
    """Store files in the lab, and print a receipt.

    Example: copurify register purifications proteinGroups.txt --samples sheet.tsv --name chd4
    """
    with _drafting_sheet(files[0], save=not dry_run):
        return lab.register(
            kind.value,
            *files,
            name=name,
            organism=organism,
            samples=samples,
            format=format,
            columns=pairs(column),
            meta=pairs(meta) | o.stated(publication=publication, instrument=instrument),
            dry_run=dry_run,
        )


@command(tables=False)
def score(
    lab: "Lab",
    datasets: Annotated[list[str], Argument(help="One data set, or several to pool.")],
    method: Annotated[str, Option(help=o.SCORE_HELP)] = "sai",
    name: o.Name = None,
    param: o.Parameters = None,
) -> Any:
    """Score protein pairs, and store them as a network.

    Example: copurify score gavin krogan --method pe --name pooled
    """
    return lab.score(*datasets, method=method, name=name, parameters=pairs(param))


@command(tables=False)
def cluster(
    lab: "Lab",
    inputs: Annotated[
        list[str], Argument(help="A network; or data sets, if the method takes them.")
    ],
    method: Annotated[
        str | None, Option(help=f"{o.METHOD_HELP} Default: hci, or for data sets hci-plus.")
    ] = None,
    name: o.Name = None,
    threshold: o.Threshold = None,
    param: o.Parameters = None,
    q_values: o.QValues = False,
) -> Any:
    """Predict complexes.

    Example: copurify cluster gavin-sai --method mcl --threshold 5 --param inflation=3
    """
    return lab.cluster(
        *inputs,
        method=method,
        name=name,
        threshold=threshold,
        parameters=pairs(param),
        q_values=q_values,
    )


@command(tables=False)
def evaluate(
    lab: "Lab",
    prediction: Annotated[str, Argument(help="The predicted complexes.")],
    reference: Annotated[str, Option(help="The known complexes.")],
    network: Annotated[
        list[str] | None,
        Option(
            help="Cut the reference to this network or data set. Default: the prediction's own."
        ),
    ] = None,
    name: o.Name = None,
    max_q: o.MaxQ = None,
    min_support: o.MinSupport = None,
) -> Shown:
    """Score a prediction against known complexes.

    Each complex gets a verdict, which `copurify complexes` lists.

    Example: copurify evaluate gavin-hci --reference cyc2008
    """
    result = lab.evaluate(
        prediction, reference, network=network, name=name, max_q=max_q, min_support=min_support
    )
    return Shown(result, {"evaluation": result.name} | result.parameters | _scores(result.facts))


def _scores(facts: dict[str, Any]) -> dict[str, Any]:
    """An evaluation in a few lines, with the cut that its scores depend on."""

    def line(*names: str) -> str:
        return "  ".join(f"{name} {facts[name]:.3f}" for name in names)

    verdicts = ", ".join(f"{facts[v]:,} {v}" for v in ("known", "extended", "partial", "new"))
    sure = f"; {facts['significant']:,} at q ≤ 0.05" if "significant" in facts else ""
    return {
        "complexes": f"{facts['complexes']:,}: {verdicts}{sure}",
        "references": f"{facts['references']:,} of {facts['reference']}, cut to the proteins of "
        f"{facts['network']} ({facts['references_dropped']:,} dropped)",
        "scores": line("composite", "accuracy", "mmr", "sn", "ppv"),
        "matches": line("f1", "precision", "recall", "redundancy"),
        "shared subunits": f"{line('shared_f1')}  ({facts['shared_recovered']:,} of "
        f"{facts['shared_subunits']:,} recovered)",
    }


def _summary(lab: "Lab", done: "Run") -> Shown:
    from copurify.lab.browsing import headline

    for reason, rows in done.receipt["dropped"].items():
        log.info(
            "Dropped %s of %s rows: %s.", f"{rows:,}", f"{done.receipt['rows_read']:,}", reason
        )
    for note in done.receipt["notes"]:
        log.info("%s", note)
    stored = {r.kind: f"{r.name} ({headline(r)})" for r in done.results if r.kind != "evaluation"}
    scores = _scores(done.evaluation.facts) if done.evaluation else {}
    return Shown(done, stored | scores, lambda: _suggest_next(lab, done))


def _suggest_next(lab: "Lab", done: "Run") -> None:
    predicted, name = lab.load(done.prediction.name), shlex.quote(done.prediction.name)
    if predicted:
        shared = shlex.quote(predicted.to_frame()["protein"].mode()[0])
        steps = [f"memberships {shared}", f"complexes {name}", f"report {name}"]
        if done.prediction.method != "hci-plus":
            data = shlex.quote(done.dataset.name)
            steps.append(f"cluster {data} --method hci-plus  # more shared subunits, and q-values")
        steps += ["query", "server stop"]
        log.info("\nNext, try:\n%s", "\n".join(f"  copurify {step}" for step in steps))


@contextmanager
def _drafting_sheet(table: Path, *, save: bool) -> Iterator[None]:
    try:
        yield
    except SheetNeeded as needed:
        sheet = Path(f"{table.name.partition('.')[0]}.samples.tsv")
        if sheet.exists():
            where = f"{sheet} is here already: fill it in, and add --samples {sheet}"
        elif save:
            sheet.write_text(needed.draft, encoding="utf-8")
            where = f"A draft is in {sheet}: fill it in, and add --samples {sheet}"
        else:
            where = f"Save this draft, fill it in, and add --samples FILE:\n{needed.draft}"
        raise CopurifyError(f"{needed}\n{where}") from None
