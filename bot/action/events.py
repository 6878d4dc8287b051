"""What the runner says of this run: its environment, and the event that started it."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from bot.github.hosts import GITHUB_COM
from bot.pipeline.triggers import Trigger, triggers_for
from bot.second_reader.client import DAILY_CALLS, Model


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
    now: datetime
    fails_on_flaws: bool
    model: Model | None
    daily_calls: int

    @classmethod
    def of(cls, environment: Mapping[str, str]) -> "RunContext":
        needed = ("GITHUB_EVENT_NAME", "GITHUB_REPOSITORY", "GITHUB_TOKEN")
        if missing := [name for name in needed if not environment.get(name)]:
            raise ActionError(f"this command runs in a GitHub Actions job. Missing: {', '.join(missing)}")
        if not re.fullmatch(r"[\w.-]+/[\w.-]+", environment["GITHUB_REPOSITORY"]):
            raise ActionError("GITHUB_REPOSITORY must look like OWNER/REPO")
        path, cache = environment.get("GITHUB_EVENT_PATH"), environment.get("TF_TRIAGE_CACHE")
        url, name, key, calls = (
            environment.get(f"MODEL_{one}", "").strip() for one in ("URL", "NAME", "API_KEY", "DAILY_CALLS")
        )
        if (url and not name) or (calls and not calls.isdecimal()):
            raise ActionError("`model-url` needs a `model-name`, and `model-daily-calls` must be a whole number")
        return cls(
            model=Model(url, name, key or None) if url else None,
            daily_calls=int(calls or DAILY_CALLS),
            event_name=environment["GITHUB_EVENT_NAME"],
            event=_read_event(Path(path)) if path else {},
            repository=environment["GITHUB_REPOSITORY"],
            token=environment["GITHUB_TOKEN"].strip(),
            api_url=environment.get("GITHUB_API_URL") or GITHUB_COM,
            cache=Path(cache) if cache else None,
            job_summary=environment.get("GITHUB_STEP_SUMMARY"),
            now=datetime.now(UTC).replace(microsecond=0),
            fails_on_flaws=environment.get("TF_TRIAGE_FAIL_ON_FLAWS", "").lower() == "true",
        )

    def triggers(self) -> list[Trigger]:
        """GitHub cancels a waiting run when a newer one for the same issue arrives."""
        try:
            return triggers_for(self.event_name, self.event, self.repository, self.api_url, may_replace_others=True)
        except (LookupError, ValueError, AttributeError):
            raise ActionError(f"the file at GITHUB_EVENT_PATH is not GitHub's `{self.event_name}` event") from None

    def pull_request_commits(self) -> tuple[str, str]:
        """The base's and the head's."""
        match self.event:
            case {"pull_request": {"base": {"sha": str(base)}, "head": {"sha": str(head)}}}:
                return base, head
        raise ActionError("the file at GITHUB_EVENT_PATH is not GitHub's `pull_request` event")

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
