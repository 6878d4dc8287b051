from datetime import UTC, datetime, timedelta

import pytest

from bot.pipeline.deciding import Pipeline
from bot.pipeline.replay import replay_export
from bot.triage.config import parse_config
from bot.triage.issue import Issue, Person

REPOSITORY = "example/terraform-provider-example"


def day(number):
    return datetime(2026, 1, 1, tzinfo=UTC) + timedelta(days=number)


@pytest.fixture
def decisions():
    """Replays issues filed on days 1, 2, 3… Each is a body, or a body with (closed on day, reason, labels…)."""

    def run(*issues, settings=""):
        cases = []
        for number, given in enumerate(issues, 1):
            body, closed, reason, *labels = (given, None, None) if isinstance(given, str) else given
            when = day(number)
            issue = Issue(number, "Bug", body, Person("a"), when, when, closed and day(closed), reason, tuple(labels))
            cases.append((REPOSITORY, issue))
        return [decision for _, decision in replay_export(Pipeline("", parse_config(settings)), cases)]

    return run
