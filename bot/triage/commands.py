"""What people tell the bot in comments: `/explain` in its forms, and "Duplicate of #N"."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches

from markdown_it import MarkdownIt

from bot.triage.config import Config
from bot.triage.issue import Comment, Issue
from bot.triage.record import Record

_MARKDOWN = MarkdownIt("commonmark").disable("inline")
_EXPLAIN = re.compile(r"^ {0,3}/explain(?:[ \t]+(\S+).*)?[ \t]*$", re.IGNORECASE | re.MULTILINE)
_DUPLICATE_OF = re.compile(r"\bduplicate of:? (?:#|https?://[^/\s]+/([^/\s]+/[^/\s]+)/issues/)(\d{1,9})\b", re.I)
_DOUBT = re.compile(r"\?|n['’]t\b|\b(?:not|no|may|maybe|might|possibl[ey]|probably|likely|perhaps|if|could)\b", re.I)
_CODE = re.compile(r"(`+)[^`]+\1|<(code|pre)\b.*?(?:</\2>|\Z)", re.DOTALL)
_COMMENT_LINK = re.compile(r"(?:/issues/(\d{1,9})/?)?#issuecomment-(\d{1,18})\b")


@dataclass(frozen=True, slots=True)
class Explain:
    argument: str  # in lower case; empty for the bare command
    below: str  # the rest of the comment, where output may be pasted


def may_hold_command(body: str) -> bool:
    """A cheap first look, to spare most comments the Markdown parser."""
    lowered = body.lower()
    return "/explain" in lowered or "duplicate of" in lowered


def _own_words(body: str) -> Iterator[tuple[int, str]]:
    """Each line and its index, outside quotes and code."""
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
                yield index, lines[index] if _EXPLAIN.match(line) else line


def find_explain(body: str) -> Explain | None:
    for index, line in _own_words(body):
        if match := _EXPLAIN.match(line):
            below = "\n".join(re.split(r"\r\n?|\n", body)[index + 1 :])
            return Explain((match[1] or "").strip("`.,<>").lower(), below)
    return None


def find_original(body: str, repository: str) -> int | None:
    """The N of a plain statement "Duplicate of #N"; a question or a guess is none."""
    for _, line in _own_words(body):
        for sentence in re.split(r"(?<=[.!?])\s", line):
            match = _DUPLICATE_OF.search(sentence)
            if match and not _DOUBT.search(sentence) and (match[1] or repository).lower() == repository.lower():
                return int(match[2])
    return None


def is_open_to(comment: Comment, issue: Issue, config: Config) -> bool:
    """Whether the settings let this person use /explain without being a maintainer."""
    is_author = comment.author is not None and comment.author == issue.author
    return config.explain == "everyone" or (config.explain == "author" and is_author)


def obey(
    record: Record,
    command: Explain,
    comment: Comment,
    *,
    issue: Issue,
    thread: Sequence[Comment],
    rule_ids: Collection[str],
    holds_output: bool,
    by_maintainer: bool,
) -> Record | None:
    """The record after the command, or None if it would undo a maintainer's correction."""
    if command.argument == "not-duplicate":
        return replace(record, claim_withdrawn=True, marked_original=None)
    if comment.id <= record.last_command_id:
        return record  # repeated, or overtaken by a later command
    answered = replace(record, last_command_id=comment.id, notice=None, nearest_rules=(), comment_id=None)
    afresh = replace(answered, asked=True, retracted=False, pinned_rule=None, focus_comment_id=None)

    if command.argument == "help":
        after = replace(answered, notice="help")
    elif command.argument == "none":
        after = replace(afresh, asked=False, retracted=True)
    elif link := _COMMENT_LINK.search(command.argument):
        in_thread = int(link[1] or issue.number) == issue.number and any(c.id == int(link[2]) for c in thread)
        focused = replace(afresh, focus_comment_id=int(link[2]))
        after = focused if in_thread else replace(answered, notice="unknown-comment")
    elif command.argument in rule_ids:
        focus = comment.id if holds_output else record.focus_comment_id
        after = replace(afresh, pinned_rule=command.argument, focus_comment_id=focus)
    elif holds_output:
        after = replace(afresh, focus_comment_id=comment.id)
    elif command.argument:
        nearest = get_close_matches(command.argument[:100], sorted(rule_ids), n=3, cutoff=0)
        after = replace(answered, notice="unknown-rule", nearest_rules=tuple(nearest))
    else:
        after = replace(afresh, pinned_rule=record.pinned_rule)

    if (after.pinned_rule, after.retracted) == (record.pinned_rule, record.retracted):
        return after
    if record.corrected_by_maintainer and not by_maintainer:
        return None
    return replace(after, corrected_by_maintainer=by_maintainer and bool(after.pinned_rule or after.retracted))
