"""What one commit's source says about an inquiry."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from threading import Lock

from cachetools import LRUCache

from bot.provider.crashes import Crash, find_crash, moved
from bot.provider.documentation import listed_names
from bot.provider.files.tree import Tree
from bot.provider.generated import generator_of
from bot.provider.go.packages import Packages
from bot.provider.go.types import Types
from bot.provider.inquiry import Inquiry, Subject
from bot.provider.knowledge import ProviderKnowledge
from bot.provider.model import ResourceSource
from bot.provider.names import named_after, prefix_of, prefixes_of
from bot.provider.prefixes import has_own_file, served_prefixes, stated_names
from bot.provider.sdks.recognizing import Found, resources_in
from bot.provider.sdks.registry import Registry
from bot.provider.sdks.resources import model_of
from bot.terraform.evidence.frames import Frame

MAX_RESOURCE_TYPES = 5
MAX_PARSED_BYTES = 2 << 20  # syntax trees take some thirty times the room of their source
_KEPT = 32  # models, and crashes


class Source:
    """Threads may share it."""

    def __init__(self, tree: Tree, url: str | None, read: Callable[[Found], ResourceSource] = model_of) -> None:
        self.tree, self.url, self._model_of = tree, url, read
        self._lock = Lock()
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._registry = Registry(Types(Packages(self.tree)))
        self._resources: LRUCache[tuple[Subject, frozenset[str]], ResourceSource | None] = LRUCache(_KEPT)
        self._crashes: LRUCache[object, Crash | None] = LRUCache(_KEPT)

    def _make_room(self) -> None:
        if self._registry.packages.parsed_bytes > MAX_PARSED_BYTES:
            self._start_afresh()

    def resource(self, subject: Subject, prefixes: frozenset[str]) -> ResourceSource | None:
        with self._lock:
            if (subject, prefixes) not in self._resources:
                self._make_room()
                self._resources[subject, prefixes] = self._read(subject, prefixes)
            return self._resources[subject, prefixes]

    def _read(self, subject: Subject, prefixes: frozenset[str]) -> ResourceSource | None:
        """Of two implementations that could both give the error, link one and claim nothing."""
        match self._registry.find(subject.resource_type, prefixes, subject.sdk):
            case [only]:
                return self._model_of(only)
            case [first, *rivals]:
                is_one_sdk = all(one.adapter.sdk == first.adapter.sdk for one in rivals)
                return ResourceSource(first.home.file.path, first.adapter.sdk if is_one_sdk else None)
        match self._registry.named_files(subject.resource_type) if prefixes else []:
            case [path] if not resources_in(self._registry.types, file := self._registry.packages.file(path)):
                # Its resource could not be made out, so the file is all that is known.
                is_data_source = b"datasource.ReadRe" in file.content
                return None if is_data_source else ResourceSource(path, generator=generator_of(file.content))
        return None

    def crash(self, frames: Sequence[Frame], earlier: Crash | None = None) -> Crash | None:
        """With `earlier`, where that crash's statement is in this commit."""
        with self._lock:
            key = (frames, earlier and (earlier.function.text, earlier.function.line, earlier.line))
            if key not in self._crashes:
                self._make_room()
                types = self._registry.types
                crash = moved(earlier, types, frames) if earlier else find_crash(types, frames)
                owners = resources_in(types, crash.function.file) if crash and crash.line else []
                found = replace(crash, resource=self._model_of(owners[0])) if crash and len(owners) == 1 else crash
                self._crashes[key] = found
            return self._crashes[key]


def read_source(inquiry: Inquiry, today: Source, release: Source | None) -> ProviderKnowledge:
    provider, tree, known = inquiry.provider, today.tree, ProviderKnowledge()
    types = [subject.resource_type for subject in inquiry.subjects]
    own = [name for name in types if provider and named_after(name, provider)]
    if own != types and (served := served_prefixes(tree, provider)):
        also = (name for name in types if name in own or has_own_file(tree, name))
        known = replace(known, prefixes=served.union(map(prefix_of, also)))

    def read(source: Source, subject: Subject) -> ResourceSource | None:
        name = subject.resource_type
        is_ours = name in own or prefix_of(name) in known.prefixes or not provider
        stated = [provider or "", *(stated_names(tree) if name.count("_") > 1 else ())]
        return source.resource(subject, prefixes_of(name, stated) if is_ours else frozenset())

    subjects = [one for one in inquiry.subjects if not known.is_foreign(one.resource_type)][:MAX_RESOURCE_TYPES]
    for source in filter(None, (release, today)):
        crash = source.crash(inquiry.frames) if inquiry.frames else None
        found = {subject: one for subject in subjects if (one := read(source, subject))}
        if source is release:
            found = {
                subject: replace(one, current=read(today, subject) or ResourceSource(""))
                for subject, one in found.items()
            }
            crash = crash and replace(crash, current=today.crash(inquiry.frames, crash) or Crash(crash.function, None))
        if found or crash:
            sources = {subject.resource_type: one for subject, one in found.items()}
            version = inquiry.version if source is release else None
            known = replace(known, sources=sources, crash=crash, source_url=source.url, at_release=version)
            break
    pages = {name: listed_names(tree, name) for name in types[:MAX_RESOURCE_TYPES]}
    return replace(known, documented={name: names for name, names in pages.items() if names is not None})
