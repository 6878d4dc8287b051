"""Working through triggers, and those that follow from them, within one run."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from bot.action.cached_issues import CachedIssues, has_spare_quota
from bot.github.errors import Forbidden, Gone, RateLimited, Transient
from bot.github.repository import RepositoryApi
from bot.github.retrying import with_retries
from bot.pipeline.deciding import NotYetVisible, Pipeline
from bot.pipeline.provider_cache import ProviderCache
from bot.pipeline.reconciling import Reconciler, Visit
from bot.pipeline.triggers import Occurrence, Trigger
from bot.triage.issue import Issue

LAG_SECONDS = (1, 3)  # GitHub's reads can lag behind its events
LATE_WRITE_SECONDS = 10  # how long GitHub may go on with a request that it has given up on
LONGEST_WAIT = 10  # for a trigger that is due later; past that, the next scheduled run takes it up
ARRIVAL_SECONDS = 120  # for an archive that the comment went out without


class Visits:
    def __init__(
        self, api: RepositoryApi, pipeline: Pipeline, files: ProviderCache, issues: CachedIssues, now: datetime
    ) -> None:
        self._api, self._files, self._now = api, files, now
        if pipeline.reader:
            reader = replace(pipeline.reader, calls_elsewhere=issues.changed_today, catches_up=not issues.has_event)
            pipeline = replace(pipeline, reader=reader)
        self._reconciler = Reconciler(pipeline, api, issues, _log)
        self.left: set[int] = set()  # the issues that this run has not seen to
        self.failure: Exception | None = None  # one issue's own, which must not hold up the rest for ever

    async def work_through(self, triggers: Iterable[Trigger], *, limit: int, issue: Issue | None = None) -> None:
        """Earlier issues go first, since later ones rest on them. Give the first `issue` if it has just been read."""
        due, done, later = {trigger.number: trigger for trigger in triggers}, set[int](), list[Trigger]()
        self.left.update(due)
        while due and len(done) < limit and (issue or has_spare_quota(self._api)):
            trigger = due.pop(min(due))
            done.add(trigger.number)
            following = await self._guarded(trigger, issue)
            issue = None
            later += (one for one in following if one.wait)
            due = {one.number: one for one in following if one.number not in done} | due
            self.left = (self.left - {trigger.number}) | due.keys() | {one.number for one in later}
        if soon := [trigger for trigger in later if trigger.wait <= LONGEST_WAIT]:
            await asyncio.sleep(max(trigger.wait for trigger in soon))
            await self._files.arrival(ARRIVAL_SECONDS)
            await self.work_through(soon, limit=limit)

    async def _guarded(self, trigger: Trigger, issue: Issue | None) -> list[Trigger]:
        try:
            return await self._once_visible(trigger, issue)
        except (Transient, RateLimited, Forbidden):
            raise  # the others would fare the same
        except Exception as error:
            print(f"#{trigger.number}: failed")
            self.failure = error
            return []

    async def _once_visible(self, trigger: Trigger, issue: Issue | None) -> list[Trigger]:
        may_lag = trigger.occurrence is Occurrence.OPENED or trigger.comment_id or trigger.changed_at
        for wait in LAG_SECONDS if may_lag else ():
            with suppress(Gone, NotYetVisible):
                return await self._reconcile(trigger, issue)
            issue = None
            await asyncio.sleep(wait)
        try:  # the event's comment may be deleted, but this run can stand in for a cancelled one
            return await self._reconcile(replace(trigger, comment_id=0, changed_at=None), issue)
        except Gone:
            await self._api.issue_page(since=self._now)  # it raises if no issue can be seen at all
            print(f"#{trigger.number}: deleted or transferred")
            return await self._reconcile(Trigger(trigger.number, Occurrence.GONE), None)

    async def _reconcile(self, trigger: Trigger, issue: Issue | None) -> list[Trigger]:
        """Each further attempt reads the issue again, since a write that failed may have landed."""
        following: list[Trigger] = []
        attempts = 0

        async def attempt() -> None:
            nonlocal attempts
            attempts += 1
            async for one in self._reconciler.reconcile(trigger, issue if attempts == 1 else None):
                following.append(one)

        await with_retries(attempt)
        if attempts > 1:  # a failed write may yet land, and a visit removes a double
            await asyncio.sleep(LATE_WRITE_SECONDS)
            await with_retries(attempt)
        return following


def _log(visit: Visit) -> None:
    """The runner would obey a command in anyone's text. Rule ids hold none."""
    case, writes, refused = visit.decision.case, visit.writes, len(visit.refused_labels)
    rules = ", ".join(dict.fromkeys(finding.rule for finding in case.firm_findings)) or "no finding"
    counts = {
        "comment posted": bool(writes.post),
        "comment updated": bool(writes.update),
        "comment removed": len(writes.delete),
        "labels added": len(writes.add_labels) - refused,
        "labels removed": len(writes.remove_labels),
        "labels refused by GitHub, perhaps as archived": refused,
        "command answered": len(writes.reactions),
    }
    done = ", ".join(name for name, count in counts.items() if count) or "nothing to write"
    print(f"#{case.issue.number}: {rules}; {done}")
