"""Neo4j Community as its makers publish it: jars, each held to its checksum in jars.tsv."""

import csv
import hashlib
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from copurify import progress
from copurify.errors import CopurifyError

VERSION = "5.26.30"

Jar = dict[str, str]


def listed() -> list[Jar]:
    with Path(__file__).with_name("jars.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def install(jars: list[Jar]) -> Path:
    """The folder that holds these jars, after downloading those that are missing or damaged."""
    cache = Path(os.environ.get("COPURIFY_CACHE") or user_cache_path("copurify"))
    library = cache / f"neo4j-{VERSION}"
    library.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "install.lock"):
        wanted = [jar for jar in jars if not _intact(library / _file_name(jar), jar)]
        if wanted:
            progress.log.info("Downloading Neo4j Community %s (123 MB, once).", VERSION)
            with progress.bar("Downloading", len(wanted)) as advance, ThreadPoolExecutor(8) as pool:
                for _ in pool.map(lambda jar: _download(jar, cache / "downloads", library), wanted):
                    advance(1)
    return library


def _file_name(jar: Jar) -> str:
    return "-".join(filter(None, (jar["name"], jar["version"], jar["classifier"]))) + ".jar"


def _intact(path: Path, jar: Jar) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == jar["sha256"]


def _download(jar: Jar, downloads: Path, library: Path) -> None:
    from jgo.maven import MavenContext

    mirror = os.environ.get("COPURIFY_MAVEN_MIRROR")
    remote = {"mirror": mirror.rstrip("/")} if mirror else None
    maven = MavenContext(repo_cache=downloads, remote_repos=remote, timeout=60)
    release = maven.project(jar["group"], jar["name"]).at_version(jar["version"])
    artifact = release.artifact(classifier=jar["classifier"])
    # jgo would take what an interrupted download left for the whole jar.
    artifact.cached_path.unlink(missing_ok=True)
    cure = "Check the connection and run the command again, or set COPURIFY_MAVEN_MIRROR."
    try:
        path = artifact.resolve()
    except (OSError, RuntimeError, ValueError) as error:
        # The error's own text can hold a mirror's address with its password.
        reason = getattr(error, "strerror", None) or type(error).__name__
        raise CopurifyError(f"Could not download {_file_name(jar)} ({reason}). {cure}") from None
    if not _intact(path, jar):
        raise CopurifyError(f"The download of {_file_name(jar)} has the wrong checksum. {cure}")
    path.replace(library / _file_name(jar))
