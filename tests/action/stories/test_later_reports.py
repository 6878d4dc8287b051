"""What changes on one issue reaches the later ones that rest on it, in the App and the Action alike."""

from datetime import timedelta
from itertools import pairwise

import pytest

from tests import samples


def test_reopening_the_original_makes_its_repeat_a_duplicate(repo, side):
    original = repo.open_issue(samples.CASE_CHANGE)
    side.work()
    original.close(at=original.created_at)
    side.work()
    repeat = repo.open_issue(samples.CASE_CHANGE)
    side.work()
    side.catch_up()
    assert "duplicate" not in repeat.labels

    original.reopen()
    side.work()
    assert sorted(repeat.labels) == ["duplicate", "inconsistent-result"]


def test_a_deleted_note_leaves_the_duplicate_though_a_newer_run_replaced_its_own(repo, side):
    original, duplicate = (repo.open_issue(samples.CASE_CHANGE) for _ in range(2))
    note = original.comment("/explain note Use lower case.", by="maintainer")
    side.work()
    side.catch_up()
    assert "Use lower case." in duplicate.bot_comments[0].body

    note.delete()
    original.comment("+1", by="stranger")
    side.work()
    assert "Use lower case." not in duplicate.bot_comments[0].body


@pytest.mark.parametrize("change", [lambda issue: issue.delete(), lambda issue: issue.edit(samples.UNRELATED)])
def test_a_duplicate_loses_its_claim_with_its_original(repo, side, change):
    original, duplicate = (repo.open_issue(samples.CASE_CHANGE) for _ in range(2))
    side.work()
    change(original)
    side.work()

    assert duplicate.labels == ["inconsistent-result"] and "#1" not in duplicate.bot_comments[0].body


def test_two_errors_are_no_duplicate_once_the_report_of_one_is_deleted(repo, side):
    repo.open_issue(samples.CASE_CHANGE)
    other = repo.open_issue(samples.COUNTER)
    side.work()
    side.catch_up()
    other.delete()
    side.work()

    both = repo.open_issue(f"{samples.CASE_CHANGE}\n{samples.COUNTER}")
    side.work()
    assert both.labels == ["inconsistent-result"]


def test_deleting_a_note_does_not_bring_back_the_answer_that_it_replaced(repo, side):
    issue = repo.open_issue(samples.CASE_CHANGE)
    issue.comment("/explain help", by="maintainer")
    side.work()
    assert "Shows this list" in issue.bot_comments[0].body
    note = issue.comment("/explain note Known.", by="maintainer")
    side.work()

    note.delete()
    side.work()
    assert "Shows this list" not in issue.bot_comments[0].body and "Known." not in issue.bot_comments[0].body


def test_a_removed_label_keeps_the_bot_quiet_when_the_output_comes_back(repo, side):
    issue = repo.open_issue(samples.CASE_CHANGE)
    side.work()
    repo.now = lambda: issue.created_at + timedelta(minutes=1)
    issue.unlabel("inconsistent-result")
    issue.edit(samples.UNRELATED)
    side.work()

    issue.edit(samples.CASE_CHANGE)
    side.work()
    assert not issue.bot_comments


def test_a_note_reaches_an_earlier_report_that_was_marked_as_a_duplicate_and_its_own_duplicates(repo, side):
    marked, original, repeat = map(repo.open_issue, (samples.COUNTER, samples.CASE_CHANGE, samples.COUNTER))
    marked.comment(f"Duplicate of #{original.number}", by="maintainer")
    side.work()
    side.catch_up()

    original.comment("/explain note Use lower case.", by="maintainer")
    side.work()
    side.catch_up()
    assert all("Use lower case." in issue.bot_comments[0].body for issue in (marked, repeat))


def marked_as_a_duplicate(issue, original, side):
    issue.comment(f"Duplicate of #{original.number}", by="maintainer")
    side.work()
    side.catch_up()
    return issue


def test_a_note_reaches_an_earlier_report_once_its_original_becomes_a_duplicate(repo, side):
    marked, noted, original = map(repo.open_issue, (samples.COUNTER, samples.CASE_CHANGE, samples.VANISHED))
    noted.comment("/explain note Use lower case.", by="maintainer")
    marked_as_a_duplicate(marked, original, side)

    original.edit(samples.CASE_CHANGE)
    side.work()
    assert "Use lower case." in marked.bot_comments[0].body


def test_a_note_reaches_the_end_of_a_chain_of_marked_duplicates(repo, side):
    bodies = (samples.COUNTER, samples.VANISHED, samples.PERPETUAL_DIFF, samples.CASE_CHANGE)
    chain = list(map(repo.open_issue, bodies))
    for issue, original in pairwise(chain):
        marked_as_a_duplicate(issue, original, side)

    chain[-1].comment("/explain note Use lower case.", by="maintainer")
    side.work()
    assert all("Use lower case." in issue.bot_comments[0].body for issue in chain)


def test_a_note_passes_through_a_duplicate_in_the_backlog(repo, side):
    long_ago = repo.now() - timedelta(days=30)
    original, duplicate = (repo.open_issue(samples.CASE_CHANGE, at=long_ago) for _ in range(2))
    side.take_events()
    for issue in (original, duplicate):
        issue.edit(samples.CASE_CHANGE + "\n")
    marked = marked_as_a_duplicate(repo.open_issue(samples.COUNTER), duplicate, side)

    original.comment("/explain note Use lower case.", by="maintainer")
    side.work()
    assert "Use lower case." in marked.bot_comments[0].body and not duplicate.bot_comments


@pytest.mark.parametrize("command", ["/explain", "/explain none"])
def test_a_duplicate_loses_its_claim_though_a_command_replaced_the_run_for_an_edit_in_the_backlog(repo, side, command):
    original = repo.open_issue(samples.CASE_CHANGE, at=repo.now() - timedelta(days=30))
    side.take_events()
    original.edit(samples.CASE_CHANGE + "\n")
    duplicate = repo.open_issue(samples.CASE_CHANGE)
    side.work()
    assert "duplicate" in duplicate.labels

    original.edit(samples.COUNTER)
    original.comment(command, by="maintainer")
    side.work()
    assert duplicate.labels == ["inconsistent-result"]
