"""What to read from a provider's repository for one issue, and at which commit."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar
from urllib.parse import quote

from bot.decoding import decode
from bot.provider.changelog.parsing import Changelog, parse_changelog, parse_release_notes
from bot.provider.declaration import ResourceSource
from bot.provider.documentation import listed_names, page_of
from bot.provider.following import follow_crash, follow_resource
from bot.provider.inquiry import Inquiry, Subject
from bot.provider.knowledge import Part, ProviderKnowledge
from bot.provider.layout import Layout
from bot.provider.locate import locate
from bot.provider.names import named_after, prefix_of, with_joined_prefix
from bot.provider.prefixes import has_own_file, provider_file, served_prefixes, stated_names, witnesses
from bot.provider.reader import Reader, Unavailable
from bot.provider.resource import Evidence
from bot.provider.snapshot import Allowance, Snapshot
from bot.provider.versions import parse_version, version_text

T = TypeVar("T")

MAX_RESOURCE_TYPES = 5

_FOR_TODAYS_FILES = 2  # kept back, to fit a patch to the default branch


class Gathering:
    """`known` grows while `run` goes on, and is sound at every moment, so a caller need not wait for the end."""

    def __init__(self, reader: Reader, inquiry: Inquiry) -> None:
        wanted: list[Part] = ["source", "changelog"] if inquiry.subjects or inquiry.frames else ["changelog"]
        self.known = ProviderKnowledge(unread=frozenset(wanted))  # until each has been read to its end
        self._failed: set[Part] = set()
        self._reader = reader
        self._inquiry = replace(inquiry, version=version_text(inquiry.version))
        self._types = [subject.resource_type for subject in inquiry.subjects]
        self._provider = inquiry.provider
        self._version = self._inquiry.version
        self._allowance = Allowance(reader.allowance)

    async def run(self) -> ProviderKnowledge:
        await asyncio.gather(self._read("source", self._read_resources), self._read("changelog", self._read_changes))
        return self.known

    async def _read(self, part: Part, reading: Callable[[str], Awaitable[None]]) -> None:
        with self._attempt(part):
            if head := await self._reader.commit(None):
                await reading(head)
        if part not in self._failed:
            self.known = replace(self.known, unread=self.known.unread - {part})

    @contextmanager
    def _attempt(self, part: Part) -> Iterator[None]:
        """A step that fails costs only its own lines. Not for use within remembered work, which must be whole."""
        try:
            yield
        except Unavailable:
            self._failed.add(part)

    async def _each(self, part: Part, steps: Iterable[Awaitable[None]]) -> None:
        async def attempt(step: Awaitable[None]) -> None:
            with self._attempt(part):
                await step

        await asyncio.gather(*map(attempt, steps))

    async def _layout(self, commit: str) -> Layout:
        async def work() -> Layout:
            paths, complete = await self._reader.paths(commit)
            return await asyncio.to_thread(Layout.of, paths, complete=complete)

        return await self._reader.remember(("layout", commit), work)

    async def _read_resources(self, head: str) -> None:
        with self._attempt("source"):
            await self._read_sources(head)
        await self._each("source", (self._read_page(head, one) for one in self._inquiry.subjects[:MAX_RESOURCE_TYPES]))

    async def _read_page(self, head: str, subject: Subject) -> None:
        """Only where a path is not in the schema, as far as that could be read."""
        source = self.known.sources.get(subject.resource_type)
        if all(source and path in source.attributes for path in subject.attributes if path):
            return
        if page := page_of(subject.resource_type, await self._layout(head)):

            async def work() -> frozenset[str]:
                return listed_names(decode(await self._reader.file(head, page) or b""))

            names = await self._reader.remember(("page", head, page), work)
            self.known = replace(self.known, documented={**self.known.documented, subject.resource_type: names})

    # Source

    async def _read_sources(self, head: str) -> None:
        today = await self._snapshot(head)
        if not all(map(self._is_named_after_provider, self._types)):
            with self._attempt("source"):
                await self._read_prefixes(today)
        with self._attempt("source"):
            if (tagged := await self._tagged_commit()) and (tagged == head or self._allowance.take()):
                await self._read_at(today if tagged == head else await self._snapshot(tagged), self._version, today)
        if not (self.known.sources or self.known.crash):
            await self._read_at(today, None, None)

    async def _snapshot(self, commit: str) -> Snapshot:
        return Snapshot(self._reader, commit, await self._layout(commit), self._allowance)

    async def _tagged_commit(self) -> str | None:
        for tag in (f"v{self._version}", self._version) if self._version else ():
            if self._allowance.take() and (commit := await self._reader.commit(tag)):
                return commit
        return None

    async def _read_at(self, snapshot: Snapshot, release: str | None, today: Snapshot | None) -> None:
        """One after the other, so that the allowance is spent in the same way each time."""

        def learn(**more: Any) -> None:
            self.known = replace(self.known, source_url=self._reader.url(snapshot.commit), at_release=release, **more)

        if self._inquiry.frames:
            with self._attempt("source"):
                following = partial(follow_crash, snapshot, self._inquiry.frames, today)
                if crash := await self._remembered(self._inquiry.frames, snapshot, today, following):
                    learn(crash=crash)
        subjects = [one for one in self._inquiry.subjects if not self.known.is_foreign(one.resource_type)]
        subjects = subjects[:MAX_RESOURCE_TYPES]
        for done, subject in enumerate(subjects, 1):
            reserve = len(subjects) - done + _FOR_TODAYS_FILES * (today not in (None, snapshot))
            needed = self._needed(subject.resource_type)
            question = (subject, self._provider, needed, reserve)
            with self._attempt("source"):
                reading = partial(_read_source, snapshot, subject, self._provider, needed, reserve, today)
                if source := await self._remembered(question, snapshot, today, reading):
                    learn(sources={**self.known.sources, subject.resource_type: source})

    async def _remembered(
        self, question: Hashable, snapshot: Snapshot, today: Snapshot | None, work: Callable[[], Awaitable[T]]
    ) -> T:
        """An answer from the cache uses up as much of the allowance as it did when it was worked out."""

        async def counted() -> tuple[T, int]:
            return await work(), self._allowance.left

        key = ("source", snapshot.commit, today and today.commit, question, self._allowance.left)
        answer, self._allowance.left = await self._reader.remember(key, counted)
        return answer

    def _needed(self, resource_type: str) -> Evidence:
        """Many providers have a resource_instance.go. It is `aws_instance` only in the one that serves `aws_`."""
        if self._is_named_after_provider(resource_type) or prefix_of(resource_type) in self.known.prefixes:
            return Evidence.NONE
        return Evidence.FULL_NAME if self._provider else Evidence.SHORT_NAME

    def _is_named_after_provider(self, resource_type: str) -> bool:
        return self._provider is not None and named_after(resource_type, self._provider)

    async def _read_prefixes(self, today: Snapshot) -> None:
        layout = today.layout

        async def work() -> frozenset[str]:
            files = await today.contents(witnesses(layout))
            return await asyncio.to_thread(served_prefixes, layout, self._provider, files)

        if layout.complete and (served := await self._remembered(("prefixes", self._provider), today, None, work)):
            also = (name for name in self._types if self._is_named_after_provider(name) or has_own_file(layout, name))
            self.known = replace(self.known, prefixes=served.union(map(prefix_of, also)))

    # Changes

    async def _read_changes(self, head: str) -> None:
        layout = Layout()
        with self._attempt("changelog"):  # only the tree names the older changelogs
            layout = await self._layout(head)
        paths = layout.changelogs or (() if layout.complete else ("CHANGELOG.md",))
        await self._each("changelog", (self._read_changelog(head, path) for path in paths))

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


async def _read_source(
    snapshot: Snapshot, subject: Subject, provider: str | None, needed: Evidence, reserve: int, today: Snapshot | None
) -> ResourceSource | None:
    """Of two implementations that could both give the error, link one and claim nothing."""
    readings = await locate(snapshot, subject.resource_type, needed)
    if not readings and (joined := await _as_its_files_name_it(snapshot, subject.resource_type, provider)):
        subject, readings = replace(subject, resource_type=joined), await locate(snapshot, joined, needed)
    match [one for one in readings if subject.sdk and one.sdk == subject.sdk] or readings:
        case [only]:
            newer = None if today is snapshot else today
            return await follow_resource(snapshot, only.path, subject, reserve=reserve, today=newer)
        case [first, *rivals]:
            return ResourceSource(first.path, first.sdk if all(one.sdk == first.sdk for one in rivals) else None)
    return None


async def _as_its_files_name_it(snapshot: Snapshot, resource_type: str, provider: str | None) -> str | None:
    """A file leaves out the whole of the provider's prefix, which may have several words."""
    if resource_type.count("_") < 2:
        return None
    if joined := with_joined_prefix(resource_type, [provider or ""]):
        return joined
    files = await snapshot.contents(provider_file(snapshot.layout))
    return with_joined_prefix(resource_type, (name for content in files.values() for name in stated_names(content)))
