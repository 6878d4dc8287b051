"""Requests under one identity: the App, an installation, a personal token or nobody.

This sits on gidgethub's sans-I/O layer. Its `GitHubAPI` would follow redirects, hide the `Link` header, read replies
of any size and cache without regard to the media type. Nothing here retries a failure: a write that failed may have
landed, so only the job, which reads again first, can repeat it safely.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, Protocol, TypeVar

import aiohttp
from cachetools import LRUCache
from gidgethub import sansio
from yarl import URL

from bot.github.errors import TooLarge, Transient
from bot.github.reply import Reply, error_of

T = TypeVar("T")

API_VERSION = "2022-11-28"
JSON = "application/vnd.github+json"
PAGE_SIZE = 100
TIMEOUT = aiohttp.ClientTimeout(total=60, sock_connect=10, sock_read=15)  # GitHub itself gives up after 10 s
MAX_REPLY_BYTES = 64 << 20  # a page of 100 issues of the largest size fits
CACHE_BYTES = 2 << 20  # of all connections together
_CACHE_ENTRY_OVERHEAD = 3000  # headers and bookkeeping


class Credentials(Protocol):
    renewable: bool

    async def authorization(self) -> str | None:
        """The value of the `Authorization` header."""

    def discard(self, authorization: str | None) -> None:
        """GitHub refused this value."""


class Quota(NamedTuple):
    remaining: int
    limit: int
    reset: float  # seconds since the epoch


class ReplyCache(LRUCache[tuple["Connection", str, str], Reply]):
    """Replies with an ETag. Connections may share its room, and never each other's replies."""

    def __init__(self) -> None:
        super().__init__(CACHE_BYTES, getsizeof=_cache_size)


class Connection:
    def __init__(
        self,
        session: aiohttp.ClientSession,
        api_url: str,
        credentials: Credentials,
        *,
        before_write: Callable[[], Awaitable[None]] | None = None,
        on_response: Callable[[str, int, int | None], None] | None = None,
        replies: ReplyCache | None = None,
    ) -> None:
        self.api_url = api_url.rstrip("/")
        self.quota: Quota | None = None
        self._session = session
        self._credentials = credentials
        self._before_write = before_write
        self._on_response = on_response
        self._cache = ReplyCache() if replies is None else replies

    async def request(
        self,
        method: str,
        path: str,
        data: Mapping[str, Any] | None = None,
        *,
        accept: str = JSON,
        cache: bool = True,
        max_bytes: int = MAX_REPLY_BYTES,
    ) -> Reply:
        """Send to `path`, which is already escaped. It is never a URL, so credentials reach no other host."""
        if method != "GET" and self._before_write:
            await self._before_write()
        cache = cache and method == "GET"
        known = self._cache.get((self, path, accept)) if cache else None
        headers = sansio.create_headers("tf-triage", accept=accept) | {"x-github-api-version": API_VERSION}
        if known:
            headers["if-none-match"] = known.headers["etag"]

        reply = await self._send(method, path, headers, data, max_bytes)
        if reply.status == 401 and self._credentials.renewable:
            reply = await self._send(method, path, headers, data, max_bytes)

        if reply.status == 304 and known:
            return replace(known, from_cache=True)
        if reply.status >= 300:
            raise error_of(method, reply)
        if cache and "etag" in reply.headers and _cache_size(reply) <= CACHE_BYTES // 4:
            self._cache[self, path, accept] = reply
        return reply

    async def _send(
        self, method: str, path: str, headers: dict[str, str], data: Mapping[str, Any] | None, max_bytes: int
    ) -> Reply:
        authorization = await self._credentials.authorization()
        if authorization:
            headers = headers | {"authorization": authorization}
        url = URL(self.api_url + path, encoded=True)
        try:
            # aiohttp would turn a redirected POST into a GET, whose 200 looks like success.
            async with self._session.request(
                method, url, headers=headers, json=data, allow_redirects=False, timeout=TIMEOUT
            ) as response:
                self._observe(method, response)
                body = await _read(response, max_bytes)
                links = {str(rel): URL(link["url"]) for rel, link in response.links.items()}
        except (aiohttp.ClientError, TimeoutError) as error:
            # aiohttp's own message can hold the request's headers.
            raise Transient(f"GitHub did not answer a {method} ({type(error).__name__})") from None
        if response.status == 401:
            self._credentials.discard(authorization)
        return Reply(response.status, response.headers, body, links)

    def _observe(self, method: str, response: aiohttp.ClientResponse) -> None:
        limit = sansio.RateLimit.from_http(response.headers)
        if limit is not None:
            self.quota = Quota(limit.remaining, limit.limit, limit.reset_datetime.timestamp())
        if self._on_response:
            self._on_response(method, response.status, None if limit is None else limit.remaining)


async def paged(
    request: Callable[..., Awaitable[Reply]],
    path: str,
    convert: Callable[[Any], T],
    *,
    query: str = "",
    key: str | None = None,
    cache: bool = True,
) -> AsyncIterator[T]:
    """Every item of a list. `key` names the list where the reply wraps it in an object."""

    def items_of(data: Any) -> list[T]:
        return [convert(item) for item in as_list(data[key] if key else data)]

    page: str | None = f"{query}&per_page={PAGE_SIZE}".lstrip("&")
    while page:
        reply = await request("GET", f"{path}?{page}", cache=cache)
        items = reply.parse(items_of)
        if reply.from_cache and len(items) >= PAGE_SIZE and "next" not in reply.links:
            # A full last page keeps its ETag when a further page appears.
            reply = await request("GET", f"{path}?{page}", cache=False)
            items = reply.parse(items_of)
        for item in items:
            yield item
        page = next_query(reply)


def next_query(reply: Reply) -> str | None:
    """The next page's query string. The link's host and path are not needed, so they are not trusted."""
    return reply.links["next"].raw_query_string if "next" in reply.links else None


def as_list(data: Any) -> list[Any]:
    if not isinstance(data, list):
        raise TypeError("not a list")
    return data


async def _read(response: aiohttp.ClientResponse, max_bytes: int) -> bytes:
    body = bytearray()
    async for chunk in response.content.iter_any():
        body += chunk
        if len(body) > max_bytes:
            raise TooLarge(f"GitHub's reply is larger than {max_bytes:,} bytes")
    return bytes(body)


def _cache_size(reply: Reply) -> int:
    return len(reply.body) + _CACHE_ENTRY_OVERHEAD
