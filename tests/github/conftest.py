import pytest

from bot.github.app import GitHubApp
from bot.github.session import open_session


@pytest.fixture
async def session():
    async with open_session() as session:
        yield session


@pytest.fixture
def make_app(session, github):
    def make(**options):
        credentials = {"app_id": str(github.app.id), "private_key": github.app.private_key}
        return GitHubApp(session, api_url=github.api_url, **credentials | options)

    return make


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def repo(github):
    return github.create_repository().install()


@pytest.fixture
def api(app, repo):
    return app.repository(repo.installation.id, repo.id, repo.full_name)
