"""Changelog entries that may be the fix for a report."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from textwrap import shorten

from packaging.version import Version

from bot.provider.changelog.parsing import ChangelogEntry
from bot.provider.versions import parse_version

MAX_SHOWN_CHARACTERS = 160


@dataclass(frozen=True, slots=True)
class FixEntry:
    version: str  # without a leading v
    released_on: date | None
    text: str  # plain, short and not escaped
    url: str | None

    @classmethod
    def of(cls, entry: ChangelogEntry) -> "FixEntry":
        plain = entry.text.replace("`", "").replace("**", "")
        text = shorten(plain, MAX_SHOWN_CHARACTERS, placeholder="…")
        return cls(entry.release.version, entry.release.released_on, text, entry.url)


@dataclass(frozen=True, slots=True)
class FixTimeline:
    """Entries by where they stand from the reporter's version. Each part has the newest first."""

    later: tuple[FixEntry, ...] = ()
    included: tuple[FixEntry, ...] = ()
    unplaced: tuple[FixEntry, ...] = ()  # the reporter may or may not have them


def newest_first(entries: Iterable[FixEntry]) -> list[FixEntry]:
    return [entry for _, entry in _by_release(entries)]


def split_by_version(entries: Iterable[FixEntry], version: str | None, floor: str | None = None) -> FixTimeline:
    """`floor` is the oldest release that the reporter's constraint allows."""
    reported, ordered = parse_version(version), _by_release(entries)
    least = reported or parse_version(floor)
    above = tuple(entry for release, entry in ordered if not least or release > least)
    included = tuple(entry for release, entry in ordered if least and release <= least)
    return FixTimeline(above, included) if reported else FixTimeline((), included, above)


def _by_release(entries: Iterable[FixEntry]) -> list[tuple[Version, FixEntry]]:
    released = [(release, entry) for entry in entries if (release := parse_version(entry.version))]
    return sorted(released, key=lambda pair: pair[0], reverse=True)
