"""What the runner says of this run: its environment, and the event that started it."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bot.github.hosts import GITHUB_COM
from bot.github.linked_logs import has_links
from bot.github.payloads import comment_from, issue_from, text
from bot.pipeline.reading import may_be_quoted, needs_a_visit
from bot.triage.thread import is_summary


class ActionError(Exception):
    """The run fails with this reason. It never holds the text of an issue or a comment."""


@dataclass(frozen=True, slots=True)
class RunContext:
    event_name: str
    event: Mapping[str, Any] = field(repr=False)
    repository: str
    token: str = field(repr=False)
    api_url: str
    cache: Path | None
    job_summary: str | None

    @classmethod
    def of(cls, environment: Mapping[str, str]) -> "RunContext":
        needed = ("GITHUB_EVENT_NAME", "GITHUB_REPOSITORY", "GITHUB_TOKEN")
        if missing := [name for name in needed if not environment.get(name)]:
            raise ActionError(f"this command runs in a GitHub Actions job. Missing: {', '.join(missing)}")
        if not re.fullmatch(r"[\w.-]+/[\w.-]+", environment["GITHUB_REPOSITORY"]):
            raise ActionError("GITHUB_REPOSITORY must look like OWNER/REPO")
        path, cache = environment.get("GITHUB_EVENT_PATH"), environment.get("TF_TRIAGE_CACHE")
        return cls(
            event_name=environment["GITHUB_EVENT_NAME"],
            event=_read_event(Path(path)) if path else {},
            repository=environment["GITHUB_REPOSITORY"],
            token=environment["GITHUB_TOKEN"].strip(),
            api_url=environment.get("GITHUB_API_URL") or GITHUB_COM,
            cache=Path(cache) if cache else None,
            job_summary=environment.get("GITHUB_STEP_SUMMARY"),
        )

    def said(self, section: str, name: str) -> str | None:
        """An optional text of the event, such as one of its `inputs`."""
        part = self.event.get(section)
        value = part.get(name) if isinstance(part, dict) else None
        return value.strip() or None if isinstance(value, str) else None


def _read_event(path: Path) -> dict[str, Any]:
    try:
        event = json.loads(path.read_bytes())
    except OSError as error:
        raise ActionError(f"cannot read GITHUB_EVENT_PATH: {error.strerror}") from None
    except ValueError:
        event = None
    if not isinstance(event, dict):
        raise ActionError("the file at GITHUB_EVENT_PATH is not a JSON object")
    return event


@dataclass(frozen=True, slots=True)
class Trigger:
    """Why one issue is visited. As with the server's jobs, nothing else of the event is trusted."""

    number: int
    is_new: bool = False  # it was opened just now
    is_rewritten: bool = False  # text that other issues' comments may rest on has changed
    is_gone: bool = False  # deleted or transferred
    # Whether the first comment may be posted. None where the run only stands in for one that GitHub may have cancelled.
    may_start: bool | None = None
    comment_id: int | None = None


def trigger_of(context: RunContext) -> Trigger | None:
    """Even idle talk leads to a visit: its run may have cancelled a pending one. None for what is never triaged."""
    event, what = context.event, context.event.get("action")
    try:
        issue = issue_from(event["issue"])
        comment = comment_from(event["comment"]) if context.event_name == "issue_comment" else None
    except (KeyError, ValueError, AttributeError):
        raise ActionError(f"the file at GITHUB_EVENT_PATH is not GitHub's `{context.event_name}` event") from None
    changes = event.get("changes") or {}
    if issue.is_pull_request or is_summary(issue):
        return None
    if comment is None:
        return Trigger(
            issue.number,
            is_new=what == "opened" and "old_issue" not in changes,  # a transferred issue's date decides
            is_rewritten=what in ("opened", "edited"),
            is_gone=what in ("deleted", "transferred"),
            may_start=what in ("opened", "edited") or None,
        )
    if what == "created":
        is_news = needs_a_visit(issue, comment, context.repository, has_links=has_links(context.api_url, comment.body))
        return Trigger(issue.number, may_start=True, comment_id=comment.id) if is_news else Trigger(issue.number)
    earlier_body = text(changes.get("body") or {}, "from")
    links = has_links(context.api_url, f"{comment.body}\n{earlier_body}")
    return Trigger(issue.number, is_rewritten=may_be_quoted(issue, comment, earlier_body, has_links=links))
