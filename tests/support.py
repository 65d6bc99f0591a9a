"""Real, disposable Neo4j servers, and ways to drive a lab as its users do."""

import json
import os
import secrets
import subprocess
import sys
from contextlib import contextmanager
from functools import cache

import neo4j
from typer.testing import CliRunner

import copurify
from copurify.address import Address
from copurify.cli import app


@cache
def _docker_answers():
    import docker

    try:
        return docker.from_env(timeout=5).ping()
    except docker.errors.DockerException:
        return False


@contextmanager
def disposable_neo4j(folder):
    """A container where Docker answers, and else a local server. Either way it ends with this."""
    if _docker_answers():
        from testcontainers.community.neo4j import Neo4jContainer

        password = secrets.token_hex(16)
        with Neo4jContainer("neo4j:5.26-community", password=password) as container:
            yield Address(container.get_connection_url(), "neo4j", password)
    else:
        with own_server(folder / "host") as host:
            status = host.start_server()
            address = Address(status["uri"], "neo4j", (host.folder / "password").read_text())
            wipe(address)
            yield address


@contextmanager
def own_server(folder):
    """A lab that runs its own server, which is killed at the end."""
    with copurify.Lab(folder) as lab:
        try:
            yield lab
        finally:
            kill_server(lab)


def kill_server(lab):
    if process := lab._connection.server.process():
        process.kill()
        process.wait(30)


def lab_on(address, folder):
    return copurify.Lab(folder, uri=address.uri, password=address.password)


def address_of(lab):
    return lab._connection.remote or lab._connection.server.address


def cypher(target, text, **parameters):
    """Run any statement on a lab or an address, as an analyst's own client would. Gives tuples."""
    address = target if isinstance(target, Address) else address_of(target)
    login = (address.username, address.password)
    with (
        neo4j.GraphDatabase.driver(
            address.uri, auth=login, notifications_min_severity="OFF"
        ) as driver,
        driver.session() as session,
    ):
        return [tuple(record) for record in session.run(text, parameters)]


def scans(plan):
    """Whether any step of a query plan reads a whole label or index."""
    return "Scan" in plan["operatorType"] or any(map(scans, plan.get("children", ())))


def wipe(address):
    cypher(address, "MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 200 ROWS")


def environment(lab):
    """The variables that point a command at this lab."""
    variables = {"COPURIFY_LAB": str(lab.folder)}
    if remote := lab._connection.remote:
        variables |= {"NEO4J_URI": remote.uri, "NEO4J_PASSWORD": remote.password}
    return variables


def invoke(lab, *arguments, input=None, **variables):
    """Run a command in this process. The result has exit_code, stdout and stderr."""
    return CliRunner().invoke(
        app,
        [str(argument) for argument in arguments],
        input=input,
        env=environment(lab) | variables,
        catch_exceptions=False,
    )


def answer(lab, *arguments, **options):
    """What a command that must succeed prints with --json."""
    done = invoke(lab, *arguments, "--json", **options)
    assert done.exit_code == 0, done.stderr
    return json.loads(done.stdout)


def refusal(lab, *arguments, **options):
    """The message of a command that must fail."""
    done = invoke(lab, *arguments, **options)
    assert done.exit_code != 0, done.stdout
    return done.stderr


def spawn(lab, *arguments, **options):
    """Start a command as a process of its own."""
    return subprocess.Popen(
        [sys.executable, "-m", "copurify", *map(str, arguments)],
        env=os.environ | environment(lab),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        **options,
    )
