"""A fresh database for each test: SQLite, or PostgreSQL where TEST_POSTGRES_URL names a server."""

import os
import uuid
from contextlib import contextmanager

import pytest
import sqlalchemy as sa

from bot.store.database import database_url as parse_url
from bot.store.database import open_database


@contextmanager
def postgres_database(server_url):
    name = f"test_{uuid.uuid4().hex}"
    admin = sa.create_engine(parse_url(server_url), isolation_level="AUTOCOMMIT", poolclass=sa.NullPool)
    with admin.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
    try:
        yield sa.make_url(server_url).set(database=name).render_as_string(hide_password=False)
    finally:
        with admin.connect() as connection:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def database_url(tmp_path):
    if server_url := os.environ.get("TEST_POSTGRES_URL"):
        with postgres_database(server_url) as url:
            yield url
    else:
        yield f"sqlite:///{tmp_path}/bot.db"


@pytest.fixture
def engine(database_url):
    opened = open_database(database_url)
    yield opened
    opened.dispose()


def dump(engine):
    """Every row of every table, the queue's too, as text."""
    inspector = sa.inspect(engine)
    schemas = [None, "dbos"] if engine.dialect.name == "postgresql" else [None]
    with engine.connect() as connection:
        return "\n".join(
            f"{name} {row}"
            for schema in schemas
            for name in inspector.get_table_names(schema)
            for row in connection.execute(sa.select(sa.text("*")).select_from(sa.table(name, schema=schema)))
        )
