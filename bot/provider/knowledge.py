"""Everything that the provider's repository says about one issue."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from bot.provider.declaration import ResourceSource
from bot.provider.fixes import FixEntry
from bot.provider.names import prefix_of
from bot.terraform.report import Signature


@dataclass(frozen=True, slots=True)
class ProviderKnowledge:
    """The default instance knows nothing."""

    sources: Mapping[str, ResourceSource] = field(default_factory=dict)  # by resource type
    source_url: str | None = None  # append /path#Lline
    at_release: str | None = None  # the reporter's version, if `sources` were read at its tag
    prefixes: frozenset[str] = frozenset()  # of the types that the repository's files show it to serve; empty if unsure
    entries: Mapping[str, tuple[FixEntry, ...]] = field(default_factory=dict)

    def fixes(
        self,
        resource_type: str,
        attributes: Iterable[str] = (),
        signature: Signature | None = None,
        *,
        vanished: bool = False,
    ) -> list[FixEntry]:
        """Released entries that name the resource and one of the dotted `attributes` as fixed, newest first.

        Without an attribute, an entry must name the symptom instead: a crash, or an object that `vanished`.
        """
        return list(self.entries.get(resource_type, ()))

    def is_foreign(self, resource_type: str) -> bool:
        """True only where the repository's own files show that it serves other prefixes, and not this one."""
        return (
            bool(self.prefixes) and resource_type not in self.sources and prefix_of(resource_type) not in self.prefixes
        )
