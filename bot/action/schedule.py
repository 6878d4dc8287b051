"""A scheduled or manual run: it keeps the index, catches up on cancelled runs, and posts the weekly summary."""

from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from bot.action.cache import Onset, Saved
from bot.action.cached_issues import CachedIssues, has_spare_quota
from bot.action.installation import WORKFLOWS
from bot.action.visits import ARRIVAL_SECONDS, Visits
from bot.github.errors import GitHubError
from bot.github.repository import RepositoryApi
from bot.github.retrying import with_retries
from bot.pipeline.backlog import repository_backlog
from bot.pipeline.deciding import Depth, Occasion, Pipeline
from bot.pipeline.feedback import gather_feedback
from bot.pipeline.provider_cache import ProviderCache
from bot.pipeline.summary_issue import SummaryIssue
from bot.pipeline.triggers import Trigger
from bot.triage.backlog import Selection, render_backlog
from bot.triage.config import Config
from bot.triage.issue import Issue
from bot.triage.summary import Week, last_due, render_summary

MAX_PAGES = 300
MAX_THREADS = 30
MAX_VISITS = 100
RESOURCES_READ_AHEAD = 5
LOOK_BACK = timedelta(days=7)  # for the catch-up, where no cache says when the last run was
LIST_LAG = timedelta(minutes=5)  # a change may reach GitHub's list this much later


class ScheduledRun:
    """It keeps `saved` fit to be stored at every step, so that a run that fails halfway still leaves its index."""

    def __init__(
        self,
        api: RepositoryApi,
        pipeline: Pipeline,
        files: ProviderCache,
        saved: Saved,
        now: datetime,
        *,
        is_manual: bool,
    ) -> None:
        self._api, self._pipeline, self._config, self._saved = api, pipeline, pipeline.config, saved
        self.is_manual = is_manual
        self._issues = CachedIssues(api, pipeline, saved, now, has_event=False)
        self._files, self._now = files, now

    async def run(self) -> None:
        week_end = _week_to_summarise(self._config, self._saved.summarised_until, self._now)
        await self._index(reads_all=self.is_manual or week_end is not None)
        visits = Visits(self._api, self._pipeline, self._files, self._issues, self._now)
        try:
            await visits.work_through(map(Trigger, self._saved.waiting), limit=MAX_VISITS)
        finally:
            self._saved.waiting = sorted(visits.left)
            if self._issues.listed_at:
                self._saved.entries = self._issues.to_save()
        if visits.left:
            print(f"{len(visits.left)} changed issues wait for the next run.")
        if week_end and self._issues.listed_at:
            await self._summarise(week_end)
        await self._read_provider_files()
        if visits.failure:
            raise visits.failure

    async def backlog(self, selection: Selection) -> str:
        """As Markdown, after a manual run."""

        async def oldest_first() -> AsyncIterator[Issue]:
            for _, issue in sorted(self._issues.listed.items()):
                yield issue

        may_ask = partial(has_spare_quota, self._api)
        found = await with_retries(
            lambda: repository_backlog(self._pipeline, oldest_first(), self._api.html_url, may_ask)
        )
        cut = "" if self._issues.known.is_whole else "Only the newest issues were read, to spare the hourly quota.\n\n"
        return cut + render_backlog(found, found.bugs(selection))

    async def _read_provider_files(self) -> None:
        """Those behind the latest reports, which the next are likely to need too. Only this run can cache them."""
        entries = sorted(self._issues.known.entries.items())
        latest = {entry.lead.resource_type: number for number, entry in entries if entry.lead}
        for number in sorted(latest.values())[-RESOURCES_READ_AHEAD:]:
            if has_spare_quota(self._api):
                with suppress(GitHubError):
                    await self._pipeline.examine(await self._api.issue(number), Occasion(depth=Depth.BODY))
        await self._files.arrival(ARRIVAL_SECONDS)

    async def _index(self, *, reads_all: bool) -> None:
        saved, issues, last = self._saved, self._issues, self._saved.listed_at
        # Only a whole list shows what was deleted, so each week starts with one.
        is_same_week = last is not None and last.isocalendar()[:2] == self._now.isocalendar()[:2]
        since = last - LIST_LAG if last and is_same_week and not reads_all else None
        await issues.refresh(max_pages=MAX_PAGES, max_threads=MAX_THREADS, since=since, keeps_text=self.is_manual)
        saved.onset = saved.onset or Onset(issues.last_number + 1, self._now)
        changed_since = last - LIST_LAG if last else self._now - LOOK_BACK
        changed = (number for number in issues.changed if issues.listed[number].updated_at >= changed_since)
        unread = (number for number in issues.changed if issues.known.entries[number].log_unread)
        saved.waiting = sorted({*saved.waiting, *changed, *unread})
        if issues.listed_at:
            saved.listed_at, saved.digest, saved.entries = (
                issues.listed_at,
                self._config.catalog.digest,
                issues.to_save(),
            )
        cut = "" if issues.listed_at else " The hourly quota cut the list short, so the next run reads it again."
        print(f"Listed {len(issues.listed)} issues; the index holds {len(issues.known.entries)}.{cut}")

    async def _summarise(self, until: datetime) -> None:
        week = Week(self._issues.known.entries.values(), until)
        summary_issue = SummaryIssue(self._api, WORKFLOWS)
        if week.has_news and not await with_retries(partial(summary_issue.holds, week)):
            if not has_spare_quota(self._api):
                print("The weekly summary waits for the next run.")
                return
            feedback = await with_retries(partial(gather_feedback, self._api, week, WORKFLOWS, self._config))
            number = await with_retries(partial(summary_issue.publish, render_summary(week, feedback), week))
            print(f"#{number}: weekly summary posted")
        self._saved.summarised_until = until


def _week_to_summarise(config: Config, last: datetime | None, now: datetime) -> datetime | None:
    if not config.summary or config.mode in ("dry-run", "explain-only"):
        return None
    until = last_due(config.summary, now)
    # Calendar weeks, so that changing the day does not give two summaries in one.
    return None if last and until.isocalendar()[:2] <= last.isocalendar()[:2] else until
