"""What people tell the bot in comments: `/explain` in its forms, and "Duplicate of #N"."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("commonmark").disable("inline")
_EXPLAIN = re.compile(r" {0,3}/explain(\s.*|)$", re.IGNORECASE)
_DUPLICATE_OF = re.compile(r"\bduplicate of:? (?:#|https?://[^/\s]+/([^/\s]+/[^/\s]+)/issues/)(\d{1,9})\b", re.I)
_DOUBT = re.compile(r"\?|n['’]t\b|\b(?:not|no|may|maybe|might|possibl[ey]|probably|likely|perhaps|if|could)\b", re.I)
_CODE = re.compile(r"(`+)[^`]+\1|<(code|pre)\b.*?(?:</\2>|\Z)", re.DOTALL)


def may_hold_command(body: str) -> bool:
    """A cheap first look, to spare most comments the Markdown parser."""
    lowered = body.lower()
    return "/explain" in lowered or "duplicate of" in lowered


def _own_words(body: str) -> Iterator[str]:
    """Each line outside quotes and code."""
    lines = re.split(r"\r\n?|\n", body)
    quote_depth = 0
    for token in _MARKDOWN.parse(body):
        if token.type.startswith("blockquote"):
            quote_depth += token.nesting
        elif token.type == "inline" and token.map and not quote_depth:
            start, end = token.map
            text = _CODE.sub(lambda code: "…" + "\n…" * code[0].count("\n"), "\n".join(lines[start:end]))
            for index, line in enumerate(text.split("\n"), start):
                # `/explain `RULE-ID`` is a command with a code span, not a command inside one.
                yield lines[index] if _EXPLAIN.match(line) else line


def find_explain(body: str) -> str | None:
    """The command's argument in lower case, which is empty for the bare command; None if there is no command."""
    for line in _own_words(body):
        if match := _EXPLAIN.match(line):
            word, *more = match[1].lower().split() or [""]
            word = word.strip("`.,<>")
            # In "/explain none of this makes sense" the words are only talk. An id or a link has a hyphen.
            return word if "-" in word or not more else ""
    return None


def find_original(body: str, repository: str) -> int | None:
    """The N of a plain statement "Duplicate of #N"; a question, a guess or a remark on another issue is none."""
    for line in _own_words(body):
        for sentence in re.split(r"(?<=[.!?])\s", line):
            match = _DUPLICATE_OF.search(sentence)
            is_plain = match and "#" not in sentence[: match.start()] and not _DOUBT.search(sentence)
            if match and is_plain and (match[1] or repository).lower() == repository.lower():
                return int(match[2])
    return None
