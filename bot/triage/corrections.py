"""What people have told the bot about one issue, read from its thread and its label events."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Literal

from bot.diagnosis.engine import rules_that_fit
from bot.triage.commands import NOTE_LINE, Explain, find_explain, find_original
from bot.triage.config import Config
from bot.triage.examine import Examination
from bot.triage.issue import Comment, Issue, LabelEvent
from bot.triage.thread import by_author, by_people, thread_text

MAX_NOTE_CHARACTERS = 2000
MAX_OPEN_COMMANDS = 20  # the latest of those by people who are not maintainers; each may cost a diagnosis
RULES_OFFERED = 3

_LIKE_A_RULE = re.compile(r"\w+(?:-\w*)+")

Notice = Literal["help", "not-understood", "unknown-rule", "unfit-rule", "unknown-comment", "long-note"]


@dataclass(frozen=True, slots=True)
class Note:
    """A maintainer's own words on a bug. An empty one cancels the earlier ones."""

    comment_id: int
    text: str
    url: str


@dataclass(frozen=True, slots=True)
class Corrections:
    """The server stores it as JSON: give any new field a default."""

    read_up_to: int = 0  # the id of the last command that was looked at
    last_command_id: int = 0  # of the last one that asked for the diagnosis, or retracted it
    asked: bool = False  # /explain was used, so the whole thread counts
    focus_comment_id: int | None = None  # the one comment to explain by itself
    pinned_rule: str | None = None  # or cause
    pinned_at: int = 0  # the id of that command
    retracted: bool = False
    corrected_by_maintainer: bool = False  # the pin or the retraction is a maintainer's
    note: Note | None = None
    notes_after: int = 0  # the id of the last `none`, which removed the notes above it

    last_notice_id: int = 0
    notice: Notice | None = None  # the answer to a command that changed nothing
    nearest_rules: tuple[str, ...] = ()  # which the notice offers

    claim_withdrawn: bool = False  # by /explain not-duplicate
    marked_original: int | None = None  # from a maintainer's "Duplicate of #N"
    refused_labels: frozenset[str] = frozenset()  # removed by a person; in lower case, as GitHub ignores case in names

    def unread(self, thread: Sequence[Comment]) -> list[Comment]:
        read = max(self.read_up_to, self.last_command_id, self.last_notice_id)
        return [comment for comment in by_people(thread) if comment.id > read]


NO_CORRECTIONS = Corrections()


@dataclass(frozen=True, slots=True)
class Heard:
    """An `/explain` that was read for the first time."""

    comment: Comment
    obeyed: bool

    @property
    def reaction(self) -> str:
        return "+1" if self.obeyed else "confused"

    @property
    def has_reaction(self) -> bool:
        return self.reaction in self.comment.reactions


@dataclass(frozen=True, slots=True)
class Conversation:
    repository: str
    config: Config
    issue: Issue
    thread: Sequence[Comment] = ()
    label_events: Iterable[LabelEvent] = ()
    maintainers: Collection[str] = ()  # the logins, among those who gave commands, of the triage role and above

    def may_ask(self, comment: Comment) -> bool:
        audience = self.config.explain
        is_invited = audience == "everyone" or (audience == "author" and by_author(self.issue, comment))
        return is_invited or self.by_maintainer(comment)

    def by_maintainer(self, comment: Comment) -> bool:
        return comment.author is not None and comment.author.login in self.maintainers


def corrections_in(talk: Conversation, earlier: Corrections = NO_CORRECTIONS) -> tuple[Corrections, list[Heard]]:
    """The thread alone is enough. With `earlier`, a correction also outlives its comment and its author's role."""
    unread = earlier.unread(talk.thread)
    commands = {comment.id: command for comment in unread if (command := find_explain(comment.body))}
    invited = [c.id for c in unread if c.id in commands and talk.may_ask(c) and not talk.by_maintainer(c)]
    overtaken = set(invited[:-MAX_OPEN_COMMANDS])
    now, heard = earlier, []
    for comment in unread:
        if comment.id in commands and comment.id not in overtaken:
            after = _after(commands[comment.id], comment, now, talk) if talk.may_ask(comment) else None
            heard.append(Heard(comment, obeyed=after is not None))
            now = replace(after or now, read_up_to=comment.id)
        if original := find_original(comment.body, talk.repository):
            is_marked = talk.by_maintainer(comment) and original != talk.issue.number
            now = replace(now, read_up_to=comment.id, marked_original=original if is_marked else now.marked_original)
    removed = {event.label.lower() for event in talk.label_events if event.is_removal_by_person}
    return replace(_with_latest_note(now, talk), refused_labels=now.refused_labels | removed), heard


def _with_latest_note(said: Corrections, talk: Conversation) -> Corrections:
    """Read anew each time, since the bot must not go on quoting words that were changed or deleted."""
    trusted = said.note and said.note.comment_id
    for comment in reversed(talk.thread):
        may_note = comment.id > said.notes_after and (comment.id == trusted or talk.by_maintainer(comment))
        command = find_explain(comment.body) if may_note and NOTE_LINE.search(comment.body) else None
        if command and command.note is not None and len(command.note) <= MAX_NOTE_CHARACTERS:
            return _noted(command.note, comment, said)
    return replace(said, note=None)


def _after(command: Explain, comment: Comment, before: Corrections, talk: Conversation) -> Corrections | None:
    """None if the person may not give this command."""
    by_maintainer = talk.by_maintainer(comment)
    if command.note is not None:
        return _noted(command.note, comment, before) if by_maintainer else None
    if command.word == "not-duplicate":
        marked = None if by_maintainer else before.marked_original
        return replace(before, claim_withdrawn=True, marked_original=marked, notice=None)
    after = _explained(command, comment, before, talk)
    is_changed = (after.pinned_rule, after.retracted) != (before.pinned_rule, before.retracted)
    drops_note = before.note and before.note.text and not after.note
    if not by_maintainer and (drops_note or (is_changed and before.corrected_by_maintainer)):
        return None
    # A maintainer who repeats someone's correction makes it their own.
    is_correction = command.word in ("none", after.pinned_rule)
    if is_changed or (by_maintainer and is_correction):
        return replace(after, pinned_at=comment.id, corrected_by_maintainer=by_maintainer and is_correction)
    return after


def _noted(text: str, comment: Comment, before: Corrections) -> Corrections:
    if len(text) > MAX_NOTE_CHARACTERS:
        return _notice(before, comment, "long-note")
    notice = before.notice if before.last_notice_id > comment.id else None
    return replace(before, note=Note(comment.id, text, comment.url), notice=notice)


def _explained(command: Explain, comment: Comment, before: Corrections, talk: Conversation) -> Corrections:
    asked = replace(before, last_command_id=comment.id, asked=True, retracted=False, notice=None)
    names = sorted(talk.config.catalog.names)
    if command.word == "help":
        return _notice(before, comment, "help")
    if command.word == "none":
        cleared = replace(asked, pinned_rule=None, focus_comment_id=None, note=None, notes_after=comment.id)
        return replace(cleared, asked=False, retracted=True)
    if command.linked_comment:
        linked = next((one for one in talk.thread if one.id == command.linked_comment), None)
        is_readable = linked and _holds_output(linked.text, talk.config)
        return _focused(asked, linked, talk) if linked and is_readable else _notice(before, comment, "unknown-comment")
    is_pasted = _holds_output(comment.text, talk.config)
    if command.word in names:
        pinned = replace(
            asked, pinned_rule=command.word, focus_comment_id=comment.id if is_pasted else asked.focus_comment_id
        )
        fitting = _fitting_instead(pinned, talk)
        return pinned if fitting is None else _notice(before, comment, "unfit-rule", fitting)
    is_misspelt = _LIKE_A_RULE.fullmatch(command.word)
    if is_pasted and not is_misspelt:
        return _focused(asked, comment, talk)
    if "://" in command.word:
        return _notice(before, comment, "unknown-comment")
    if command.word or command.is_talk:
        nearest = get_close_matches(command.word[:100], names, RULES_OFFERED, cutoff=0 if is_misspelt else 0.6)
        return _notice(before, comment, "unknown-rule" if nearest else "not-understood", nearest)
    return replace(asked, focus_comment_id=None)


def _focused(asked: Corrections, comment: Comment, talk: Conversation) -> Corrections:
    """A chosen rule was about other output, unless the author's diagnosis stays above the new one."""
    keeps_rule = not by_author(talk.issue, comment) and _holds_output(talk.issue.text, talk.config)
    return replace(asked, focus_comment_id=comment.id, pinned_rule=asked.pinned_rule if keeps_rule else None)


def _fitting_instead(pinned: Corrections, talk: Conversation) -> list[str] | None:
    """None unless the chosen rule is about another kind of error than the report shows."""
    text, title = _report(pinned, talk), talk.issue.title
    if not Examination(text, title, talk.config, None, pinned.pinned_rule).diagnose().pin_refused:
        return None
    return rules_that_fit(text, talk.config.catalog, title=title)[:RULES_OFFERED]


def _report(pinned: Corrections, talk: Conversation) -> str:
    """The output that a chosen rule must fit. Other people's counts only where the author gave none."""
    issue, above = talk.issue, [one for one in talk.thread if one.id <= pinned.last_command_id]
    focus = next((one for one in above if one.id == pinned.focus_comment_id), None)
    if not (focus and by_author(issue, focus)):
        authors = thread_text(issue, above, 0, [one for one in above if by_author(issue, one)])
        if _holds_output(authors, talk.config):
            return authors
    return focus.text if focus else thread_text(issue, above, pinned.last_command_id)


def _notice(before: Corrections, comment: Comment, notice: Notice, nearest: Sequence[str] = ()) -> Corrections:
    return replace(before, last_notice_id=comment.id, notice=notice, nearest_rules=tuple(nearest))


def _holds_output(text: str, config: Config) -> bool:
    findings = Examination(text, "", config, None).diagnose().findings
    return any(finding.confidence != "low" or finding.attributes for finding in findings)
