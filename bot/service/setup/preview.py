"""What the bot would do with a pasted report."""

from dataclasses import dataclass
from datetime import UTC, datetime

from markupsafe import Markup

from bot.pipeline.deciding import Pipeline
from bot.pipeline.replay import AS_IF_INSTALLED, explain_text, offline
from bot.service.setup.pages import comment_html
from bot.triage.config import Config
from bot.triage.history import MemoryHistory
from bot.triage.issue import Issue


@dataclass(frozen=True, slots=True)
class Preview:
    answer: Markup  # to /explain
    comments_unasked: bool

    @classmethod
    def of(cls, report: str) -> "Preview":
        pipeline, now = Pipeline("", Config()), datetime.now(UTC)
        new_issue = offline(pipeline.examine(Issue(1, "", report, None, now, now), AS_IF_INSTALLED))
        unasked = offline(pipeline.decide(new_issue, MemoryHistory()))
        return cls(comment_html(explain_text(pipeline, report).comment or ""), bool(unasked.comment))
