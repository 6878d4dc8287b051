"""Duplicates, corrections and the index, live."""

from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from tests import samples

LIST_ISSUES = {"method": "GET", "path": "/issues$"}


def days_ago(days):
    return datetime.now(UTC).replace(microsecond=0) - timedelta(days=days)


def said(issue):
    [comment] = issue.bot_comments
    return comment.body.partition("<details>")[0]


def test_a_duplicate_names_the_earliest_open_report_and_its_evidence(bot, repo):
    issues = []
    for _ in range(3):
        issues.append(repo.open_issue(samples.CASE_CHANGE))
        bot.settle()
    assert [issue.labels[1:] for issue in issues] == [[], ["duplicate"], ["duplicate"]]
    assert "#1: same error, resource, attribute (`tier`) and kind of change" in said(issues[2])
    assert all(issue.closed_at is None for issue in issues)


def test_the_index_follows_closing_and_reopening(bot, repo):
    first = repo.open_issue(samples.CASE_CHANGE, at=days_ago(9))
    first.close(at=days_ago(8))
    bot.settle()
    regression = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    assert regression.labels == ["inconsistent-result", "possible-regression"]
    assert "**Possible regression** of #1 (closed as completed)" in said(regression)

    first.reopen()
    bot.settle()
    duplicate = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    assert "**Reported before** in #1:" in said(duplicate)


def test_the_index_follows_edits_deletion_transfer_and_renaming(github, bot, repo):
    edited, deleted, transferred, kept = (repo.open_issue(samples.CASE_CHANGE) for _ in range(4))
    bot.settle()
    edited.edit(samples.UNRELATED)
    deleted.delete()
    transferred.transfer(github.create_repository("example/elsewhere"))
    repo.rename("terraform-provider-renamed")
    bot.settle()
    assert kept.labels == ["inconsistent-result"]
    issue = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    assert f"**Reported before** in #{kept.number}:" in said(issue)


def test_events_out_of_order_still_end_in_the_right_verdicts(github, bot, repo):
    with github.webhooks.held() as held:
        first, second = repo.open_issue(samples.CASE_CHANGE), repo.open_issue(samples.CASE_CHANGE)
    for delivery in reversed(held):
        github.webhooks.send(delivery)
        bot.settle()
    assert ("duplicate" in first.labels, "duplicate" in second.labels) == (False, True)
    assert "#1" in said(second)


def test_a_closing_that_arrives_late_corrects_the_reports_filed_since(github, bot, repo):
    first = repo.open_issue(samples.CASE_CHANGE, at=days_ago(9))
    bot.settle()
    with github.webhooks.held() as held:
        first.close(at=days_ago(8))
    later = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    assert "duplicate" in later.labels
    github.webhooks.send(held[0])
    bot.settle()
    assert later.labels == ["inconsistent-result", "possible-regression"]


def test_removing_the_label_withdraws_the_claim_for_good(bot, repo):
    repo.open_issue(samples.CASE_CHANGE)
    issue = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    issue.unlabel("duplicate")
    bot.settle()
    assert "#1" not in said(issue)

    bot.kill()
    bot.start()
    issue.edit(samples.CASE_CHANGE + "Still happens.")
    issue.comment("/explain", by="maintainer")
    bot.settle()
    assert "#1" not in said(issue)
    assert issue.labels == ["inconsistent-result"]


def test_the_index_learns_duplicates_from_maintainers_alone(bot, repo):
    original = repo.open_issue("The cache tier is broken, in words alone.", at=days_ago(9))
    marked = repo.open_issue(samples.CASE_CHANGE, at=days_ago(8))
    marked.comment(f"Duplicate of #{original.number}", by="maintainer")
    marked.close("duplicate", at=days_ago(7))
    by_stranger = repo.open_issue(samples.COUNTER)
    by_stranger.comment(f"Duplicate of #{original.number}", by="stranger")
    bot.settle()
    followed, not_followed = repo.open_issue(samples.CASE_CHANGE), repo.open_issue(samples.COUNTER)
    bot.settle()
    assert "**Reported before** in #1, the original of #2" in said(followed)
    assert f"**Reported before** in #{by_stranger.number}:" in said(not_followed)


def test_the_bot_drops_its_claim_when_a_maintainer_names_another_original(bot, repo):
    repo.open_issue(samples.CASE_CHANGE)
    repo.open_issue(samples.UNRELATED)
    issue = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    issue.comment("Duplicate of #2", by="maintainer")
    bot.settle()
    assert "#1" not in said(issue) and "duplicate" in issue.labels


def test_the_backfill_reads_a_page_a_request_and_writes_nothing(github, bot):
    repo = github.create_repository()
    repo.open_issue(samples.CASE_CHANGE, pull_request=True)
    for _ in range(230):
        repo.open_issue(samples.UNRELATED)
    old = repo.open_issue(samples.CASE_CHANGE)
    github.install(github.create_repository("example/first")).add(repo)
    bot.settle()
    assert github.writes == []
    asked = [request.path.rpartition("/")[2] for request in github.requests if repo.full_name in request.path]
    assert asked.count("issues") == 3 and "comments" not in asked

    issue = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    assert f"**Reported before** in #{old.number}:" in said(issue)


def test_an_issue_opened_during_an_interrupted_backfill_is_checked_afterwards(github, bot):
    repo = github.create_repository()
    for _ in range(150):
        repo.open_issue(samples.UNRELATED)
    old = repo.open_issue(samples.CASE_CHANGE)
    first_page = github.faults.hold(**LIST_ISSUES)
    second_page = github.faults.hold(**LIST_ISSUES)
    repo.install()
    first_page.wait_reached()
    first_page.release()
    second_page.wait_reached()
    issue = repo.open_issue(samples.CASE_CHANGE)
    github.wait_until(lambda: issue.labels)
    assert "Reported before" not in said(issue)

    bot.kill()
    second_page.release()
    bot.start().settle()
    assert f"**Reported before** in #{old.number}:" in said(issue)
    assert "duplicate" in issue.labels
    assert len([request for request in github.requests if request.path.endswith("/issues")]) == 3


def test_the_backfill_leaves_rate_limit_for_live_work(github, bot):
    repo = github.create_repository()
    for _ in range(150):
        repo.open_issue(samples.UNRELATED)
    with github.webhooks.held() as held:
        repo.install()
    repo.installation.quota.remaining = 500
    github.webhooks.send(held[0])
    github.wait_until(lambda: bot.metric('tf_triage_jobs_total{kind="backfill-page",outcome="postponed"}'))
    issue = repo.open_issue(samples.CASE_CHANGE)
    github.wait_until(lambda: issue.bot_comments)
    assert [request for request in github.requests if request.path.endswith("/issues")] == []


def test_stale_entries_are_rebuilt_when_the_catalog_changes(github, bot, engine):
    repo = github.create_repository()
    old = repo.open_issue(samples.UNRELATED)
    repo.install()
    bot.settle()
    bot.stop()
    old.body = samples.CASE_CHANGE  # as if the earlier catalog had seen nothing in it
    with engine.begin() as connection:
        connection.execute(sa.text("UPDATE entries SET digest = 'earlier'"))
        connection.execute(sa.text("UPDATE repositories SET index_digest = 'earlier'"))
    bot.start()
    issue = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    assert "**Reported before** in #1:" in said(issue)
    assert old.comments == []


def test_removing_and_uninstalling_delete_the_data(github, bot, engine):
    def rows():
        tables = ("repositories", "entries", "records", "lookup_keys")
        with engine.connect() as connection:
            return [connection.scalar(sa.text(f"SELECT count(*) FROM {table}")) for table in tables]

    repos = [github.create_repository(f"example/terraform-provider-{name}") for name in ("one", "two")]
    installation = github.install(*repos)
    for repo in repos:
        repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    both, late = rows(), github.webhooks.last("issues", "opened")
    installation.remove(repos[0])
    bot.settle()
    assert rows() == [count // 2 for count in both] != [0] * 4
    installation.uninstall()
    github.webhooks.repeat(late, new_id=True)
    bot.settle()
    assert rows() == [0] * 4
