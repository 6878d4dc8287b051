"""What one commit's source says about an inquiry."""

import asyncio
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from bot.decoding import decode
from bot.provider.declaration import ResourceSource
from bot.provider.documentation import listed_names, page_of
from bot.provider.files.tree import Tree
from bot.provider.following import follow_crash, follow_resource
from bot.provider.inquiry import Inquiry, Subject
from bot.provider.knowledge import ProviderKnowledge
from bot.provider.layout import Layout
from bot.provider.locate import locate
from bot.provider.names import named_after, prefix_of, with_joined_prefix
from bot.provider.prefixes import has_own_file, provider_file, served_prefixes, stated_names, witnesses
from bot.provider.resource import Evidence
from bot.provider.snapshot import Allowance, Snapshot

MAX_RESOURCE_TYPES = 5


class Source:
    def __init__(self, tree: Tree, url: str | None) -> None:
        self.tree, self.url, self.layout = tree, url, Layout.of(tree.paths)
        self.answers: dict[tuple[Inquiry, Source | None], ProviderKnowledge] = {}

    async def file(self, commit: str, path: str) -> bytes | None:
        return self.tree.read(path) or None

    async def search(self, commit: str, paths: Sequence[str], word: str, pattern: str) -> list[str]:
        expression, needle = re.compile(pattern.encode(), re.MULTILINE), word.encode()
        return [path for path in paths if needle in (content := self.tree.read(path)) and expression.search(content)]

    def snapshot(self) -> Snapshot:
        return Snapshot(self, "", self.layout, Allowance(48))


def read_source(inquiry: Inquiry, today: Source, release: Source | None) -> ProviderKnowledge:
    if (inquiry, release) not in today.answers:
        with ThreadPoolExecutor(1) as thread:
            today.answers[inquiry, release] = thread.submit(asyncio.run, _read(inquiry, today, release)).result()
    return today.answers[inquiry, release]


async def _read(inquiry: Inquiry, today: Source, release: Source | None) -> ProviderKnowledge:
    now, provider, known = today.snapshot(), inquiry.provider, ProviderKnowledge()
    types = [subject.resource_type for subject in inquiry.subjects]
    own = [name for name in types if provider and named_after(name, provider)]
    if own != types and (served := served_prefixes(now.layout, provider, await now.contents(witnesses(now.layout)))):
        also = (name for name in types if name in own or has_own_file(now.layout, name))
        known = replace(known, prefixes=served.union(map(prefix_of, also)))
    for source, version in ((release, inquiry.version), (today, None)):
        if source is None or known.sources or known.crash:
            continue
        snapshot, newer = (now, None) if source is today else (source.snapshot(), now)
        crash = await follow_crash(snapshot, inquiry.frames, newer) if inquiry.frames else None
        sources = {}
        for subject in [one for one in inquiry.subjects if not known.is_foreign(one.resource_type)][:5]:
            is_ours = subject.resource_type in own or prefix_of(subject.resource_type) in known.prefixes
            needed = Evidence.NONE if is_ours else Evidence.FULL_NAME if provider else Evidence.SHORT_NAME
            if found := await _read_source(snapshot, subject, provider, needed, 0, newer):
                sources[subject.resource_type] = found
        if sources or crash:
            known = replace(known, sources=sources, crash=crash, source_url=source.url, at_release=version)
    for subject in inquiry.subjects[:MAX_RESOURCE_TYPES]:
        found = known.sources.get(subject.resource_type)
        is_declared = all(found and path in found.attributes for path in subject.attributes if path)
        if not is_declared and (page := page_of(subject.resource_type, now.layout)):
            names = listed_names(decode(today.tree.read(page)))
            known = replace(known, documented={**known.documented, subject.resource_type: names})
    return known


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
