"""One issue through the pipeline, and then the later issues whose comments rest on it."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from bot.action.cache import Saved
from bot.action.events import Trigger
from bot.action.index import Issues, has_spare_quota
from bot.action.tenure import Tenure
from bot.github.errors import Forbidden, Gone
from bot.github.patience import patiently
from bot.github.repository import RepositoryApi
from bot.pipeline.deciding import Occasion, Pipeline
from bot.pipeline.writing import carry_out
from bot.triage.case import Case
from bot.triage.decide import Decision
from bot.triage.history import Entry
from bot.triage.issue import Issue
from bot.triage.thread import is_summary
from bot.triage.writes import Writes, writes_for

# For a run that an issue triggers.
MAX_PAGES = 100
MAX_THREADS = 3
MAX_FOLLOWERS = 20

LAG_SECONDS = (1, 3)  # GitHub's reads can lag behind its events
LATE_WRITE_SECONDS = 10  # how long GitHub may go on with a request that it has given up on


class _Outcome(NamedTuple):
    before: Entry | None
    decision: Decision
    writes: Writes


class Visits:
    def __init__(self, api: RepositoryApi, pipeline: Pipeline, saved: Saved, *, has_event: bool) -> None:
        """`has_event` if an issue's own event started the run."""
        self._api, self._pipeline, self._saved, self._has_event = api, pipeline, saved, has_event
        self.issues = Issues(api, pipeline, saved)
        self._tenure = Tenure(api, saved, self.issues.history)

    async def visit(self, trigger: Trigger, issue: Issue | None = None) -> None:
        """Give `issue` if it has just been read."""
        if trigger.is_gone:
            await self._forget(trigger.number)
            return
        if not (done := await self._settle(trigger, issue)):
            return
        before, decision, writes = done
        entry, marked = decision.entry, decision.case.corrections.marked_original or 0
        if (trigger.is_rewritten and writes != Writes()) or (before and _evidence(before) != _evidence(entry)):
            keys = entry.follower_keys | (before.follower_keys if before else set())
            # The bot may have called a later original a duplicate of this issue.
            await self._revisit(self.issues.followers(keys, entry.number), [marked] if marked > entry.number else [])

    async def _forget(self, number: int) -> None:
        await self._refresh()
        before = self.issues.history.entry(number)
        self.issues.history.remove(number)
        await self._revisit(self.issues.followers(before.follower_keys if before else set(), number))

    async def _revisit(self, followers: list[Entry], also: Iterable[int] = ()) -> None:
        known = (one for one in followers if one.number in self._saved.labelled or self._tenure.precedes(one))
        open_first = sorted(known, key=lambda entry: entry.closed_at is not None)[:MAX_FOLLOWERS]
        for number in sorted({*also, *(entry.number for entry in open_first)}):
            if has_spare_quota(self._api):
                await self._settle(Trigger(number, may_start=False))

    async def _settle(self, trigger: Trigger, issue: Issue | None = None) -> _Outcome | None:
        for wait in LAG_SECONDS if trigger.is_new or trigger.comment_id else ():
            with suppress(Gone):
                return await self._reconcile_patiently(trigger, issue)
            issue = None
            await asyncio.sleep(wait)
        try:  # the event's comment may be deleted, but this run can stand in for a cancelled one
            return await self._reconcile_patiently(replace(trigger, comment_id=None), issue)
        except Gone:
            await self._api.issue_page(since=datetime.now(UTC))  # it raises if no issue can be seen at all
            self.issues.history.remove(trigger.number)
            print(f"#{trigger.number}: deleted or transferred")
            return None

    async def _reconcile_patiently(self, trigger: Trigger, issue: Issue | None) -> _Outcome | None:
        """Each further attempt reads the issue again, since a write that failed may have landed."""
        attempts = 0

        async def attempt() -> _Outcome | None:
            nonlocal attempts
            attempts += 1
            return await self._reconcile(trigger, issue if attempts == 1 else None)

        done = await patiently(attempt)
        if done and done.writes.post and (attempts > 1 or not self._has_event):
            # The failed write may yet land, or the issue's own run may be posting too. This removes a double.
            await asyncio.sleep(LATE_WRITE_SECONDS if attempts > 1 else 0)
            await patiently(partial(self._reconcile, Trigger(trigger.number, may_start=False), None))
        return done

    async def _reconcile(self, trigger: Trigger, issue: Issue | None) -> _Outcome | None:
        issue = issue or await self._api.issue(trigger.number)
        if issue.is_pull_request or is_summary(issue):
            return None
        case = await self._pipeline.examine(issue, Occasion(answers=True, comment_id=trigger.comment_id))
        cached = self.issues.cached.get(issue.number)
        if _needs_history(case) or (cached and cached.lead):
            await self._refresh()
        before = cached or self.issues.history.entry(issue.number)
        case = replace(case, live=trigger.is_new or await self._tenure.covers(case, has_event=self._has_event))
        decision = await self._decide(case)
        self.issues.history.add(decision.entry)
        writes = _writes(decision, trigger)
        if not self.issues.is_whole and _drops_a_claim_unasked(decision, writes):
            writes = Writes()  # the original may be among the issues that were not listed
        try:
            refused = await carry_out(self._api, decision, writes)
        except Forbidden:
            if (await self._api.issue(issue.number)).locked:  # since it was read
                return None
            raise
        print(f"#{issue.number}: {_account_of(decision, writes, len(refused))}")
        return _Outcome(before, decision, writes)

    async def _decide(self, case: Case) -> Decision:
        while True:
            decision = await self._pipeline.decide(case, self.issues.history)
            verdict = decision.verdict
            cited = filter(None, (verdict.claimed, *verdict.related))
            is_shown = decision.comment or decision.labels
            if not (is_shown and await self.issues.drop_deleted(match.entry.number for match in cited)):
                return decision

    async def _refresh(self) -> None:
        if not self.issues.is_refreshed:
            await self.issues.refresh(max_pages=MAX_PAGES, max_threads=MAX_THREADS, since=self._saved.listed_at)


def _needs_history(case: Case) -> bool:
    """An unrelated issue does not, so its run lists no issues."""
    said = case.corrections
    return bool(case.diagnosis.findings or case.standing.comments or said.marked_original or said.note)


def _writes(decision: Decision, trigger: Trigger) -> Writes:
    writes, issue = writes_for(decision, may_start=trigger.may_start is not False), decision.case.issue
    # Only the bot's label shows that a person deleted its comment. Without one, a missing comment may be just that.
    is_sure = trigger.may_start or writes.add_labels or issue.updated_at == issue.created_at
    return writes if is_sure else writes_for(decision, may_start=False)


def _drops_a_claim_unasked(decision: Decision, writes: Writes) -> bool:
    case = decision.case
    dropped = case.config.labels.claims.intersection(map(str.lower, writes.remove_labels))
    return bool(dropped and case.firm_findings and not (case.is_answering or case.claim_withdrawn))


def _evidence(entry: Entry) -> tuple[object, ...]:
    return entry.fingerprints, entry.guidance, entry.duplicate_of


def _account_of(decision: Decision, writes: Writes, refused: int) -> str:
    """For the run's log, where the runner would obey a command in anyone's text. Rule ids hold none."""
    rules = ", ".join(dict.fromkeys(finding.rule for finding in decision.case.firm_findings)) or "no finding"
    counts = {
        "comment posted": bool(writes.post),
        "comment updated": bool(writes.update),
        "comment removed": len(writes.delete),
        "labels added": len(writes.add_labels) - refused,
        "labels removed": len(writes.remove_labels),
        "labels refused by GitHub, perhaps as archived": refused,
        "command answered": len(writes.reactions),
    }
    return f"{rules}; {', '.join(name for name, count in counts.items() if count) or 'nothing to write'}"
