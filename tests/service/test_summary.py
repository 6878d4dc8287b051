"""The weekly summary, on its schedule and from the command line."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from bot.service.jobs.queue import Queue
from bot.store.repositories import Repositories
from bot.triage.summary import last_due
from tests import samples
from tests.running import run_command

DUE = last_due("monday", datetime.now(UTC))


def days_before(days):
    return DUE - timedelta(days=days)


@pytest.fixture
def after_downtime(github, bot, engine):
    """Restart as if the App had been installed long ago, and the bot been down since before the week ended."""

    def restart(**stored):
        bot.settle()
        bot.kill()
        repositories = Repositories(engine)
        for repository in repositories.all():
            repositories.update(repository, first_seen_at=days_before(60), **stored)
        Queue(engine).prune(datetime.now(UTC) + timedelta(days=9))  # so that today's job counts as a new day's
        bot.start()
        github.wait_until(lambda: bot.metric('tf_triage_jobs_total{kind="daily"'))
        bot.settle()

    return restart


def eventful_week(bot, repo):
    repo.open_issue(samples.COUNTER, at=days_before(30)).close(at=days_before(20))
    first = repo.open_issue(samples.with_version(samples.CASE_CHANGE, "1.2.0"), at=days_before(15))
    bot.settle()
    repo.open_issue(samples.COUNTER, at=days_before(5)).comment("Looking into it.", by="maintainer")
    repo.open_issue(samples.with_version(samples.CASE_CHANGE, "1.10.0"), at=days_before(4), title="Ping @someone")
    unexplained = repo.open_issue(samples.HEADLINE_ONLY, at=days_before(3))
    repo.open_issue(samples.UNRELATED, at=days_before(2))
    bot.settle()
    first.comment("Any news?", by="stranger")
    unexplained.bot_comments[0].react("-1")
    unexplained.unlabel("inconsistent-result")


def test_it_is_posted_once_a_week_and_catches_up_after_downtime(github, bot, repo, after_downtime):
    eventful_week(bot, repo)
    github.faults.drop(method="POST", path="/issues$")
    after_downtime()
    [summary] = repo.bot_issues
    assert re.findall(r"^### (.*)", summary.body, re.MULTILINE) == [
        "Likely provider bugs",
        "Possible regressions",
        "Quick decisions",
        "Diagnosed, with no maintainer's reply",
        "Errors that no rule explains",
    ]
    assert "<details><summary>The bot's record</summary>" in summary.body
    assert "- #3 repeats #1" in summary.body
    assert "| `example_cache` · `tier` | case-normalized | #2 | 1 | 2 | 1.2.0 to 1.10.0 |" in summary.body
    assert "still open: #4 (of #2)" in summary.body
    assert re.findall(r"#(\d+), \d+ days? old", summary.body) == ["2"]
    assert "4 issues seen, 3 diagnosed, 3 comments" in summary.body
    assert "| 1 | 1 | 1 |" in summary.body
    assert "bar [0, 0, 0, 1, 0, 1, 0, 3]" in summary.body
    assert "@" not in summary.body
    [nudge] = summary.comments
    assert "1 possible regression and 1 quick decision" in nudge.body
    assert summary.labels == []

    writes = len(github.writes)
    after_downtime()
    assert len(github.writes) == writes


def test_the_next_week_rewrites_the_body_and_comments_only_if_there_is_a_decision(bot, repo, after_downtime):
    repo.open_issue(samples.CASE_CHANGE, at=days_before(3))
    after_downtime()
    [summary] = repo.bot_issues
    repo.open_issue(samples.COUNTER, at=days_before(2))
    after_downtime(summarised_until=days_before(7))
    assert repo.bot_issues == [summary]
    assert "2 diagnosed" in summary.body
    assert summary.comments == []


def test_nothing_is_posted_on_installation_in_a_quiet_week_or_when_turned_off(github, bot, configured, after_downtime):
    fresh = github.create_repository()
    fresh.open_issue(samples.CASE_CHANGE, at=days_before(3))
    fresh.install()
    bot.settle()
    assert github.writes == []
    fresh.installation.uninstall()

    quiet, off = configured(""), configured("summary: off")
    quiet.open_issue(samples.CASE_CHANGE, at=days_before(9))
    quiet.open_issue(samples.UNRELATED, at=days_before(3))
    off.open_issue(samples.CASE_CHANGE, at=days_before(3))
    after_downtime()
    assert quiet.bot_issues == off.bot_issues == []


def test_the_command_prints_and_posts_the_same(github, bot, repo, after_downtime):
    eventful_week(bot, repo)
    after_downtime()
    [summary] = repo.bot_issues
    scheduled, summary.body = summary.body, summary.body.splitlines()[0]
    settings = github.environment | {"GITHUB_TOKEN": github.personal_token}
    command = ("summary", repo.full_name, "--until", DUE.isoformat())
    assert run_command(*command, cwd=bot.directory, settings=settings).stdout.strip() in scheduled
    assert summary.html_url in run_command(*command, "--post", cwd=bot.directory, settings=settings).stdout
    assert (summary.body, len(summary.comments)) == (scheduled, 1)


def test_the_command_counts_corrections_and_needs_no_push_access(github, bot, repo, say):
    say(repo.open_issue(samples.CASE_CHANGE, at=days_before(3)), "/explain none")
    say(repo.open_issue(samples.COUNTER, at=days_before(2)), "/explain value-overridden")
    github.faults.refuse(403, "Must have push access to view collaborator permission.", path="/permission$", times=9)
    settings = {"GITHUB_API_URL": github.api_url, "GITHUB_TOKEN": github.personal_token}
    printed = run_command("summary", repo.full_name, "--until", DUE.isoformat(), cwd=bot.directory, settings=settings)
    assert "| `case-changed` | 0 | 0 | 0 | 1 |" in printed.stdout
    assert "| `counter-planned-from-state` | 1 | 0 | 0 | 1 |" in printed.stdout
