"""The ways in: as the GitHub App, or with a token."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple
from urllib.parse import quote

import aiohttp
from cachetools import LRUCache, TTLCache

from bot.github.connection import Connection, Host, Quota, paged
from bot.github.credentials import AppJwt, FixedToken, InstallationToken
from bot.github.errors import Gone, Moved, Rejected
from bot.github.hosts import GITHUB_COM
from bot.github.models import AppDetails, Delivery, HookConfig, Installation, Repository
from bot.github.repository import RepositoryApi

_ACTIVE_INSTALLATIONS = 256  # each holds a token
_KNOWN_LABELS = 10_000
_LABEL_SECONDS = 24 * 3600
_IDENTITY_SECONDS = 300


class Whereabouts(NamedTuple):
    installation_id: int
    full_name: str


class GitHubApp:
    """`before_write(installation_id)` is awaited before each write to a repository.

    `on_response(installation_id, method, status, remaining)` sees every reply; the id is None for the App's own calls.
    """

    def __init__(
        self,
        session: aiohttp.ClientSession,
        *,
        app_id: str,
        private_key: str,
        api_url: str = GITHUB_COM,
        before_write: Callable[[int], Awaitable[None]] | None = None,
        on_response: Callable[[int | None, str, int, int | None], None] | None = None,
    ) -> None:
        self.host = Host(session, api_url)
        self._before_write = before_write
        self._on_response = on_response
        self._app = Connection(
            self.host,
            AppJwt(str(app_id), private_key),
            on_response=partial(on_response, None) if on_response else None,
        )
        self._connections: LRUCache[int, Connection] = LRUCache(_ACTIVE_INSTALLATIONS)
        self._known_labels: TTLCache[tuple[int, str], bool] = TTLCache(_KNOWN_LABELS, _LABEL_SECONDS)
        self._identity: TTLCache[None, AppDetails] = TTLCache(1, _IDENTITY_SECONDS)

    async def identity(self) -> AppDetails:
        """As of a few minutes ago. A rename changes `login`, and never `id`."""
        if (known := self._identity.get(None)) is None:
            try:
                known = self._identity[None] = await self.details()
            except Gone as error:  # the work is still there to do, once the settings are mended
                raise Rejected("GitHub knows no App with this APP_ID", error.status) from None
        return known

    async def details(self) -> AppDetails:
        return (await self._app.request("GET", "/app")).parse(AppDetails.model_validate)

    async def hook_config(self) -> HookConfig:
        return (await self._app.request("GET", "/app/hook/config")).parse(HookConfig.model_validate)

    def deliveries(self) -> AsyncIterator[Delivery]:
        """Every attempt that GitHub still keeps, newest first. Pages are fetched as they are needed."""
        return paged(self._app.request, "/app/hook/deliveries", Delivery.model_validate, cache=False)

    async def redeliver(self, id: int) -> None:
        await self._app.request("POST", f"/app/hook/deliveries/{id}/attempts")

    async def installation(self, id: int) -> Installation:
        return (await self._app.request("GET", f"/app/installations/{id}")).parse(Installation.model_validate)

    async def installation_for(self, full_name: str) -> Installation:
        """Raises Gone where the App is not installed."""
        try:
            reply = await self._app.request("GET", f"/repos/{quote(full_name)}/installation")
        except Moved as moved:
            reply = await self._app.request("GET", moved.path)
        return reply.parse(Installation.model_validate)

    async def installations(self) -> list[Installation]:
        return [found async for found in paged(self._app.request, "/app/installations", Installation.model_validate)]

    async def installation_repositories(self, id: int) -> list[Repository]:
        request = self._connection(id).request
        pages = paged(request, "/installation/repositories", Repository.model_validate, key="repositories", cache=False)
        return [found async for found in pages]

    async def follow_name(self, repo_id: int, full_name: str) -> Whereabouts | None:
        """Where a present or former name leads, if to that repository and in one of the App's installations."""
        with suppress(Gone):
            installation = await self.installation_for(full_name)
            found = await self.repository(installation.id, repo_id, full_name).details()
            if found.id == repo_id:  # or another repository has taken the name
                return Whereabouts(installation.id, found.full_name)
        return None

    async def locate(self, repo_id: int, last_known: Whereabouts) -> Whereabouts | None:
        """Where a repository is now, after any rename or transfer. None where the App cannot see it."""
        if by_name := await self.follow_name(repo_id, last_known.full_name):
            return by_name
        # GitHub does not redirect from an account's old name.
        with suppress(Gone):
            for found in await self.installation_repositories(last_known.installation_id):
                if found.id == repo_id:
                    return Whereabouts(last_known.installation_id, found.full_name)
        return None

    def remaining(self, installation_id: int) -> Quota | None:
        """As of the last reply. None before the first, and on a server without limits."""
        return self._connection(installation_id).quota

    def repository(self, installation_id: int, repo_id: int, full_name: str) -> RepositoryApi:
        return RepositoryApi(self._connection(installation_id), repo_id, full_name, self._known_labels)

    def _connection(self, installation_id: int) -> Connection:
        if installation_id not in self._connections:
            self._connections[installation_id] = Connection(
                self.host,
                InstallationToken(self._app, installation_id),
                before_write=partial(self._before_write, installation_id) if self._before_write else None,
                on_response=partial(self._on_response, installation_id) if self._on_response else None,
            )
        return self._connections[installation_id]


def token_repository(
    session: aiohttp.ClientSession, full_name: str, token: str | None, api_url: str = GITHUB_COM
) -> RepositoryApi:
    """A repository as a person or a workflow sees it. Its `id` is 0."""
    return RepositoryApi(Connection(Host(session, api_url), FixedToken(token)), 0, full_name, {})
