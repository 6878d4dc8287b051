"""An issue's thread, who may speak in it, and what has been said so far."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.triage.commands import STATEMENT_LINE, Explain, find_explain
from bot.triage.config import Config
from bot.triage.examine import Examination
from bot.triage.issue import Comment, Issue, LabelEvent
from bot.triage.thread import by_author, by_people


@dataclass(frozen=True, slots=True)
class Note:
    """A maintainer's own words on a bug. An empty one cancels the earlier ones."""

    comment_id: int
    text: str
    url: str


@dataclass(frozen=True, slots=True)
class StatedFix:
    """A maintainer's `/explain fixed VERSION`, or without a version `/explain not-fixed`."""

    comment_id: int
    version: str | None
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
    fix: StatedFix | None = None
    notes_after: int = 0  # the id of the last `none`, which removed the notes and the stated fixes above it

    last_notice_id: int = 0
    notice: str | None = None  # names a form's answer to a command that changed nothing
    nearest_rules: tuple[str, ...] = ()  # which the notice offers

    claim_withdrawn: bool = False  # by /explain not-duplicate
    marked_original: int | None = None  # from a maintainer's "Duplicate of #N"
    refused_labels: frozenset[str] = frozenset()  # removed by a person; in lower case, as GitHub ignores case in names

    def unread(self, thread: Sequence[Comment]) -> list[Comment]:
        read = max(self.read_up_to, self.last_command_id, self.last_notice_id)
        return [comment for comment in by_people(thread) if comment.id > read]

    def asked_by(self, comment: Comment) -> Self:
        return replace(self, last_command_id=comment.id, asked=True, retracted=False, notice=None)

    def without_notice_above(self, comment: Comment) -> Self:
        return self if self.last_notice_id > comment.id else replace(self, notice=None)

    def with_notice(self, comment: Comment, notice: str, nearest: Sequence[str] = ()) -> Self:
        return replace(self, last_notice_id=comment.id, notice=notice, nearest_rules=tuple(nearest))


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

    def statements(self, said: Corrections, trusted: Note | StatedFix | None) -> Iterator[tuple[Explain, Comment]]:
        """Maintainers' notes and words on the fix as they read now, the latest first. `trusted` outlives a role."""
        for comment in reversed(self.thread):
            is_trusted = (trusted and comment.id == trusted.comment_id) or self.by_maintainer(comment)
            may_be_one = comment.id > said.notes_after and is_trusted and STATEMENT_LINE.search(comment.body)
            if may_be_one and (command := find_explain(comment.body)):
                yield command, comment

    def holds_output(self, text: str) -> bool:
        findings = Examination(text, "", self.config, None).diagnose().findings
        return any(finding.is_firm or finding.attributes for finding in findings)

    def focused(self, asked: Corrections, comment: Comment) -> Corrections:
        """A chosen rule was about other output, unless the author's diagnosis stays above the new one."""
        keeps_rule = not by_author(self.issue, comment) and self.holds_output(self.issue.text)
        return replace(asked, focus_comment_id=comment.id, pinned_rule=asked.pinned_rule if keeps_rule else None)
