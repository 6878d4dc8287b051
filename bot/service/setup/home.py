"""The page of a server whose App is registered. Anyone may see it: it holds no secret."""

import asyncio
import time
from typing import Literal

from aiohttp import web

from bot.github.app import GitHubApp
from bot.github.errors import GitHubError, Gone, Rejected
from bot.github.manifest import webhook_url
from bot.github.models import AppDetails
from bot.github.session import open_session
from bot.service.setup.pages import page
from bot.service.setup.wording import START_AFRESH
from bot.settings import ENV_FILE, Settings

_FRESH_SECONDS = 60  # so that visitors cannot spend the App's requests
_PATIENCE_SECONDS = 5

SecondApp = Literal["no", "maybe", "yes"]  # whether the visitor has just created one that is not in use


class Home:
    def __init__(self, settings: Settings, details: AppDetails | None = None) -> None:
        self._settings = settings
        self._details = details
        self._is_refused = False
        self._stale_at = time.monotonic() + _FRESH_SECONDS if details else 0.0
        self._asking = asyncio.Lock()

    async def page(self, *, is_owner: bool, second_app: SecondApp) -> web.Response:
        """Only the person who registered is shown the credentials' files and the webhook's address."""
        async with self._asking:
            if time.monotonic() >= self._stale_at:  # the App may have been renamed or deleted
                self._stale_at = time.monotonic() + _FRESH_SECONDS
                await self._ask_github()
        if self._is_refused:
            return page("refused", start_afresh=START_AFRESH)
        return page(
            "registered",
            app=self._details,
            second_app=second_app,
            is_owner=is_owner,
            files=(ENV_FILE, self._settings.private_key_path),
            webhook_url=webhook_url(self._settings.public_url or ""),
        )

    async def _ask_github(self) -> None:
        if not (credentials := self._settings.credentials()):
            return
        try:
            async with open_session() as session, asyncio.timeout(_PATIENCE_SECONDS):
                self._details = await GitHubApp(
                    session,
                    app_id=credentials.app_id,
                    private_key=credentials.private_key,
                    api_url=self._settings.github_api_url,
                ).details()
            self._is_refused = False
        except (Gone, Rejected):
            self._is_refused = True
        except (GitHubError, TimeoutError):
            pass  # what GitHub said last still stands
