"""Gavin's purifications read without copurify, as an oracle for what it answers."""

from functools import cache


@cache
def runs_in(data):
    """Each run's bait and its set of preys."""
    runs = {}
    for line in (data / "yeast" / "gavin2006_purifications.txt").read_text().splitlines()[1:]:
        run, _, _, _, bait, prey, *_ = line.split("\t")
        runs.setdefault(run, (bait.upper(), set()))[1].add(prey.upper())
    return runs
