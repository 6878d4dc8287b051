"""Opening and migrating the database, which is SQLite or PostgreSQL. Everything in this package blocks."""

from functools import cache
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.util import CommandError
from sqlalchemy.dialects import postgresql, sqlite

_MIGRATION_LOCK = 0x7466_7472  # any number that all replicas agree on
# A server that vanishes closes no socket. These go in the URL, which the queue shares.
_TIMEOUTS = {"connect_timeout": "5", "tcp_user_timeout": "10000", "keepalives_idle": "5", "keepalives_interval": "1"}


class DatabaseError(Exception):
    """The message names the cause, and never the password."""


def database_url(text: str) -> sa.URL:
    """With the driver that is installed, for our tables and the queue's alike."""
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        url = None
    if url and url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url and url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    raise DatabaseError("DATABASE_URL must be sqlite:///PATH or postgresql://USER:PASSWORD@HOST/NAME")


def connect(text: str) -> sa.Engine:
    url = database_url(text)
    return _connect_postgres(url) if url.get_backend_name() == "postgresql" else _connect_sqlite(url)


def _connect_postgres(url: sa.URL) -> sa.Engine:
    engine = sa.create_engine(url.set(query={**_TIMEOUTS, **url.query}), pool_pre_ping=True)

    @sa.event.listens_for(engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        # Or a replica that hangs in mid-transaction would keep its rows locked against the peer that takes over.
        connection.execute("SET idle_in_transaction_session_timeout = '10s'")
        connection.commit()

    return engine


def _connect_sqlite(url: sa.URL) -> sa.Engine:
    Path(url.database or "").parent.mkdir(parents=True, exist_ok=True)
    engine = sa.create_engine(url, connect_args={"timeout": 30})

    @sa.event.listens_for(engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        connection.execute("PRAGMA journal_mode=wal")
        connection.execute("PRAGMA foreign_keys=on")

    return engine


def migrate(engine: sa.Engine) -> None:
    config = Config()
    config.set_main_option("script_location", "bot.store:migrations")
    with engine.begin() as connection:
        if engine.dialect.name == "postgresql":
            if (engine.dialect.server_version_info or ()) < (14,):  # replicas need `idle_session_timeout`
                raise DatabaseError("the server at DATABASE_URL is too old: PostgreSQL 14 or later is needed")
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        else:
            connection.exec_driver_sql("BEGIN IMMEDIATE")  # or a crash could leave half the tables
        config.attributes["connection"] = connection
        before = MigrationContext.configure(connection).get_current_revision()
        try:
            command.upgrade(config, "head")
        except CommandError as error:
            raise DatabaseError(f"the database was written by a newer release ({error})") from None
        was_upgraded = before not in (None, MigrationContext.configure(connection).get_current_revision())
    if was_upgraded and engine.dialect.name == "sqlite":
        # What a migration deletes must not linger in free pages, or in the log.
        with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.exec_driver_sql("VACUUM")
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def open_database(text: str) -> sa.Engine:
    """Connected and up to date. Raises DatabaseError."""
    try:
        engine = connect(text)
        migrate(engine)
    except (sa.exc.DBAPIError, OSError) as error:
        cause = str(getattr(error, "orig", error)).splitlines()[0]
        raise DatabaseError(f"cannot open the database at DATABASE_URL: {cause}") from None
    return engine


def ping(engine: sa.Engine) -> None:
    with engine.connect() as connection:
        connection.execute(sa.text("SELECT 1 FROM repositories LIMIT 1"))


def insert(engine: sa.Engine, table: sa.Table) -> postgresql.Insert | sqlite.Insert:
    """An insert that can say what happens on a conflict."""
    return postgresql.insert(table) if engine.dialect.name == "postgresql" else sqlite.insert(table)


@cache
def upsert(engine: sa.Engine, table: sa.Table) -> postgresql.Insert | sqlite.Insert:
    """Stores a whole row, in the place of any with its key. It is built once, as that costs more than running it."""
    statement = insert(engine, table)
    values = {column.name: statement.excluded[column.name] for column in table.c if not column.primary_key}
    return statement.on_conflict_do_update(index_elements=table.primary_key, set_=values)


@cache
def by_key(table: sa.Table) -> sa.Select[*tuple[Any, ...]]:
    """Selects one row, given its key's columns as parameters."""
    return table.select().where(*(column == sa.bindparam(column.name) for column in table.primary_key))
