"""Real processes that use one lab at the same time, or under different logins."""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from copurify import Lab
from support import cypher, environment, spawn

PROTEINS = [f"P{number:03}" for number in range(120)]


def test_eight_writers_lose_and_double_nothing_while_another_reads(lab, write):
    def network(seed):
        chance = random.Random(seed)
        ids = chance.sample(PROTEINS, len(PROTEINS))
        rows = (f"{a}\t{b}\t{chance.random()}\n" for n, a in enumerate(ids) for b in ids[:n])
        return write(f"{seed}.txt", "".join(rows))

    files, pairs = [network(seed) for seed in range(6)], len(PROTEINS) * (len(PROTEINS) - 1) // 2
    jobs = [*enumerate(files[:4]), *(("twin", files[4]),) * 2, *(("rival", f) for f in files[4:])]
    writers = [spawn(lab, "register", "network", file, "--name", name) for name, file in jobs]
    while any(writer.poll() is None for writer in writers):
        assert all(len(lab.load(name)) == pairs for name in lab.list()["name"][-1:])

    errors = [writer.communicate()[1] for writer in writers]
    assert [writer.returncode for writer in writers[:6]] == [0] * 6, errors
    assert sorted(writer.returncode for writer in writers[6:]) == [0, 1]
    assert "is taken" in errors[6] + errors[7]
    stored = cypher(lab, "MATCH ()-[r:SCORED]->() RETURN r.network, count(*)")
    assert dict(stored) == dict.fromkeys(["0", "1", "2", "3", "twin", "rival"], pairs)
    assert cypher(lab, "MATCH (p:Protein) RETURN count(p)") == [(len(PROTEINS),)]
    assert lab.doctor().empty


@pytest.fixture
def public():
    """A folder that any login can enter, with an interpreter that any login can run."""
    if os.name != "posix" or os.geteuid():
        pytest.skip("Only root can run commands under other logins.")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        unneeded = shutil.ignore_patterns("site-packages", "test", "*.a", "*.opt-?.pyc")
        version = f"python{sys.version_info.major}.{sys.version_info.minor}"
        shutil.copytree(Path(os.__file__).parent, Path(folder, "lib", version), ignore=unneeded)
        for library in Path(sys.base_prefix, "lib").glob("libpython*.so*"):
            shutil.copy(library, Path(folder, "lib"))
        shutil.copy(Path(sys.executable).resolve(), Path(folder, "python"))
        yield Path(folder)


def test_a_group_shares_a_lab_and_nobody_else_can_read_it(lab, server, public):
    import grp

    group = next(group for group in grp.getgrall() if group.gr_gid)
    (public / "net.txt").write_text("A B 1\n")
    shared = Lab(public / "lab", uri=server.uri, password=server.password)
    shared.share(group.gr_name)

    def command(user, *arguments, member=True):
        variables = environment(shared) | {"USER": f"user{user}", "HOME": str(public)}
        variables |= {"PYTHONHOME": str(public), "LD_LIBRARY_PATH": str(public / "lib")}
        return subprocess.run(
            [public / "python", "-m", "copurify", *arguments, "--json"],
            env=variables | {"PYTHONPATH": os.pathsep.join(p for p in sys.path if p)},
            cwd=public,
            user=user,
            group=user,
            extra_groups=[group.gr_gid] if member else [],
            capture_output=True,
            text=True,
        )

    for user, arguments in [
        (60001, ["register", "network", "net.txt", "--name", "first"]),
        (60002, ["register", "network", "net.txt", "--name", "second"]),
        (60002, ["remove", "first"]),
        (60001, ["show", "second"]),
    ]:
        done = command(user, *arguments)
        assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["created_by"] == "user60002"
    assert "may not use the lab" in command(60003, "list", member=False).stderr
    assert not any(path.stat().st_mode & 0o007 for path in (public / "lab").rglob("*"))
