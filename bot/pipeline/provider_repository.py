"""A provider's repository on GitHub: each thing is asked for once, and parsed once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar, cast
from weakref import WeakValueDictionary

from cachetools import TLRUCache
from pydantic import TypeAdapter

from bot.github.errors import Forbidden, GitHubError, RateLimited, TooLarge
from bot.github.repository import RepositoryApi
from bot.provider.changelog.parsing import Changelog, ReleaseNotes, parse_changelog_file, parse_release_notes
from bot.provider.files.packed import PackedTree
from bot.provider.files.selection import MAX_FILE_BYTES, changelogs_among
from bot.provider.source import Source

T = TypeVar("T")
_Request = Callable[[], Awaitable[tuple[bytes, float]]]  # gives an answer, and for how many seconds it holds

ANSWER_BYTES = 96 << 20  # both commits of the largest provider fit
PARSED_BYTES = 256 << 20

FAILURE_SECONDS = 60
MOVING_SECONDS = 10 * 60  # the default branch, release notes, and a tag that is missing
DAY_SECONDS = 24 * 60 * 60
FIXED_SECONDS = 7 * DAY_SECONDS  # what a commit fixes

_DOWNLOADS, _DOWNLOADS_PER_REPOSITORY, _THREADS = 8, 2, 8
# For estimates of memory.
_ENTRY_BYTES = 600
_PARSED_PER_BYTE = 30
_MOST_PARSED_BYTES = 60 << 20  # a `Source` keeps no more

_NOTES = TypeAdapter(list[ReleaseNotes])

logger = logging.getLogger(__name__)


class Unavailable(Exception):
    """It could not be read just now. Unlike a missing file, this says nothing about what the repository holds."""


class Answer(NamedTuple):
    """One of GitHub's. It is plain bytes, so that the Action can keep it between runs."""

    content: bytes
    expires: float  # in seconds since the epoch


class _Parsed(NamedTuple):
    value: Any
    size: int
    expires: float


class Shared:
    """What all repositories share, on one event loop. Every key starts with its repository."""

    def __init__(self, clock: Callable[[], float], answer_bytes: int, parsed_bytes: int) -> None:
        self.clock = clock
        self.answers: TLRUCache[str, Answer] = TLRUCache(
            answer_bytes, lambda _, answer, now: answer.expires, clock, lambda one: _ENTRY_BYTES + len(one.content)
        )
        self.parsed: TLRUCache[str, _Parsed] = TLRUCache(
            parsed_bytes, lambda _, parsed, now: parsed.expires, clock, lambda one: _ENTRY_BYTES + one.size
        )
        self.paused: TLRUCache[str, float] = TLRUCache(10_000, lambda _, seconds, now: now + seconds, clock)
        self.threads = ThreadPoolExecutor(_THREADS, "provider")  # not the loop's own, which every job needs
        self.downloads = asyncio.Semaphore(_DOWNLOADS)
        self.turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self.running: dict[object, asyncio.Task[Any]] = {}

    def start(self, work: Coroutine[Any, Any, T], key: str | None = None) -> asyncio.Task[T]:
        task = self.running[key or work] = asyncio.create_task(work)
        task.add_done_callback(lambda _: self.running.pop(key or work))
        return task


class ProviderRepository:
    """Every coroutine may raise Unavailable."""

    def __init__(self, api: RepositoryApi, shared: Shared) -> None:
        self._api, self._shared = api, shared
        self.key = f"{api.id} {api.full_name}"  # links hold the name, so a renamed repository starts afresh

    async def commit(self, tag: str | None = None) -> str | None:
        """Of the tag, or else of the default branch. None where there is none."""

        async def request() -> tuple[bytes, float]:
            commit = await self._api.commit_of(tag) or ""
            return commit.encode(), DAY_SECONDS if tag and commit else MOVING_SECONDS

        return (await self._answer(f"commit {tag or ''}", request)).content.decode() or None

    async def source(self, commit: str, *, is_head: bool = False) -> Source | None:
        """None where the archive is too large."""
        outgrown = f"{self.key} is too large"
        if outgrown in self._shared.answers:
            return None

        async def request() -> tuple[bytes, float]:
            try:
                async with self._turn("download", _DOWNLOADS_PER_REPOSITORY), self._shared.downloads:
                    return await self._api.archive(commit), FIXED_SECONDS
            except TooLarge:
                logger.warning("The archive of %s is too large, so its source is not read", self._api.full_name)
                if is_head:  # so will the next commit be, and a release is of no use without it
                    self._shared.answers[outgrown] = Answer(b"", self._shared.clock() + DAY_SECONDS)
                return b"", FIXED_SECONDS

        def parse(packed: bytes) -> tuple[Source | None, int]:
            if not packed:
                return None, 0
            tree = PackedTree(packed)
            size = len(packed) + _ENTRY_BYTES * len(tree.paths) + min(_PARSED_PER_BYTE * tree.size, _MOST_PARSED_BYTES)
            return Source(tree, self._url(commit)), size

        return await self._parsed("source", commit, request, parse)

    async def changelog_paths(self, commit: str) -> list[str]:
        """Not from the archive, which may be slow, fail, or be of no other use."""

        async def request() -> tuple[bytes, float]:
            paths = changelogs_among(await self._api.paths(commit, also_in="docs"))
            return " ".join(paths).encode(), FIXED_SECONDS

        return (await self._answer(f"changelogs {commit}", request)).content.decode().split()

    async def changelog(self, commit: str, path: str) -> Changelog:
        async def request() -> tuple[bytes, float]:
            try:
                return await self._api.file(path, commit, MAX_FILE_BYTES) or b"", FIXED_SECONDS
            except TooLarge:
                return b"", FIXED_SECONDS

        def parse(content: bytes) -> tuple[Changelog, int]:
            return parse_changelog_file(content, path, self._url(commit)), 4 * len(content)

        return await self._parsed("changelog", f"{commit} {path}", request, parse)

    async def release_notes(self) -> Changelog:
        async def request() -> tuple[bytes, float]:
            published = (one for one in await self._api.releases() if not one.prerelease)
            notes = [ReleaseNotes(r.tag, r.body, r.url, r.published_at and r.published_at.date()) for r in published]
            return _NOTES.dump_json(notes), MOVING_SECONDS

        def parse(content: bytes) -> tuple[Changelog, int]:
            return sum(map(parse_release_notes, _NOTES.validate_json(content)), Changelog()), 4 * len(content)

        return await self._parsed("changelog", "release notes", request, parse)

    async def compute(self, part: str, work: Callable[[], T]) -> T:
        """One thread for each part of a repository, so that a large one leaves threads for the others."""
        async with self._turn(part, 1):
            return await asyncio.get_running_loop().run_in_executor(self._shared.threads, work)

    def _url(self, commit: str) -> str:
        return f"{self._api.html_url}/blob/{commit}"

    def _turn(self, name: str, at_once: int) -> asyncio.Semaphore:
        return self._shared.turns.setdefault(f"{self.key} {name}", asyncio.Semaphore(at_once))

    async def _parsed(self, part: str, name: str, request: _Request, parse: Callable[[bytes], tuple[T, int]]) -> T:
        async def work() -> _Parsed:
            answer = await self._answer(f"{part} {name}", request)
            return _Parsed(*await self.compute(part, lambda: parse(answer.content)), answer.expires)

        return cast(T, (await self._once(self._shared.parsed, f"parsed {part} {name}", work)).value)

    async def _answer(self, name: str, request: _Request) -> Answer:
        paused, key = self._shared.paused, f"{self.key} {name}"

        async def work() -> Answer:
            if self.key in paused or key in paused:
                raise Unavailable
            try:
                content, seconds = await request()
            except GitHubError as error:
                logger.warning("Could not read the contents of %s: %s", self._api.full_name, error)
                is_refusal = isinstance(error, Forbidden | RateLimited)  # every other request would fare the same
                wait = error.retry_after if isinstance(error, RateLimited) else None
                paused[self.key if is_refusal else key] = max(wait or 0, FAILURE_SECONDS)
                raise Unavailable from error
            return Answer(content, self._shared.clock() + seconds)

        return await self._once(self._shared.answers, name, work)

    async def _once(self, cache: TLRUCache[str, T], name: str, work: Callable[[], Awaitable[T]]) -> T:
        """Issues that arrive together share the work."""
        key = f"{self.key} {name}"

        async def keep() -> T:
            value = await work()
            with suppress(ValueError):  # larger than the whole cache
                cache[key] = value
            return value

        with suppress(KeyError):
            return cache[key]
        return cast(T, await (self._shared.running.get(key) or self._shared.start(keep(), key)))
