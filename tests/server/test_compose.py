from pathlib import Path

import yaml

from copurify import server

SERVICE = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text())
SERVICE = SERVICE["services"]["neo4j"]


def test_the_shared_server_has_the_settings_of_the_local_one():
    lines = Path(server.__file__).with_name("neo4j.conf").read_text().splitlines()
    local = dict(line.split("=") for line in lines if line and not line.startswith("#"))
    shared = {
        f"NEO4J_{key.replace('_', '__').replace('.', '_')}": value
        for key, value in local.items()
        if "address" not in key and "http" not in key
    }
    assert shared.items() <= SERVICE["environment"].items()


def test_it_needs_a_password_and_is_on_loopback_unless_told():
    assert "${NEO4J_PASSWORD:?" in SERVICE["environment"]["NEO4J_AUTH"]
    assert all("127.0.0.1" in port for port in SERVICE["ports"])
