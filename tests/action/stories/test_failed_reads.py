"""What stands on an issue stays when a log or the provider's files cannot be read, in the App and the Action alike."""

import math
from pathlib import Path

import pytest

from tests import samples
from tests.service.test_provider_knowledge import MENDED

REPORT = samples.with_version(samples.CASE_CHANGE, "1.2.0")
RELEASED_COMMENT = Path(__file__).parents[2] / "releases/0002.comment.md"


@pytest.fixture
def linked(github, repo, side):
    """A report that holds only a link, and its duplicate."""
    issues = repo.open_issue(f"The log: {github.uploads.gist(REPORT)}"), repo.open_issue(REPORT)
    side.work()
    side.catch_up()
    assert "duplicate" in issues[1].labels
    return issues


def said(issue):
    [comment] = issue.bot_comments
    return comment.body


@pytest.mark.parametrize("times", [1, math.inf])
def test_a_note_reaches_both_reports_though_the_log_fails(github, side, linked, times):
    github.faults.fail(502, path="/gist/", times=times)
    linked[0].comment("/explain note Use lower case.", by="maintainer")
    side.work()

    assert all("Likely cause" in said(issue) and "inconsistent-result" in issue.labels for issue in linked)
    assert "Use lower case." in said(linked[0])
    assert "duplicate" in linked[1].labels and "Reported before" in said(linked[1])
    github.faults.clear()
    linked[0].comment("/explain", by="maintainer")
    side.work()
    assert all("Use lower case." in said(issue) and "could not be read" not in said(issue) for issue in linked)


@pytest.mark.parametrize("words", ["+1", "/explain"])
def test_a_log_that_is_gone_changes_nothing(github, side, linked, words):
    before = [(said(issue), list(issue.labels)) for issue in linked]
    github.uploads.gists.clear()
    for issue in linked:
        issue.comment(words, by="maintainer")
    side.lose_cache()
    side.work()
    side.catch_up()

    assert [(said(issue), issue.labels) for issue in linked] == before


def test_people_still_have_the_last_word_once_the_log_is_gone(github, repo, side):
    repo.open_issue(REPORT)
    issue = repo.open_issue(f"The log: {github.uploads.gist(REPORT)}")
    note = issue.comment("/explain note Use lower case.", by="maintainer")
    side.work()
    github.uploads.gists.clear()

    note.delete()
    issue.comment("/explain not-duplicate", by="maintainer")
    issue.comment("/explain help", by="maintainer")
    side.work()
    assert "Likely cause" in said(issue) and "| Command |" in said(issue)
    assert "Use lower case." not in said(issue) and "Reported before" not in said(issue)
    assert issue.labels == ["inconsistent-result"]

    issue.comment("/explain none", by="maintainer")
    side.work()
    assert (issue.bot_comments, issue.labels) == ([], [])


@pytest.mark.parametrize("more", [2, 5])
def test_more_links_do_not_push_out_the_log_that_told(github, repo, side, more):
    issue = repo.open_issue(samples.HEADLINE_ONLY)
    issue.comment(github.uploads.gist(REPORT))
    side.work()
    for _ in range(more):
        issue.comment(github.uploads.gist("Nothing of note."))
        side.work()

    assert "Likely cause" in said(issue)


def test_a_link_that_never_worked_does_not_freeze_the_comment(github, repo, side):
    dead = github.uploads.attach("apply.log", "", private=True)
    issue = repo.open_issue(f"{dead} {github.uploads.gist(REPORT)}")
    side.work()
    issue.edit(f"{dead} {github.uploads.gist(samples.COUNTER)}")
    side.work()

    assert "example_rule" in said(issue) and "could not be read" in said(issue)


def test_a_first_read_that_fails_is_tried_again(github, repo, side):
    github.faults.fail(502, path="/gists?/", times=2)
    issue = repo.open_issue(f"The log: {github.uploads.gist(REPORT)}")
    side.work()

    assert "Likely cause" in said(issue)


@pytest.mark.parametrize("path", ["/tarball/", "/_codeload/", "CHANGELOG", "/git/trees/", "/commits/"])
def test_the_places_and_the_release_stay_when_the_providers_files_fail(github, repo, side, path):
    repo.put_files(MENDED)
    issue = repo.open_issue(REPORT)
    side.work()
    before = said(issue)
    assert "Where to look" in before and "Possibly fixed in" in before
    side.lose_cache()
    github.faults.fail(502, path=path, times=math.inf)
    issue.comment("/explain", by="maintainer")
    side.work()

    assert said(issue) == before


def test_a_comment_with_the_stamp_of_format_0002_is_kept_and_then_updated(github, repo, side):
    issue = repo.open_issue(f"The log: {github.uploads.gist(samples.CASE_CHANGE)}")
    side.work()
    [comment] = issue.bot_comments
    comment.body = released = RELEASED_COMMENT.read_text().strip()
    fault = github.faults.fail(502, path="/gists?/", times=math.inf)
    issue.edit(title="Another title")
    side.work()
    assert (issue.bot_comments, comment.body, issue.labels) == ([comment], released, ["inconsistent-result"])

    fault.release()
    issue.edit(title="A third title")
    side.work()
    assert issue.bot_comments == [comment] and "Where to look" in comment.body


def test_a_report_is_not_judged_by_what_is_left_of_an_earlier_one_whose_logs_fail(github, repo, side):
    size = samples.result_error(".size: was null, but now cty.NumberIntVal(5)")
    earlier = repo.open_issue(f"The log: {github.uploads.gist(samples.CASE_CHANGE)}")
    earlier.comment(f"The log: {github.uploads.gist(size)}", by="reporter")
    earlier.comment("/explain value-overridden", by="maintainer")
    earlier.comment(samples.CASE_CHANGE, by="reporter")
    later = repo.open_issue(samples.CASE_CHANGE)
    side.work()
    before = said(later), list(later.labels)

    github.faults.fail(502, path="/gists?/", times=math.inf)
    later.comment("+1", by="stranger")
    side.work()
    assert (said(later), later.labels) == before
