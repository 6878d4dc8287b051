"""The tables, as the latest migration leaves them. They hold ids, fingerprints and settings, never an issue's text."""

from datetime import UTC, datetime

import sqlalchemy as sa


class Moment(sa.TypeDecorator[datetime]):
    """Seconds since the epoch, which both databases compare alike and neither shifts to a local zone."""

    impl = sa.Double
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> float | None:
        return None if value is None else value.timestamp()

    def process_result_value(self, value: float | None, dialect: sa.Dialect) -> datetime | None:
        return None if value is None else datetime.fromtimestamp(value, UTC)


metadata = sa.MetaData()


def _issue_key() -> tuple[sa.Column[int], sa.Column[int]]:
    owner = sa.ForeignKey("repositories.id", ondelete="CASCADE")
    return (
        sa.Column("repository_id", sa.BigInteger, owner, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
    )


# The fields of `Repository` say what the columns mean.
repositories = sa.Table(
    "repositories",
    metadata,
    sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("installation_id", sa.BigInteger, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("first_seen_at", Moment, nullable=False),
    sa.Column("installed_at", Moment),
    sa.Column("config_read", sa.Boolean, nullable=False, default=False),
    sa.Column("config_text", sa.Text),
    sa.Column("config_fault", sa.Text),
    sa.Column("config_fault_told", sa.Text),
    sa.Column("index_digest", sa.Text),
    sa.Column("index_run", sa.Text),
    sa.Column("summary_issue", sa.Integer),
    sa.Column("summarised_until", Moment),
)

entries = sa.Table(
    "entries",
    metadata,
    *_issue_key(),
    sa.Column("updated_at", Moment, nullable=False),
    sa.Column("digest", sa.Text, nullable=False),  # of the catalog that diagnosed it
    sa.Column("entry", sa.Text, nullable=False),  # `Entry`, as JSON
)

lookup_keys = sa.Table(
    "lookup_keys",
    metadata,
    *_issue_key(),
    sa.Column("key", sa.BigInteger, primary_key=True),  # a hash, since a path may be longer than an index allows
    sa.Column("closed_at", Moment),
    sa.Index("lookup_keys_by_key", "repository_id", "key", "closed_at", "number"),
)

records = sa.Table(
    "records",
    metadata,
    *_issue_key(),
    sa.Column("provisional", sa.Boolean, nullable=False),
    sa.Column("record", sa.Text, nullable=False),  # `Record`, as JSON
)

pacing = sa.Table(
    "pacing",
    metadata,
    sa.Column("installation_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("next_write_at", sa.Double, nullable=False, default=0),
    sa.Column("blocked_until", sa.Double, nullable=False, default=0),
)

# One row, which `/readyz` rewrites to see that the database takes writes.
probe = sa.Table(
    "probe",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("filler", sa.LargeBinary, nullable=False),
)
