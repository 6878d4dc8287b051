"""Bringing one issue into line with what should stand on it. The server and the Action do nothing else to an issue."""

from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, replace
from functools import partial

from bot.github.errors import Forbidden
from bot.github.repository import RepositoryApi
from bot.pipeline.deciding import NotYetVisible, Occasion, Pipeline
from bot.pipeline.ports import IssueStore
from bot.pipeline.triggers import RETRY_SECONDS, Occurrence, Trigger
from bot.pipeline.writing import carry_out, remove_doubles
from bot.triage.case import Case
from bot.triage.decide import Decision
from bot.triage.footprint import Footprint
from bot.triage.guidance import NO_GUIDANCE
from bot.triage.history import Entry, History
from bot.triage.issue import Issue
from bot.triage.record import Record
from bot.triage.thread import by_author, is_summary
from bot.triage.writes import Writes, writes_for

MAX_SAME_BUG = 100  # later reports that are looked at again, unless a maintainer's words have changed
MAX_RELATED = 20

_BY_PEOPLE = (Occurrence.OPENED, Occurrence.EDITED, Occurrence.COMMENT)


@dataclass(frozen=True, slots=True)
class Visit:
    """What was done, for the log."""

    before: Entry | None
    decision: Decision
    writes: Writes
    refused_labels: list[str]


@dataclass(frozen=True)
class Reconciler:
    pipeline: Pipeline
    api: RepositoryApi
    store: IssueStore
    log: Callable[[Visit], None]

    async def reconcile(self, trigger: Trigger, issue: Issue | None = None) -> AsyncIterator[Trigger]:
        """Gives the triggers that follow. Give `issue` if it has just been read. GitHub's errors pass through.

        The triggers come before the index changes, so a caller that stores each at once loses none to a crash.
        """
        visiting = self._forget(trigger) if trigger.occurrence is Occurrence.GONE else self._visit(trigger, issue)
        async for following in visiting:
            yield following

    async def _forget(self, trigger: Trigger) -> AsyncIterator[Trigger]:
        history = await self.store.history(trigger.number, is_needed=True)
        before = await self.store.last_entry(trigger.number)
        for number in await self._followers(trigger.number, before, None, may_have_lost_keys=True):
            yield Trigger(number)
        await self.pipeline.compute(partial(history.remove, trigger.number))
        await self.store.forget(trigger.number)

    async def _visit(self, trigger: Trigger, issue: Issue | None) -> AsyncIterator[Trigger]:
        issue = issue or await self.api.issue(trigger.number)
        if trigger.changed_at and issue.updated_at < trigger.changed_at:
            raise NotYetVisible
        if issue.is_pull_request or is_summary(issue) or self.pipeline.identity.opened(issue):
            return
        record = await self.store.record(issue.number)
        case = await self.pipeline.examine(issue, Occasion(answers=True, comment_id=trigger.comment_id), record)
        is_rewritten = trigger.occurrence is Occurrence.EDITED
        history = await self.store.history(issue.number, is_needed=is_rewritten or case.may_involve_others)
        if not case.live:
            case = replace(case, live=trigger.occurrence is Occurrence.OPENED or await self.store.is_new(case))
        before = await self.store.last_entry(issue.number)
        is_authors = any(one.id == trigger.comment_id and by_author(issue, one) for one in case.thread or ())
        may_be_new = is_authors or case.is_answering or trigger.occurrence in (Occurrence.OPENED, Occurrence.EDITED)
        decision = await self._decide(await self.pipeline.with_model(case, before, is_prompted=may_be_new), history)
        writes = writes_for(decision, is_prompted=record is not None or trigger.occurrence in _BY_PEOPLE)

        # A command's trigger may stand in for an edit, which on an issue without a diagnosis no write would show.
        is_rewritten |= bool(writes.update or writes.delete or case.unanswered or case.corrections.marked_original)
        for number in await self._followers(issue.number, before, decision.entry, may_have_lost_keys=is_rewritten):
            yield Trigger(number)
        if case.may_read_more and trigger.retries < len(RETRY_SECONDS):
            yield Trigger(issue.number, retries=trigger.retries + 1)
        await self.pipeline.compute(partial(history.add, decision.entry))
        try:
            self.log(Visit(before, decision, writes, await self._write(decision, writes, record)))
        except Forbidden:
            if not (await self.api.issue(issue.number)).locked:  # locked since it was read: nothing to try again
                raise

    async def _decide(self, case: Case, history: History) -> Decision:
        while True:
            decision = await self.pipeline.decide(case, history)
            needed = [*decision.verdict.cited, *decision.verdict.rests_on]
            if not await self.store.drop_deleted(needed if decision.comment or decision.labels else []):
                return decision

    async def _write(self, decision: Decision, writes: Writes, stored: Record | None) -> list[str]:
        case, record = decision.case, replace(stored or Record(), live=decision.case.live)

        async def keep(footprint: Footprint) -> None:
            nonlocal record
            record = replace(record, footprint=footprint)
            await self.store.keep(decision, record)

        refused = await carry_out(self.api, decision, writes, record.footprint, keep)
        if writes.post and self.pipeline.identity.is_shared:  # so another run may have posted at the same time
            await remove_doubles(self.api, case.issue.number, self.pipeline.identity)
        # Last, since a command that the record holds counts as answered. One may point at a log that is yet to be read.
        final = record if case.may_read_more_logs else replace(record, corrections=case.corrections)
        if final != Record() or stored:
            await self.store.keep(decision, final)
        return refused

    async def _followers(
        self, number: int, before: Entry | None, after: Entry | None, *, may_have_lost_keys: bool
    ) -> list[int]:
        """The other issues whose comments or entries may rest on this one's entry."""
        store, entries = self.store, [entry for entry in (before, after) if entry]
        if store.knows_last_entries and before and after and replace(before, updated_at=after.updated_at) == after:
            return []
        has_new_guidance = len({entry.guidance if entry else NO_GUIDANCE for entry in (before, after)}) > 1
        has_new_chain = before is None or after is None or before.follows != after.follows
        same_bug = {f"after:{number}", *(key for entry in entries for key in entry.follower_keys)}
        related = {key for entry in entries for key in entry.keys} - same_bug
        limit = None if has_new_guidance else MAX_SAME_BUG
        found = [
            # A visit to the backlog only mends an entry, which is of no use where entries are not kept.
            *await store.later_issues(same_bug, number, limit=limit, only_handled=not store.knows_last_entries),
            *await store.later_issues(related, number, limit=MAX_RELATED, only_handled=True),
        ]
        if may_have_lost_keys and not store.knows_last_entries:
            found += await store.later_issues(None, number, limit=MAX_RELATED, only_handled=True)
        if has_new_guidance or has_new_chain or not store.knows_last_entries:
            found += await self._reports_under({number}, after=0)
            if any(entry.guidance for entry in entries) or not store.knows_last_entries:
                # What is said on a duplicate also goes to the later reports of its original.
                found += await self._reports_under({entry.follows for entry in entries if entry.follows}, after=number)
        # The bot may have called a later original, which a maintainer has now named, a duplicate of this issue.
        found += (entry.duplicate_of for entry in entries if entry.duplicate_of and entry.duplicate_of > number)
        return sorted(set(found) - {number})

    async def _reports_under(self, originals: set[int], *, after: int) -> list[int]:
        """Those whose chains lead to these. A maintainer's "Duplicate of" can lead across errors, or back in time."""
        if not originals:
            return []
        later_issues = partial(self.store.later_issues, limit=MAX_SAME_BUG)
        chained, last = set(originals), originals
        while last and len(chained) < MAX_SAME_BUG:
            last = set(await later_issues({f"after:{one}" for one in last}, 0)) - chained
            chained |= last
        entries = [entry for one in chained if (entry := await self.store.last_entry(one))]
        same_bug = {key for entry in entries for key in entry.bug_keys}
        return [
            *await later_issues({f"after:{one}" for one in chained}, after, only_handled=True),
            *await later_issues(same_bug, max(after, min(chained)), only_handled=True),
        ]
