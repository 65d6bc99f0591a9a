"""The largest inputs that copurify takes, each well above what a proteome-wide study brings."""

from dataclasses import dataclass

from copurify.errors import CopurifyError


@dataclass(frozen=True)
class Limit:
    what: str
    most: int
    cure: str

    def check(self, amount: float) -> None:
        if amount > self.most:
            raise CopurifyError(
                f"Too many {self.what}: {int(amount):,}; the limit is {self.most:,}. {self.cure}"
            )


PROTEINS = Limit(
    "proteins", 250_000, "Check that the columns hold proteins, not peptides or spectra."
)
PAIRS = Limit(
    "protein pairs", 100_000_000, "Filter the detections against controls, or split the data."
)
PREYS_IN_A_RUN = Limit(
    "preys in one run", 25_000, "Check that the run and bait columns tell the runs apart."
)
UNPACKED_BYTES = Limit(
    "bytes in the unpacked file",
    2_000_000_000,
    "Drop the columns that are not needed, or split it.",
)
CLIQUES_IN_A_TIER = Limit(
    "maximal cliques among pairs of equal weight",
    1_000_000,
    "Use a score with fewer ties, or keep fewer pairs with --threshold.",
)
