"""Looking after a lab: removing, checking, backing up, sharing, and its server."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from copurify.errors import CopurifyError
from copurify.lab.base import Base
from copurify.progress import log

if TYPE_CHECKING:
    import pandas as pd

    from copurify.store.commit import Writer


class Upkeep(Base):
    def remove(self, name: str, *, cascade: bool = False) -> list[str]:
        """Remove a result, and return the names of all that went.

        It is refused if anything was derived from it, unless `cascade` takes that too.
        """
        writer = self._existing_writer()
        if removed := writer.remove(name, cascade=cascade):
            log.info("Removed %s.", ", ".join(removed))
        elif writer.catalog.was_removed(name):
            log.info("%s has been removed already.", name)
        else:
            self._result(name)
        return removed

    def doctor(self, *, repair: bool = False) -> "pd.DataFrame":
        """Check the graph against the catalog: one row a problem. `repair` puts things back."""
        import pandas as pd

        from copurify.store import doctor

        findings = list(doctor.examine(self._existing_writer(rebuilding=repair), repair=repair))
        if not findings:
            log.info("The graph, the catalog and the kept files agree.")
        return pd.DataFrame(findings, columns=doctor.Finding._fields)

    def backup(self, path: Path | str) -> list[str]:
        """Write the whole lab to one new archive, and return the names of the results in it."""
        from copurify.store import backup

        saved = backup.save(self._existing_writer(), Path(path).expanduser())
        log.info("Wrote %s, with %d results.", path, len(saved))
        return saved

    def restore(self, path: Path | str) -> list[str]:
        """Fill this lab, which must be empty, from a backup. Returns the names of its results."""
        from copurify.store import backup

        with TemporaryDirectory() as scratch:
            catalog, files = backup.unpack(Path(path).expanduser(), Path(scratch))
            return backup.restore(self._writer(), catalog, files)

    def share(self, group: str) -> None:
        """Let the members of a Unix group, and nobody else, use this lab's folder."""
        # A server that is running would go on making files that only its owner can read.
        self.stop_server()
        self._connection.folder.make()
        self._connection.folder.share(group)
        log.info("Members of %s can now use --lab %s.", group, self.folder)

    def start_server(self) -> dict[str, Any]:
        """Start the lab's own Neo4j now; any other call does so when it needs to."""
        self._connection.open(writing=not self._connection.remote)
        return self.server_status()

    def stop_server(self) -> bool:
        """Stop the lab's own Neo4j, and return whether it was running."""
        return self._connection.stop_server()

    def server_status(self) -> dict[str, Any]:
        """Whether the server runs, and what another Neo4j client needs to connect to it."""
        server, address = self._connection.server, self._connection.remote
        status: dict[str, Any] = {"lab": str(self.folder), "local": address is None}
        if address:
            self._connection.open()
        elif server.is_ready():
            address = server.address
            status |= {"pid": server.pid, "password_file": str(self._connection.folder.password)}
        status["running"] = address is not None
        return status | ({"uri": address.uri, "username": address.username} if address else {})

    def _existing_writer(self, *, rebuilding: bool = False) -> "Writer":
        """These jobs make no sense on a lab that they have just created."""
        if not self._connection.folder.catalog.exists():
            self._connection.open()
            raise CopurifyError(
                f"This needs the lab's folder, and there is none at {self.folder}. With only the "
                "address you can read; run this where the folder is, with --lab FOLDER."
            )
        return self._writer(rebuilding=rebuilding)
