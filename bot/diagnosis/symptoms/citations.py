"""The other issues that a reporter points at, and what they say of each."""

import re
from dataclasses import dataclass
from typing import Literal

MAX_CITATIONS = 8

Stance = Literal["same", "similar", "different"]

_CITATION = re.compile(
    r"(?<![\w/&#])(?:#|GH-)(?P<short>\d{1,9})\b"
    r"|https?://[\w.-]{1,100}/(?P<repository>[\w.-]{1,100}/[\w.-]{1,100})/issues/(?P<long>\d{1,9})\b"
)
_NUMBER = re.compile(r"#\d")  # far quicker to look for
_SENTENCE_END = re.compile(r"[.!?;](?:\s|$)|\n\s*\n")
_DIFFERENT = re.compile(
    r"\b(?:unlike|unrelated|(?:different|distinct|separate|another) (?:bug|cause|issue|problem))\b"
    r"|\b(?:differ(?:s|ent)?|distinct|separate)(?: from| than| to)?\s*$"
    r"|(?:\bnot|n't)(?: \w+){0,3} (?:same|duplicate|dupe?|related)\b|(?:\bnot|isn't) $"
)
_SIMILAR = re.compile(r"\b(?:similar\w*|relate[sd]?|see also|cf|resembl\w+|reminds?|same (?:kind|class|sort|family))\b")
_REACH = 120  # characters either side of the number


@dataclass(frozen=True, slots=True)
class Citation:
    number: int
    stance: Stance
    repository: str | None = None  # in lower case, where a link names it


def read_citations(prose: str) -> tuple[Citation, ...]:
    """A reporter who cites an issue without hedging is taken to mean that it is the same."""
    cited: dict[tuple[int, str | None], Citation] = {}
    may_cite = _NUMBER.search(prose) or "/issues/" in prose or "GH-" in prose
    for found in _CITATION.finditer(prose) if may_cite else ():
        number, repository = int(found["short"] or found["long"]), found["repository"] and found["repository"].lower()
        if (number, repository) not in cited:
            cited[number, repository] = Citation(number, _stance(prose, found), repository)
        if len(cited) == MAX_CITATIONS:
            break
    return tuple(cited.values())


def _stance(prose: str, citation: re.Match[str]) -> Stance:
    before = _SENTENCE_END.split(prose[max(0, citation.start() - _REACH) : citation.start()])[-1].lower()
    after = _SENTENCE_END.split(prose[citation.end() : citation.end() + _REACH])[0].lower()
    # "Same as #1, in a different region" still says that it is the same, so only the number's own clause counts.
    if _DIFFERENT.search(before.rpartition(",")[2]) or (
        re.match(r"\W*(?:is|was|has|seems|looks)\b", after) and (_DIFFERENT.search(after.partition(",")[0]))
    ):
        return "different"
    return "similar" if _SIMILAR.search(before) or _SIMILAR.search(after) else "same"
