"""What each form of `/explain` does to an issue's record."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches

from bot.triage.config import Config
from bot.triage.examine import Examination
from bot.triage.issue import Comment, Issue
from bot.triage.record import Notice, Record

_COMMENT_LINK = re.compile(r"#issuecomment-(\d{1,18})\b")


@dataclass(frozen=True, slots=True)
class Order:
    argument: str
    comment: Comment
    by_maintainer: bool
    issue: Issue
    thread: Sequence[Comment]
    config: Config

    def obey(self, record: Record) -> Record | None:
        """The record afterwards, or None if the person may not give this order."""
        if not (self.by_maintainer or self._is_open_to_author):
            return None
        if self.argument == "not-duplicate":
            return replace(
                record, claim_withdrawn=True, marked_original=None if self.by_maintainer else record.marked_original
            )
        if self.comment.id <= record.last_command_id:
            return record  # repeated, or overtaken by a later command
        after = self._after(record)
        if (after.pinned_rule, after.retracted) == (record.pinned_rule, record.retracted):
            return after
        if record.corrected_by_maintainer and not self.by_maintainer:
            return None
        return replace(after, corrected_by_maintainer=self.by_maintainer and bool(after.pinned_rule or after.retracted))

    @property
    def _is_open_to_author(self) -> bool:
        audience = self.config.explain
        return audience == "everyone" or (audience == "author" and self.comment.author == self.issue.author)

    def _after(self, record: Record) -> Record:
        rule_ids = sorted(self.config.catalog.rules.keys() - self.config.catalog.disabled)
        pasted = self.comment.id if self._holds_output(self.comment) else None
        if self.argument == "help":
            return self._notice(record, "help")
        if self.argument == "none":
            return replace(self._afresh(record), asked=False, retracted=True)
        if link := _COMMENT_LINK.search(self.argument):
            if any(comment.id == int(link[1]) and self._holds_output(comment) for comment in self.thread):
                return self._afresh(record, focus=int(link[1]))
            return self._notice(record, "unknown-comment")
        if self.argument in rule_ids:
            return self._afresh(record, rule=self.argument, focus=pasted or record.focus_comment_id)
        if pasted:
            return self._afresh(record, focus=pasted)
        if self.argument:
            return self._notice(record, "unknown-rule", get_close_matches(self.argument[:100], rule_ids, 3, cutoff=0))
        return self._afresh(record, rule=record.pinned_rule)

    def _afresh(self, record: Record, rule: str | None = None, focus: int | None = None) -> Record:
        """The comment is written anew, even if a person had deleted or edited it."""
        return replace(
            record,
            last_command_id=self.comment.id,
            asked=True,
            retracted=False,
            pinned_rule=rule,
            focus_comment_id=focus,
            notice=record.notice if record.last_notice_id > self.comment.id else None,
            comment_id=None,
            comment_digest=None,
            comment_deleted=False,
        )

    def _notice(self, record: Record, notice: Notice, nearest: Sequence[str] = ()) -> Record:
        """An answer that leaves the diagnosis as it is: deleted, if a person deleted it."""
        if self.comment.id <= record.last_notice_id:
            return record
        is_missing = record.comment_id is not None and all(comment.id != record.comment_id for comment in self.thread)
        return replace(
            record,
            last_notice_id=self.comment.id,
            notice=notice,
            nearest_rules=tuple(nearest),
            comment_id=None,
            comment_digest=None,
            comment_deleted=record.comment_deleted or (is_missing and record.shows_findings),
        )

    def _holds_output(self, comment: Comment) -> bool:
        findings = Examination(comment.body, "", self.config, None).diagnose().findings
        return any(finding.confidence != "low" or finding.attributes for finding in findings)
