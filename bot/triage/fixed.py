"""The life of a fix: where an earlier report's fix stands, seen from the version that a later reporter has."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from packaging.version import Version

from bot.provider.changelog.fixes import FixEntry
from bot.provider.changelog.parsing import Changelog
from bot.provider.changelog.releases import ReleaseSearch
from bot.provider.versions import parse_version
from bot.terraform.report import Versions
from bot.triage.case import Case
from bot.triage.history import Entry, FixRelease
from bot.triage.releases import ReleaseNews, is_still_unchanged, release_news

Stage = Literal[
    "unreleased",
    "newer",  # released, in a version newer than the reporter's
    "released",  # and the reporter names no version that tells whether they have it
    "not-newer",  # no release is known, but the reporter's version is no newer than one that had the bug
    "regression",  # the reporter's version has the fix, or nothing says that it lacks it
    "not-fixed",  # as a maintainer has said
]


@dataclass(frozen=True, slots=True)
class FixStatus:
    stage: Stage
    release: FixRelease | None = None
    faulty: str | None = None  # the version that the original was reported on
    reported: str | None = None  # the later reporter's, or `5.12.0 or later`


def stated_status(case: Case) -> FixStatus | None:
    """A maintainer's word goes before the changelog's and the source's."""
    if (stated := case.stated_fix) is None:
        return None
    release = FixRelease(stated.version, is_sure=True)
    return status_of(None, release, case.versions) if stated.version else FixStatus("not-fixed")


def status_of(faulty: str | None, release: FixRelease | None, versions: Versions) -> FixStatus:
    version, floor = versions.provider, versions.provider_floor
    reported, known_faulty = _roughly(version), _roughly(faulty)
    least = reported or _roughly(floor)
    stage: Stage
    if release and release.version is None:
        stage = "unreleased"
    elif release and (fixed_in := parse_version(release.version)) and (least is None or least < fixed_in):
        stage = "newer" if reported else "released"
    elif reported and known_faulty and reported <= known_faulty:
        stage, release = "not-newer", None
    else:
        stage = "regression"
    return FixStatus(stage, release, faulty, version or (floor and f"{floor} or later"))


def release_of_fix(original: Entry, changelog: Changelog, news: ReleaseNews, versions: Versions) -> FixRelease | None:
    """By the surest evidence there is: a citation, an entry's words, or the day on which the fix landed."""
    search = ReleaseSearch(
        changelog, _roughly(original.version), _roughly(versions.provider or versions.provider_floor)
    )
    references = _references_to(original)
    if cited := search.citing(references):
        return FixRelease(cited.version, cited.url, is_sure=True)
    if search.announces(references):
        return FixRelease(None, is_sure=True)
    merged_at = original.closure.merged_at if original.closure else None
    described = _described(original, news, search.faulty)
    # An entry from before the merge is about another fix.
    if described and not (merged_at and (described.released_on or date.min) < merged_at.date()):
        return FixRelease(described.version, described.url)
    if (landed_at := merged_at or original.closed_at) is None:
        return None
    if following := search.first_since(landed_at.date()):
        return FixRelease(following.version, is_by_date=True)
    return FixRelease(None, is_sure=bool(merged_at)) if search.has_none_since(landed_at.date()) else None


def release_for_open_issue(case: Case, entry: Entry, original: Entry | None) -> FixRelease | None:
    """The release that possibly fixed an issue that nobody has closed."""
    if is_still_unchanged(case.firm_findings):
        return None
    changelog, news = case.knowledge.changelog, release_news(case.firm_findings, case.versions, case.knowledge)
    if cited := ReleaseSearch(changelog, _roughly(case.version), None).citing(_references_to(entry)):
        return FixRelease(cited.version, cited.url, is_sure=True)
    if original and original.resolution == "completed":
        release = release_of_fix(original, changelog, news, case.versions)
        return release if release and release.named else None
    described = news.later or news.unplaced
    if described and (news.later or (described.released_on and described.released_on > entry.created_at.date())):
        return FixRelease(described.version, described.url)
    return None


def _references_to(entry: Entry) -> set[str]:
    """What a changelog may cite for the issue."""
    references = {str(entry.number)}
    if closure := entry.closure:
        references.update(map(str, closure.pull_requests), [closure.commit[:7]] if closure.commit else ())
    return references


def _described(original: Entry, news: ReleaseNews, faulty: Version | None) -> FixEntry | None:
    """An entry that names the resource and the attribute. One that the reporter has must have followed the original."""
    if had := news.included:
        is_after_version = faulty and (version := parse_version(had.version)) and version > faulty
        if is_after_version or (not faulty and had.released_on and had.released_on >= original.created_at.date()):
            return had
    entry = news.later or news.unplaced
    is_too_old = entry and faulty and (version := parse_version(entry.version)) and version <= faulty
    return None if is_too_old else entry


def _roughly(version: str | None) -> Version | None:
    """People write `1.2` for some 1.2.x. Taken as 1.2.0, it errs towards "upgrade" and away from "regression"."""
    return parse_version(version) or parse_version(f"{version}.0")
