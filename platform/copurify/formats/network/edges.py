"""Edge lists: two proteins and perhaps a weight, with or without a header."""

from copurify.errors import CopurifyError, some
from copurify.formats import layout
from copurify.formats.job import Job
from copurify.formats.layout import Format, Roles, Rows
from copurify.formats.network.assembly import LOWER_IS_BETTER, Pairs, weights
from copurify.formats.source import key
from copurify.formats.table import Table

_SCHEMES = (
    "protein proteinid uniprot uniprotid accession orf gene genename genesymbol symbol name id"
)
_ENDS = f"{_SCHEMES} prot interactor partner node geneid"
_WEIGHTS = (
    f"weight score combinedscore confidence hgscore sai pe pescore probability {LOWER_IS_BETTER}"
)
_FRACTION = "^-?[0-9]*[.,][0-9]+$"


def read(table: Table, job: Job) -> Pairs:
    if table.header and "weight" not in table and "weight" not in job.columns:
        _find_weight(table)
    a, b = table.proteins("a", "b")
    if len(b) and b.has(_FRACTION) and b.matches(_FRACTION).all():
        raise table.error(
            0, f"{table.title('b')} holds numbers, not proteins. Check the separators."
        )
    spokes = "bait" in key(table.title("a")) and "prey" in key(table.title("b"))
    return Pairs(a, b, weights(table), bait_prey_only=spokes)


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
    # The row numbers of pandas stand under an empty header.
    first = int(not rows[0][0] and all(row[0].isdecimal() for row in rows[1:]))
    roles = ("a", "b", "weight")[: 3 if layout.usual_width(rows) - first == 3 else 2]
    return {role: at for at, role in enumerate(roles, first)}


def _fits(rows: Rows) -> bool:
    """An empty corner above anything but row numbers is that of a matrix."""
    first = _positions(rows)["a"]
    return layout.usual_width(rows) - first in (2, 3) and bool(rows[0][first])


def _headers(letter: str, digit: str, side: str, others: str) -> str:
    numbered = [f"{end}{letter} {end}{digit}" for end in _ENDS.split()]
    # Beside a plain A and B, as in copurify's exports, gene names only describe the proteins.
    numbered.insert(_ENDS.split().index("gene"), letter)
    sided = (f"{side}{scheme}" for scheme in ("", *_SCHEMES.split()))
    return " ".join((*numbered, *sided, f"id{side}", others))


def _is_header(keys: list[str]) -> bool:
    """A and B are proteins, unless a weight's header stands beside them."""
    return {"a", "b"}.isdisjoint(keys[:3]) or not set(_WEIGHTS.split()).isdisjoint(keys)


FORMAT = Format(
    read,
    columns={
        "a": _headers("a", "1", "bait", "source from"),
        "b": _headers("b", "2", "prey", "target to"),
        "weight": _WEIGHTS,
    },
    needs=("a", "b"),
    positions=_positions,
    header=_is_header,
    fits=_fits,
    general=True,
)
