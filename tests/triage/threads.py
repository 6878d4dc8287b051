"""Issues, comments and label events for the tests of pure functions."""

from datetime import UTC, datetime

from bot.triage.issue import Comment, Issue, Person
from tests import samples

WHEN = datetime(2026, 1, 1, tzinfo=UTC)
AUTHOR, MAINTAINER, STRANGER = Person("reporter"), Person("maintainer"), Person("stranger")
BOT = Person("tf-triage[bot]", is_bot=True)


def issue(body=samples.CASE_CHANGE, **fields):
    return Issue(7, "Bug", body, AUTHOR, WHEN, WHEN, **fields)


def thread(*said):
    """Each is a maintainer's text, or (person, text). The ids count from 1."""
    pairs = ((MAINTAINER, one) if isinstance(one, str) else one for one in said)
    return [Comment(id, body, by, WHEN, f"https://example.test/#{id}") for id, (by, body) in enumerate(pairs, 1)]
