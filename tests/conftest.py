import os
from pathlib import Path

import pytest
from hypothesis import settings

import support

# Kernels compile on their first call, which no deadline would survive.
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def data():
    """The folder of real public data, which is not part of the repository."""
    default = Path(__file__).parents[2] / "shared" / "data"
    folder = Path(os.environ.get("COPURIFY_TEST_DATA", default))
    if not folder.is_dir():
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"No real data at {folder}. Set COPURIFY_TEST_DATA to its folder.")
    return folder


@pytest.fixture(scope="session", autouse=True)
def _never_the_users_own_lab(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in ("NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD", "NEO4J_DATABASE"):
            patch.delenv(name, raising=False)
        patch.setenv("COPURIFY_LAB", str(tmp_path_factory.mktemp("default") / "lab"))
        yield


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The address of a disposable Neo4j, which `lab` empties before each test."""
    with support.disposable_neo4j(tmp_path_factory.mktemp("server")) as address:
        yield address


@pytest.fixture
def lab(server, tmp_path):
    """A new, empty lab."""
    support.wipe(server)
    with support.lab_on(server, tmp_path / "lab") as opened:
        yield opened


@pytest.fixture(scope="session")
def gavin(data, tmp_path_factory):
    """A lab on a server of its own, after `run` on Gavin 2006 with HCI. Add to it; remove nothing.

    It holds gavin, cyc2008, gavin-sai, gavin-hci and gavin-hci-vs-cyc2008.
    """
    folder = tmp_path_factory.mktemp("gavin")
    with (
        support.disposable_neo4j(folder) as address,
        support.lab_on(address, folder / "lab") as lab,
    ):
        files = data / "yeast"
        lab.run(
            files / "gavin2006_purifications.txt",
            reference=files / "cyc2008.txt",
            name="gavin",
            method="hci",
        )
        yield lab
