import aiohttp
import pytest

from bot.github.app import GitHubApp


@pytest.fixture
async def api(github, repo):
    async with aiohttp.ClientSession() as session:
        app = GitHubApp(session, api_url=github.api_url, app_id=str(github.app.id), private_key=github.app.private_key)
        yield app.repository(repo.installation.id, repo.id, repo.full_name)
