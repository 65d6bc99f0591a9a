"""Kills a command or its server in mid-write, and checks the lab. Run it as a script for a soak.

uv run python tests/kills.py --times 100
"""

import argparse
import random
import shutil
import signal
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path

from copurify.formats import exports
from copurify.simulation import simulate
from support import cypher, invoke, kill_server, own_server, spawn

STEPS = ("register", "score", "cluster", "evaluate", "remove")


class Job:
    """The five commands in a row. Each leaves the lab in one of the states seen on a clean pass."""

    def __init__(self, lab, folder, baits):
        screen = simulate(baits, preys=30, controls=0)
        exports.write(screen.purifications, folder / "runs.tsv", title="runs")
        exports.write(screen.complexes, folder / "known.gmt", title="known")
        self.lab = lab
        self.protein = screen.complexes.proteins[0]
        self.commands = [
            ("register", "purifications", folder / "runs.tsv"),
            ("score", "runs", "--name", "pairs"),
            ("cluster", "pairs", "--method", "hci", "--name", "found"),
            ("evaluate", "found", "--reference", "known"),
            ("remove", "runs", "--cascade"),
        ]
        lab.register("reference", folder / "known.gmt")
        self.views, self.sizes = [], []
        for command in self.commands:
            self.views.append(self.view())
            self.sizes.append(self.size())
            self.run(command)
        self.at = 0

    def run(self, command):
        done = invoke(self.lab, *command)
        assert done.exit_code == 0, done.stderr

    def view(self):
        """What commands and named queries show, with each listed result read whole."""
        lab, about = self.lab, {"protein": self.protein}
        contents = [lab.load(name).to_frame() for name in lab.list()["name"]]
        queries = [lab.query(name, about) for name in ("sightings", "partners", "complexes")]
        return [frame.to_csv() for frame in (*contents, *queries, lab.memberships(self.protein))]

    def size(self):
        return cypher(self.lab, "RETURN COUNT { () }, COUNT { ()-->() }")

    def go_to(self, step):
        while STEPS[self.at] != step:
            self.run(self.commands[self.at])
            self.at = (self.at + 1) % len(STEPS)

    def start(self, step):
        self.go_to(step)
        # A shell's background jobs ignore Ctrl-C, and would pass that on.
        hears = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        return spawn(self.lab, *self.commands[self.at], preexec_fn=hears)

    def await_writing(self, process):
        """Return once the command has reserved its name, or marked what it removes."""
        while process.poll() is None and not self.unfinished():
            time.sleep(0.002)

    def unfinished(self):
        with closing(sqlite3.connect(self.lab.folder / "catalog.sqlite", timeout=60)) as catalog:
            return catalog.execute("SELECT name FROM results WHERE state != 'done'").fetchall()

    def check_and_resume(self):
        """Nothing half-written shows, and the same command then leaves what a clean run does."""
        after = (self.at + 1) % len(STEPS)
        # Connect anew, as the next command would.
        self.lab.close()
        # A cascade takes the derived results first, so it passes through every earlier state.
        assert self.view() in (self.views[self.at : after + 1] if after else self.views)
        self.run(self.commands[self.at])
        self.at = after
        assert (self.view(), self.size()) == (self.views[after], self.sizes[after])
        assert self.lab.doctor().empty

    def strike(self, process, victim):
        if victim == "server":
            kill_server(self.lab)
        else:
            process.send_signal(signal.SIGINT if victim == "ctrl-c" else signal.SIGKILL)

    def survives(self, process):
        """Check the lab once the command has ended. Returns whether it left a write unfinished."""
        said = process.communicate(timeout=120)[1]
        assert "Traceback" not in said, said
        cut_short = bool(self.unfinished())
        self.check_and_resume()
        return cut_short


def soak(times, seed, baits):
    chance, tally = random.Random(seed), Counter()
    with tempfile.TemporaryDirectory() as folder, own_server(Path(folder, "lab")) as lab:
        job = Job(lab, Path(folder), baits)
        writing = {}
        for step in STEPS:
            process = job.start(step)
            job.await_writing(process)
            start = time.monotonic()
            while job.unfinished():
                time.sleep(0.002)
            writing[step] = time.monotonic() - start
            process.communicate()
            job.check_and_resume()
        for number in range(times):
            step, victim = STEPS[number % len(STEPS)], ("command", "server")[number % 2]
            process = job.start(step)
            # Most of a command's life is start-up, so most kills are aimed at its writing.
            if chance.random() < 0.8:
                job.await_writing(process)
                time.sleep(chance.uniform(0, 1.1 * writing[step]))
            else:
                time.sleep(chance.uniform(0, 1.5))
            job.strike(process, victim)
            tally[victim, "in mid-write" if job.survives(process) else "outside it"] += 1
            print(f"{number + 1}: killed the {victim} during {step}; the lab is whole", flush=True)
    for (victim, when), count in sorted(tally.items()):
        print(f"{count} kills of the {victim} {when}")


def fill(times, seed, baits, disk):
    """Run each command with little room left on a small file system, and then make room."""
    chance = random.Random(seed)
    with tempfile.TemporaryDirectory(dir=disk) as folder, own_server(Path(folder, "lab")) as lab:
        job, ballast = Job(lab, Path(folder), baits), Path(folder, "ballast")
        for number in range(times):
            step, room = STEPS[number % len(STEPS)], int(10 ** chance.uniform(3, 7))
            job.go_to(step)
            ballast.write_bytes(bytes(shutil.disk_usage(disk).free - room))
            process = job.start(step)
            said = process.communicate()[1]
            ballast.unlink()
            assert not process.returncode or "disk" in said, said
            job.survives(process)
            print(f"{step} with {room:,} bytes free: {said.splitlines()[-1]}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--times", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--baits", type=int, default=300)
    parser.add_argument("--disk", help="fill this small file system, in place of killing")
    given = vars(parser.parse_args())
    disk = given.pop("disk")
    if disk:
        fill(**given, disk=disk)
    else:
        soak(**given)
