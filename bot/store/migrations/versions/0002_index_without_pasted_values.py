"""Empty the index of every name, since format 0001 could take a pasted value for a resource type or an attribute.

Each entry keeps its number and dates, so that the backfill knows what to read again. People's corrections are in
`records`, which is left as it is.
"""

import json

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_KEPT = ("number", "created_at", "updated_at", "closed_at", "resolution", "labelled_duplicate")


def upgrade() -> None:
    op.create_table(
        "probe",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("filler", sa.LargeBinary, nullable=False),
    )
    _empty_the_index(op.get_bind())
    op.execute("UPDATE repositories SET index_digest = NULL, index_run = NULL")


def _empty_the_index(connection: sa.Connection) -> None:
    entries = sa.table("entries", *map(sa.column, ("repository_id", "number", "updated_at", "digest", "entry")))
    rows = [
        {**row, "digest": "", "entry": json.dumps({key: old[key] for key in _KEPT if key in old})}
        for row in connection.execute(entries.select()).mappings()
        for old in [json.loads(row["entry"])]
    ]
    # An update would leave the old rows in PostgreSQL's files. SQLite's are rewritten after any migration.
    clear = "TRUNCATE" if connection.dialect.name == "postgresql" else "DELETE FROM"
    op.execute(f"{clear} entries")
    op.execute(f"{clear} lookup_keys")
    if rows:
        connection.execute(entries.insert(), rows)
