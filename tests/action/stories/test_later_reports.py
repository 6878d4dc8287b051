"""What changes on one issue reaches the later ones that rest on it, in the App and the Action alike."""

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
