"""The logs behind a text's links to gists and attached files.

Anyone can write such a link. So only the GitHub that the bot talks to is followed, each redirect's host is checked as
well, no request carries a token, and the count, the size and the time are bounded.
"""

import asyncio
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import islice
from urllib.parse import unquote

import aiohttp
from yarl import URL

from bot.decoding import decode
from bot.github.connection import Host
from bot.github.hosts import GITHUB_COM, web_url_of
from bot.github.reply import Reply

MAX_LINKS = 5
MAX_GIST_FILES = 10
MAX_BYTES = 30 << 20  # of all links together; GitHub takes attachments of up to 25 MB
MAX_REDIRECTS = 4
LINK_SECONDS = 10
TOTAL_SECONDS = 20
STALL = aiohttp.ClientTimeout(sock_connect=4, sock_read=4)

_NAME = r"[\w.~%+@=,-]{1,255}"
_OWNER = r"[\w-]{1,100}"
_GIST_ID = r"(?P<gist>[0-9a-z]{1,64})(?![\w-])"
_RAW = rf"(?P<raw>/raw(?:/{_NAME}){{0,2}})"
_FILE = rf"files/\d{{1,20}}/{_NAME}\.(?:txt|log|json)(?![\w-]|\.\w)"


@dataclass(frozen=True, slots=True)
class LinkedLogs:
    texts: tuple[str, ...] = ()  # one for each file, in the order of the links
    unread: bool = False  # a link failed, or a limit cut something off


@dataclass(frozen=True, slots=True)
class _Link:
    url: str
    whole_gist: str | None = None  # its id, unless the link is to one file


class _Unreadable(Exception):
    pass


async def read_linked_logs(host: Host, text: str) -> LinkedLogs:
    """It never raises: a link that fails costs only its own text."""
    links = _links(host.api_url, text)
    if not links:
        return LinkedLogs()
    downloads = _Downloads(host)
    clock = asyncio.get_running_loop().time
    deadline = clock() + TOTAL_SECONDS
    for link in links[:MAX_LINKS]:
        try:
            async with asyncio.timeout_at(min(deadline, clock() + LINK_SECONDS)):
                await downloads.read(link)
        except (_Unreadable, TimeoutError):
            downloads.unread = True
    return LinkedLogs(tuple(downloads.texts), downloads.unread or len(links) > MAX_LINKS)


def has_links(api_url: str, text: str) -> bool:
    return bool(_links(api_url.rstrip("/"), text))


def _links(api_url: str, text: str) -> list[_Link]:
    """In order, each once, and at most one more than is read."""
    found = sorted(place for pattern in _patterns(api_url) for place in islice(_places(pattern, text), MAX_LINKS + 1))
    return [_Link(url, gist or None) for _, url, gist in found]


def _places(pattern: re.Pattern[str], text: str) -> Iterator[tuple[int, str, str]]:
    seen = set()
    for match in pattern.finditer(text):
        url, parts = match[0].rstrip(".,"), match.groupdict()
        gist = "" if parts.get("raw") else parts.get("gist") or ""
        climbs = any(segment in (".", "..") for segment in re.split(r"[/\\]", unquote(url)))
        if not climbs and (gist or url) not in seen:
            seen.add(gist or url)
            yield match.start(), url, gist


@cache
def _patterns(api_url: str) -> tuple[re.Pattern[str], ...]:
    forms: tuple[str, ...]
    if api_url == GITHUB_COM:
        forms = (
            rf"https://gist\.github\.com/(?:{_OWNER}/|(?=[0-9a-f]{{20}})){_GIST_ID}{_RAW}?",
            rf"https://gist\.githubusercontent\.com/{_OWNER}/{_GIST_ID}{_RAW}",
            rf"https://github\.com/(?:user-attachments|{_OWNER}/[\w.-]{{1,100}})/{_FILE}",
        )
    else:
        web = re.escape(web_url_of(api_url))
        forms = (rf"{web}/gist/{_OWNER}/{_GIST_ID}{_RAW}?", rf"{web}/user-attachments/{_FILE}")
    return tuple(re.compile(form, re.IGNORECASE | re.ASCII) for form in forms)


def may_download_from(api_url: str, url: URL) -> bool:
    """Whether the address belongs to the GitHub at `api_url`, or to one of its download hosts."""
    web, name = URL(web_url_of(api_url)), url.host or ""
    if url.user or url.password or (url.scheme, url.port) != (web.scheme, web.port):
        return False
    if api_url == GITHUB_COM and name.endswith(".githubusercontent.com"):
        return True
    # Enterprise Server can keep users' content on these subdomains.
    return name in (web.host, URL(api_url).host, f"gist.{web.host}", f"media.{web.host}")


class _Downloads:
    def __init__(self, host: Host) -> None:
        self.texts: list[str] = []
        self.unread = False
        self._host = host
        self._room = MAX_BYTES

    async def read(self, link: _Link) -> None:
        if not link.whole_gist:
            return await self._read_file(link.url)
        # Only the API lists all of a gist's files. It takes no App's token, and few requests without one.
        files = await self._gist_files(link.whole_gist)
        if not files:
            return await self._read_file(f"{link.url}/raw")
        self.unread |= len(files) > MAX_GIST_FILES
        for content, raw_url in files[:MAX_GIST_FILES]:
            try:
                await self._read_file(raw_url) if content is None else self._keep(content.encode(errors="replace"))
            except _Unreadable:
                self.unread = True
        return None

    async def _gist_files(self, id: str) -> list[tuple[str | None, str]]:
        """The text of each, or None where the API cuts it short, with the address of the whole."""
        with suppress(_Unreadable, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            files = json.loads(await self._fetch(f"{self._host.api_url}/gists/{id}"))["files"].values()
            return [(None if it.get("truncated") else str(it["content"]), str(it.get("raw_url"))) for it in files]
        return []

    async def _read_file(self, url: str) -> None:
        self._keep(await self._fetch(url))

    def _keep(self, content: bytes) -> None:
        kept = content[: self._room]
        self.unread |= len(kept) < len(content)
        self._room -= len(kept)
        if kept:
            self.texts.append(decode(kept))

    async def _fetch(self, address: str) -> bytes:
        """It stops a little past the room that is left."""
        try:
            url = URL(address)
            for _ in range(MAX_REDIRECTS + 1):
                if not self._room or not may_download_from(self._host.api_url, url):
                    break
                headers = {"user-agent": "tf-triage"}
                async with self._host.session.get(url, headers=headers, allow_redirects=False, timeout=STALL) as reply:
                    if reply.status not in (301, 302, 303, 307, 308):
                        return await self._body(reply)
                    url = url.join(URL(reply.headers.get("location", "")))
        except (aiohttp.ClientError, TimeoutError, ValueError):
            pass
        raise _Unreadable

    async def _body(self, response: aiohttp.ClientResponse) -> bytes:
        if response.status != 200:
            raise _Unreadable
        body = bytearray()
        while len(body) <= self._room and (chunk := await response.content.read(1 << 16)):
            body += chunk
        reply = Reply(response.status, response.headers, bytes(body), {})
        if reply.is_web_page:  # a sign-in page, as for a private repository's attachment
            raise _Unreadable
        return reply.body
