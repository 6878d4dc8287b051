"""Runs that an issue or a comment triggers."""

import textwrap
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from bot.action.events import ActionError
from bot.triage.thread import DIAGNOSIS_MARKER, POINTER_MARKER
from tests import samples
from tests.fake_github.world import now

OTHER_WORKFLOW = "github-actions[bot]"


def test_a_report_gets_one_comment_and_its_duplicate_a_label(workflow):
    first, second = workflow.open_issue(samples.CASE_CHANGE), workflow.open_issue(samples.CASE_CHANGE)
    workflow.issue_event("opened", second)  # a re-run

    assert workflow.writes == []
    assert [len(issue.bot_comments) for issue in (first, second)] == [1, 1]
    assert "#1" in second.bot_comments[0].body
    assert (first.labels, sorted(second.labels)) == (["inconsistent-result"], ["duplicate", "inconsistent-result"])


def test_an_unrelated_issue_costs_two_reads(workflow):
    workflow.open_issue(samples.UNRELATED)

    assert [request.method for request in workflow.requests] == ["GET", "GET"]


def test_a_pull_request_costs_nothing(workflow, repo):
    workflow.say(repo.open_issue(samples.CASE_CHANGE, pull_request=True), "/explain")
    assert workflow.requests == []


def test_the_backlog_gets_a_comment_only_when_asked(repo, install):
    old = repo.open_issue(samples.CASE_CHANGE)
    workflow = install()
    old.edit(samples.COUNTER)
    workflow.issue_event("edited", old)
    workflow.say(old, samples.COUNTER, by="reporter")
    assert (old.bot_comments, old.labels) == ([], [])

    command = workflow.say(old, "/explain")
    assert (len(old.bot_comments), command.bot_reactions) == (1, ["+1"])


def test_an_old_issue_that_is_transferred_here_is_backlog(workflow, repo):
    moved = repo.open_issue(samples.CASE_CHANGE, at=now() - timedelta(days=9))
    workflow.issue_event("opened", moved, changes={"old_issue": {"number": 3}})

    assert workflow.writes == []


def test_a_run_stands_in_for_the_ones_that_it_cancelled(workflow, repo):
    issue = repo.open_issue(samples.CASE_CHANGE)
    issue.edit(samples.COUNTER)
    workflow.say(issue, "Same here.", by="passer-by")
    assert "example_rule" in issue.bot_comments[0].body

    cancelled = issue.comment("/explain none", by="maintainer")
    workflow.say(issue, "Any news?", by="passer-by")
    assert (cancelled.bot_reactions, issue.labels) == (["+1"], [])


def test_its_own_comment_is_kept_up_long_after_without_a_cache(workflow):
    issue = workflow.open_issue(samples.HEADLINE_ONLY, at=now() - timedelta(days=3))
    workflow.say(issue, samples.COUNTER, by="reporter")

    [comment] = issue.bot_comments
    assert "example_rule" in comment.body
    assert "#1" in workflow.open_issue(samples.COUNTER).bot_comments[0].body


@pytest.mark.parametrize(
    "quoting",
    [lambda text: f"You wrote: {text} Thanks!", lambda text: textwrap.indent(text, "> "), lambda _: DIAGNOSIS_MARKER],
    ids=["inside", "as-a-quote", "marker-alone"],
)
def test_other_workflows_comments_and_labels_are_left_alone(workflow, repo, quoting):
    original = workflow.open_issue(samples.CASE_CHANGE)
    issue = repo.open_issue(samples.COUNTER)
    theirs = issue.comment(quoting(original.bot_comments[0].body), by=OTHER_WORKFLOW)
    issue.label("duplicate", by=OTHER_WORKFLOW)
    workflow.issue_event("opened", issue)
    assert len(issue.comments) == 2

    issue.edit(samples.UNRELATED)
    workflow.issue_event("edited", issue)
    assert (issue.comments, theirs.edits, issue.labels) == ([theirs], 0, ["duplicate"])


@pytest.mark.parametrize("has_labels", [True, False])
def test_a_deleted_comment_stays_deleted(workflow, repo, has_labels):
    repo.put_files({} if has_labels else {".github/tf-triage.yml": "labels: {signatures: off}"})
    workflow.schedule()
    issue = workflow.open_issue(samples.CASE_CHANGE)
    issue.updated_at += timedelta(seconds=20)  # a runner takes a while to start
    (comment := issue.bot_comments[0]).delete()
    workflow.run("issue_comment", workflow.payload("deleted", issue, comment))
    workflow.say(issue, "Same here.", by="passer-by")
    if has_labels:
        workflow.issue_event("edited", issue)
    workflow.schedule()

    assert issue.bot_comments == []


@pytest.mark.parametrize("fault", [{"after": True}, {}], ids=["landed", "lost"])
def test_a_failed_write_ends_in_one_comment(workflow, github, fault):
    github.faults.fail(502, method="POST", path="/comments", **fault)

    issue = workflow.open_issue(samples.CASE_CHANGE)

    assert (len(issue.bot_comments), issue.labels) == (1, ["inconsistent-result"])


def test_a_write_that_lands_after_its_repeat_is_removed(workflow, github, monkeypatch):
    monkeypatch.setattr("bot.action.visits.LATE_WRITE_SECONDS", 2)
    github.faults.fail(504, method="POST", path="/comments", lands_after=1)

    assert len(workflow.open_issue(samples.CASE_CHANGE).bot_comments) == 1


def test_a_read_that_lags_is_repeated(workflow, github):
    github.faults.refuse(404, "Not Found", path="/issues/1$", times=2)

    assert len(workflow.open_issue(samples.CASE_CHANGE).bot_comments) == 1


def test_an_issue_that_is_gone_is_no_failure(workflow, repo):
    issue = repo.open_issue(samples.CASE_CHANGE)
    issue.delete()
    workflow.issue_event("opened", issue)

    assert workflow.writes == []


def test_a_missing_permission_names_the_line_to_add(install):
    with pytest.raises(ActionError, match=r"Under `permissions:` in the workflow, add `issues: write`$"):
        install(issues="read", contents="read").open_issue(samples.CASE_CHANGE)


def test_settings_that_cannot_be_read_are_not_absent(github, install, repo):
    repo.private = True
    with pytest.raises(ActionError, match=r"add `contents: read`$"):
        install(issues="write").open_issue(samples.CASE_CHANGE)
    assert github.writes == []


def test_its_comment_is_still_its_own_after_a_person_adds_words_at_the_end(workflow):
    workflow.open_issue(samples.CASE_CHANGE)
    issue = workflow.open_issue(samples.CASE_CHANGE)
    [comment] = issue.bot_comments
    comment.edit(f"{comment.body}\r\n\r\nEdit: fixed on main.", by="maintainer")
    workflow.issue_event("edited", issue)
    assert comment.body.endswith("fixed on main.")
    workflow.say(issue, "/explain none")
    assert (issue.bot_comments, issue.labels) == ([], [])


def test_a_deleted_note_leaves_the_comment_on_an_issue_of_the_backlog(repo, install):
    issue = repo.open_issue(samples.CASE_CHANGE)
    workflow = install()
    note = workflow.say(issue, "/explain note Use tier Gold.")
    workflow.repo.put_files({".github/tf-triage.yml": "mode: explain-only"})
    assert "Gold" in issue.bot_comments[0].body
    note.delete()
    workflow.run("issue_comment", workflow.payload("deleted", issue, note))
    assert not any("Gold" in comment.body for comment in issue.bot_comments)


@pytest.mark.parametrize("command", ["/explain help", "/explain not-duplicate"])
def test_a_command_that_asks_for_no_diagnosis_does_not_turn_a_new_issue_into_backlog(workflow, repo, command):
    issue = repo.open_issue(samples.CASE_CHANGE)
    workflow.say(issue, command)  # this run replaces the one for the opening
    repo.now = lambda: issue.created_at + timedelta(days=1)

    issue.edit(samples.COUNTER)
    workflow.issue_event("edited", issue)
    assert "`version`" in issue.bot_comments[0].body


def test_an_answered_issue_shows_where_the_backlog_ends_though_it_quotes_a_note(workflow, repo):
    workflow.say(workflow.open_issue(samples.CASE_CHANGE), "/explain note Known.")
    missed = repo.open_issue(samples.COUNTER)

    workflow.schedule()
    assert len(missed.bot_comments) == 1


def test_a_report_that_earned_no_comment_gets_one_when_its_author_adds_more(workflow):
    issue = workflow.open_issue(samples.ITS_CONFIGURATION + samples.WITHOUT_A_CAUSE)
    assert issue.comments == []
    issue.edit(samples.CASE_CHANGE)
    workflow.issue_event("edited", issue)
    assert "`tier`" in issue.bot_comments[0].body


@pytest.mark.parametrize("is_first", [True, False])
@pytest.mark.parametrize(
    "ending", [f"<!-- tf-triage:stamp 0123abcd findings 3cb8ac -->\n{DIAGNOSIS_MARKER}", POINTER_MARKER]
)
def test_a_made_up_stamp_does_not_make_another_workflows_comment_the_actions(workflow, repo, is_first, ending):
    issue = repo.open_issue(samples.CASE_CHANGE) if is_first else workflow.open_issue(samples.CASE_CHANGE)
    theirs = issue.comment(f"Thanks! You wrote:\n\nHello.\n\n{ending}", by=OTHER_WORKFLOW)
    workflow.issue_event("opened", issue)
    assert sum("Likely cause" in comment.body for comment in issue.comments) == 1

    workflow.say(issue, "/explain none")
    assert (issue.bot_comments, theirs.edits) == ([theirs], 0)


def test_two_runs_at_once_leave_one_comment(workflow, repo, github):
    workflow.schedule()
    issue = repo.open_issue(samples.CASE_CHANGE)
    held = github.faults.hold(method="POST", path="/comments$")
    with ThreadPoolExecutor(1) as thread:
        own_run = thread.submit(workflow.issue_event, "opened", issue)
        held.wait_reached()
        workflow.schedule()
        assert len(issue.bot_comments) == 1
        held.release()
        own_run.result()

    assert len(issue.bot_comments) == 1


def test_an_issue_that_keeps_its_number_elsewhere_is_not_followed_there(workflow, repo, github):
    issue = repo.open_issue(samples.CASE_CHANGE)
    issue.transfer(github.create_repository("example/terraform-provider-other"))
    workflow.issue_event("opened", issue)

    assert github.writes == []
