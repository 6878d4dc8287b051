"""The page of a server whose App is registered. Anyone may see it: it holds no secret."""

import asyncio
import time

from aiohttp import web

from bot.github.app import GitHubApp
from bot.github.errors import GitHubError
from bot.github.models import AppDetails
from bot.github.session import open_session
from bot.service.setup.pages import page
from bot.settings import Settings

_FRESH_SECONDS = 60  # so that visitors cannot spend the App's requests
_PATIENCE_SECONDS = 5


class Home:
    def __init__(self, settings: Settings, details: AppDetails | None = None) -> None:
        self._settings = settings
        self._details = details
        self._stale_at = time.monotonic() + _FRESH_SECONDS if details else 0.0
        self._asking = asyncio.Lock()

    async def page(self, *, files: tuple[object, ...] = ()) -> web.Response:
        """`files` hold the credentials. They are named only to the person who registered."""
        async with self._asking:
            if time.monotonic() >= self._stale_at:  # the App may have been renamed
                self._stale_at = time.monotonic() + _FRESH_SECONDS
                self._details = await self._ask_github() or self._details
        return page("registered", app=self._details, files=files)

    async def _ask_github(self) -> AppDetails | None:
        if not (credentials := self._settings.credentials()):
            return None
        try:
            async with open_session() as session, asyncio.timeout(_PATIENCE_SECONDS):
                return await GitHubApp(
                    session,
                    app_id=credentials.app_id,
                    private_key=credentials.private_key,
                    api_url=self._settings.github_api_url,
                ).details()
        except (GitHubError, TimeoutError):
            return None
