"""The connection to Neo4j. Transactions, batches, retries and their errors are all here."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import neo4j
from neo4j import exceptions

from copurify.address import Address
from copurify.errors import CopurifyError
from copurify.resources import statement

Row = dict[str, Any]
Step = tuple[str, dict[str, Any]]

BATCH = 50_000


def batches(count: int, size: int = BATCH) -> Iterator[slice]:
    return (slice(start, min(start + size, count)) for start in range(0, count, size))


class ServerFailedError(CopurifyError):
    """The server answers, but cannot do the work. After a full disk it stays so until restarted."""


class Graph:
    """Statements are given by name; see `resources.statement`."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self.failed = False
        with self._explained():
            self._driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.username, address.password),
                connection_timeout=10,
                max_transaction_retry_time=3,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
            try:
                self._driver.verify_connectivity()
            except BaseException:
                self._driver.close()
                raise

    def close(self) -> None:
        self._driver.close()

    @contextmanager
    def session(self, access: str = neo4j.READ_ACCESS) -> Iterator[neo4j.Session]:
        # The shared bookmarks make a cluster's replica wait for what this process has written.
        with (
            self._explained(),
            self._driver.session(
                database=self.address.database,
                default_access_mode=access,
                bookmark_manager=self._driver.execute_query_bookmark_manager,
            ) as session,
        ):
            yield session

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        with self.session() as session:
            return session.execute_read(_run, name, parameters)

    def write(self, name: str, /, **parameters: Any) -> list[Row]:
        return self.transact((name, parameters))

    def transact(self, *steps: Step) -> list[Row]:
        """Run the steps as one transaction, and return the last one's rows.

        Writers take turns on the Lab node, a transaction at a time. So they cannot deadlock on
        proteins, and whoever clears up after a dead writer waits for its last commit to land.
        """

        def work(transaction: neo4j.ManagedTransaction) -> list[Row]:
            return [_run(transaction, *step) for step in (("lab.take_turn", {}), *steps)][-1]

        with self.session(neo4j.WRITE_ACCESS) as session:
            return session.execute_write(work)

    def drain(self, name: str, /, **parameters: Any) -> Iterator[int]:
        """Repeat a statement that deletes one batch, and yield how many each one took."""
        while deleted := self.write(name, batch=BATCH, **parameters)[0]["deleted"]:
            yield deleted

    @contextmanager
    def _explained(self) -> Iterator[None]:
        where = f"Neo4j at {self.address.uri}"
        try:
            yield
        except exceptions.AuthError:
            raise CopurifyError(
                f"{where} refused the password of user {self.address.username!r}. "
                "Check NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from None
        except (exceptions.DriverError, ConnectionError) as error:
            raise CopurifyError(
                f"{where} does not answer. Check the address and that the server is running, "
                "then run the command again."
            ) from error
        except exceptions.Neo4jError as error:
            self.failed = True
            raise ServerFailedError(
                f"{where} failed: {error.message}\nCheck that its disk has room, and run the "
                "command again. A server that is not the lab's own may need a restart."
            ) from error


def _run(transaction: neo4j.ManagedTransaction, name: str, parameters: Row) -> list[Row]:
    # Record.data() would copy every list element by element, and columns are long lists.
    result = transaction.run(statement(name), parameters)
    return [dict(zip(record.keys(), tuple(record), strict=True)) for record in result]
