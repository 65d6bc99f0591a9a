"""The commands that look at what a lab holds."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from copurify.cli import options as o
from copurify.cli.command import command, pairs
from copurify.cli.output import Rows, Shown

if TYPE_CHECKING:
    from copurify.lab import Lab

Stored = Annotated[str, Argument(help="Its name, as `copurify list` gives it.")]


@command(tables=False)
def memberships(
    lab: "Lab",
    proteins: Annotated[list[str], Argument(help="Identifiers, gene names or accessions.")],
    within: Annotated[
        list[str] | None, Option("--in", metavar="SET", help="Only this complex set.")
    ] = None,
    organism: o.Organism = None,
    max_q: o.MaxQ = None,
    min_support: o.MinSupport = None,
) -> Shown:
    """List the complexes that proteins are in.

    Example: copurify memberships YGR090W --in gavin-hci
    """
    from copurify.lab.browsing import MEMBERSHIPS

    found = lab._memberships(proteins, within, organism, max_q, min_support)
    brief = [
        row | {"partners": _with_genes(row["partners"], row["partner_genes"])} for row in found
    ]
    mixed = len({row["organism"] for row in found}) > 1
    columns = [c for c in MEMBERSHIPS if c != "partner_genes" and (mixed or c != "organism")]
    return Shown(Rows(MEMBERSHIPS, found), Rows(columns, brief))


@command()
def complexes(lab: "Lab", name: Stored) -> Shown:
    """List a set's complexes, with their verdicts.

    Example: copurify complexes gavin-hci
    """
    found = lab.complexes(name)
    brief = found.drop(columns=["genes", "members", "missing", "extra"])
    return Shown(found, brief.assign(members=found["genes"]))


@command("list")
def list_results(
    lab: "Lab",
    kind: Annotated[
        str | None, Option(help="dataset, network, reference, prediction, aliases or evaluation.")
    ] = None,
    organism: o.Organism = None,
    publication: o.Publication = None,
    instrument: o.Instrument = None,
    bait: Annotated[str | None, Option(help="Short for --meta bait=…")] = None,
    condition: Annotated[str | None, Option(help="Short for --meta condition=…")] = None,
    meta: Annotated[
        list[str] | None,
        Option(metavar="KEY=VALUE", help="Only results with this metadata or sample-sheet value."),
    ] = None,
) -> Any:
    """List what the lab holds.

    Example: copurify list --organism yeast --meta condition=heat
    """
    short = o.stated(publication=publication, instrument=instrument, bait=bait, condition=condition)
    return lab.list(kind=kind, organism=organism, meta=pairs(meta) | short)


@command(tables=False)
def show(lab: "Lab", name: Stored) -> Shown:
    """Show a result: counts, origin, metadata, receipt.

    Example: copurify show gavin
    """
    shown = lab.show(name)
    brief = [
        {key: row[key] for key in ("complex", "known_as", "verdict", "q_value", "size")}
        for row in shown.get("contents", ())
    ]
    return Shown(shown, shown | {"contents": brief})


@command()
def export(
    lab: "Lab",
    name: Stored,
    file: Annotated[
        Path,
        Argument(help="Ends in .txt, .tsv, .csv, .gmt, .xlsx, .graphml, .sif, .cx2 or .parquet."),
    ],
    max_q: o.MaxQ = None,
    min_support: o.MinSupport = None,
) -> None:
    """Write a result to a file.

    Example: copurify export gavin-hci complexes.xlsx
    """
    lab.export(name, file, max_q=max_q, min_support=min_support)


@command()
def methods(lab: "Lab", name: Annotated[str | None, Argument(help="Only this one.")] = None) -> Any:
    """List the scores and clustering methods, with parameters.

    Example: copurify methods mcl
    """
    return lab.methods(name)


def _with_genes(ids: Any, genes: Any) -> str:
    return ", ".join(i if g == i else f"{g} ({i})" for i, g in zip(ids, genes, strict=True))
