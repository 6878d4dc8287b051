"""Bringing one issue into line with its decision: the index, then the comment, then the labels.

Every step compares first and writes second, so a job may be cut off anywhere and run again.
"""

from asyncio import to_thread
from dataclasses import replace
from typing import Any

from bot.diagnosis.catalog import builtin_catalog
from bot.service import logs, metrics
from bot.service.context import Workplace
from bot.service.examining import examine
from bot.triage.case import Case
from bot.triage.decide import Decision, decide
from bot.triage.history import Entry
from bot.triage.issue import Comment, Issue
from bot.triage.labels import label_style
from bot.triage.record import Record
from bot.triage.thread import (
    DIAGNOSIS_MARKER,
    POINTER_MARKER,
    digest_of,
    is_far_up,
    own_comments,
    pointer_to,
)


class Visit:
    """One job's dealings with one issue."""

    def __init__(self, place: Workplace, issue: Issue, stored: Record | None, own_login: str) -> None:
        self.place = place
        self.issue = issue
        self.record = stored or Record()
        self._stored = stored
        self._own_login = own_login
        self._thread: list[Comment] | None = None

    async def thread(self) -> list[Comment]:
        if self._thread is None:
            self._thread = await self.place.api.comments(self.issue.number)
        return self._thread

    async def reconcile(self, *, may_start: bool) -> None:
        """Unless `may_start`, only what the bot has already put on the issue is kept up."""
        case = await examine(self.place, self.issue, self.record, await self.thread() if self.record.asked else ())
        # An unrelated issue on its first visit has nothing of the bot's on it, and gets nothing.
        if self.record.is_managed and (case.diagnosis.findings or self._stored or self.record.was_commanded):
            await self._observe()
        active = may_start or self.record.comment_id is not None or bool(self.record.own_labels)
        was_withdrawn = replace(case, record=self._stored or Record()).claim_withdrawn
        case = replace(case, record=self.record)
        if case.claim_withdrawn and not was_withdrawn:
            self.record = replace(self.record, comment_digest=None)  # the claim goes even from an edited comment
        decision = await to_thread(decide, case, self.place.index)
        provisional = self.place.stored.index_run is not None and self.record.is_managed
        await self._save(provisional=provisional and bool(decision.entry.fingerprints))
        await self._index(decision.entry, case)
        if self.issue.locked or not active:
            return
        if decision.governs_comment:
            await self._write_comment(decision, may_start=may_start)
        if decision.governs_labels:
            await self._write_labels(decision)

    async def point_to_comment(self) -> None:
        thread = await self.thread()
        own = own_comments(thread, self._own_login, DIAGNOSIS_MARKER)
        if own and is_far_up(thread, self._own_login):
            await self.place.api.create_comment(self.issue.number, pointer_to(own[0]))

    async def _observe(self) -> None:
        """Learn what stands on the issue now, and who put it there."""
        if own := own_comments(await self.thread(), self._own_login, DIAGNOSIS_MARKER):
            self.record = replace(self.record, comment_id=own[0].id)
        untouched = self._stored is None and self.issue.updated_at == self.issue.created_at
        events = [] if untouched else await self.place.api.label_events(self.issue.number)
        self.record = self.record.with_labels_seen(self.issue, events, self._own_login)

    async def _index(self, entry: Entry, case: Case) -> None:
        index = self.place.index
        before = await to_thread(index.entry, entry.number)
        await to_thread(index.save, entry, case.config.catalog.digest)
        # Not only when they changed: a crash just above must not cost the later issues their second look.
        keys = entry.bug_keys | (before.bug_keys if before else set())
        if keys and self.place.job.kind.changes_evidence:
            await self.place.recheck(await to_thread(index.followers, keys, entry.number))
        if entry.lead and not (before and before.lead):
            rules = [finding.rule for finding in case.diagnosis.findings if finding.confidence != "low"]
            for rule in rules:
                metrics.FINDINGS.labels(rule if rule in builtin_catalog().rules else "repository-rule").inc()
            verdict = {"duplicate_of": entry.duplicate_of, "regression_of": entry.regression_of}
            logs.info("diagnosed", rules=rules, mode=case.config.mode, **verdict)

    async def _write_comment(self, decision: Decision, *, may_start: bool) -> None:
        body = decision.comment
        if self.record.comment_id is None and not (body and may_start):
            return
        api, thread = self.place.api, await self.thread()
        own = own_comments(thread, self._own_login, DIAGNOSIS_MARKER)
        if self.record.comment_id is not None:
            untouched = (self.record.comment_digest, body and digest_of(body))
            if not own or (self.record.comment_digest and digest_of(own[0].body) not in untouched):
                return  # a person deleted or edited it
        if body is None:
            await self._save(comment_id=None, comment_digest=None, shows_findings=False)
            await self._delete([*own_comments(thread, self._own_login, POINTER_MARKER), *own])
            return
        if not own:
            own = [await api.create_comment(self.issue.number, body)]
            thread += own
            logs.info("comment posted")
        elif digest_of(own[0].body) != digest_of(body):
            await api.update_comment(own[0].id, body)
            logs.info("comment updated")
        await self._save(comment_id=own[0].id, comment_digest=digest_of(body), shows_findings=decision.shows_findings)
        await self._delete(own[1:])

    async def _delete(self, comments: list[Comment]) -> None:
        for comment in comments:
            await self.place.api.delete_comment(comment.id)
            (await self.thread()).remove(comment)
            logs.info("comment removed")

    async def _write_labels(self, decision: Decision) -> None:
        api, number = self.place.api, self.issue.number
        present = {label.lower(): label for label in self.issue.labels}
        for label in sorted(self.record.own_labels - {label.lower() for label in decision.labels}):
            await api.remove_label(number, present[label])
            await self._save(own_labels=self.record.own_labels - {label})
        if missing := [label for label in decision.labels if label.lower() not in present]:
            for label in missing:
                await api.ensure_label(label, *label_style(label, self.place.config))
            await api.add_labels(number, missing)
            logs.info("labelled", labels=missing)
            await self._save(own_labels=self.record.own_labels | {label.lower() for label in missing})

    async def _save(self, **changes: Any) -> None:
        self.record = replace(self.record, **changes)
        if self.record != (self._stored or Record()):
            await to_thread(self.place.records.save, self.issue.number, self.record)
            self._stored = self.record
