"""Edge lists: two proteins and perhaps a weight, with or without a header."""

from copurify.errors import CopurifyError, some
from copurify.formats import layout
from copurify.formats.job import Job
from copurify.formats.layout import Format, Roles, Rows
from copurify.formats.network.assembly import LOWER_IS_BETTER, Pairs, weights
from copurify.formats.source import key
from copurify.formats.table import Table

_ENDS = "protein prot interactor gene genesymbol symbol node uniprot orf id proteinid geneid"
_FRACTION = "^-?[0-9]*[.,][0-9]+$"


def read(table: Table, job: Job) -> Pairs:
    if table.header and "weight" not in table and "weight" not in job.columns:
        _find_weight(table)
    a, b = table.proteins("a", "b")
    if len(b) and b.has(_FRACTION) and b.matches(_FRACTION).all():
        raise table.error(
            0, f"{table.title('b')} holds numbers, not proteins. Check the separators."
        )
    names = {key(table.title(role)).removesuffix("gene") for role in "ab"}
    return Pairs(a, b, weights(table), bait_prey_only=names == {"bait", "prey"})


def _find_weight(table: Table) -> None:
    """A score under a name of its own is the weight, if it is the only column of numbers."""
    others = [
        at
        for at in range(max(table.roles.values()) + 1, len(table.header))
        if layout.numeric(table.head, at) and not key(table.header[at]).endswith(("id", "year"))
    ]
    if len(others) > 1:
        raise CopurifyError(
            f"{table.source.name} has several columns of numbers: "
            f"{some(map(table.title, others))}. Choose with --column weight=HEADER (or =none)."
        )
    for at in others:
        table.roles["weight"] = at
        table.receipt.note(f"The weights are those in {table.title(at)}.")


def _positions(rows: Rows) -> Roles:
    return {"a": 0, "b": 1} | ({"weight": 2} if layout.usual_width(rows) == 3 else {})


FORMAT = Format(
    read,
    columns={
        "a": " ".join(f"{end}a {end}1" for end in _ENDS.split()) + " bait baitgene source from",
        "b": " ".join(f"{end}b {end}2" for end in _ENDS.split()) + " prey preygene target to",
        "weight": "weight score combinedscore confidence hgscore sai pe pescore probability "
        + LOWER_IS_BETTER,
    },
    needs=("a", "b"),
    positions=_positions,
    fits=lambda rows: layout.usual_width(rows) in (2, 3),
    general=True,
)
