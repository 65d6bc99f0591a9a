"""Evidence in words. A protein is its key, and `names` says what to call each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from copurify.errors import some
from copurify.store.evidence import Run
from copurify.store.records import Result

SEEN, NOT_SEEN, NEVER_TESTED = "seen", "tested and not seen", "never tested"

Names = Mapping[int, str]
Weights = Mapping[tuple[int, int], float]


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


@dataclass(frozen=True)
class Tally:
    """Runs with each of two proteins as bait, those that saw the other, and third baits' runs."""

    first_runs: int
    first_saw_second: int
    second_runs: int
    second_saw_first: int
    together: int

    @classmethod
    def of(cls, runs: Sequence[Run], first: int, second: int) -> "Tally":
        forth = [second in run.seen for run in runs if run.bait == first]
        back = [first in run.seen for run in runs if run.bait == second]
        third = (run for run in runs if run.bait not in (first, second) and not run.control)
        together = sum(first in run.seen and second in run.seen for run in third)
        return cls(len(forth), sum(forth), len(back), sum(back), together)

    @property
    def status(self) -> str:
        """Only a run with one of the two as its bait is a test of the pair."""
        if self.first_saw_second or self.second_saw_first:
            return SEEN
        return NOT_SEEN if self.first_runs or self.second_runs else NEVER_TESTED

    def in_words(self, first: str, second: str) -> list[str]:
        directions = (
            (first, second, self.first_runs, self.first_saw_second),
            (second, first, self.second_runs, self.second_saw_first),
        )
        sentences = [
            f"As bait, {bait} pulled down {prey} in {saw} of {counted(runs, 'run')}."
            if runs
            else f"{bait} has never been a bait."
            for bait, prey, runs, saw in directions
        ]
        return [*sentences, f"Both came down in {counted(self.together, 'run')} of other baits."]


def strongest(statuses: Sequence[str]) -> str:
    return next((status for status in (SEEN, NOT_SEEN) if status in statuses), NEVER_TESTED)


def sources(datasets: Sequence[Result]) -> list[str]:
    """Whose runs are counted, since "never" is true only of them."""
    if not datasets:
        return ["The lab holds no purifications of this organism, so it has no run to show."]
    sentences = [f"The runs are those of {some(dataset.name for dataset in datasets)}."]
    if any(dataset["controls"] for dataset in datasets):
        sentences.append("Every detection counts here, also those that the controls filter out.")
    return sentences


def background(runs: Sequence[Run], protein: int, name: str, datasets: Sequence[Result]) -> str:
    """How often a protein turns up anyway, which is what scores hold against it."""
    own = [run for run in runs if run.bait == protein]
    seen = [run for run in runs if protein in run.seen and run.bait != protein]
    if not seen and not any(protein in run.seen for run in own):
        return f"{name} was detected in no run at all, so its absence says little."
    having = [d for d in datasets if d.name in {run.dataset for run in (*own, *seen)}]
    controls = sum(dataset["controls"] for dataset in having)
    others = sum(dataset["purifications"] for dataset in having) - controls - len(own)
    in_controls = sum(run.control for run in seen)
    also = f", and in {in_controls} of {counted(controls, 'control')}" if controls else ""
    as_prey = len(seen) - in_controls
    return f"{name} is in {as_prey:,} of {counted(others, 'run')} of other baits{also}."


def by_runs(runs: Sequence[Run], protein: int, others: Sequence[int], name: str) -> list[str]:
    """What the members' runs say of a protein, and its own runs of them."""
    members = set(others)
    theirs = [run for run in runs if run.bait in members]
    own = [run for run in runs if run.bait == protein]
    sentences = ["No other member has been a bait.", f"{name} has never been a bait."]
    if theirs:
        saw = sum(protein in run.seen for run in theirs)
        sentences[0] = f"Members pulled down {name} in {saw} of {counted(len(theirs), 'run')}."
    if own:
        pulled = members.intersection(prey for run in own for prey in run.seen)
        sentences[1] = (
            f"As bait, {name} pulled down {len(pulled)} of {counted(len(members), 'member')} "
            f"in {counted(len(own), 'run')}."
        )
    return sentences


def by_scores(
    weights: Weights, protein: int, others: Sequence[int], network: str, threshold: float | None
) -> list[str]:
    own = [weights[protein, other] for other in others if (protein, other) in weights]
    among = [weight for pair, weight in weights.items() if protein not in pair]
    if not own:
        return [f"In {network} it has no scored pair with any member."]
    usual = f"; pairs among them average {fmean(among):.3g}" if among else ""
    sentences = [
        f"In {network} it has a score with {len(own)} of {counted(len(others), 'member')}, "
        f"{fmean(own):.3g} on average{usual}."
    ]
    if threshold is not None:
        kept = sum(weight >= threshold for weight in own)
        sentences.append(f"The threshold of {threshold:g} kept {kept} of those scores.")
    return sentences


def by_hci(
    weights: Weights, protein: int, role: str | None, core: Sequence[int], names: Names
) -> str:
    """The rule of HCI that decided, from the pairs that it clustered."""
    others = [member for member in core if member != protein]
    if unpaired := [names[other] for other in others if (protein, other) not in weights]:
        return f"HCI needs a scored pair with every core member. It has none with {some(unpaired)}."
    partner = max(others, key=lambda other: weights[protein, other])
    best = f"{weights[protein, partner]:.4g} with {names[partner]}"
    if role == "core":
        return f"HCI merged it into the core. It has a score with all the rest, at best {best}."
    bar, loosest = min((max(weights[a, b] for b in core if b != a), names[a]) for a in core)
    hurdle = f"{bar:.4g}, the best of the loosest core member ({loosest})"
    if role:
        return f"HCI attached it. It has a score with the whole core, and {best} beats {hurdle}."
    if weights[protein, partner] <= bar:
        return f"It has a score with the whole core, but its best, {best}, does not beat {hurdle}."
    return "Its scores would attach it, but HCI attaches only proteins that are in another core."
