"""What to read from a provider's repository for one issue, and at which commit."""

import asyncio
from collections.abc import Awaitable, Iterable
from contextlib import suppress
from dataclasses import replace
from urllib.parse import quote

from bot.decoding import decode
from bot.provider.changelog import Changelog, parse_changelog, parse_release_notes
from bot.provider.declaration import ResourceSource
from bot.provider.knowledge import ProviderKnowledge
from bot.provider.layout import Layout
from bot.provider.locate import locate, read_files
from bot.provider.names import named_after, prefix_of
from bot.provider.prefixes import has_own_file, served_prefixes, witnesses
from bot.provider.reader import Reader, Unavailable
from bot.provider.resource import Evidence
from bot.provider.versions import parse_version, version_text

MAX_RESOURCE_TYPES = 5


class Gathering:
    """`known` grows while `run` goes on, and is sound at every moment, so a caller need not wait for the end."""

    def __init__(
        self, reader: Reader, resource_types: Iterable[str], provider: str | None, version: str | None
    ) -> None:
        self.known = ProviderKnowledge()
        self._reader = reader
        self._types = list(dict.fromkeys(resource_types))
        self._provider = provider
        self._version = version_text(version)

    async def run(self) -> ProviderKnowledge:
        with suppress(Unavailable):
            if self._types and (head := await self._reader.commit(None)):
                await _each([self._read_sources(head), self._read_changes(head)])
        return self.known

    async def _layout(self, commit: str) -> Layout:
        async def work() -> Layout:
            paths, complete = await self._reader.paths(commit)
            return await asyncio.to_thread(Layout.of, paths, complete=complete)

        return await self._reader.remember(("layout", commit), work)

    # Source

    async def _read_sources(self, head: str) -> None:
        if not all(map(self._is_named_after_provider, self._types)):
            with suppress(Unavailable):
                await self._read_prefixes(head)
        types = self._types[:MAX_RESOURCE_TYPES]
        if tagged := await self._tagged_commit():
            await _each(self._read_source(tagged, name, self._version) for name in types)
        if not self.known.sources:
            await _each(self._read_source(head, name, None) for name in types)

    async def _tagged_commit(self) -> str | None:
        if self._version is None:
            return None
        with suppress(Unavailable):
            return await self._reader.commit(f"v{self._version}") or await self._reader.commit(self._version)
        return None

    async def _read_source(self, commit: str, resource_type: str, release: str | None) -> None:
        if self.known.is_foreign(resource_type):
            return
        # Many providers have a resource_instance.go. It is `aws_instance` only in the one that serves `aws_`.
        if self._is_named_after_provider(resource_type) or prefix_of(resource_type) in self.known.prefixes:
            needed = Evidence.NONE
        else:
            needed = Evidence.FULL_NAME if self._provider else Evidence.SHORT_NAME

        async def work() -> ResourceSource | None:
            return await locate(self._reader, commit, await self._layout(commit), resource_type, needed)

        if source := await self._reader.remember(("source", commit, resource_type, needed), work):
            sources = {**self.known.sources, resource_type: source}
            self.known = replace(self.known, sources=sources, source_url=self._reader.url(commit), at_release=release)

    def _is_named_after_provider(self, resource_type: str) -> bool:
        return self._provider is not None and named_after(resource_type, self._provider)

    async def _read_prefixes(self, head: str) -> None:
        layout = await self._layout(head)

        async def work() -> frozenset[str]:
            files = await read_files(self._reader, head, witnesses(layout))
            return await asyncio.to_thread(served_prefixes, layout, self._provider, files)

        if layout.complete and (served := await self._reader.remember(("prefixes", head, self._provider), work)):
            also = (name for name in self._types if self._is_named_after_provider(name) or has_own_file(layout, name))
            self.known = replace(self.known, prefixes=served.union(map(prefix_of, also)))

    # Changes

    async def _read_changes(self, head: str) -> None:
        layout = Layout()
        with suppress(Unavailable):
            layout = await self._layout(head)
        paths = layout.changelogs or (() if layout.complete else ("CHANGELOG.md",))
        await _each(self._read_changelog(head, path) for path in paths)

        # Some providers stop keeping the file and leave it in place.
        recorded = {release.version for release in self.known.changelog.releases}
        newest = max(filter(None, map(parse_version, recorded)), default=None)
        reported = parse_version(self._version)
        if newest is None or (reported and reported > newest):
            notes = await self._reader.remember(("releases",), self._parse_releases, lasting=False)
            entries = tuple(entry for entry in notes.entries if entry.release.version not in recorded)
            self.known = replace(self.known, changelog=self.known.changelog + replace(notes, entries=entries))

    async def _read_changelog(self, head: str, path: str) -> None:
        async def work() -> Changelog:
            content = await self._reader.file(head, path) or b""
            url = self._reader.url(head)
            return await asyncio.to_thread(parse_changelog, decode(content), url and f"{url}/{quote(path)}")

        changelog = await self._reader.remember(("changelog", head, path), work)
        self.known = replace(self.known, changelog=self.known.changelog + changelog)

    async def _parse_releases(self) -> Changelog:
        releases = await self._reader.releases()
        return await asyncio.to_thread(lambda: sum(map(parse_release_notes, releases), Changelog()))


async def _each(steps: Iterable[Awaitable[None]]) -> None:
    """Side by side. One that fails costs only its own lines."""

    async def attempt(step: Awaitable[None]) -> None:
        with suppress(Unavailable):
            await step

    await asyncio.gather(*map(attempt, steps))
