"""Which release shipped a change."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from packaging.version import Version

from bot.provider.changelog.parsing import Changelog, ReleaseHeading
from bot.provider.versions import parse_version


@dataclass(frozen=True, slots=True)
class ReleaseSearch:
    """A changelog, as seen from a bug that `faulty` still had and that someone now reports on `reported`."""

    changelog: Changelog
    faulty: Version | None
    reported: Version | None

    @property
    def latest(self) -> Version | None:
        """None also where the changelog stops short of the versions in use, and so cannot say what is unreleased."""
        newest = max((version for version, _ in self._published), default=None)
        is_behind = newest and any(version and version > newest for version in (self.faulty, self.reported))
        return None if is_behind else newest

    def citing(self, references: Collection[str]) -> ReleaseHeading | None:
        """The last to cite one, since a fix may come in parts. The reporter's own major version goes first."""
        found = [pair for pair in self._after_fault if not pair[1].references.isdisjoint(references)]
        return max(self._on_reporters_line(found), key=lambda pair: pair[0])[1] if found else None

    def announces(self, references: Collection[str]) -> bool:
        """Whether the section for the next release cites one."""
        if (latest := self.latest) is None:
            return False
        drafts = (r for r in self.changelog.releases if not r.published and _is_after(r, latest))
        return not self.changelog.upcoming.union(*(draft.references for draft in drafts)).isdisjoint(references)

    def first_since(self, day: date) -> ReleaseHeading | None:
        """None also where the older releases have moved to a file that was not read."""
        dated = [
            (release.released_on, version, release) for version, release in self._after_fault if release.released_on
        ]
        # A release of the same day may have come just before the change. It has, if someone still sees the bug on it.
        since = [(on, version, r) for on, version, r in dated if on > day or (on == day and version != self.reported)]
        if not since:
            return None
        _, version, release = min(since, key=lambda found: found[:2])
        reaches_back = any(r.released_on and r.released_on <= day for _, r in self._published)
        return release if reaches_back or (self.faulty and self.faulty.major == version.major) else None

    def has_none_since(self, day: date) -> bool:
        latest = self.latest
        released_on = next((r.released_on for version, r in self._published if version == latest), None)
        return released_on is not None and released_on <= day

    @property
    def _published(self) -> list[tuple[Version, ReleaseHeading]]:
        return [(v, r) for r in self.changelog.releases if r.published and (v := parse_version(r.version))]

    @property
    def _after_fault(self) -> list[tuple[Version, ReleaseHeading]]:
        return [pair for pair in self._published if self.faulty is None or pair[0] > self.faulty]

    def _on_reporters_line(self, found: list[tuple[Version, ReleaseHeading]]) -> list[tuple[Version, ReleaseHeading]]:
        return [pair for pair in found if self.reported and pair[0].major == self.reported.major] or found


def _is_after(release: ReleaseHeading, latest: Version) -> bool:
    version = parse_version(release.version)
    return version is not None and version > latest
