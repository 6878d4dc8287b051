"""What gathering needs of a repository, be it on GitHub or on disk."""

from collections.abc import Awaitable, Callable, Hashable, Sequence
from typing import Protocol, TypeVar

from bot.provider.changelog import ReleaseNotes

T = TypeVar("T")

MAX_FILE_BYTES = 2 << 20


class Unavailable(Exception):
    """The repository could not be read just now. Unlike a missing file, this says nothing about what it holds."""


class Reader(Protocol):
    """Every coroutine may raise Unavailable."""

    async def commit(self, tag: str | None) -> str | None:
        """Of the tag, or else of the default branch. None where there is none."""

    async def paths(self, commit: str) -> tuple[Sequence[str], bool]:
        """The files' paths, and whether that is all of them."""

    async def file(self, commit: str, path: str) -> bytes | None:
        """None where it is missing, or larger than MAX_FILE_BYTES."""

    async def releases(self) -> Sequence[ReleaseNotes]:
        """The published ones."""

    def url(self, commit: str) -> str | None:
        """What a file's path is appended to, for a link."""

    async def remember(self, key: tuple[Hashable, ...], work: Callable[[], Awaitable[T]], *, lasting: bool = True) -> T:
        """The result of `work`, which need not be done again for this key. Only what a commit fixes is `lasting`."""
