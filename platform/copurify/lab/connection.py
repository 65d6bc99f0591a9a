"""Finding a lab's server, and making sure that its graph and its catalog belong together."""

import os
import tomllib
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from copurify.address import Address
from copurify.errors import CopurifyError
from copurify.folder import Folder
from copurify.server.local import LocalServer
from copurify.store import schema
from copurify.store.graph import Graph, ServerFailedError

if TYPE_CHECKING:
    from copurify.store.catalog import Catalog


class NoLabError(CopurifyError):
    pass


class Connection:
    """Nothing is opened, started or made until it is needed."""

    def __init__(
        self, folder: Path | str | None, uri: str | None, username: str | None, password: str | None
    ) -> None:
        path = folder or os.environ.get("COPURIFY_LAB") or user_data_path("copurify") / "lab"
        self.folder = Folder(Path(path).expanduser().resolve())
        self.server = LocalServer(self.folder)
        self.remote = self._remote(uri, username, password)
        self.catalog: Catalog | None = None
        self._graph: Graph | None = None

    def open(self, *, writing: bool = False, rebuilding: bool = False) -> Graph:
        """The graph, and `catalog` if there is a folder. The first writer makes the lab."""
        usable = self._graph and not self._graph.failed and (self.remote or self.server.is_ready())
        if self._graph and usable and (self.catalog or not writing):
            return self._graph
        self.close()
        if not self.remote:
            if not (writing or self.folder.catalog.exists()):
                raise NoLabError(
                    f"There is no lab at {self.folder.path} yet. Start one with `copurify demo` or "
                    "`copurify register`, or give --lab FOLDER or NEO4J_URI."
                )
            self._open_catalog()
        try:
            self._graph = self._connect(writing, rebuilding)
        except ServerFailedError:
            if self.remote:
                raise
            self.server.stop(failed=self.server.process())
            self._graph = self._connect(writing, rebuilding)
        return self._graph

    def close(self) -> None:
        graph, self._graph = self._graph, None
        if graph:
            graph.close()
            if graph.failed and not self.remote:
                # If it is another user's, the next command says whom to ask.
                with suppress(CopurifyError):
                    self._kill_server_if_failed()

    def stop_server(self) -> bool:
        self.close()
        return self._kill_server_if_failed() or self.server.stop()

    def _kill_server_if_failed(self) -> bool:
        if not self.server.is_ready():
            return False
        process = self.server.process()
        try:
            with closing(Graph(self.server.address)) as graph:
                graph.read("lab.read")
        except ServerFailedError:
            return self.server.stop(failed=process)
        except CopurifyError:
            pass
        return False

    def _connect(self, writing: bool, rebuilding: bool) -> Graph:
        graph = Graph(self.remote or self.server.start(_await_indexes))
        try:
            self._pair(graph, writing, rebuilding)
        except BaseException:
            graph.close()
            raise
        return graph

    def _pair(self, graph: Graph, writing: bool, rebuilding: bool) -> None:
        owner, where = schema.owner(graph), graph.address.uri
        if not self.folder.catalog.exists():
            if not writing:
                return
            if owner:
                raise CopurifyError(
                    f"With only the address {where} you can read its lab, but not write to it. "
                    "Run this on the machine that holds the lab's folder, with --lab FOLDER."
                )
        catalog = self._open_catalog()
        if owner is None:
            with self.folder.lock("claim"):
                owner = schema.owner(graph)
                if owner is None and (rebuilding or not catalog.entries()):
                    self._remember_remote()
                    owner = schema.claim(graph, catalog.lab_id)
        if owner is None:
            raise CopurifyError(
                f"The graph at {where} does not hold the lab of {self.folder.path}. If the address "
                "is right, `copurify doctor --repair` rebuilds the graph from the folder."
            )
        if owner != catalog.lab_id:
            raise CopurifyError(
                f"The graph at {where} belongs to another lab than the catalog in "
                f"{self.folder.path}. Check --lab and NEO4J_URI; to read that graph alone, give "
                "--lab a folder that does not exist."
            )

    def _open_catalog(self) -> "Catalog":
        from copurify.store.catalog import Catalog

        if self.catalog is None:
            if not self.folder.catalog.exists():
                self.folder.touch(self.folder.catalog)
            self.catalog = Catalog(self.folder.catalog)
        return self.catalog

    def _remote(
        self, uri: str | None, username: str | None, password: str | None
    ) -> Address | None:
        """Arguments beat the environment, which beats the lab's settings."""
        saved = self._settings()
        uri = uri or os.environ.get("NEO4J_URI") or saved.get("uri")
        if not uri:
            return None
        password = password or os.environ.get("NEO4J_PASSWORD")
        # The folder's password is for the folder's own server, and is sent to no other.
        if not password and uri == saved.get("uri") and self.folder.password.exists():
            password = self.folder.password.read_text().strip()
        return Address(
            uri,
            username or os.environ.get("NEO4J_USERNAME") or saved.get("username", "neo4j"),
            password or "",
            os.environ.get("NEO4J_DATABASE") or saved.get("database"),
        )

    def _settings(self) -> dict[str, str]:
        try:
            return tomllib.loads(self.folder.settings.read_text(encoding="utf-8"))
        except FileNotFoundError:
            return {}
        except tomllib.TOMLDecodeError as error:
            raise CopurifyError(f"Mend {self.folder.settings}: {error}.") from None
        except PermissionError:
            raise CopurifyError(
                f"You may not use the lab {self.folder.path}. Ask its owner to `copurify share` it "
                "with a group that you are in."
            ) from None

    def _remember_remote(self) -> None:
        import tomli_w

        if self.remote:
            kept = {
                key: value
                for key, value in vars(self.remote).items()
                if key != "password" and value
            }
            self.folder.write_text(self.folder.settings, tomli_w.dumps(kept))


def _await_indexes(address: Address) -> None:
    with closing(Graph(address)) as graph:
        schema.await_indexes(graph)
