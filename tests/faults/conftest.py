import pytest

from tests.databases import postgres_database
from tests.faults.fleet import Fleet
from tests.postgres import Postgres


@pytest.fixture(scope="session")
def postgres():
    """Always a cluster of our own, whatever TEST_POSTGRES_URL says, since the tests stop it."""
    with Postgres() as cluster:
        yield cluster


@pytest.fixture
def database_url(postgres):
    with postgres_database(postgres.url) as url:
        yield url


@pytest.fixture
def fleet(github, database_url, tmp_path):
    replicas = Fleet(github, database_url, tmp_path)
    yield replicas
    replicas.close()
