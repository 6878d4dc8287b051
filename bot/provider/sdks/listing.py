"""Every resource of a provider."""

import re
from collections.abc import Callable, Iterator
from posixpath import dirname

from bot.provider.documentation import name_of, resource_pages
from bot.provider.files.tree import Tree
from bot.provider.go.packages import Packages
from bot.provider.go.types import Types
from bot.provider.names import prefixes_of
from bot.provider.sdks.framework import PREFIX
from bot.provider.sdks.recognizing import Found, named_resources
from bot.provider.sdks.registry import Registry

MAX_PARSED_BYTES = 5 << 20  # syntax trees take some thirty times the room of their source

_BEFORE_KEY = re.compile(rb"(?:^\s*|\[|Resource\(|egister\w*\()$")
_NAMES_ITSELF = re.compile(rb"[ *]resource\.MetadataRequest|\) ResourceType\(\) string")


class Listing:
    def __init__(self, tree: Tree, prefix: str) -> None:
        self._tree, self._prefix, self._packages = tree, prefix, Packages(tree)
        self._current = Registry(Types(Packages(tree)))
        # As in `"x_widget": build()`, `all["x_widget"] = build()` or `register("x_widget", build)`.
        self._key = re.compile(rb'"(%s_\w+)"(?::\s+[\w.]+\(|\] = |, )' % re.escape(prefix.encode()))

    def resources(self, is_wanted: Callable[[str | None], bool]) -> Iterator[tuple[str, Found | None]]:
        """Each type whose file `is_wanted`, with its code. Both are None for a documented type that is not found."""
        seen = {f"{self._prefix}_"}
        for name, found in self._registered():
            if name not in seen and is_wanted(found.home.file.path):
                yield name, found
            seen.add(name)
        for name in sorted({self._in_full(name_of(page)) for page in resource_pages(self._tree)} - seen):
            candidates = self._registry.find(name, prefixes_of(name, [self._prefix]))
            only = candidates[0] if len(candidates) == 1 else None
            if is_wanted(only.home.file.path if only else None):
                yield name, only

    @property
    def _registry(self) -> Registry:
        if self._current.packages.parsed_bytes > MAX_PARSED_BYTES:
            self._current = Registry(Types(Packages(self._tree)))
        return self._current

    def _registered(self) -> Iterator[tuple[str, Found]]:
        for path in self._packages.paths:
            content = b"" if self._packages.is_unused(f"./{dirname(path)}") else self._tree.read(path)
            if _NAMES_ITSELF.search(content):
                registry = self._registry
                named = named_resources(registry.types, registry.packages.file(path))
                yield from ((self._in_full(one.name), one) for one in named if one.name)
            for key in self._key.finditer(content):
                if _BEFORE_KEY.search(content[max(0, key.start() - 200) : key.start()].rpartition(b"\n")[2]):
                    registry, name = self._registry, key[1].decode()
                    yield from ((name, one) for one in registry.beside(registry.packages.file(path), key.start(), name))

    def _in_full(self, name: str) -> str:
        name = name.replace(PREFIX, self._prefix)
        return name if name.partition("_")[0] == self._prefix.partition("_")[0] else f"{self._prefix}_{name}"
