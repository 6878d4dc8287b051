"""Telling a new issue from the backlog. GitHub does not say when a workflow was added, so this goes by evidence."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from bot.action.cache import Onset, Saved
from bot.github.errors import Gone
from bot.github.repository import RepositoryApi
from bot.triage.case import Case
from bot.triage.commands import find_explain
from bot.triage.footprint import QUOTED_NOTE, Identity, came_with_labels
from bot.triage.history import Entry, History
from bot.triage.issue import Comment, Issue
from bot.triage.labels import resource_labels
from bot.triage.thread import DIAGNOSIS_MARKER, by_people

WORKFLOWS = Identity("github-actions[bot]", is_shared=True)
JUST_OPENED = timedelta(hours=1)
MAX_THREADS = 3


class Installation:
    """Since when the Action has been installed, as far as that is known."""

    def __init__(self, api: RepositoryApi, saved: Saved, history: History, now: datetime) -> None:
        self._api, self._saved, self._history, self._now = api, saved, history, now
        self._read: set[int] = set()

    def precedes(self, issue: Issue | Entry) -> bool:
        return self._saved.onset is not None and self._saved.onset.precedes(issue)

    async def covers(self, case: Case, *, has_event: bool) -> bool:
        """Whether the issue was opened while the Action was installed. In doubt, it was not."""
        issue, standing = case.issue, case.standing
        if self.precedes(issue):
            return True
        spoke_unasked = standing.shows_findings and _unasked_comment(case.thread or ())
        # On the backlog, only a command that asks for the diagnosis brings labels.
        if spoke_unasked or (standing.own_labels and not case.corrections.last_command_id):
            return True
        if has_event and self._saved.onset is None and self._now - issue.created_at < JUST_OPENED:
            return True  # this run may have cancelled the one for its opening
        may_write = case.is_answering or not issue.closed_at
        has_something_to_write = may_write and (case.diagnosis.findings or resource_labels(case))
        if standing.comments or has_something_to_write:  # or the answer changes nothing
            await self._find_earlier_answer(issue)
        return self.precedes(issue)

    async def _find_earlier_answer(self, issue: Issue) -> None:
        """An earlier issue that the Action answered at once shows that it was installed by then."""
        labelled = (self._history.entry(number) for number in sorted(self._saved.labelled) if number < issue.number)
        earlier = [entry for entry in labelled if entry and entry.lead]
        for entry in (*earlier[:1], *reversed(earlier[-MAX_THREADS:])):
            if entry.number in self._read:
                continue
            self._read.add(entry.number)
            with suppress(Gone):
                comment = _unasked_comment(await self._api.comments(entry.number))
                # A late comment may be the answer to a command that has since been deleted.
                if comment and comment.created_at - entry.created_at < JUST_OPENED:
                    answered = Onset(entry.number, entry.created_at)
                    self._saved.onset = min(answered, self._saved.onset or answered)
                    return


def _unasked_comment(thread: Sequence[Comment]) -> Comment | None:
    own = next(iter(WORKFLOWS.comments(thread, DIAGNOSIS_MARKER)), None)
    was_asked = own and any(one.id < own.id and find_explain(one.body) for one in by_people(thread))
    # A note brings a comment too, and may have been deleted since. But it brings no label.
    may_be_for_a_note = own and QUOTED_NOTE.search(own.body) and not came_with_labels(own.body)
    return None if was_asked or may_be_for_a_note else own
