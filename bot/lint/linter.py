"""Reads and checks one resource at a time."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from bot.lint.reach import Reach
from bot.provider.checks.changes.catalog import lint_change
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
    flaws: list[Reported] | None = None  # None where its schema or its create could not be read
    is_too_large: bool = False
    is_reached: bool = True  # by the change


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
        if found and self.reach and found.home.file.path not in self.reach.files:
            return Verdict(name, is_reached=False)
        source = found and model_of(found, gives_up=True)
        if not (found and source and source.attributes and source.runs["create"].start):
            return Verdict(name)
        subject = Subject(name, source.sdk)
        before = self._earlier.resource(subject, self.listing.prefixes(name)) if self._earlier else None
        if before is None:
            return Verdict(name, lint(name, source, self.disabled), source.is_too_large)
        if not before.attributes:  # an old flaw would pass for a new one
            return Verdict(name)
        return Verdict(name, lint_change(name, before, _versioned(source, found), self.disabled), source.is_too_large)

    @cached_property
    def _earlier(self) -> Source | None:
        """Most changes bring no flaw, and then only the schema of the base is looked at."""
        return Source(self.base, None, lambda found: _versioned(lazy_model_of(found), found)) if self.base else None


def _versioned(model: ResourceSource, found: Found) -> ResourceSource:
    return replace(model, versioning=versioning_of(found.adapter))
