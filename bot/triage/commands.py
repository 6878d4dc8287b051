"""What people tell the bot in comments: `/explain` in its forms, and "Duplicate of #N"."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass

from bot.markdown_blocks import block_parser

BLOCKS = block_parser("lheading")

# They match at the start of any line. Searched for in a whole comment, they are a cheap first look.
EXPLAIN_LINE = re.compile(r"(?<![^\r\n]) {0,3}/explain(?!\S)", re.IGNORECASE)
NOTE_LINE = re.compile(EXPLAIN_LINE.pattern + r"\W++note\b", re.IGNORECASE)
STATEMENT_LINE = re.compile(EXPLAIN_LINE.pattern + r"\W++(?:note|(?:not-)?fixed)\b", re.IGNORECASE)

_DUPLICATE_OF = re.compile(r"\bduplicate of:? (?:#|https?://[^/\s]+/([^/\s]+/[^/\s]+)/issues/)(\d{1,9})\b", re.I)
_DOUBT = re.compile(r"\?|n['’]t\b|\b(?:not|no|may|maybe|might|possibl[ey]|probably|likely|perhaps|if|could)\b", re.I)
_CODE_EDGE = re.compile(r"`+|</?(?:code|pre)\b")
_COMMENT_LINK = re.compile(r"#issuecomment-(\d{1,18})\b")


@dataclass(frozen=True, slots=True)
class Explain:
    """One `/explain`, as it was written. The types in `forms/` give it a meaning."""

    word: str = ""  # the first, in lower case
    rest: str = ""  # of its line
    below: str = ""

    @property
    def keyword(self) -> str:
        """Empty where the word only opens a sentence, as in "/explain none of this makes sense"."""
        return self.word if "-" in self.word or not self.rest else ""

    @property
    def linked_comment(self) -> int | None:
        return int(link[1]) if (link := _COMMENT_LINK.search(self.word)) else None

    @property
    def note(self) -> str | None:
        return f"{self.rest}\n{self.below}".strip() if self.word == "note" else None


def find_explain(body: str) -> Explain | None:
    if "/explain" not in body.lower() or not EXPLAIN_LINE.search(body):
        return None
    lines = _lines(body)
    for index, line in _own_words(lines):
        if EXPLAIN_LINE.match(line):
            # From the line as written: "/explain `RULE-ID`" is a command with a code span, not a command inside one.
            _, word, rest = (*lines[index].split(maxsplit=2), "", "")[:3]
            return Explain(word.lower().strip("`.,:<>") or word, rest, "\n".join(lines[index + 1 :]))
    return None


def find_original(body: str, repository: str) -> int | None:
    """The N of a plain statement "Duplicate of #N"; a question, a guess or a remark on another issue is none."""
    if "duplicate of" not in body.lower():
        return None
    for _, line in _own_words(_lines(body)):
        for sentence in re.split(r"(?<=[.!?])\s", line):
            match = _DUPLICATE_OF.search(sentence)
            is_plain = match and "#" not in sentence[: match.start()] and not _DOUBT.search(sentence)
            if match and is_plain and (match[1] or repository).lower() == repository.lower():
                return int(match[2])
    return None


def holds_command(body: str, repository: str) -> bool:
    return find_explain(body) is not None or find_original(body, repository) is not None


def _lines(body: str) -> list[str]:
    return re.split(r"\r\n?|\n", body)


def _own_words(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Each line outside quotes and code, with its index."""
    quote_depth = 0
    for token in BLOCKS.parse("\n".join(lines)):
        if token.type.startswith("blockquote"):
            quote_depth += token.nesting
        elif token.type == "inline" and token.map and not quote_depth:
            start, end = token.map
            yield from enumerate(_without_code("\n".join(lines[start:end])).split("\n"), start)


def _without_code(text: str) -> str:
    """Each edge of a span is looked at once: a pattern that searched for its partner would take quadratic time."""
    edges = list(_CODE_EDGE.finditer(text))
    ends: defaultdict[str, deque[int]] = defaultdict(deque)
    for edge in edges:
        ends[edge[0]].append(edge.end())
    kept, position = [], 0
    for edge in edges:
        ends[edge[0]].popleft()
        is_tag = edge[0].startswith("<")
        partners = ends[edge[0].replace("<", "</")]
        if edge.start() >= position and "/" not in edge[0] and (partners or is_tag):
            end = partners[0] if partners else len(text)
            kept += [text[position : edge.start()], "…" + "\n…" * text.count("\n", edge.start(), end)]
            position = end
    return "".join((*kept, text[position:]))
