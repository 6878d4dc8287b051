"""Receiving a commit's archive, and where GitHub may send the bot for one."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BufferedReader

import aiohttp
from yarl import URL

from bot.github.errors import TooLarge, Transient
from bot.github.hosts import GITHUB_COM, web_url_of
from bot.provider.files.packed import SourceTooLarge, pack
from bot.provider.files.tarball import DamagedArchive, kept_files

MAX_ARCHIVE_BYTES = 256 << 20
ARCHIVE_TIMEOUT = aiohttp.ClientTimeout(total=300, sock_connect=10, sock_read=60)  # GitHub builds it on demand

_TOO_LARGE = "The archive is past the limits"


def archive_address(api_url: str, asked: str, location: str) -> str:
    """Where a redirect leads, spelt as it came, since a signature covers the query. Raises for any other host."""
    web = URL(web_url_of(api_url))
    # Enterprise Server without subdomain isolation serves archives itself.
    hosts = [f"codeload.{web.host}", *([] if api_url == GITHUB_COM else [web.host])]
    with suppress(ValueError):
        url = URL(asked, encoded=True).join(URL(location, encoded=True))
        if url.host in hosts and (url.scheme, url.port) == (web.scheme, web.port) and "@" not in url.raw_authority:
            return str(url)
    raise Transient("The request for an archive was redirected to a host that is not GitHub's")


async def receive_archive(response: aiohttp.ClientResponse) -> bytes:
    """For a `PackedTree`. A thread of its own unpacks what arrives, so a slow archive holds up no other work."""
    if (response.content_length or 0) > MAX_ARCHIVE_BYTES:
        raise TooLarge(_TOO_LARGE)
    # The pair makes the download wait for the thread, and closing either end stops the other side.
    inlet, outlet = socket.socketpair()
    inlet.setblocking(False)
    loop, thread, size = asyncio.get_running_loop(), ThreadPoolExecutor(1, "archive"), 0
    packed = loop.run_in_executor(thread, _unpack, outlet)
    try:
        with inlet, suppress(ConnectionError):  # the thread knows why
            async for chunk in response.content.iter_any():
                if (size := size + len(chunk)) > MAX_ARCHIVE_BYTES:
                    raise TooLarge(_TOO_LARGE)
                await loop.sock_sendall(inlet, chunk)
        return await packed
    finally:
        packed.cancel()
        thread.shutdown(wait=False)


def _unpack(outlet: socket.socket) -> bytes:
    try:
        with outlet, BufferedReader(outlet.makefile("rb", 0), 1 << 16) as stream:
            return pack(kept_files(stream))
    except SourceTooLarge:
        raise TooLarge(_TOO_LARGE) from None
    except DamagedArchive:
        raise Transient("GitHub's archive is cut off or unreadable") from None
