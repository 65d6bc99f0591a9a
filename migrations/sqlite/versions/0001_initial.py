"""The first catalog."""

from uuid import uuid4

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _column(name: str, kind: type = sa.Text, *, key: bool = False) -> sa.Column:
    return sa.Column(name, kind, nullable=False, primary_key=key)


def _of_result() -> sa.Column:
    owner = sa.ForeignKey("results.name", ondelete="CASCADE")
    return sa.Column("result", sa.Text, owner, primary_key=True)


def upgrade() -> None:
    lab = op.create_table("lab", _column("id", key=True))
    op.bulk_insert(lab, [{"id": uuid4().hex}])
    op.create_table(
        "results",
        _column("number", sa.Integer, key=True),
        *map(_column, ("name", "state", "kind", "organism", "method")),
        *(_column(name, sa.JSON) for name in ("parameters", "inputs", "facts", "receipt")),
        *map(_column, ("digest", "recipe", "created", "created_by", "version")),
        _column("seconds", sa.Float),
        sa.UniqueConstraint("name"),
    )
    op.create_table(
        "sources",
        _of_result(),
        _column("position", sa.Integer, key=True),
        _column("file"),
        _column("sha256"),
        _column("bytes", sa.Integer),
    )
    op.create_table("metadata", _of_result(), _column("field", key=True), _column("value"))
    op.create_table(
        "samples",
        _of_result(),
        _column("position", sa.Integer, key=True),
        _column("fields", sa.JSON),
    )
    op.create_table(
        "removals", _column("name", key=True), _column("removed"), _column("removed_by")
    )
    op.create_table(
        "sweeps",
        _column("key", key=True),
        *(
            sa.Column(
                name, sa.Text, sa.ForeignKey("results.name", ondelete="CASCADE"), nullable=False
            )
            for name in ("input", "reference")
        ),
        _column("method"),
    )
    op.create_table(
        "sweep_scores",
        sa.Column(
            "sweep", sa.Text, sa.ForeignKey("sweeps.key", ondelete="CASCADE"), primary_key=True
        ),
        _column("setting", sa.JSON, key=True),
        _column("scores", sa.JSON),
        _column("clusters", sa.LargeBinary),
    )
