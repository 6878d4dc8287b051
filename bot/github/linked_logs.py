"""The logs behind a text's links to gists and attached files.

Anyone can write such a link. So only the GitHub that the bot talks to is followed, each redirect's host is checked as
well, no request carries a token, and the count, the size and the time are bounded.
"""

import asyncio
import json
import re
from dataclasses import dataclass
from functools import cache
from urllib.parse import unquote

import aiohttp
from yarl import URL

from bot.github.connection import Host
from bot.github.hosts import GITHUB_COM, web_url_of
from bot.github.log_files import MAX_FILES, is_media, is_readable, unpack
from bot.github.models import LinkedLogs
from bot.github.reply import Reply, is_limit

MAX_LINKS = 5
MAX_BYTES = 30 << 20  # of all links together, once unpacked; GitHub takes attachments of up to 25 MB
MAX_REDIRECTS = 4
LINK_SECONDS = 10
TOTAL_SECONDS = 20
STALL = aiohttp.ClientTimeout(sock_connect=4, sock_read=4)

_NAME = r"[\w.~%+@=,-]{1,255}"
_OWNER = r"[\w-]{1,100}"
_REPOSITORY = rf"{_OWNER}/[\w.-]{{1,100}}"
_GIST_OWNER = rf"(?:{_OWNER}/|(?=[0-9a-f]{{20}}))"
_GIST_ID = r"(?P<gist>[0-9a-z]{1,64})(?![\w-])"
_RAW = rf"(?P<raw>/raw(?:/{_NAME}){{0,2}})"
_FILE = rf"files/\d{{1,20}}/(?P<file>{_NAME}\.[0-9a-z]{{1,16}}(?![\w-]|\.\w)|{_NAME})"


@dataclass(frozen=True, slots=True)
class _Link:
    written: str
    address: str | None  # None for one that is not followed
    whole_gist: str | None  # its id, unless the link is to one file


class _Unreadable(Exception):
    pass


async def read_linked_logs(host: Host, text: str) -> LinkedLogs:
    """It never raises: a link that fails costs only its own text."""
    links = _links(host.api_url, text)
    followed = [link for link in links if link.address][:MAX_LINKS]
    downloads = _Downloads(host, skipped={link.written for link in links if link not in followed})
    clock = asyncio.get_running_loop().time
    deadline = clock() + TOTAL_SECONDS
    for link in followed:
        try:
            async with asyncio.timeout_at(min(deadline, clock() + LINK_SECONDS)):
                await downloads.read(link)
        except TimeoutError:
            downloads.failed.add(link.written)
            downloads.may_pass = True
    return downloads.logs()


def has_links(api_url: str, text: str) -> bool:
    return bool(_links(api_url, text))


def _links(api_url: str, text: str) -> list[_Link]:
    """In order, and each once."""
    api_url = api_url.rstrip("/")
    matches = (match for pattern in _patterns(api_url) for match in pattern.finditer(text))
    links: dict[str, _Link] = {}
    for match in sorted(matches, key=lambda match: match.start()):
        written, parts = match[0].rstrip(".,"), match.groupdict()
        gist, file = None if parts.get("raw") else parts.get("gist"), parts.get("file")
        if is_media(written) or any(segment in (".", "..") for segment in re.split(r"[/\\]", unquote(written))):
            continue
        address = f"{web_url_of(api_url)}/gist/{parts['path'].rstrip('.,')}" if "path" in parts else written
        is_skipped = "unfollowed" in parts or (file and not is_readable(file))
        links.setdefault(gist or written, _Link(written, None if is_skipped else address, gist))
    return list(links.values())


@cache
def _patterns(api_url: str) -> tuple[re.Pattern[str], ...]:
    forms: tuple[str, ...]
    if api_url == GITHUB_COM:
        forms = (
            rf"https://gist\.github\.com/{_GIST_OWNER}{_GIST_ID}{_RAW}?",
            rf"https://gist\.githubusercontent\.com/{_OWNER}/{_GIST_ID}{_RAW}",
            rf"https://github\.com/(?:user-attachments|{_REPOSITORY})/{_FILE}",
        )
    else:
        web = re.escape(web_url_of(api_url))
        forms = (
            rf"{web}/gist/{_OWNER}/{_GIST_ID}{_RAW}?",
            rf"{web}/user-attachments/{_FILE}",
            # The same gist is asked for at the first form's address, so such a link leads to no other host.
            rf"{web.replace('://', '://gist[.]', 1)}/(?:raw/)?(?P<path>{_GIST_OWNER}{_GIST_ID}{_RAW}?)",
            rf"{web}/(?P<unfollowed>{_REPOSITORY}|storage/user/\d{{1,20}})/{_FILE}",
        )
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
    def __init__(self, host: Host, skipped: set[str]) -> None:
        self.failed, self.may_pass = skipped, False
        self._host, self._room, self._is_cut = host, MAX_BYTES, False
        self._texts: list[str] = []

    def logs(self) -> LinkedLogs:
        unread = self._is_cut or bool(self.failed)
        return LinkedLogs(tuple(self._texts), unread, frozenset(self.failed), self.may_pass)

    async def read(self, link: _Link) -> None:
        files = await self._gist_files(link) if link.whole_gist else [(str(link.address), 0)]
        self._is_cut |= len(files) > MAX_FILES
        for address, size in files[:MAX_FILES]:
            try:
                content = await self._fetch(address)
            except _Unreadable:
                self.failed.add(link.written)
                continue
            unpacked = await asyncio.to_thread(unpack, content, self._room)
            self._texts += unpacked.texts
            self._room = unpacked.room
            self._is_cut |= unpacked.is_cut or len(content) < size  # GitHub serves 10 MB of a gist's file
            if unpacked.has_gaps:
                self.failed.add(link.written)

    async def _gist_files(self, link: _Link) -> list[tuple[str, int]]:
        """The address and size of each. The API's own copy of a text is cut short, and spoilt unless it is UTF-8."""
        try:
            # Only the API lists all of a gist's files. It takes no App's token, and few requests without one.
            files = json.loads(await self._fetch(f"{self._host.api_url}/gists/{link.whole_gist}"))["files"]
            return [(str(it["raw_url"]), int(it.get("size", 0))) for name, it in files.items() if not is_media(name)]
        except (_Unreadable, ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
            self.failed.add(link.written)
            return [(f"{link.address}/raw", 0)]  # its first file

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
                    # A signature covers the query as it is spelt.
                    url = url.join(URL(reply.headers.get("location", ""), encoded=True))
        except ValueError:
            pass
        except (aiohttp.ClientError, TimeoutError):
            self.may_pass = True
        raise _Unreadable

    async def _body(self, response: aiohttp.ClientResponse) -> bytes:
        body, room = bytearray(), self._room if response.status == 200 else 0
        while len(body) <= room and (chunk := await response.content.read(1 << 16)):
            body += chunk
        reply = Reply(response.status, response.headers, bytes(body), {})
        self.may_pass |= reply.status >= 500 or reply.status == 408 or (reply.status != 200 and is_limit(reply))
        if reply.status != 200 or reply.is_web_page:  # a sign-in page, as for a private repository's attachment
            raise _Unreadable
        return reply.body
