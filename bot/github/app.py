"""The ways in: as the GitHub App, or with a personal token."""

from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from urllib.parse import quote

import aiohttp
from cachetools import LRUCache, TTLCache

from bot.github.connection import Connection, Quota, ReplyCache, paged
from bot.github.credentials import AppJwt, FixedToken, InstallationToken
from bot.github.errors import Gone, Rejected
from bot.github.hosts import GITHUB_COM
from bot.github.models import AppDetails, Delivery, HookConfig, Installation, Repository
from bot.github.repository import RepositoryApi

_ACTIVE_INSTALLATIONS = 256  # each holds a token
_KNOWN_LABELS = 10_000
_LABEL_SECONDS = 24 * 3600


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
        self._session = session
        self._before_write = before_write
        self._on_response = on_response
        self._app = Connection(
            session,
            api_url,
            AppJwt(str(app_id), private_key),
            on_response=partial(on_response, None) if on_response else None,
        )
        self._connections: LRUCache[int, Connection] = LRUCache(_ACTIVE_INSTALLATIONS)
        self._replies = ReplyCache()
        self._known_labels: TTLCache[tuple[int, str], bool] = TTLCache(_KNOWN_LABELS, _LABEL_SECONDS)
        self._login: str | None = None

    async def login(self) -> str:
        """The author of the App's comments."""
        if self._login is None:
            try:
                self._login = f"{(await self.details()).slug}[bot]"
            except Gone as error:  # the work is still there to do, once the settings are mended
                raise Rejected("GitHub knows no App with this APP_ID", error.status) from None
        return self._login

    async def details(self) -> AppDetails:
        return (await self._app.request("GET", "/app")).parse(AppDetails.of)

    async def hook_config(self) -> HookConfig:
        return (await self._app.request("GET", "/app/hook/config")).parse(HookConfig.of)

    def deliveries(self) -> AsyncIterator[Delivery]:
        """Every attempt that GitHub still keeps, newest first. Pages are fetched as they are needed."""
        return paged(self._app.request, "/app/hook/deliveries", Delivery.of, cache=False)

    async def redeliver(self, id: int) -> None:
        await self._app.request("POST", f"/app/hook/deliveries/{id}/attempts")

    async def installation(self, id: int) -> Installation:
        return (await self._app.request("GET", f"/app/installations/{id}")).parse(Installation.of)

    async def installation_for(self, full_name: str) -> Installation:
        """Raises Gone where the App is not installed."""
        return (await self._app.request("GET", f"/repos/{quote(full_name)}/installation")).parse(Installation.of)

    async def installations(self) -> list[Installation]:
        return [found async for found in paged(self._app.request, "/app/installations", Installation.of)]

    async def installation_repositories(self, id: int) -> list[Repository]:
        request = self._connection(id).request
        pages = paged(request, "/installation/repositories", Repository.of, key="repositories", cache=False)
        return [found async for found in pages]

    def remaining(self, installation_id: int) -> Quota | None:
        """As of the last reply. None before the first, and on a server without limits."""
        return self._connection(installation_id).quota

    def repository(self, installation_id: int, repo_id: int, full_name: str) -> RepositoryApi:
        return RepositoryApi(self._connection(installation_id), repo_id, full_name, self._known_labels)

    def _connection(self, installation_id: int) -> Connection:
        if installation_id not in self._connections:
            self._connections[installation_id] = Connection(
                self._session,
                self._app.api_url,
                InstallationToken(self._app, installation_id),
                before_write=partial(self._before_write, installation_id) if self._before_write else None,
                on_response=partial(self._on_response, installation_id) if self._on_response else None,
                replies=self._replies,
            )
        return self._connections[installation_id]


def token_repository(
    session: aiohttp.ClientSession, full_name: str, token: str | None, api_url: str = GITHUB_COM
) -> RepositoryApi:
    """A repository as a person sees it, for the command line. Its `id` is 0."""
    return RepositoryApi(Connection(session, api_url, FixedToken(token)), 0, full_name, {})
