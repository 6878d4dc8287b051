"""Requests under one identity: the App, an installation, a personal token or nobody.

This sits on gidgethub's sans-I/O layer. Its `GitHubAPI` would follow redirects, hide the `Link` header, read replies
of any size and cache without regard to the media type. Nothing here retries a failure: a write that failed may have
landed, so only the job, which reads again first, can repeat it safely.
"""

import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, Protocol, TypeVar

import aiohttp
from cachetools import LRUCache
from gidgethub import sansio
from yarl import URL

from bot.github.archives import ARCHIVE_TIMEOUT, archive_address, receive_archive
from bot.github.errors import GitHubError, RateLimited, TooLarge, Transient, VersionRetired
from bot.github.hosts import graphql_url_of
from bot.github.reply import JSON, REPOSITORY_PATH, Reply, check

T = TypeVar("T")

API_VERSIONS = ("2026-03-10", "2022-11-28")  # Enterprise Server has the newer one from 3.21
PAGE_SIZE = 100
TIMEOUT = aiohttp.ClientTimeout(total=60, sock_connect=10, sock_read=15)  # GitHub itself gives up after 10 s
MAX_REPLY_BYTES = 64 << 20  # a page of 100 issues of the largest size fits
CACHE_BYTES = 2 << 20  # of all connections together
GRAPHQL_REST_SECONDS = 600  # without a query, after GraphQL has refused one
MAX_ARCHIVE_REDIRECTS = 3
_CACHE_ENTRY_OVERHEAD = 3000  # headers and bookkeeping


class Signer(Protocol):
    renewable: bool

    async def authorization(self) -> str | None:
        """The value of the `Authorization` header."""

    def discard(self, authorization: str | None) -> None:
        """GitHub refused this value."""


class Quota(NamedTuple):
    remaining: int
    limit: int
    reset: float  # seconds since the epoch


class Host:
    """One GitHub, and what all connections to it share."""

    def __init__(self, session: aiohttp.ClientSession, api_url: str) -> None:
        self.session = session
        self.api_url = api_url.rstrip("/")
        self.api_version = API_VERSIONS[0]
        self.sunset: str | None = None  # the date on which GitHub has said that something we call will stop working
        # Replies with an ETag. Connections share the room, and never each other's replies.
        self.replies: LRUCache[tuple[Connection, str, str], Reply] = LRUCache(CACHE_BYTES, getsizeof=_cache_size)


class Connection:
    def __init__(
        self,
        host: Host,
        signer: Signer,
        *,
        before_write: Callable[[], Awaitable[None]] | None = None,
        on_response: Callable[[str, int, int | None], None] | None = None,
    ) -> None:
        self.host = host
        self.quota: Quota | None = None  # of the REST API
        self._signer = signer
        self._before_write = before_write
        self._on_response = on_response
        self._graphql_rests_until = 0.0

    async def request(
        self,
        method: str,
        path: str,
        data: Mapping[str, Any] | None = None,
        *,
        accept: str = JSON,
        cache: bool = True,
        max_bytes: int = MAX_REPLY_BYTES,
        is_archive: bool = False,
    ) -> Reply:
        """Send to `path`, which is already escaped. It is never a URL, so credentials reach no other host.

        The body of an archive is what `receive_archive` keeps of it.
        """
        if method != "GET" and self._before_write:
            await self._before_write()
        url, cache = self.host.api_url + path, cache and method == "GET"
        known = self.host.replies.get((self, path, accept)) if cache else None
        headers = {"if-none-match": known.headers["etag"]} if known else {}

        for version in sorted(API_VERSIONS, key=lambda version: version != self.host.api_version):
            headers["x-github-api-version"] = version
            reply = await self._send(method, url, accept, headers, data, max_bytes, is_archive=is_archive)
            if not _refuses_version(reply, path):
                self.host.api_version = version
                break
        else:
            versions = " or ".join(API_VERSIONS)
            raise VersionRetired(f"GitHub no longer serves API version {versions}: upgrade tf-triage", reply.status)

        if is_archive and reply.status in (200, 302, 307):  # a renamed repository answers 301
            return await self._follow_to_archive(url, reply)
        if reply.status == 304 and known:
            return replace(known, from_cache=True)
        check(reply, method, path, accept)
        self.host.sunset = reply.headers.get("sunset", self.host.sunset)
        if cache and "etag" in reply.headers and _cache_size(reply) <= CACHE_BYTES // 4:
            self.host.replies[self, path, accept] = reply
        return reply

    async def query(self, query: str, variables: Mapping[str, Any]) -> dict[str, Any] | None:
        """GraphQL's `data`, which may be partial. None where GraphQL is absent, refuses or fails.

        A query is no write, so it is not paced; and its quota is its own, so its limit holds up no other call.
        """
        if time.monotonic() < self._graphql_rests_until:
            return None
        url, document = graphql_url_of(self.host.api_url), {"query": query, "variables": variables}
        try:
            reply = await self._send("POST", url, JSON, {}, document, MAX_REPLY_BYTES, is_rest=False)
            check(reply, "POST", "/graphql", JSON)
            data = reply.parse(lambda answer: answer.get("data"))
        except GitHubError as error:
            if isinstance(error, Transient) and (error.status or 500) >= 500:
                return None
            named = error.retry_after if isinstance(error, RateLimited) else None
            self._graphql_rests_until = time.monotonic() + max(named or 0, GRAPHQL_REST_SECONDS)
            return None
        if not isinstance(data, dict):  # a spent quota, or a field that this host lacks: both come with status 200
            self._graphql_rests_until = time.monotonic() + GRAPHQL_REST_SECONDS
            return None
        return data

    async def _follow_to_archive(self, url: str, reply: Reply) -> Reply:
        """Without the token: the address is signed."""
        for _ in range(MAX_ARCHIVE_REDIRECTS):
            if 300 < reply.status < 400:
                url = archive_address(self.host.api_url, url, reply.headers.get("location", ""))
                reply = await self._exchange("GET", url, {"user-agent": "tf-triage"}, None, MAX_REPLY_BYTES, True)
        if reply.status != 200:
            raise Transient(f"The download of an archive was answered with {reply.status}", reply.status)
        return reply

    async def _send(
        self,
        method: str,
        url: str,
        accept: str,
        headers: dict[str, str],
        data: Mapping[str, Any] | None,
        max_bytes: int,
        *,
        is_rest: bool = True,
        is_archive: bool = False,
    ) -> Reply:
        """A refused token is renewed once."""
        headers = sansio.create_headers("tf-triage", accept=accept) | headers
        for _ in range(2 if self._signer.renewable else 1):
            if authorization := await self._signer.authorization():
                headers["authorization"] = authorization
            reply = await self._exchange(method, url, headers, data, max_bytes, is_archive)
            self._observe(method, reply, is_rest)
            if reply.status != 401:
                break
            self._signer.discard(authorization)
        return reply

    async def _exchange(
        self,
        method: str,
        url: str,
        headers: dict[str, str],
        data: Mapping[str, Any] | None,
        max_bytes: int,
        is_archive: bool,
    ) -> Reply:
        timeout = ARCHIVE_TIMEOUT if is_archive else TIMEOUT
        try:
            # aiohttp would turn a redirected POST into a GET, whose 200 looks like success.
            async with self.host.session.request(
                method, URL(url, encoded=True), headers=headers, json=data, allow_redirects=False, timeout=timeout
            ) as response:
                is_streamed = is_archive and response.status == 200
                body = await (receive_archive(response) if is_streamed else _read(response, max_bytes))
                links = {str(rel): URL(link["url"]) for rel, link in response.links.items()}
        except (aiohttp.ClientError, TimeoutError) as error:
            # aiohttp's own message can hold the request's headers.
            raise Transient(f"GitHub did not answer a {method} ({type(error).__name__})") from None
        return Reply(response.status, response.headers, body, links)

    def _observe(self, method: str, reply: Reply, is_rest: bool) -> None:
        limit = sansio.RateLimit.from_http(reply.headers) if is_rest else None
        if limit is not None:
            self.quota = Quota(limit.remaining, limit.limit, limit.reset_datetime.timestamp())
        if self._on_response:
            self._on_response(method, reply.status, None if limit is None else limit.remaining)


def _refuses_version(reply: Reply, path: str) -> bool:
    """An unknown version gets 400, and a retired one 410. Outside a repository, nothing else gets 410."""
    if reply.status not in (400, 410) or (message := reply.message) is None:
        return False
    return "version" in message or (reply.status == 410 and not REPOSITORY_PATH.fullmatch(path))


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
