"""Everything that the provider's repository says about one issue."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from bot.provider.changelog.fixes import FixEntry, newest_first
from bot.provider.changelog.parsing import Changelog
from bot.provider.changelog.relevance import could_explain, names_attribute, names_resource
from bot.provider.crashes import Crash
from bot.provider.model import ResourceSource
from bot.provider.names import prefix_of
from bot.terraform.report import Signature

Part = Literal["source", "changelog"]  # documentation pages count as source


@dataclass(frozen=True, slots=True)
class ProviderKnowledge:
    """The default instance knows nothing."""

    sources: Mapping[str, ResourceSource] = field(default_factory=dict)  # by resource type
    documented: Mapping[str, frozenset[str]] = field(default_factory=dict)  # the names on each resource type's page
    crash: Crash | None = None  # where the panic's frames lie
    source_url: str | None = None  # append /path#Lline
    at_release: str | None = None  # the reporter's version, if `sources` were read at its tag
    prefixes: frozenset[str] = frozenset()  # of the types that the repository's files show it to serve; empty if unsure
    changelog: Changelog = field(default_factory=Changelog)
    unread: frozenset[Part] = frozenset()  # wanted, but GitHub failed, refused or was too slow for some or all of it

    def fixes(
        self, resource_type: str, attributes: Iterable[str], signature: Signature | None = None
    ) -> list[FixEntry]:
        """Released entries that name the resource and one of the dotted `attributes` as fixed, newest first."""
        paths = [attribute for attribute in attributes if attribute]
        declared = self.sources[resource_type].attributes if resource_type in self.sources else {}

        def concerns_it(text: str) -> bool:
            is_apt = names_resource(text, resource_type) and could_explain(text, signature)
            return is_apt and any(names_attribute(text, resource_type, path, declared) for path in paths)

        if self.is_foreign(resource_type):
            return []
        found = (FixEntry.of(entry) for entry in self.changelog.entries if concerns_it(entry.text))
        distinct = {(fix.version, fix.text): fix for fix in found}  # a rotated file may repeat a release
        return newest_first(distinct.values())

    def is_foreign(self, resource_type: str) -> bool:
        """True only where the repository's own files show that it serves other prefixes, and not this one."""
        return (
            bool(self.prefixes) and resource_type not in self.sources and prefix_of(resource_type) not in self.prefixes
        )
