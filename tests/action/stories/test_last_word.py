"""Maintainers' notes, their word on the fix, and their own rules, in the App and the Action alike."""

import pytest

from tests import samples

OLD, NEW = (samples.with_version(samples.CASE_CHANGE, version) for version in ("1.1.0", "1.4.0"))


@pytest.fixture
def repo(repo):
    labels = "labels: {resources: {example_team: team, example_c*: cache}}\n"
    repo.put_files({".github/tf-triage.yml": samples.OWN_RULE + labels})
    return repo


def visible(issue):
    return issue.bot_comments[0].body.partition("<details>")[0]


def settle(side):
    side.work()
    side.catch_up()


def test_a_note_leads_and_the_bots_own_words_fold_away(repo, side):
    original, duplicate = (repo.open_issue(OLD) for _ in range(2))
    settle(side)
    before = duplicate.bot_comments[0].body
    assert "Possibly fixed" in before
    note = original.comment("/explain note 1.3.0 does not fix this.", by="maintainer")
    settle(side)

    shown = visible(duplicate)
    assert shown.startswith("**From [a maintainer](") and "> 1.3.0 does not fix this." in shown
    assert "another apply would destroy it" in shown and "**Reported before** in #1" in shown
    for own in ("Likely cause", "Workaround", "Possibly fixed"):
        assert own not in shown and own in duplicate.bot_comments[0].body
    note.delete()
    settle(side)
    assert duplicate.bot_comments[0].body == before


def test_a_stated_release_decides_between_upgrade_and_regression(repo, side):
    original = repo.open_issue(OLD)
    side.work()
    original.comment("/explain fixed in v1.3.5, thanks", by="maintainer")
    settle(side)
    older, newer = repo.open_issue(OLD), repo.open_issue(NEW)
    settle(side)

    for issue in (original, older):
        assert "**Fixed in 1.3.5, says [a maintainer](" in visible(issue)
        assert "You have 1.1.0, so upgrade." in visible(issue) and "Possibly fixed" not in issue.bot_comments[0].body
    assert "duplicate" in older.labels
    assert "**Possible regression** of #1" in visible(newer)
    assert "possible-regression" in newer.labels and "duplicate" not in newer.labels


@pytest.mark.parametrize("source_fails", [False, True])
def test_not_fixed_withdraws_every_claim_of_a_fix(github, repo, side, source_fails):
    original = repo.open_issue(OLD)
    side.work()
    original.close(at=original.created_at)
    older, newer = repo.open_issue(OLD), repo.open_issue(NEW)
    settle(side)
    assert "ixed in" in visible(older) and "possible-regression" in newer.labels
    if source_fails:
        side.lose_cache(None)
        github.faults.fail(502, path="CHANGELOG", times=1000)
    original.comment("/explain not-fixed", by="maintainer")
    settle(side)

    for issue in (original, older, newer):
        comment = issue.bot_comments[0].body
        assert "**Not fixed, says [a maintainer](" in comment
        assert "ixed in" not in comment and "egression" not in comment and "possible-regression" not in issue.labels
    assert "The same bug is in #1" in visible(newer)


def test_only_a_maintainer_states_a_fix_and_only_with_a_release(repo, side):
    issue = repo.open_issue(OLD)
    side.work()
    by_stranger = issue.comment("/explain fixed 9.9.9", by="stranger")
    issue.comment("/explain fixed it yesterday", by="maintainer")
    settle(side)
    comment = issue.bot_comments[0].body
    assert by_stranger.bot_reactions == ["confused"] and "says [a maintainer]" not in comment
    assert "I found no release after `fixed`" in comment


def test_an_own_rule_comments_labels_and_groups(repo, side):
    first, second = (repo.open_issue(samples.api_error(403, team=name)) for name in ("zqred", "zqblue"))
    other = repo.open_issue(samples.api_error(500))
    settle(side)

    assert visible(first).startswith("**Likely cause: the token needs the admin scope.**\n`example_team`\n")
    assert sorted(first.labels) == ["other-error", "team"]
    assert "**Reported before** in #1: same error and resource." in visible(second) and "duplicate" in second.labels
    assert "zq" not in first.bot_comments[0].body + second.bot_comments[0].body
    assert (other.bot_comments, other.labels) == ([], ["team"])


def test_an_answer_that_was_closed_and_is_asked_for_again_is_no_regression(repo, side):
    first = repo.open_issue(samples.api_error(403))
    side.work()
    first.close(at=first.created_at)
    second = repo.open_issue(samples.api_error(403))
    settle(side)
    assert "**Related:** #1" in visible(second) and sorted(second.labels) == ["other-error", "team"]


def test_a_resource_label_needs_no_diagnosis_and_is_not_restored(repo, side):
    issue = repo.open_issue("### Affected Resource(s)\n\n- example_cache\n\n### Wish\n\nPlease add `tags`.")
    settle(side)
    assert (issue.bot_comments, issue.labels) == ([], ["cache"])

    issue.unlabel("cache")
    settle(side)
    assert issue.labels == []
    issue.edit(samples.CASE_CHANGE)
    settle(side)
    assert (len(issue.bot_comments), issue.labels) == (1, ["inconsistent-result"])


def test_a_note_on_a_closed_answer_reaches_the_duplicates_of_its_repeat(repo, side):
    first = repo.open_issue(samples.api_error(403))
    first.comment("/explain note Use a classic token.", by="maintainer")
    side.work()
    first.close(at=first.created_at)
    second, third = (repo.open_issue(samples.api_error(403)) for _ in range(2))
    settle(side)
    assert "Use a classic token." in visible(second) and "Use a classic token." in visible(third)


def test_a_note_leaves_a_warning_against_applying_in_view(repo, side):
    issue = repo.open_issue(samples.VANISHED)
    issue.comment("/explain note Known.", by="maintainer")
    side.work()
    assert "may well exist" in visible(issue) and "Do not apply again before looking" in visible(issue)


def test_a_chosen_rule_keeps_the_resource_of_the_error(repo, side):
    unknown, known = repo.open_issue(samples.api_error(500), title="example_user"), repo.open_issue(samples.COUNTER)
    unknown.comment("/explain value-overridden", by="maintainer")
    known.comment("/explain team-needs-admin-scope", by="maintainer")
    side.work()
    assert "`example_team`" in visible(unknown) and "for another kind of error" in known.bot_comments[0].body
