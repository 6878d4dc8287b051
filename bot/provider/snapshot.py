"""The Go files of one commit, read within a diagnosis's allowance."""

import asyncio
import re
from collections.abc import Iterable

from bot.provider.go import GoFile, GoName
from bot.provider.layout import Layout
from bot.provider.reader import Reader

_TAB = "\t"  # itself, since a POSIX pattern has no escape for it


class Allowance:
    """It counts what is asked for, cached or not, so that a warm cache gives the same result as a cold one."""

    def __init__(self, size: int) -> None:
        self.left = size

    def take(self, wanted: int = 1) -> bool:
        granted = self.left >= wanted
        self.left -= wanted * granted
        return granted


class Snapshot:
    def __init__(self, reader: Reader, commit: str, layout: Layout, allowance: Allowance) -> None:
        self.commit, self.layout, self.allowance = commit, layout, allowance
        self._reader = reader
        self._contents: dict[str, bytes | None] = {}
        self._parsed: dict[str, GoFile] = {}
        self._homes: dict[GoName, list[str] | None] = {}

    @property
    def absent(self) -> set[str]:
        """The files that were asked for in vain."""
        return {path for path, content in self._contents.items() if content is None}

    async def contents(self, paths: Iterable[str]) -> dict[str, bytes]:
        """Without the files that are missing, or that the allowance does not stretch to."""
        wanted = list(dict.fromkeys(paths))
        new = [path for path in wanted if path not in self._contents and self.allowance.take()]
        read = await asyncio.gather(*(self._reader.file(self.commit, path) for path in new))
        self._contents |= zip(new, read, strict=True)
        return {path: content for path in wanted if (content := self._contents.get(path)) is not None}

    async def files(self, paths: Iterable[str]) -> dict[str, GoFile]:
        contents = await self.contents(paths)
        for path in contents.keys() - self._parsed.keys():
            self._parsed[path] = await asyncio.to_thread(GoFile.parse, path, contents[path])
        return {path: self._parsed[path] for path in contents}

    async def search(self, word: str, pattern: str) -> list[str]:
        """Among the files that may be a resource's. Empty where the reader cannot search."""
        return await self._reader.search(self.commit, self.layout.go_files, word, pattern) or []

    async def home_of(self, name: GoName, resource_path: str, read: set[str]) -> str | None:
        """A file other than those `read` that declares the name, or that may do so by its path."""
        if name not in self._homes:
            owner, is_method, word = (re.escape(part) for part in name.name.rpartition("."))
            method = rf"^func \(([A-Za-z0-9_]+ )?\*?{owner or '[A-Za-z0-9_]+'}(\[.*\])?\) {word}\("
            other = rf"^(func {word}(\(|\[)|(type|var|const) {word}( |\[)|{_TAB}{word} +(=|struct|[A-Za-z.]+ +=))"
            files = self.layout.directories.get(name.directory, ())
            self._homes[name] = await self._reader.search(self.commit, files, word, method if is_method else other)
        if (found := self._homes[name]) is not None:
            return next((path for path in found if path not in read), None)
        return self.layout.likely_file(name.directory, name.name, resource_path, read)
