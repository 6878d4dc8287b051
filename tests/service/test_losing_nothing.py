"""GitHub lags, refuses or moves things, or something answers in its place; and each acknowledged report is answered."""

import json
import math
from datetime import UTC, datetime, timedelta

import pytest

from bot.service.jobs.queue import Queue
from bot.store.index import Index
from bot.store.records import Records
from bot.store.repositories import Repositories
from tests import samples
from tests.fake_github import shapes

LAST_MINUTE = datetime.now(UTC) - timedelta(minutes=1)
SETTINGS = ".github/tf-triage.yml"


def installed_apart(github, count):
    """Each in an installation of its own, so that their faults and waits run side by side."""
    return [github.create_repository(f"owner{number}/terraform-provider-example") for number in range(count)]


def test_a_proxys_page_on_any_call_loses_nothing(github, bot, engine):
    calls = [("POST", "/access_tokens"), ("GET", "/issues/1$"), ("GET", SETTINGS), ("GET", "/comments$")]
    calls += [("POST", "/comments$"), ("POST", "/issues/1/labels")]
    cases = [(status, *call) for status in (200, 302, 403, 404) for call in calls]
    issues, faults = [], []
    for repo, (status, method, path) in zip(installed_apart(github, len(cases)), cases, strict=True):
        with github.webhooks.muted():
            repo.install()
        scope = f"/{repo.installation.id}" if "token" in path else f"/{repo.full_name}.*"
        faults.append(github.faults.proxy_page(status, method=method, path=scope + path))
        issues.append(repo.open_issue(samples.CASE_CHANGE))
    bot.settle()

    assert [fault.hits for fault in faults] == [1] * len(cases)
    assert [(len(issue.bot_comments), issue.labels) for issue in issues] == [(1, ["inconsistent-result"])] * len(cases)
    assert [repo.bot_issues for repo in github.repos] == [[]] * len(cases)
    assert Queue(engine).failed() == []


def test_reads_that_lag_behind_the_event(github, bot):
    unseen, unsigned, tokenless = (repo.install() for repo in installed_apart(github, 3))
    bot.settle()
    tokenless.installation.expire_tokens()
    faults = [
        github.faults.refuse(404, "Not Found", path=f"{unseen.full_name}/issues/1$", seconds=2),
        github.faults.refuse(401, "Bad credentials", installation=unsigned.installation.id, seconds=2),
        github.faults.refuse(403, "Forbidden", path=f"{tokenless.installation.id}/access_tokens", seconds=2),
    ]
    issues = [repo.open_issue(samples.CASE_CHANGE) for repo in (unseen, unsigned, tokenless)]
    bot.settle()

    assert all(fault.hits for fault in faults)
    assert [len(issue.bot_comments) for issue in issues] == [1, 1, 1]


def test_a_404_that_lasts_is_a_failure_unless_the_issue_is_gone(github, bot, engine):
    hidden, refusing = (repo.install() for repo in installed_apart(github, 2))
    old = hidden.open_issue(samples.CASE_CHANGE)
    bot.settle()
    github.faults.refuse(404, "Not Found", path=f"{hidden.full_name}/issues/1$", times=math.inf)
    github.faults.refuse(404, "Not Found", path=f"{refusing.full_name}/issues/1/comments$", times=math.inf)
    old.edit(title="Spam")
    refusing.open_issue(samples.CASE_CHANGE)
    bot.settle()

    assert [failed.job.repository for failed in Queue(engine).failed()] == [refusing.full_name]
    assert Index(engine, hidden.id).entry(1) is None


def test_a_retired_api_version_is_loud_and_loses_nothing(github, bot, repo):
    github.retired_api_versions = set(github.api_versions)
    issue = repo.open_issue(samples.CASE_CHANGE)
    [line, *_] = github.wait_until(lambda: [line for line in bot.logs if line["level"] == "error"])
    assert "upgrade tf-triage" in line["error"]

    github.retired_api_versions = set()
    bot.settle()
    assert len(issue.bot_comments) == 1


def test_a_sunset_is_logged_as_an_error(github, start_bot):
    github.sunset = "Fri, 10 Mar 2028 00:00:00 GMT"
    bot = start_bot()
    [line] = github.wait_until(lambda: [line for line in bot.logs if line["level"] == "error"])
    assert line["on"] == github.sunset


@pytest.mark.parametrize("move", ["transfer", "account", "account unannounced"])
def test_queued_jobs_and_corrections_follow_a_repository_that_moves(github, bot, repo, engine, move):
    buyer = github.install(github.create_repository("buyer/other"))
    corrected = repo.open_issue(samples.VANISHED)
    corrected.comment("/explain none", by="maintainer")
    bot.settle()
    before = Records(engine, repo.id).get(corrected.number)
    held = github.faults.hold(method="GET", path=r"/issues/\d+$")
    issues = [repo.open_issue(samples.result_error(address=f"example_thing{n}.main")) for n in range(6)]
    held.wait_reached()
    if move == "transfer":
        repo.transfer(buyer)
    else:
        with github.webhooks.held() as announcements:
            repo.installation.rename_account("new-name")
        if move == "account":
            github.webhooks.send(announcements[0])
    held.release()
    bot.settle()

    assert [len(issue.bot_comments) for issue in issues] == [1] * 6
    stored = Repositories(engine).get(repo.id)
    assert (stored.installation_id, stored.name) == (repo.installation.id, repo.full_name)
    assert Records(engine, repo.id).get(corrected.number) == before


def test_a_suspension_drops_nothing_and_its_end_catches_up(github, bot, engine):
    repo = github.create_repository()
    older_than_the_app = repo.open_issue(samples.VANISHED)
    original = repo.install().open_issue(samples.CASE_CHANGE)
    bot.settle()
    with github.webhooks.held() as late:
        original.edit(title="Tier flips")
        acknowledged = repo.open_issue(samples.COUNTER)
    repo.installation.suspend()
    for delivery in late:
        github.webhooks.send(delivery)
    unannounced = repo.open_issue(samples.CASE_CHANGE)
    older_than_the_app.close()
    older_than_the_app.reopen()
    bot.settle()
    assert len(Queue(engine).failed()) == 2
    assert Index(engine, repo.id).entry(original.number).fingerprints

    repo.installation.unsuspend()
    bot.settle()
    assert [len(it.bot_comments) for it in (original, acknowledged, unannounced, older_than_the_app)] == [1, 1, 1, 0]
    assert "duplicate" in unannounced.labels
    assert Queue(engine).failed() == []


def test_work_resumes_when_a_permission_is_granted_or_the_archive_is_left(github, bot, engine):
    lacking, archived = (repo.install() for repo in installed_apart(github, 2))
    bot.settle()
    lacking.installation.permissions["issues"] = "read"
    archived.archive()
    issues = [repo.open_issue(samples.CASE_CHANGE) for repo in (lacking, archived)]
    bot.settle()
    assert sorted("issues=write" in failed.reason for failed in Queue(engine).failed()) == [False, True]

    lacking.installation.accept_permissions()
    archived.unarchive()
    bot.settle()
    assert [len(issue.bot_comments) for issue in issues] == [1, 1]


def test_repositories_that_are_no_longer_selected_are_forgotten(github, bot, engine):
    kept, dropped = github.create_repository("example/kept"), github.create_repository("example/dropped")
    installation = github.install(kept, dropped, selection="all")
    dropped.open_issue(samples.CASE_CHANGE)
    bot.settle()

    installation.select(kept)
    bot.settle()
    assert [stored.name for stored in Repositories(engine).all()] == ["example/kept"]
    assert Index(engine, dropped.id).all() == []


def test_unreadable_settings_mean_no_write_until_they_can_be_read(github, bot):
    quiet, loud = installed_apart(github, 2)
    quiet.put_files({SETTINGS: "mode: dry-run"})
    for repo in (quiet, loud):
        with github.webhooks.muted():
            repo.install().installation.permissions.pop("contents")
        repo.open_issue(samples.CASE_CHANGE)
    github.wait_until(lambda: bot.output.count("can be read") >= 4)
    assert "contents=read" in bot.output
    assert github.writes == []

    for repo in (quiet, loud):
        repo.installation.accept_permissions()
    bot.settle()
    assert [len(repo.issues[1].bot_comments) for repo in (quiet, loud)] == [0, 1]
    assert not any(quiet.full_name in write.path for write in github.writes)


@pytest.mark.parametrize("fault", ["403", "one 404", "renamed account"])
def test_the_last_good_settings_outlast_a_refusal(github, bot, configured, engine, fault):
    repo = configured("mode: dry-run")
    bot.kill()  # and with it, the cached copy
    bot.start()
    held = github.faults.hold(path=SETTINGS) if fault == "renamed account" else None
    if fault == "403":
        github.faults.refuse(403, "Resource not accessible by integration", path=SETTINGS, times=math.inf)
    elif fault == "one 404":
        github.faults.refuse(404, "Not Found", path=SETTINGS)
    repo.open_issue(samples.CASE_CHANGE)
    if held:
        held.wait_reached()
        repo.installation.rename_account("new-name")
        held.release()
    bot.settle()

    assert Repositories(engine).get(repo.id).config_text == "mode: dry-run"
    assert [line["mode"] for line in bot.logs if line["message"] == "diagnosed"] == ["dry-run"]
    assert github.writes == []


def test_redeliveries_keep_to_the_pace_and_to_a_limit(github, start_bot):
    repo = github.create_repository()
    with github.webhooks.muted():
        repo.install()
    issues = [repo.open_issue(samples.UNRELATED) for _ in range(4)]  # with nothing listening
    github.faults.secondary_limit(retry_after=3, path="/attempts$")
    start_bot(WRITE_INTERVAL="0.5")
    github.wait_until(lambda: sum(it.redelivery for it in github.webhooks.deliveries) == len(issues))

    refused, *asked = (request.time for request in github.requests if request.path.endswith("/attempts"))
    assert refused <= asked[0] - 3
    assert asked[-1] - refused >= 3 + 0.5 * (len(issues) - 1)


def test_an_edit_and_a_command_that_github_does_not_show_yet(github, bot):
    edited, commanded = (
        repo.install().open_issue(samples.UNRELATED, at=LAST_MINUTE) for repo in installed_apart(github, 2)
    )
    bot.settle()
    faults = [
        github.faults.reply(
            200, json.dumps(shapes.issue(edited)), path=f"{edited.repo.full_name}/issues/1$", seconds=2
        ),
        github.faults.reply(200, "[]", method="GET", path=f"{commanded.repo.full_name}/issues/1/comments", seconds=2),
    ]
    edited.edit(samples.CASE_CHANGE)
    command = commanded.comment("/explain", by="maintainer")
    bot.settle()

    assert all(fault.hits for fault in faults)
    assert (len(edited.bot_comments), command.bot_reactions) == (1, ["+1"])


def test_a_backfill_that_is_cut_off_goes_on_from_where_it_stopped(github, bot, engine):
    repo = github.create_repository()
    for number in range(6):
        repo.open_issue(samples.result_error(address=f"example_thing{number}.main")).comment("Same here")
    for number in (3, 5):
        github.faults.fail(path=f"/issues/{number}/comments$")
    repo.install()
    bot.settle()

    read = [int(request.path.split("/")[-2]) for request in github.requests if request.path.endswith("/comments")]
    assert read == [1, 2, 3, 3, 4, 5, 5, 6]
    assert len(Index(engine, repo.id).all()) == 6
