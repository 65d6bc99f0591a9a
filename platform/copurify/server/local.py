"""The Neo4j that a lab runs for itself: started on demand, and left running."""

import re
import secrets
import socket
import time
from collections.abc import Callable
from contextlib import suppress

import psutil

from copurify import progress
from copurify.address import Address
from copurify.errors import CopurifyError
from copurify.folder import Folder

_START_SECONDS = 600
_STOP_SECONDS = 120


class LocalServer:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.home = folder.path / "neo4j"
        # Holds the process id, from the moment that the server is ready until it is told to stop.
        self._ready = self.home / "ready"

    @property
    def installed(self) -> bool:
        return self.home.is_dir()

    @property
    def address(self) -> Address:
        return Address(
            f"bolt://127.0.0.1:{self._port()}", "neo4j", self.folder.password.read_text()
        )

    @property
    def pid(self) -> int:
        return int(self._ready.read_text())

    def process(self) -> psutil.Process | None:
        """The server's process, ready or not. A process id alone could be reused, or copied."""
        return next((p for p in psutil.process_iter() if self._is_server(p.pid)), None)

    def start(self, prepare: Callable[[Address], None]) -> Address:
        """Return once the server is ready. `prepare` runs once after each start, before others."""
        if not self.is_ready():
            with self.folder.lock("server"):
                if not self.is_ready():
                    pid = self._started()
                    prepare(self.address)
                    self.folder.write_text(self._ready, str(pid))
        return self.address

    def stop(self, failed: psutil.Process | None = None) -> bool:
        """Stop it cleanly, or kill it if it is the `failed` one. Returns whether it was running.

        After a write that found no room, a clean shutdown appends stray bytes to Neo4j's log, and
        the database never starts again. A log that merely ends early does no harm.
        """
        if not self.installed:
            return False
        with self.folder.lock("server"):
            process = self.process()
            if process is None or failed not in (None, process):
                return False
            try:
                (process.kill if failed else process.terminate)()
            except psutil.AccessDenied:
                raise CopurifyError(
                    f"{process.username()} started this lab's server. Ask them to stop it."
                ) from None
            self._ready.unlink(missing_ok=True)
            with progress.bar("Stopping Neo4j"):
                if not _wait(lambda: not _alive(process.pid), _STOP_SECONDS):
                    # Whatever was committed is in the logs, which the next start replays.
                    process.kill()
            return True

    def _started(self) -> int:
        from copurify.server.java import launch

        if not self.folder.password.exists():
            self.folder.write_text(self.folder.password, secrets.token_hex(16))
        # A command that was killed may have left a server starting, or stopping.
        found = self.process()
        if found and self._listens(found.pid):
            return found.pid
        pid = launch(self.folder, self.folder.make(self.home), self._port())
        progress.log.info("Starting the lab's Neo4j. It stays up until `copurify server stop`.")
        if not self._listens(pid):
            raise CopurifyError(
                f"The lab's Neo4j did not start. {self.home / 'console.log'} says why; "
                f"a full disk is the usual cause. If its files are damaged, delete {self.home} "
                "and run `copurify doctor --repair`."
            )
        return pid

    def _listens(self, pid: int) -> bool:
        """Wait until the server takes connections, or has ended."""

        def answers() -> bool:
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", self._port())) == 0

        with progress.bar("Starting Neo4j"):
            if not _wait(lambda: answers() or not _alive(pid), _START_SECONDS):
                raise CopurifyError("The lab's Neo4j does not answer. Run `copurify server stop`.")
        return answers()

    def is_ready(self) -> bool:
        with suppress(FileNotFoundError):
            return self._is_server(self.pid)
        return False

    def _is_server(self, pid: int) -> bool:
        with suppress(psutil.Error):
            return f"--home-dir={self.home}" in psutil.Process(pid).cmdline()
        return False

    def _port(self) -> int:
        """The port of the latest start; 0 before the first."""
        with suppress(FileNotFoundError):
            settings = (self.home / "conf" / "neo4j.conf").read_text()
            return int(re.findall(r"bolt\.listen_address=.*:(\d+)", settings)[0])
        return 0


def _alive(pid: int) -> bool:
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


def _wait(done: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not done():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True
