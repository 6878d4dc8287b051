"""Telling a new issue from the backlog. GitHub does not say when a workflow was added, so this goes by evidence."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from bot.action.cache import Onset, Saved
from bot.github.errors import Gone
from bot.github.repository import RepositoryApi
from bot.triage.case import Case
from bot.triage.commands import find_explain
from bot.triage.footprint import Identity
from bot.triage.history import Entry, History
from bot.triage.issue import Comment
from bot.triage.thread import DIAGNOSIS_MARKER, by_people

WORKFLOWS = Identity("github-actions[bot]", is_shared=True)
JUST_OPENED = timedelta(hours=1)
MAX_WITNESSES = 3


class Tenure:
    """The time during which the Action has been installed, as far as it is known."""

    def __init__(self, api: RepositoryApi, saved: Saved, history: History) -> None:
        self._api, self._saved, self._history = api, saved, history
        self._heard: set[int] = set()

    def precedes(self, entry: Entry) -> bool:
        return self._saved.onset is not None and self._saved.onset.precedes(entry)

    async def covers(self, case: Case, *, has_event: bool) -> bool:
        """Whether the issue was opened while the Action was installed. In doubt, it was not."""
        issue, onset = case.issue, self._saved.onset
        if onset and onset.precedes(issue):
            return True
        if _unasked_comment(case.thread or ()) or (case.standing.own_labels and not case.corrections.read_up_to):
            return True
        if has_event and onset is None and datetime.now(UTC) - issue.created_at < JUST_OPENED:
            return True  # this run may have cancelled the one for its opening
        if issue.closed_at or case.corrections.asked or not case.diagnosis.findings:
            return False  # the answer would change nothing
        await self._hear_witnesses(issue.number)
        return self._saved.onset is not None and self._saved.onset.precedes(issue)

    async def _hear_witnesses(self, number: int) -> None:
        """An earlier issue that the Action answered at once shows that it was installed by then."""
        earlier = sorted(labelled for labelled in self._saved.labelled if labelled < number)
        for entry in filter(None, map(self._history.entry, reversed(earlier[-MAX_WITNESSES:]))):
            if entry.number in self._heard or not entry.lead:
                continue
            self._heard.add(entry.number)
            with suppress(Gone):
                comment = _unasked_comment(await self._api.comments(entry.number))
                # A late comment may be the answer to a command that has since been deleted.
                if comment and comment.created_at - entry.created_at < JUST_OPENED:
                    witness = Onset(entry.number, entry.created_at)
                    self._saved.onset = min(witness, self._saved.onset or witness)
                    return


def _unasked_comment(thread: Sequence[Comment]) -> Comment | None:
    own = next(iter(WORKFLOWS.comments(thread, DIAGNOSIS_MARKER)), None)
    was_asked = own and any(one.id < own.id and find_explain(one.body) for one in by_people(thread))
    return None if was_asked else own
