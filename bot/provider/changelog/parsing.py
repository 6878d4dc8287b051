"""A changelog or a release's notes, as the entries that speak of a fix in a published release."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from urllib.parse import quote

from bot.decoding import decode
from bot.markdown_blocks import block_parser
from bot.provider.versions import parse_version, version_text

MAX_ENTRY_CHARACTERS = 1500

_BLOCKS = block_parser()
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()\s]*\)")
# A URL, `GH-12`, `#12`, or a commit in brackets.
_REFERENCE = re.compile(r"https?://[^\s)\]]+|\bGH-\d+|(?<![\w/])#\d+|(?<=[(\[])[0-9a-f]{7,40}(?=[)\]])")
_CITED = re.compile(
    r"(?:(?<![\w/])#|\bGH-|/(?:issues|pull)/)(\d{1,9})\b|(?:[(\[]|/commit/)([0-9a-f]{7})[0-9a-f]{0,33}\b"
)
_EMPTY_BRACKETS = re.compile(r"\s[(\[][\s,()\[\]]*[)\]]")
_CREDIT = re.compile(r"\sby @[\w\[\]-]+ in\s*$")

# `v1.2.0 (May 1, 2025)` or `Release [1.2.0]`, as the version and the rest.
_RELEASE = re.compile(
    r"\W*(?:(?:release|version)\s+)?\[?(v?\d+\.\d+\.\d+(?:-[a-z][0-9a-z.]*)?)(?![\w.]*\w)(.*)", re.IGNORECASE
)
_UNRELEASED = re.compile(
    r"unreleased|not (?:yet )?released|upcoming|pending|\btb[ad]\b|yanked|in progress", re.IGNORECASE
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATES = (
    re.compile(r"(?P<year>\d{4})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)"),
    re.compile(r"(?P<month>[a-z]{3})[a-z]{0,6}\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{4})"),
    re.compile(r"(?P<day>\d\d?)(?:st|nd|rd|th)? (?P<month>[a-z]{3})[a-z]{0,6},? (?P<year>\d{4})"),
)

# `BUG FIXES`, `Bug fixes:` or `**Bug fixes**`
_SECTION_LABEL = re.compile(r"[A-Z][A-Z /&-]{2,40}:?|[\w /&-]{3,30}:|\*\*[\w /&:-]{3,40}\*\*:?")
_FIX_SECTION = re.compile(r"fix|\bbugs?\b", re.IGNORECASE)
_IDLE_SECTION = re.compile(
    r"\bdoc|chore|internal|\btest|exporter|dependenc|revert|known issue|deprecat|contributor", re.IGNORECASE
)
_FIX_WORDS = re.compile(
    r"\b(?:(?:bug|hot)?fix(?:e[sd]|ing)?|correct(?:s|ed|ly)?|resolve[sd]?|prevent(?:s|ed)?|suppress(?:e[sd]|ion)?"
    r"|no longer (?:shows?|causes?|produces?|reports?|crash\w*|panics?|drifts?))\b",
    re.IGNORECASE,
)
_ADDITION = re.compile(r"(?:^|[:*-] )(?:add(?:s|ed)?|support(?:s|ed)?|new|feat)\b", re.IGNORECASE)
_SYMPTOM = re.compile(r"diffs?\b|drift|inconsisten|crash|panic", re.IGNORECASE)
_NOT_THE_PRODUCT = re.compile(
    r"(?<![\w`-])(?:docs?|documentation|typos?|tests?|sweepers?|lint\w*|exporter"
    r"|revert(?:s|ed)?|examples?(?<!for example))(?![\w`-])",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class ReleaseHeading:
    version: str
    released_on: date | None = None
    published: bool = True
    references: frozenset[str] = frozenset()  # the issue and pull request numbers, and short commit ids, that it cites
    url: str | None = None


@dataclass(frozen=True, slots=True)
class ChangelogEntry:
    release: ReleaseHeading
    text: str  # Markdown, without links
    page: str | None
    line: int | None = None

    @property
    def url(self) -> str | None:
        # GitHub shows a Markdown file's lines only in its plain view.
        return f"{self.page}?plain=1#L{self.line}" if self.page and self.line else self.page


@dataclass(frozen=True, slots=True)
class Changelog:
    releases: tuple[ReleaseHeading, ...] = ()
    entries: tuple[ChangelogEntry, ...] = ()
    upcoming: frozenset[str] = frozenset()  # the references under a heading such as "Unreleased", which has no version

    def __add__(self, other: "Changelog") -> "Changelog":
        return Changelog(self.releases + other.releases, self.entries + other.entries, self.upcoming | other.upcoming)


@dataclass(frozen=True, slots=True)
class ReleaseNotes:
    tag: str
    body: str
    url: str
    released_on: date | None


@dataclass(frozen=True, slots=True)
class _Block:
    text: str
    line: int
    heading_level: int = 0
    is_item: bool = False
    references: frozenset[str] = frozenset()


def parse_changelog(markdown: str, url: str | None = None) -> Changelog:
    """`url` is the file's page, by commit."""
    releases: list[ReleaseHeading] = []
    entries: list[ChangelogEntry] = []
    upcoming: set[str] = set()
    release, release_level, section = None, 0, ""
    for block in _blocks(markdown):
        if block.is_item:
            if release:
                releases[-1] = replace(releases[-1], references=releases[-1].references | block.references)
            elif not releases:
                upcoming |= block.references
            if release and release.published and _is_fix(block.text, section):
                entries.append(ChangelogEntry(release, block.text, url, block.line))
        elif heading := _release_of(block):
            release, release_level, section = heading, block.heading_level, ""
            releases.append(replace(heading, url=url and f"{url}?plain=1#L{block.line}"))
        elif block.heading_level and (_UNRELEASED.search(block.text) or _ends_release(block, release_level)):
            release = None
        else:
            section = block.text
    return Changelog(tuple(releases), tuple(entries), frozenset(upcoming))


def parse_changelog_file(content: bytes, path: str, commit_url: str | None) -> Changelog:
    return parse_changelog(decode(content), commit_url and f"{commit_url}/{quote(path)}")


def parse_release_notes(notes: ReleaseNotes) -> Changelog:
    version = version_text(notes.tag)
    if version is None or not _is_final(version):
        return Changelog()
    release, section = ReleaseHeading(version, notes.released_on), ""
    entries = []
    for block in _blocks(notes.body):
        if not block.is_item:
            section = block.text
        elif _is_fix(block.text, section):
            entries.append(ChangelogEntry(release, block.text, notes.url))
    return Changelog((replace(release, references=_references(notes.body), url=notes.url),), tuple(entries))


def _blocks(markdown: str) -> Iterator[_Block]:
    """Headings, labels such as `BUG FIXES:`, and list items. An item under a bare subject is given that subject."""
    tokens = _BLOCKS.parse(markdown.removeprefix("\ufeff"))
    subjects: list[str] = []
    for index, token in enumerate(tokens):
        if token.type == "list_item_open":
            subjects.append("")
        elif token.type == "list_item_close":
            subjects.pop()
        elif token.type == "inline" and token.map:
            opening, line = tokens[index - 1], token.map[0] + 1
            content, _, last_line = token.content.rpartition("\n")
            # Without a blank line before it, Markdown takes a label as part of the item above.
            trailing_label = bool(content) and last_line.isupper() and _SECTION_LABEL.fullmatch(last_line)
            text = _without_links(content if trailing_label else token.content)
            if opening.type == "heading_open":
                yield _Block(text, line, heading_level=int(opening.tag[1]))
            elif tokens[index - 2].type == "list_item_open":
                yield _Block("".join(subjects) + text, line, is_item=True, references=_references(token.content))
                subjects[-1] = f"{text.rstrip(':')}: " if text.endswith(":") or text.count(" ") < 3 else ""
            elif not subjects and (_SECTION_LABEL.fullmatch(text) or _is_bare_release(text)):
                yield _Block(text, line)
            if trailing_label:
                yield _Block(last_line, token.map[1])


def _references(markdown: str) -> frozenset[str]:
    return frozenset(number or commit for number, commit in _CITED.findall(markdown))


def _without_links(markdown: str) -> str:
    text = _LINK.sub(r"\1", " ".join(markdown[:MAX_ENTRY_CHARACTERS].split())).replace("\\_", "_")
    return _CREDIT.sub("", _EMPTY_BRACKETS.sub("", _REFERENCE.sub("", text))).strip()


def _is_bare_release(text: str) -> bool:
    return len(text) < 40 and bool(_RELEASE.match(text) and _date_in(text))


def _release_of(block: _Block) -> ReleaseHeading | None:
    match = _RELEASE.match(block.text)
    version = version_text(match[1]) if match else None
    if match is None or version is None:
        return None
    return ReleaseHeading(version, _date_in(match[2]), _is_final(version) and not _UNRELEASED.search(match[2]))


def _ends_release(heading: _Block, release_level: int) -> bool:
    """So that the items under a heading that could not be read are not credited to the release above it."""
    return heading.heading_level <= release_level and any(character.isdigit() for character in heading.text)


def _is_final(version: str) -> bool:
    parsed = parse_version(version)
    return parsed is not None and not parsed.is_prerelease


def _date_in(text: str) -> date | None:
    for pattern in _DATES:
        if match := pattern.search(text.lower()):
            with suppress(ValueError):
                month = int(match["month"]) if match["month"].isdigit() else _MONTHS.index(match["month"]) + 1
                return date(int(match["year"]), month, int(match["day"]))
    return None


def _is_fix(text: str, section: str) -> bool:
    if _FIX_SECTION.search(section):
        worded = True
    elif _IDLE_SECTION.search(section):
        worded = False
    else:
        worded = bool(_FIX_WORDS.search(text)) and (not _ADDITION.search(text) or bool(_SYMPTOM.search(text)))
    return worded and not _NOT_THE_PRODUCT.search(text.partition(". ")[0])
