"""Why an issue is looked at, and which of GitHub's events give such a reason."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

from bot.github.linked_logs import has_links
from bot.github.payloads import comment_from, issue_from, person_from, text
from bot.terraform.errors.other import may_hold_diagnostic
from bot.terraform.families import may_hold_report
from bot.triage.commands import holds_command
from bot.triage.config import Config
from bot.triage.issue import Issue
from bot.triage.thread import by_author, by_people, is_summary, may_be_evidence

EVENTS = {
    "issues": ("opened", "edited", "closed", "reopened", "labeled", "unlabeled", "deleted", "transferred"),
    "issue_comment": ("created", "edited", "deleted"),
}
# Before each new try at a log or the provider's files. The second outlasts the memory of a failed request.
RETRY_SECONDS = (2, 90, 900, 6 * 3600)


class Occurrence(StrEnum):
    """The server stores these values as the kinds of its jobs."""

    OPENED = "issue-opened"
    EDITED = "issue-edited"  # output was added, changed or taken away
    CHANGED = "issue-changed"  # anything else, in the issue or in the history around it
    GONE = "issue-gone"
    COMMENT = "comment"  # a command, or more output from the author
    REPLY = "reply"  # the author's, with no output in it: it can only end the wait for an answer


@dataclass(frozen=True, slots=True)
class Trigger:
    """It holds ids only. Events come late, twice and out of order, so all else is read again."""

    number: int
    occurrence: Occurrence = Occurrence.CHANGED
    # What GitHub must show before the issue is judged, since its reads lag behind its events.
    comment_id: int = 0
    changed_at: datetime | None = None
    retries: int = 0  # after failed reads

    @property
    def wait(self) -> float:
        """In seconds, before it is acted on."""
        return RETRY_SECONDS[self.retries - 1] if self.retries else 0

    def matters_under(self, config: Config) -> bool:
        return self.occurrence is not Occurrence.REPLY or bool(config.labels.waiting)


def triggers_for(
    event: str, payload: Mapping[str, Any], repository: str, api_url: str, *, may_replace_others: bool = False
) -> list[Trigger]:
    """Raises LookupError, ValueError or AttributeError for a payload that is not the event's.

    Where this event `may_replace_others` on its issue, which are then never handled, even idle talk is a trigger.
    """
    if event not in EVENTS:
        return []
    issue = issue_from(payload["issue"])
    if issue.is_pull_request or is_summary(issue):
        return []
    earlier_text = text((payload.get("changes") or {}).get("body") or {}, "from")
    if event == "issues":
        trigger = _of_issue(issue, payload, earlier_text, api_url)
    else:
        trigger = _of_comment(issue, payload, earlier_text, repository, api_url)
    return [trigger] if trigger else [Trigger(issue.number)] if may_replace_others else []


def _of_issue(issue: Issue, payload: Mapping[str, Any], earlier_text: str, api_url: str) -> Trigger | None:
    changes, sender = payload.get("changes") or {}, person_from(payload.get("sender"))
    label = text(payload.get("label") or {}, "name").lower()
    match payload.get("action"):
        case "opened" if "old_issue" in changes:  # it was transferred, and may be older than the installation
            return Trigger(issue.number, Occurrence.EDITED)
        case "opened":
            return Trigger(issue.number, Occurrence.OPENED)
        case "deleted" | "transferred":
            return Trigger(issue.number, Occurrence.GONE)
        case "edited":
            texts = "\n".join((issue.title, issue.body, earlier_text, text(changes.get("title") or {}, "from")))
            is_report = has_links(api_url, texts) or may_hold_report(texts) or may_hold_diagnostic(texts)
            return Trigger(issue.number, Occurrence.EDITED if is_report else Occurrence.CHANGED, 0, issue.updated_at)
        case "closed" | "reopened":
            return Trigger(issue.number, changed_at=issue.updated_at)
        case "labeled" | "unlabeled" as action if not (sender and sender.is_bot):
            matters = action == "unlabeled" or "duplicate" in label
            return Trigger(issue.number, changed_at=issue.updated_at) if matters else None
    return None


def _of_comment(
    issue: Issue, payload: Mapping[str, Any], earlier_text: str, repository: str, api_url: str
) -> Trigger | None:
    comment = comment_from(payload["comment"])
    if not by_people([comment]):
        return None
    is_new, is_authors = payload.get("action") == "created", by_author(issue, comment)
    texts = (comment.body,) if is_new else (comment.body, earlier_text)
    # Other people's output counts only after a command, so it is no news until it is changed or deleted.
    is_evidence = (is_authors or not is_new) and any(
        may_be_evidence(body, has_links=has_links(api_url, body)) for body in texts
    )
    if not (is_evidence or any(holds_command(body, repository) for body in texts)):
        is_answer = is_new and is_authors and issue.labels
        return Trigger(issue.number, Occurrence.REPLY, comment.id) if is_answer else None
    if is_new:
        return Trigger(issue.number, Occurrence.COMMENT, comment.id)
    return Trigger(issue.number, Occurrence.EDITED if is_evidence and is_authors else Occurrence.CHANGED)
