"""Long reports that name each row's run but not its bait, as DIA-NN and Spectronaut write."""

from copurify.formats.layout import Format
from copurify.formats.purifications import long


def has_amounts(keys: list[str]) -> bool:
    return not {*long.COLUMNS["count"].split(), *long.COLUMNS["intensity"].split()}.isdisjoint(keys)


FORMAT = Format(
    long.read,
    columns={role: names for role, names in long.COLUMNS.items() if role != "bait"},
    needs=("run", "prey"),
    # A wide table may have a run called IP or Sample.
    header=lambda keys: "bait" not in keys and (len(keys) == 2 or has_amounts(keys)),
)
