"""Finding, creating and writing to a repository's one summary issue. Any of it may be repeated."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from bot.github.errors import Gone
from bot.github.repository import RepositoryApi
from bot.triage.footprint import Identity
from bot.triage.issue import Issue
from bot.triage.summary import Week, render_nudge
from bot.triage.thread import SUMMARY_MARKER, is_summary

TITLE = "Weekly triage summary"
_NOTICE_MARKER = "<!-- tf-triage:notice -->"
BEFORE_THE_FIRST = "tf-triage keeps its weekly summary here, and reports faults in its settings file."


@dataclass(frozen=True, slots=True)
class SummaryIssue:
    api: RepositoryApi
    identity: Identity
    number: int | None = None

    async def publish(self, summary: str, week: Week) -> int:
        body = f"{SUMMARY_MARKER}\n{summary}"
        issue = await self._find() or await self.api.create_issue(TITLE, body)
        if issue.body != body:
            await self.api.update_issue(issue.number, body)
        if nudge := render_nudge(week):
            year, number, _ = week.until.isocalendar()
            marker = f"<!-- tf-triage:week {year}-{number} -->"
            await self._comment_once(issue, f"{nudge} {marker}", marker)
        return issue.number

    async def holds(self, week: Week) -> bool:
        """For the Action, which may have no record of what it posted."""
        issue = await self._find()
        return issue is not None and f"week ending {(week.until - timedelta.resolution).date()}" in issue.body[:200]

    async def tell(self, notice: str) -> int:
        issue = await self._find() or await self.api.create_issue(TITLE, f"{SUMMARY_MARKER}\n{BEFORE_THE_FIRST}")
        await self._comment_once(issue, f"{notice} {_NOTICE_MARKER}", notice)
        return issue.number

    async def _find(self) -> Issue | None:
        if self.number:
            with suppress(Gone):
                return await self.api.issue(self.number)
        return next(filter(is_summary, await self.api.issues_by(self.identity.login or "")), None)

    async def _comment_once(self, issue: Issue, body: str, sign: str) -> None:
        if not issue.locked and not self.identity.comments(await self.api.comments(issue.number), sign):
            await self.api.create_comment(issue.number, body)
