"""What the bot remembers of its dealings with one issue. It is stored as JSON: give any new field a default."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from bot.triage.issue import Issue, LabelEvent

Notice = Literal["help", "unknown-rule", "unknown-comment"]


@dataclass(frozen=True, slots=True)
class Record:
    live: bool = False  # opened while the App was installed
    provisional: bool = False  # judged before the repository's history was all indexed

    comment_id: int | None = None  # kept when a person deletes the comment, so that it does not come back unasked
    comment_digest: str | None = None  # of what the bot last wrote, to notice a person's edit
    shows_findings: bool = False  # rather than only a notice
    comment_deleted: bool = False  # by a person, and since replaced by a notice
    own_labels: frozenset[str] = frozenset()  # in lower case, as GitHub ignores case in names
    refused_labels: frozenset[str] = frozenset()  # removed by someone else

    last_command_id: int = 0
    asked: bool = False  # /explain was used, so the whole thread counts
    focus_comment_id: int | None = None  # the one comment to explain by itself
    pinned_rule: str | None = None
    retracted: bool = False
    corrected_by_maintainer: bool = False  # the pin or the retraction is a maintainer's
    last_notice_id: int = 0
    notice: Notice | None = None  # the answer to a command that changed nothing
    nearest_rules: tuple[str, ...] = ()

    claim_withdrawn: bool = False  # a person said that it is no duplicate or regression
    marked_original: int | None = None  # from a maintainer's "Duplicate of #N"

    @property
    def was_commanded(self) -> bool:
        return bool(self.last_command_id or self.last_notice_id)

    @property
    def is_managed(self) -> bool:
        """Whether the bot may write to the issue at all."""
        return self.live or self.was_commanded

    def with_labels_seen(self, issue: Issue, events: Iterable[LabelEvent], own_login: str) -> "Record":
        """Take in what has happened to the issue's labels.

        The events cover a write that landed just before a crash; the record covers events that GitHub has yet to list.
        """
        own, refused = set(self.own_labels), set(self.refused_labels)
        for event in events:
            label = event.label.lower()
            by_bot = event.actor is not None and event.actor.login == own_login
            if by_bot and event.added:
                own.add(label)
            else:
                own.discard(label)
            if not by_bot and not event.added:
                refused.add(label)
        present = {label.lower() for label in issue.labels}
        return replace(self, own_labels=frozenset(own & present), refused_labels=frozenset(refused | (own - present)))
