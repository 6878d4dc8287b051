"""Scheduled runs, and what their cache does for the others."""

from datetime import timedelta

import pytest

from bot.action.events import ActionError
from bot.triage.summary import last_due
from tests import samples
from tests.fake_github.world import now
from tests.service.test_provider_knowledge import FILES, MENDED


def fill(repo, count):
    for number in range(count):
        repo.open_issue(samples.UNRELATED, pull_request=number % 2 == 0)


def listings(workflow):
    return sum(
        request.method == "GET" and request.path.partition("?")[0].endswith("/issues") for request in workflow.requests
    )


def test_it_catches_up_on_cancelled_runs_and_never_on_the_backlog(repo, install):
    backlog = [repo.open_issue(samples.CASE_CHANGE), repo.open_issue(samples.COUNTER, at=now() - timedelta(minutes=1))]
    workflow = install()
    workflow.schedule()
    assert workflow.writes == []

    missed = repo.open_issue(samples.CASE_CHANGE)
    backlog[1].comment("Still happens.")
    command = repo.open_issue(samples.UNRELATED).comment(f"/explain\n{samples.VANISHED}", by="maintainer")
    workflow.schedule()

    assert "#1" in missed.bot_comments[0].body and "duplicate" in missed.labels
    assert command.bot_reactions == ["+1"]
    assert [(issue.bot_comments, issue.labels) for issue in backlog] == [([], [])] * 2
    workflow.schedule()
    assert workflow.writes == []


def test_without_a_cache_an_answered_issue_shows_where_the_backlog_ends(workflow, repo):
    asked_about = repo.open_issue(samples.VANISHED)
    workflow.say(asked_about, "/explain")
    backlog = repo.open_issue(samples.PERPETUAL_DIFF)
    workflow.open_issue(samples.COUNTER)
    missed = repo.open_issue(samples.CASE_CHANGE)

    workflow.schedule()

    assert (len(backlog.bot_comments), len(missed.bot_comments)) == (0, 1)


def test_a_double_from_a_race_is_removed(workflow):
    issue = workflow.open_issue(samples.CASE_CHANGE)
    first = issue.bot_comments[0]
    issue.comment(first.body, by=first.author)
    workflow.schedule()

    assert issue.bot_comments == [first]


def test_what_does_not_fit_in_one_run_waits_for_the_next(workflow, repo, monkeypatch):
    monkeypatch.setattr("bot.action.schedule.MAX_VISITS", 1)
    workflow.schedule()
    missed = [repo.open_issue(body) for body in (samples.CASE_CHANGE, samples.COUNTER)]
    workflow.schedule()
    assert [len(issue.bot_comments) for issue in missed] == [1, 0]

    missed[0].updated_at -= timedelta(hours=1)
    workflow.schedule()
    assert [len(issue.bot_comments) for issue in missed] == [1, 1]


def test_a_failed_catch_up_is_made_up_for(workflow, repo, github):
    workflow.schedule()
    missed = repo.open_issue(samples.CASE_CHANGE)
    github.faults.primary_limit(3000, method="POST")
    with pytest.raises(ActionError, match="quota"):
        workflow.schedule()

    workflow.schedule()
    assert len(missed.bot_comments) == 1


def test_one_issue_that_fails_holds_up_no_other(workflow, repo, github):
    workflow.schedule()
    missed = [repo.open_issue(body) for body in (samples.CASE_CHANGE, samples.COUNTER)]
    github.faults.refuse(422, "Validation Failed", method="POST", path="/issues/1/comments")

    with pytest.raises(ActionError, match="422"):
        workflow.schedule()
    assert [len(issue.bot_comments) for issue in missed] == [0, 1]


def test_a_scheduled_run_caches_the_providers_files(repo, install):
    repo.put_files(FILES, tag="v1.2.0")
    repo.put_files(MENDED)
    report = samples.with_version(samples.CASE_CHANGE, "1.2.0")
    repo.open_issue(report)
    workflow = install()
    workflow.schedule()

    assert "CHANGELOG.md" in workflow.open_issue(report).bot_comments[0].body
    assert len(workflow.requests) <= 12
    assert [request.path for request in workflow.requests if "/tarball/" in request.path or ".md" in request.path] == []


def test_requests_with_a_warm_cache_and_with_none(repo, install):
    repo.open_issue(samples.CASE_CHANGE)
    fill(repo, 250)
    workflow = install()
    workflow.schedule()

    assert "duplicate" in workflow.open_issue(samples.CASE_CHANGE).labels
    assert len(workflow.requests) <= 12 and listings(workflow) == 1
    workflow.lose_cache()
    assert "duplicate" in workflow.open_issue(samples.CASE_CHANGE).labels
    assert len(workflow.requests) <= 12 + 3 and listings(workflow) == 3


@pytest.mark.parametrize("limit", ["pages", "quota"])
def test_a_long_history_is_read_newest_first_up_to_a_bound(repo, install, monkeypatch, limit):
    fill(repo, 150)
    original = repo.open_issue(samples.CASE_CHANGE)
    workflow = install()
    if limit == "pages":
        monkeypatch.setattr("bot.action.cached_issues.MAX_PAGES", 1)
    else:
        repo.workflow_quota.remaining = 400

    assert f"#{original.number}" in workflow.open_issue(samples.CASE_CHANGE).bot_comments[0].body
    assert listings(workflow) == 1


def test_a_list_that_was_cut_short_withdraws_no_claim(repo, install):
    repo.open_issue(samples.CASE_CHANGE)
    fill(repo, 110)
    workflow = install()
    duplicate = workflow.open_issue(samples.CASE_CHANGE)
    repo.workflow_quota.remaining = 400

    workflow.say(duplicate, "Same here.", by="passer-by")

    assert workflow.writes == [] and "duplicate" in duplicate.labels


@pytest.mark.parametrize("comments", [0, 1])
@pytest.mark.parametrize("change", ["delete", "edit", "retract"])
def test_a_stale_cache_makes_no_false_duplicate(repo, install, change, comments):
    original = repo.open_issue(samples.CASE_CHANGE)
    for _ in range(comments):
        original.comment("Same here.")
    workflow = install()
    workflow.schedule()
    {
        "delete": original.delete,
        "edit": lambda: original.edit(samples.UNRELATED),
        "retract": lambda: original.comment("/explain none", by="maintainer"),
    }[change]()

    issue = workflow.open_issue(samples.CASE_CHANGE)

    assert issue.labels == ["inconsistent-result"] and "#1" not in issue.bot_comments[0].body


def test_the_cache_holds_no_pasted_value_and_no_note(workflow):
    workflow.say(workflow.open_issue(samples.CASE_CHANGE), "/explain note Use the cheap plan.")
    workflow.schedule()

    stored = b"".join(file.read_bytes() for file in workflow.cache.rglob("*") if file.is_file()).lower()
    assert b"example_cache" in stored and b"premium" not in stored and b"cheap plan" not in stored
    assert "cheap plan" in workflow.open_issue(samples.CASE_CHANGE).bot_comments[0].body


@pytest.mark.parametrize(
    "damage", [lambda text: text[:40], lambda text: "", lambda text: "[1]", lambda text: text.replace("tier", "tiar")]
)
def test_a_damaged_cache_counts_as_none(repo, install, damage):
    repo.open_issue(samples.CASE_CHANGE)
    workflow = install()
    workflow.schedule()
    for file in workflow.cache.glob("*.json"):
        file.write_text(damage(file.read_text()))

    assert "duplicate" in workflow.open_issue(samples.CASE_CHANGE).labels


def test_new_rules_index_the_history_again(repo, install):
    repo.put_files({".github/tf-triage.yml": "disabled_rules: [case-changed]"})
    repo.open_issue(samples.CASE_CHANGE)
    workflow = install()
    workflow.schedule()
    repo.put_files({".github/tf-triage.yml": None})

    assert "duplicate" in workflow.open_issue(samples.CASE_CHANGE).labels


@pytest.mark.parametrize(("settings", "posts"), [("", True), ("summary: off", False), ("mode: dry-run", False)])
def test_the_weekly_summary_is_posted_once_with_or_without_a_cache(repo, install, settings, posts):
    repo.put_files({".github/tf-triage.yml": settings})
    report = repo.open_issue(samples.CASE_CHANGE, at=last_due("monday", now()) - timedelta(days=2))
    repo.open_issue("Nightly tests failed.", by="github-actions[bot]")
    workflow = install()
    workflow.schedule()

    assert ["Triage for the week ending" in issue.body for issue in repo.bot_issues] == [False, *[True] * posts]
    assert report.comments == []
    workflow.schedule()
    assert workflow.writes == []
    report.close()
    workflow.lose_cache()
    workflow.schedule()
    assert workflow.writes == []


def test_a_manual_run_writes_the_backlog_to_the_job_summary_and_nothing_else(repo, install):
    for body in (samples.CASE_CHANGE, samples.COUNTER) * 2:
        repo.open_issue(body)
    workflow = install()

    workflow.run("workflow_dispatch", {"inputs": None})
    assert (workflow.writes, listings(workflow)) == ([], 1)
    assert all(name in workflow.job_summary.read_text() for name in ("example_cache", "example_rule"))

    workflow.job_summary.unlink()
    workflow.run("workflow_dispatch", {"inputs": {"resource": " Example_Rule", "cause": ""}})
    assert [name in workflow.job_summary.read_text() for name in ("example_cache", "example_rule")] == [False, True]
