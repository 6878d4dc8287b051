"""Every resource of a provider."""

import re
from collections.abc import Iterator
from typing import NamedTuple, get_args

from bot.provider.documentation import name_of, resource_pages
from bot.provider.files.tree import Tree
from bot.provider.go.packages import Packages
from bot.provider.go.syntax import package_of
from bot.provider.go.types import Types
from bot.provider.model import Sdk
from bot.provider.names import prefixes_of
from bot.provider.prefixes import served_prefixes, stated_names
from bot.provider.sdks.framework import PREFIX
from bot.provider.sdks.recognizing import Found, named_resources
from bot.provider.sdks.registry import Registry

MAX_PARSED_BYTES = 5 << 20  # syntax trees take some thirty times the room of their source

_BEFORE_KEY = re.compile(rb"(?:^\s*|\[|Resource\(|egister\w*\()$")
_NAMES_ITSELF = re.compile(rb"[ *]resource\.MetadataRequest|\) ResourceType\(\) string")
# These name a resource, and not a data source or anything else.
_RESOURCE_KEY = re.compile(rb'"\w+":\s+(?:\w+\.)?[rR]esource\w*\(')
_OWN_NAME = re.compile(
    rb'\*resource\.MetadataResponse\) \{\s+\w+\.TypeName = (?:\w+\.ProviderTypeName \+ )?"_?(\w+)"\s+\}'
)
_TYPED_NAME = re.compile(rb'Resource\) ResourceType\(\) string \{\s+return "(\w+)"')


class Lead(NamedTuple):
    """A file whose resources seem to name themselves, or a place in one that seems to register a type."""

    path: str
    resource_type: str | None = None
    position: int = 0


class Listing:
    def __init__(self, tree: Tree, provider: str | None) -> None:
        self._tree, self._prefix = tree, _prefix(tree, provider)
        self._names = [provider or "", *stated_names(tree)]
        self._current = Registry(Types(Packages(tree)))

    def leads(self) -> Iterator[Lead]:
        """Found without parsing."""
        packages = self._current.packages
        # As in `"x_widget": build()`, `all["x_widget"] = build()` or `register("x_widget", build)`.
        keys = re.compile(rb'"(%s_\w+)"(?::\s+[\w.]+\(|\] = |, )' % re.escape(self._prefix.encode()))
        for path in packages.paths:
            content = b"" if packages.is_unused(package_of(path)) else self._tree.read(path)
            if _NAMES_ITSELF.search(content):
                yield Lead(path)
            for key in keys.finditer(content):
                if _BEFORE_KEY.search(content[max(0, key.start() - 200) : key.start()].rpartition(b"\n")[2]):
                    yield Lead(path, key[1].decode(), key.start())

    def behind(self, lead: Lead) -> list[tuple[str, Found]]:
        """Each type, with its code."""
        registry = self._registry
        file = registry.packages.file(lead.path)
        if lead.resource_type:
            return [(lead.resource_type, one) for one in registry.beside(file, lead.position, lead.resource_type)]
        named = ((self._in_full(one.name), one) for one in named_resources(registry.types, file) if one.name)
        return [(name, one) for name, one in named if name != f"{self._prefix}_"]

    def spelled_at(self, lead: Lead) -> set[str]:
        """The types behind it whose code is so plain that they show without parsing."""
        content = self._tree.read(lead.path)
        if lead.resource_type:
            return {lead.resource_type} if _RESOURCE_KEY.match(content, lead.position) else set()
        return {self._in_full(name.decode()) for name in (*_OWN_NAME.findall(content), *_TYPED_NAME.findall(content))}

    def documented(self) -> set[str]:
        return {self._in_full(name_of(page)) for page in resource_pages(self._tree)}

    def named_files(self, resource_type: str) -> list[str]:
        return self._registry.named_files(resource_type)

    def find(self, resource_type: str) -> Found | None:
        """A documented type's code, unless there are rivals."""
        candidates = self._registry.find(resource_type, prefixes_of(resource_type, [self._prefix]))
        return candidates[0] if len(candidates) == 1 else None

    def implementations(self, resource_type: str) -> list[Found]:
        """All that may be the type's, in either SDK."""
        prefixes = self.prefixes(resource_type)
        found = (one for sdk in get_args(Sdk) for one in self._registry.find(resource_type, prefixes, sdk))
        return list({one.home.file.path: one for one in found}.values())

    def prefixes(self, resource_type: str) -> frozenset[str]:
        return prefixes_of(resource_type, self._names)

    @property
    def _registry(self) -> Registry:
        if self._current.packages.parsed_bytes > MAX_PARSED_BYTES:
            self._current = Registry(Types(Packages(self._tree)))
        return self._current

    def _in_full(self, name: str) -> str:
        """A page's name may leave out the prefix, or only its first word."""
        name, (first, _, rest) = name.replace(PREFIX, self._prefix), self._prefix.partition("_")
        if name.partition("_")[0] == first:
            return name
        return f"{first if rest and name.startswith(f'{rest}_') else self._prefix}_{name}"


def _prefix(tree: Tree, provider: str | None) -> str:
    """Of the provider's types. Its own files know better than the repository's name."""
    served, named = served_prefixes(tree, provider), (provider or "").partition("-")[0]
    stated = stated_names(tree)
    return stated[0] if stated else named if named in served or not served else min(served)
