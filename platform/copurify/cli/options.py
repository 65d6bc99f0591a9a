"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

from typer import Option

from copurify.clustering import METHODS
from copurify.formats import FORMATS
from copurify.scoring import SCORES

_FORMATS = ", ".join(dict.fromkeys(name for names in FORMATS.values() for name in names))

SCORE_HELP = f"The score: {', '.join(SCORES.methods)}."
METHOD_HELP = f"The clustering method: {', '.join(METHODS.methods)}."
Name = Annotated[str | None, Option(help="The name to store it under. Default: from its input.")]
Parameters = Annotated[
    list[str] | None,
    Option("--param", metavar="KEY=VALUE", help="A parameter; `copurify methods` lists them."),
]
Threshold = Annotated[float | None, Option(help="Keep only pairs that weigh at least this.")]
QValues = Annotated[bool, Option("--q-values", help="Give each complex a q-value, by shuffling.")]
MaxQ = Annotated[float | None, Option(help="Only complexes with at most this q-value.")]
MinSupport = Annotated[float | None, Option(help="Only members with at least this support.")]
Organism = Annotated[str | None, Option(help="An NCBI taxon id, or a name such as yeast or human.")]
Samples = Annotated[Path | None, Option(help="A sample sheet: each run's bait, and the controls.")]
Format = Annotated[str | None, Option(help=f"Only if it is not recognised: {_FORMATS}.")]
Columns = Annotated[
    list[str] | None,
    Option(
        "--column",
        metavar="ROLE=HEADER",
        help="Which column is which, such as bait=Tagged. worksheet=NAME picks a workbook's sheet.",
    ),
]
Meta = Annotated[
    list[str] | None, Option(metavar="KEY=VALUE", help="A metadata field of your own.")
]
Publication = Annotated[str | None, Option(help="Short for --meta publication=…")]
Instrument = Annotated[str | None, Option(help="Short for --meta instrument=…")]


def stated(**fields: str | None) -> dict[str, str]:
    return {field: value for field, value in fields.items() if value is not None}
