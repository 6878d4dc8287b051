from datetime import UTC, datetime

import pytest

from bot.github.payloads import issue_from, repository_of
from bot.triage.issue import Issue, Person

LEAST = {"number": 7, "created_at": "2026-03-01T10:00:00Z"}
CREATED = datetime(2026, 3, 1, 10, tzinfo=UTC)


def test_an_issue_needs_only_a_number_and_a_time():
    assert issue_from(LEAST | {"body": None, "user": None}) == Issue(7, "", "", None, CREATED, CREATED)


def test_the_shape_of_gh_issue_list():
    issue = issue_from(
        {
            "number": 7,
            "title": "Crash",
            "body": "text",
            "author": {"login": "app/renovate", "is_bot": True},
            "createdAt": "2026-03-01T10:00:00Z",
            "closedAt": "2026-03-01T12:00:00+02:00",
            "state": "CLOSED",
            "stateReason": "NOT_PLANNED",
            "labels": [{"name": "bug"}],
            "comments": [{}, {}],
        }
    )

    author = Person("renovate[bot]", is_bot=True)
    assert issue == Issue(
        7, "Crash", "text", author, CREATED, CREATED, CREATED, "not_planned", ("bug",), comment_count=2
    )


@pytest.mark.parametrize(
    ("fields", "closed_at"),
    [
        ({"closedAt": "0001-01-01T00:00:00Z"}, None),
        ({"state": "OPEN", "closedAt": "2026-03-02T00:00:00Z"}, None),
        ({"state": "closed"}, CREATED),
        ({"closed_at": "2026-03-01T10:00:00"}, CREATED),
    ],
)
def test_when_an_issue_was_closed(fields, closed_at):
    assert issue_from(LEAST | fields).closed_at == closed_at


@pytest.mark.parametrize("fields", [{"pull_request": {}}, {"url": "https://github.com/a/b/pull/7"}])
def test_pull_requests_are_flagged(fields):
    assert issue_from(LEAST | fields).is_pull_request


def test_text_can_always_be_stored():
    assert issue_from(LEAST | {"title": "a\ud83d b\x00 🐛"}).title == "a\ufffd b\ufffd 🐛"


@pytest.mark.parametrize(
    ("field", "value"),
    [("number", None), ("number", "7"), ("number", True), ("created_at", "May"), ("body", 1), ("labels", "bug")],
)
def test_a_bad_field_is_named(field, value):
    with pytest.raises(ValueError, match=f"`{field}`"):
        issue_from(LEAST | {field: value})


@pytest.mark.parametrize(
    ("fields", "name"),
    [
        ({"repository_url": "https://api.github.com/repos/a/b.c"}, "a/b.c"),
        ({"url": "https://git.example.com/api/v3/repos/a/b/issues/7"}, "a/b"),
        ({"html_url": "https://github.com/a/b/issues/7"}, "a/b"),
        ({"url": "https://github.com/repos/b/issues/7"}, "repos/b"),
        ({}, None),
    ],
)
def test_the_repository_of_an_issue(fields, name):
    assert repository_of(fields) == name
