"""A provider's repository on disk, for `--source DIR`."""

import asyncio
import os
import re
import subprocess
from collections.abc import Awaitable, Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar, cast

from cachetools import LRUCache

from bot.decoding import decode
from bot.provider.changelog.parsing import ReleaseNotes
from bot.provider.gathering import Gathering
from bot.provider.inquiry import Inquiry
from bot.provider.knowledge import ProviderKnowledge
from bot.provider.layout import SKIPPED_DIRECTORIES
from bot.provider.names import provider_name
from bot.provider.reader import MAX_FILE_BYTES

T = TypeVar("T")

_WORK_TREE = "work tree"
_REMEMBERED = 1024
_SEARCHED_BYTES = 64 << 20
_MODULE = re.compile(r"^module\s+(?:\S+/)?((?!v\d+\s)[^\s/]+)(?:/v\d+)?\s", re.MULTILINE)
_GITHUB_REMOTE = re.compile(r"(?:\w+://)?(?:[^@/]+@)?github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?", re.IGNORECASE)


class Checkout:
    """Reads the files as they are on disk, and a reporter's release from its tag where git has that."""

    def __init__(self, directory: Path) -> None:
        self._directory = Path(directory)
        self._reader = _DiskReader(self._directory)

    @property
    def repository(self) -> str:
        """A name for it that says which provider it holds, if its remote, its module or its folder has one."""
        module = _MODULE.search(decode(self._reader.on_disk("go.mod") or b""))
        names = [self._reader.repository or "", module[1] if module else "", self._directory.resolve().name]
        return next(filter(provider_name, names), names[-1])

    def knowledge(self, inquiry: Inquiry) -> ProviderKnowledge:
        gathering = Gathering(self._reader, inquiry)
        with ThreadPoolExecutor(1) as thread:  # the caller's own thread may be running an event loop
            return thread.submit(asyncio.run, gathering.run()).result()

    async def files(self, inquiry: Inquiry) -> ProviderKnowledge:
        """For the pipeline. It never waits, so an offline one can use it."""
        return self.knowledge(inquiry)


class _DiskReader:
    allowance = 48  # files cost no requests here, only time

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._remembered: LRUCache[Hashable, Any] = LRUCache(_REMEMBERED)
        self._searched: LRUCache[str, bytes] = LRUCache(_SEARCHED_BYTES, len)
        self._tags = set(self._git_text("tag", "--list").split())
        remotes = (self._git_text("config", f"remote.{name}.url") for name in ("upstream", "origin"))
        self.repository = next((match[1] for remote in remotes if (match := _GITHUB_REMOTE.fullmatch(remote))), None)
        # With uncommitted changes, a link to the commit could point at another line.
        is_clean = self._git("diff", "--quiet", "HEAD", "--") is not None
        self._head = self._git_text("rev-parse", "HEAD") if is_clean else None

    async def commit(self, tag: str | None) -> str | None:
        async def work() -> str | None:
            return self._git_text("rev-parse", "--verify", f"refs/tags/{tag}^{{commit}}") or None

        if tag is None:
            return _WORK_TREE
        return await self.remember(("tag", tag), work) if tag in self._tags else None

    async def paths(self, commit: str) -> tuple[Sequence[str], bool]:
        if commit != _WORK_TREE:
            return self._git_text("ls-tree", "-r", "-z", "--name-only", commit).split("\0"), True
        found: list[str] = []
        for parent, directories, files in os.walk(self._directory):
            directories[:] = [name for name in directories if name not in SKIPPED_DIRECTORIES and name[0] != "."]
            found += (Path(parent, name).relative_to(self._directory).as_posix() for name in files)
        return found, True

    async def file(self, commit: str, path: str) -> bytes | None:
        content = self.on_disk(path) if commit == _WORK_TREE else self._git("cat-file", "blob", f"{commit}:{path}")
        return content if content is not None and len(content) <= MAX_FILE_BYTES else None

    async def search(self, commit: str, paths: Sequence[str], word: str, pattern: str) -> list[str]:
        if commit != _WORK_TREE:
            found = self._git_text("grep", "-lzE", "-e", pattern, commit, "--", "*.go").split("\0")
            return sorted({name.partition(":")[2] for name in found}.intersection(paths))
        expression, needle = re.compile(pattern.encode(), re.MULTILINE), word.encode()
        contents = ((path, self._searchable(path)) for path in paths)
        return [path for path, content in contents if needle in content and expression.search(content)]

    def _searchable(self, path: str) -> bytes:
        if path not in self._searched:
            self._searched[path] = self.on_disk(path) or b""
        return self._searched[path]

    async def releases(self) -> Sequence[ReleaseNotes]:
        return ()  # they are on GitHub alone

    def url(self, commit: str) -> str | None:
        linked = self._head if commit == _WORK_TREE else commit
        return f"https://github.com/{self.repository}/blob/{linked}" if self.repository and linked else None

    async def remember(self, key: tuple[Hashable, ...], work: Callable[[], Awaitable[T]], *, lasting: bool = True) -> T:
        if key not in self._remembered:
            self._remembered[key] = await work()
        return cast(T, self._remembered[key])

    def on_disk(self, path: str) -> bytes | None:
        try:
            with (self._directory / path).open("rb") as file:
                return file.read(MAX_FILE_BYTES + 1)
        except OSError:
            return None

    def _git(self, *arguments: str) -> bytes | None:
        """None on failure, without git, and in a directory that is not itself a repository's root."""
        if not (self._directory / ".git").exists():
            return None
        try:
            return subprocess.run(["git", *arguments], cwd=self._directory, capture_output=True, check=True).stdout
        except (OSError, subprocess.CalledProcessError):
            return None

    def _git_text(self, *arguments: str) -> str:
        return decode(self._git(*arguments) or b"").strip()
