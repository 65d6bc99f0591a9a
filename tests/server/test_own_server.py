"""One lab with a server of its own, from its first commands, through faults, to its stop."""

import resource
import stat
import time

import psutil
import pytest

from kills import STEPS, Job
from support import answer, invoke, own_server, spawn


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """Two first commands start it at once. Meanwhile, every command line is watched."""
    folder = tmp_path_factory.mktemp("own")
    (folder / "net.txt").write_text("A B 1\n")
    with own_server(folder / "lab") as lab:
        first = [spawn(lab, "register", "network", folder / "net.txt", "--name", n) for n in "ab"]
        lab.seen = set()
        while any(process.poll() is None for process in first):
            lab.seen |= {
                (p.pid, " ".join(p.info["cmdline"] or ())) for p in psutil.process_iter(["cmdline"])
            }
            time.sleep(0.1)
        lab.said = "".join("".join(process.communicate()) for process in first)
        assert [process.returncode for process in first] == [0, 0], lab.said
        yield lab


@pytest.fixture(scope="module")
def job(host):
    for name in "ab":
        host.remove(name)
    return Job(host, host.folder.parent, baits=60)


def unable_to_publish(job):
    """While this lock is held, a writer stays pending."""
    return job.lab._connection.folder.lock("names")


def test_two_first_commands_start_one_server(host):
    assert len({pid for pid, line in host.seen if f"--home-dir={host.folder}" in line}) == 1
    assert sorted(host.list()["name"]) == ["a", "b"]


def test_it_listens_on_loopback_alone_and_says_how_to_connect(host):
    status = answer(host, "server", "status")
    sockets = psutil.Process(status["pid"]).net_connections()
    [(ip, port)] = [s.laddr for s in sockets if s.status == psutil.CONN_LISTEN]
    assert ip.endswith("127.0.0.1")
    assert status["uri"] == f"bolt://127.0.0.1:{port}"
    assert status["password_file"] == str(host.folder / "password")


def test_its_password_is_in_one_file_that_only_the_owner_can_read(host):
    password = (host.folder / "password").read_text()
    assert len(password) >= 32
    assert not any(password in line for _, line in host.seen)
    assert password not in host.said + invoke(host, "server", "status").output
    files = [path for path in host.folder.rglob("*") if path.is_file()]
    assert [path.name for path in files if password.encode() in path.read_bytes()] == ["password"]
    assert not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in (host.folder, *files))


@pytest.mark.parametrize("step", STEPS)
def test_a_killed_command_succeeds_when_run_again(job, step):
    process = job.start(step)
    job.await_writing(process)
    time.sleep(0.02)
    job.strike(process, "command")
    job.survives(process)


@pytest.mark.parametrize("victim", ["ctrl-c", "server"])
def test_scoring_survives(job, victim):
    process = job.start("score")
    with unable_to_publish(job):
        job.await_writing(process)
        job.strike(process, victim)
    assert job.survives(process)
    assert process.returncode != 0


def test_a_file_that_finds_no_room_stores_nothing(job):
    job.go_to("score")
    room = (job.lab.folder / "catalog.sqlite").stat().st_size + 50_000
    process = spawn(
        job.lab,
        *job.commands[job.at],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert "room on the disk" in process.communicate()[1]
    assert not job.unfinished()
    job.check_and_resume()


def test_a_server_whose_log_finds_no_room_is_killed_before_it_can_spoil_it(job):
    job.go_to("score")
    server = psutil.Process(job.lab.server_status()["pid"])
    logs = job.lab.folder.glob("neo4j/data/transactions/neo4j/neostore.*")
    room = max(log.stat().st_size for log in logs) + 50_000
    server.rlimit(resource.RLIMIT_FSIZE, (room, room))
    assert "disk has room" in job.start("score").communicate()[1]
    assert not job.lab.server_status()["running"]
    job.check_and_resume()


def test_a_live_writers_work_is_left_alone(job):
    process = job.start("score")
    with unable_to_publish(job):
        job.await_writing(process)
        job.lab.set_meta("known", {"touched": "yes"})
        assert job.unfinished() == [("pairs",)]
    process.communicate()
    assert process.returncode == 0
    job.check_and_resume()


def test_stop_ends_the_process(host):
    pid = host.start_server()["pid"]
    assert "Stopped" in invoke(host, "server", "stop").stderr
    assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    assert answer(host, "server", "status")["running"] is False
