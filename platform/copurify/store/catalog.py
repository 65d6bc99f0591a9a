"""The catalog: who stored what, from which files, with which metadata, and whether it is whole."""

import getpass
from dataclasses import asdict, fields
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert

from copurify.errors import CopurifyError, some
from copurify.store.database import Database
from copurify.store.records import Record, Result, Source

PENDING, DONE, REMOVING = "pending", "done", "removing"


class Entry(NamedTuple):
    result: Result
    state: str
    recipe: str


def stamp() -> tuple[str, str]:
    """The time, and the user."""
    return datetime.now(UTC).isoformat(timespec="milliseconds"), getpass.getuser()


class Catalog:
    def __init__(self, path: Path) -> None:
        self.database = Database(path)
        self._table = self.database.table

    @property
    def lab_id(self) -> str:
        with self.database.transaction() as connection:
            return str(connection.scalar(sa.select(self._table(connection, "lab"))))

    def entries(self) -> dict[str, Entry]:
        """Every result in any state, oldest first, so each comes after its inputs."""
        with self.database.transaction() as connection:
            return self._entries(connection)

    def record(self, name: str) -> Record | None:
        """All that the catalog has on one result."""
        with self.database.transaction() as connection:
            results = self._table(connection, "results")
            row = connection.execute(results.select().where(results.c.name == name)).first()
            if row is None:
                return None
            sources, metadata, samples = (
                connection.execute(
                    t.select().where(t.c.result == name).order_by(*t.primary_key)
                ).all()
                for t in (self._table(connection, t) for t in ("sources", "metadata", "samples"))
            )
        return Record(
            _result(row),
            row.recipe,
            row.seconds,
            [Source(source.file, source.sha256, source.bytes) for source in sources],
            {entry.field: entry.value for entry in metadata},
            [sample.fields for sample in samples],
            row.receipt,
        )

    def reserve(self, record: Record, inputs: list[Result]) -> None:
        """Enter a result as pending. From now on its inputs cannot be removed from under it."""
        name = record.result.name
        with self.database.transaction(writing=True) as connection:
            entries = self._entries(connection)
            for used in inputs:
                entry = entries.get(used.name)
                if entry is None or entry.state == REMOVING or entry.result.digest != used.digest:
                    raise CopurifyError(
                        f"{used.name!r} was removed or changed meanwhile, so {name!r} was not "
                        "stored. Run the command again, or `copurify doctor` if this recurs."
                    )
            row = {"recipe": record.recipe, "seconds": record.seconds, "receipt": record.receipt}
            self._insert(connection, "results", [asdict(record.result) | row | {"state": PENDING}])
            for table, rows in (
                ("sources", [asdict(s) | {"position": n} for n, s in enumerate(record.sources, 1)]),
                (
                    "samples",
                    [{"fields": s, "position": n} for n, s in enumerate(record.samples, 1)],
                ),
                ("metadata", [{"field": f, "value": v} for f, v in record.metadata.items()]),
            ):
                self._insert(connection, table, [row | {"result": name} for row in rows])

    def finish(self, name: str) -> None:
        with self.database.transaction(writing=True) as connection:
            results = self._table(connection, "results")
            pending = (results.c.name == name) & (results.c.state == PENDING)
            connection.execute(results.update().where(pending).values(state=DONE))

    def forget(self, name: str) -> None:
        with self.database.transaction(writing=True) as connection:
            results = self._table(connection, "results")
            connection.execute(results.delete().where(results.c.name == name))

    def condemn(self, name: str, *, cascade: bool) -> list[str]:
        """Mark a result and all that was derived from it for removal; the derived are listed first.

        A prediction's evaluations are remarks on it, and go with it unasked.
        """
        with self.database.transaction(writing=True) as connection:
            entries = self._entries(connection)
            doomed = [name] if name in entries else []
            for other, entry in entries.items():
                if not set(doomed).isdisjoint(entry.result.inputs):
                    doomed.append(other)
            derived = [
                other
                for other in doomed[1:]
                if entries[other].result.facts.get("prediction") != name
                and entries[other].state != REMOVING
            ]
            if derived and not cascade:
                raise CopurifyError(
                    f"{name!r} is what {some(derived)} came from. Remove that first, or add "
                    "--cascade (in Python, cascade=True) to remove it all."
                )
            results = self._table(connection, "results")
            connection.execute(
                results.update().where(results.c.name.in_(doomed)).values(state=REMOVING)
            )
            when, who = stamp()
            rows = [{"name": other, "removed": when, "removed_by": who} for other in doomed]
            self._insert(connection, "removals", rows, replace=True)
        return doomed[::-1]

    def was_removed(self, name: str) -> bool:
        with self.database.transaction() as connection:
            removals = self._table(connection, "removals")
            return connection.scalar(removals.select().where(removals.c.name == name)) is not None

    def set_metadata(self, name: str, metadata: dict[str, str]) -> None:
        """Add or change fields; an empty value deletes one."""
        with self.database.transaction(writing=True) as connection:
            rows = [{"result": name, "field": f, "value": v} for f, v in metadata.items()]
            self._insert(connection, "metadata", rows, replace=True)
            table = self._table(connection, "metadata")
            connection.execute(table.delete().where(table.c.value == ""))

    def having(self, field: str, value: str) -> set[str]:
        """The results with this value, in any case, in their metadata or in some sample's row."""
        with self.database.transaction() as connection:
            metadata, samples = (self._table(connection, name) for name in ("metadata", "samples"))
            fields = sa.func.json_each(samples.c.fields).table_valued("key", "value")
            of_samples = sa.select(samples.c.result, fields.c.key, fields.c.value).join(
                fields, sa.true()
            )
            rows = connection.execute(sa.union(metadata.select(), of_samples))
            wanted = field.casefold(), value.casefold()
            return {name for name, *pair in rows if tuple(map(str.casefold, pair)) == wanted}

    def save_sweep(self, key: str, input: str, reference: str, method: str) -> None:
        """Begin a sweep, or go on with it. It is forgotten with its input or its reference."""
        with self.database.transaction(writing=True) as connection:
            row = {"key": key, "input": input, "reference": reference, "method": method}
            connection.execute(
                insert(self._table(connection, "sweeps")).on_conflict_do_nothing(), row
            )

    def sweeps(self) -> list[dict[str, str]]:
        with self.database.transaction() as connection:
            rows = connection.execute(self._table(connection, "sweeps").select())
            return [row._asdict() for row in rows]

    def save_sweep_scores(
        self, key: str, scored: list[tuple[dict[str, Any], dict[str, Any], bytes]]
    ) -> None:
        """Keep each setting with its scores and its clusters."""
        rows = [
            {
                "sweep": key,
                "setting": dict(sorted(setting.items())),
                "scores": scores,
                "clusters": clusters,
            }
            for setting, scores, clusters in scored
        ]
        with self.database.transaction(writing=True) as connection:
            self._insert(connection, "sweep_scores", rows, replace=True)

    def sweep_scores(self, key: str) -> list[tuple[dict[str, Any], dict[str, Any], bytes]]:
        with self.database.transaction() as connection:
            table = self._table(connection, "sweep_scores")
            rows = connection.execute(table.select().where(table.c.sweep == key))
            return [(row.setting, row.scores, row.clusters) for row in rows]

    def _entries(self, connection: sa.Connection) -> dict[str, Entry]:
        results = self._table(connection, "results")
        columns = (column for column in results.c if column.name != "receipt")
        rows = connection.execute(sa.select(*columns).order_by(results.c.number))
        return {row.name: Entry(_result(row), row.state, row.recipe) for row in rows}

    def _insert(
        self,
        connection: sa.Connection,
        table: str,
        rows: list[dict[str, Any]],
        *,
        replace: bool = False,
    ) -> None:
        if rows:
            statement = self._table(connection, table).insert()
            connection.execute(statement.prefix_with("OR REPLACE") if replace else statement, rows)


def _result(row: sa.Row[Any]) -> Result:
    return Result(**{field.name: getattr(row, field.name) for field in fields(Result)})
