"""Reads and checks one resource at a time."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from bot.lint.reach import Reach
from bot.provider.checks.changes.catalog import new_flaws, unsafe_changes
from bot.provider.checks.linting import Reported, lint
from bot.provider.files.tree import Tree
from bot.provider.inquiry import Subject
from bot.provider.model import ResourceSource
from bot.provider.sdks.listing import Lead, Listing
from bot.provider.sdks.recognizing import Found
from bot.provider.sdks.resources import lazy_model_of, model_of
from bot.provider.sdks.versioning import versioning_of
from bot.provider.source import Source


class Verdict(NamedTuple):
    resource_type: str
    status: Literal["checked", "too large", "unread", "not reached"]
    flaws: Sequence[Reported] = ()


@dataclass
class Linter:
    listing: Listing
    disabled: Collection[str]
    base: Tree | None
    reach: Reach | None  # of the change, unless everything counts

    def check_lead(self, lead: Lead) -> list[Verdict]:
        return [self._verdict(name, found) for name, found in self.listing.behind(lead)]

    def check_documented(self, resource_type: str) -> Verdict:
        return self._verdict(resource_type, self.listing.find(resource_type))

    def check_requested(self, resource_type: str) -> list[Verdict]:
        return [self._verdict(resource_type, one) for one in self.listing.implementations(resource_type)]

    def _verdict(self, name: str, found: Found | None) -> Verdict:
        if found is None:
            return Verdict(name, "unread")
        if self.reach and found.home.file.path not in self.reach.files:
            return Verdict(name, "not reached")
        source = model_of(found, gives_up=True)
        if not (source.attributes and source.runs["create"].start):
            return Verdict(name, "unread")
        subject = Subject(name, source.sdk)
        if self._earlier and (before := self._earlier.resource(subject, self.listing.prefixes(name))):
            return self._compared(name, before, _versioned(source, found))
        return Verdict(name, "too large" if source.is_too_large else "checked", lint(name, source, self.disabled))

    def _compared(self, name: str, before: ResourceSource, after: ResourceSource) -> Verdict:
        """Where the base cannot be followed to its end, an old flaw could pass for a new one."""
        if not before.attributes:
            return Verdict(name, "unread")
        unsafe, new = unsafe_changes(name, before, after, self.disabled), new_flaws(name, before, after, self.disabled)
        if new and before.is_too_large:
            return Verdict(name, "too large", unsafe)
        return Verdict(name, "too large" if after.is_too_large else "checked", new + unsafe)

    @cached_property
    def _earlier(self) -> Source | None:
        """Most changes bring no flaw, and then only the schema of the base is looked at."""
        return Source(self.base, None, lambda found: _versioned(lazy_model_of(found), found)) if self.base else None


def _versioned(model: ResourceSource, found: Found) -> ResourceSource:
    return replace(model, versioning=versioning_of(found.adapter))
