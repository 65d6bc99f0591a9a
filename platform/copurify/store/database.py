"""The catalog's SQLite file: its transactions, its tables, and its migration on opening."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import sqlalchemy as sa

from copurify.errors import CopurifyError
from copurify.resources import MIGRATIONS
from copurify.store.schema import NEWER


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._engine = sa.create_engine(
            sa.URL.create("sqlite", database=str(path)),
            # Transactions are begun by hand below. Writers queue for far longer than any takes.
            connect_args={"isolation_level": None, "timeout": 600},
            poolclass=sa.NullPool,
            json_serializer=partial(json.dumps, ensure_ascii=False),
        )
        self._tables = sa.MetaData()
        self._migrate()

    @contextmanager
    def transaction(self, *, writing: bool = False) -> Iterator[sa.Connection]:
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql("PRAGMA foreign_keys = ON")
                # A reader that turns writer midway would fail at once where IMMEDIATE waits.
                connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
                yield connection
        except sa.exc.DatabaseError as error:
            raise CopurifyError(
                f"Cannot use the catalog {self.path}: {error.orig}. Check that the disk has room "
                "and that you may write there; if the file is damaged, restore a backup."
            ) from error

    def table(self, connection: sa.Connection, name: str) -> sa.Table:
        """The table as the migrations made it, so that they are its only definition."""
        return sa.Table(name, self._tables, autoload_with=connection)

    def copy(self, path: Path) -> None:
        """Save the catalog as of one moment."""
        with self._engine.connect() as connection:
            connection.execute(sa.text("VACUUM INTO :path"), {"path": str(path)})

    def _migrate(self) -> None:
        scripts = MIGRATIONS / "sqlite"
        revisions = sorted(file.name[:4] for file in (scripts / "versions").glob("*.py"))
        with self.transaction() as connection:
            current = None
            if sa.inspect(connection).has_table("alembic_version"):
                current = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
        if current == revisions[-1]:
            return
        if current is not None and current not in revisions:
            raise CopurifyError(NEWER)
        from alembic import command, config

        settings = config.Config()
        settings.set_main_option("script_location", str(scripts).replace("%", "%%"))
        with self.transaction(writing=True) as connection:
            settings.attributes["connection"] = connection
            command.upgrade(settings, "head")
