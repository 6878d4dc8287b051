"""The /explain command."""

import pytest

from tests import samples

ANOTHER_RULE = "value-overridden"


def test_an_old_issue_is_explained_from_its_whole_thread(github, say):
    repo = github.create_repository()
    issue = repo.open_issue("It fails.")
    issue.comment(samples.CASE_CHANGE)
    repo.install()
    command = say(issue, "Let me ask the bot.\r\n/explain\r\n")
    assert command.bot_reactions == ["+1"]
    [comment] = issue.bot_comments
    assert "`tier`" in comment.body


def test_low_findings_are_said_only_when_asked(bot, repo, say):
    an_edit = samples.PERPETUAL_DIFF.replace("internal.test.", "old.test")
    issue = repo.open_issue(an_edit.replace("This diff is back after every apply", "My plan"))
    bot.settle()
    assert issue.comments == []
    say(issue, "/explain")
    assert "A guess:" in issue.bot_comments[0].body
    assert issue.labels == []


def test_pasted_output_or_a_linked_comment_is_explained_by_itself(repo, say):
    issue = repo.open_issue(samples.CASE_CHANGE, by="maintainer")
    linked = issue.comment(samples.PERPETUAL_DIFF, by="maintainer")
    say(issue, f"/explain\n{samples.COUNTER}")
    [comment] = issue.bot_comments
    assert "`version`" in comment.body and "`tier`" not in comment.body

    say(issue, f"/explain {linked.html_url}")
    assert "`origin`" in comment.body and "`version`" not in comment.body

    elsewhere = repo.open_issue(samples.UNRELATED).comment(samples.COUNTER)
    say(issue, f"/explain {elsewhere.html_url}")
    assert "no Terraform output at that link" in comment.body and "`origin`" in comment.body
    assert issue.bot_comments == [comment]


def test_a_chosen_rule_replaces_the_guess_and_outlives_edits(bot, repo, say):
    issue = repo.open_issue(samples.CASE_CHANGE)
    say(issue, f"/explain {ANOTHER_RULE.upper()}")
    issue.edit(samples.CASE_CHANGE + "More words.")
    say(issue, "/explain")
    [comment] = issue.bot_comments
    assert f"Rule `{ANOTHER_RULE}`" in comment.body


def test_help_and_unknown_ids_are_answered_below_the_diagnosis(repo, say):
    issue = repo.open_issue(samples.CASE_CHANGE)
    say(issue, f"/explain {ANOTHER_RULE[:-2]}")
    [comment] = issue.bot_comments
    assert f"The nearest are `{ANOTHER_RULE}`" in comment.body
    say(issue, "/explain help")
    assert "| `/explain not-duplicate` |" in comment.body
    assert "`tier`" in comment.body and "nearest" not in comment.body


@pytest.mark.parametrize("words", ["please", "none of this makes sense", "not duplicate"])
def test_words_that_it_does_not_understand_get_the_forms_and_change_nothing(repo, say, words):
    issue = repo.open_issue(samples.CASE_CHANGE)
    issue.comment(samples.COUNTER, by="stranger")
    say(issue, f"/explain {ANOTHER_RULE}")
    before = issue.bot_comments[0].body.partition("</details>")[0]
    say(issue, f"/explain {words}")
    diagnosis, _, answer = issue.bot_comments[0].body.partition("</details>")
    assert diagnosis == before and "| `/explain none` |" in answer and words not in answer


def test_a_rule_for_another_kind_of_error_is_refused_and_those_that_fit_are_offered(repo, say):
    issue = repo.open_issue(samples.CASE_CHANGE)
    say(issue, "/explain panic-nil-dereference")
    [comment] = issue.bot_comments
    assert "Rule `case-changed`" in comment.body and "These fit: `case-changed`" in comment.body
    assert "crash" not in comment.body and issue.labels == ["inconsistent-result"]


def test_a_cause_may_be_named_in_place_of_a_rule(repo, say):
    issue = repo.open_issue(samples.CASE_CHANGE)
    say(issue, "/explain format-normalized")
    assert "Rule `format-changed`" in issue.bot_comments[0].body


def test_a_correction_outlives_its_comment(bot, repo, say):
    issue = repo.open_issue(samples.CASE_CHANGE)
    say(issue, "/explain none").delete()
    issue.edit(samples.COUNTER)
    bot.settle()
    assert (issue.bot_comments, issue.labels) == ([], [])


def test_with_nothing_found_it_says_what_to_paste(repo, say):
    issue = repo.open_issue(samples.UNRELATED)
    say(issue, "/explain")
    assert "Paste the whole `Error:` block" in issue.bot_comments[0].body


def test_none_retracts_the_comment_the_labels_and_the_index_entry(bot, repo, say):
    issue = repo.open_issue(samples.CASE_CHANGE, labels=["bug"])
    bot.settle()
    say(issue, "/explain none")
    issue.edit(samples.CASE_CHANGE + "More words.")
    later = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    assert (issue.bot_comments, issue.labels) == ([], ["bug"])
    assert later.labels == ["inconsistent-result"]

    say(issue, "/explain")
    assert (len(issue.bot_comments), issue.labels) == (1, ["bug", "inconsistent-result"])


def test_not_duplicate_retracts_only_that_claim(bot, repo, say):
    repo.open_issue(samples.CASE_CHANGE)
    issue = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    say(issue, "/explain not-duplicate")
    [comment] = issue.bot_comments
    assert "`tier`" in comment.body and "#1" not in comment.body
    assert issue.labels == ["inconsistent-result"]


def test_a_comment_far_up_the_thread_gets_one_pointer_however_often_it_is_asked(github, bot, repo, say):
    issue = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    for _ in range(8):
        issue.comment("Same here")
    for _ in range(8):
        issue.comment("/explain", by="maintainer")
    github.webhooks.repeat(github.webhooks.last("issue_comment"), new_id=True)
    bot.settle()
    diagnosis, pointer = issue.bot_comments
    assert diagnosis.html_url in pointer.body and "\n" not in pointer.body

    say(issue, "/explain none")
    assert issue.bot_comments == []


def test_a_late_command_does_not_undo_a_newer_one(github, bot, repo, say):
    issue = repo.open_issue(samples.CASE_CHANGE)
    with github.webhooks.held() as held:
        issue.comment("/explain", by="maintainer")
    say(issue, "/explain none")
    github.webhooks.send(held[0])
    bot.settle()
    assert issue.bot_comments == []


def test_other_peoples_errors_do_not_change_which_bug_the_issue_is(bot, repo, say):
    repo.open_issue(samples.COUNTER)
    issue = repo.open_issue(samples.CASE_CHANGE)
    say(issue, f"Same here:\n{samples.COUNTER}", by="stranger")
    for command in ("/explain", f"/explain\n{samples.COUNTER}"):
        say(issue, command)
        assert "`version`" in issue.bot_comments[0].body
        assert issue.labels == ["inconsistent-result"]
    later = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    assert "**Reported before** in #2:" in later.bot_comments[0].body


def test_help_does_not_bring_back_a_deleted_diagnosis(bot, repo, say):
    issue = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    issue.bot_comments[0].delete()
    say(issue, "/explain help")
    assert issue.bot_comments[0].body.startswith("| Command")
    say(issue, "/explain")
    assert "`tier`" in issue.bot_comments[0].body


def test_a_maintainers_edit_of_the_comment_stands_until_the_next_command(bot, repo, say):
    issue = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    [comment] = issue.bot_comments
    comment.edit(f"Fixed on main.\n\n{comment.body}", by="maintainer")
    issue.edit(samples.COUNTER)
    issue.close()
    bot.settle()
    assert comment.body.startswith("Fixed on main.")
    say(issue, "/explain")
    assert comment.body.startswith("**Likely cause: `version`")


def test_corrections_and_help_work_on_an_issue_that_is_now_ignored(bot, configured, say):
    repo = configured("ignore: {labels: [triaged]}")
    repo.open_issue(samples.CASE_CHANGE)
    issue = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    issue.label("triaged")
    issue.unlabel("duplicate")
    bot.settle()
    [comment] = issue.bot_comments
    assert "#1" not in comment.body
    say(issue, "/explain help")
    assert "`tier`" in comment.body and issue.labels == ["inconsistent-result", "triaged"]


def test_who_may_ask(configured, say):
    people = ("triager", "reporter", "stranger")
    for audience, obeyed in (("maintainers", 1), ("author", 2), ("everyone", 3)):
        repo = configured(f"explain: {audience}")
        repo.roles["triager"] = "triage"
        for index, person in enumerate(people):
            issue = repo.open_issue(samples.UNRELATED)
            command = say(issue, "/explain", by=person)
            expected = (["+1"], 1) if index < obeyed else (["confused"], 0)
            assert (command.bot_reactions, len(issue.bot_comments)) == expected


def test_only_a_maintainer_undoes_a_maintainers_correction(configured, say):
    issue = configured("explain: everyone").open_issue(samples.CASE_CHANGE)
    say(issue, "/explain none")
    assert say(issue, "/explain", by="reporter").bot_reactions == ["confused"]
    assert issue.bot_comments == []


def test_a_deleted_answer_does_not_come_back(bot, repo, say):
    issue = repo.open_issue(samples.UNRELATED)
    say(issue, "/explain help")
    issue.bot_comments[0].delete()
    issue.edit(title="Another title")
    bot.settle()
    assert issue.bot_comments == []


def test_a_deleted_diagnosis_stays_away_after_a_note_has_come_and_gone(bot, repo, say):
    issue = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    issue.bot_comments[0].delete()
    say(issue, "/explain note Known.")
    say(issue, "/explain note")
    issue.edit(title="Another title")
    bot.settle()
    assert issue.bot_comments == []


def test_a_command_that_format_0001_did_not_record_is_not_answered_again(github, bot, repo, say):
    issue = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    [comment] = issue.bot_comments
    with github.webhooks.muted():
        issue.comment("/explain not-duplicate", by="maintainer").react("+1", by=comment.author)
        comment.edit(f"Fixed on main.\n\n{comment.body}", by="maintainer")
        for _ in range(5):
            issue.comment("Same here", by="stranger")
    say(issue, "/explain", by="stranger")
    assert issue.bot_comments == [comment] and comment.body.startswith("Fixed on main.")


def test_a_persons_thumbs_up_on_a_command_does_not_cost_its_answer(github, bot, repo):
    issue = repo.open_issue(samples.UNRELATED)
    bot.settle()
    with github.webhooks.held() as held:
        issue.comment("/explain", by="maintainer").react("+1")
    issue.edit(title="Another title")
    bot.settle()
    github.webhooks.send(held[0])
    bot.settle()
    assert len(issue.bot_comments) == 1
