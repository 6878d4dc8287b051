"""Linked logs, the author's later comments, and other people's output."""

import math

from tests import samples


def visible(issue):
    [comment] = issue.bot_comments
    return comment.body.partition("<details>")[0]


def test_a_gist_and_an_attached_file_are_read(github, bot, repo):
    chatter = "2026-01-01T00:00:00.000Z [DEBUG] provider: polling the API once more\n" * 60_000
    gist = repo.open_issue(f"It fails. Log: {github.uploads.gist(chatter + samples.CASE_CHANGE + chatter)}")
    attached = repo.open_issue(f"[apply.log]({github.uploads.attach('apply.log', samples.COUNTER.encode('utf-16'))})")
    bot.settle()
    assert "`tier`" in visible(gist) and "`version`" in visible(attached)
    assert gist.labels == attached.labels == ["inconsistent-result"]


def test_a_link_that_fails_costs_nothing_else_and_is_mentioned(github, bot, repo):
    link = github.uploads.gist(samples.COUNTER)
    github.faults.fail(path="/gist", times=math.inf)
    issue = repo.open_issue(f"{samples.HEADLINE_ONLY}\n\n{link}")
    bot.settle()
    assert "Cause not clear yet" in visible(issue) and "A linked log could not be read" in visible(issue)


def test_a_diagnosis_stays_when_its_log_can_no_longer_be_read(github, bot, repo):
    issue = repo.open_issue(f"It fails: {github.uploads.gist(samples.CASE_CHANGE)}")
    bot.settle()
    github.faults.fail(path="/gist", times=math.inf)
    issue.edit(title="Another title")
    later = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    assert "`tier`" in visible(issue) and issue.labels == ["inconsistent-result"]
    assert "duplicate" in later.labels


def test_the_authors_later_output_updates_the_one_comment(bot, repo, say):
    issue = repo.open_issue(samples.HEADLINE_ONLY)
    say(issue, f"Same here:\n{samples.COUNTER}", by="stranger")
    assert "Cause not clear yet" in visible(issue)
    answer = say(issue, f"Sorry, here it is:\n{samples.CASE_CHANGE}", by="reporter")
    assert "`tier`" in visible(issue) and "`version`" not in visible(issue) and "not clear" not in visible(issue)

    answer.delete()
    bot.settle()
    assert "Cause not clear yet" in visible(issue)


def test_a_log_that_follows_in_a_comment_gets_the_first_comment(github, repo, say):
    issue = repo.open_issue("It fails. Log to follow.")
    say(issue, github.uploads.gist(samples.CASE_CHANGE), by="reporter")
    assert "`tier`" in visible(issue)


def test_the_authors_comment_on_an_issue_older_than_the_installation_gets_nothing(github, say):
    repo = github.create_repository()
    issue = repo.open_issue("It fails.")
    repo.install()
    say(issue, samples.CASE_CHANGE, by="reporter")
    assert github.writes == []


def test_someone_elses_output_is_answered_below_the_authors_diagnosis(repo, say):
    issue = repo.open_issue(samples.CASE_CHANGE)
    same, other, vague = (
        issue.comment(body, by="stranger") for body in (samples.CASE_CHANGE, samples.COUNTER, samples.HEADLINE_ONLY)
    )
    for linked, answer in (
        (same, "**the same bug**"),
        (other, "**a different bug**"),
        (vague, "does not show whether"),
    ):
        say(issue, f"/explain {linked.html_url}")
        authors, _, aside = visible(issue).partition("---")
        assert "`tier`" in authors and "`version`" not in authors
        assert answer in aside and linked.html_url in aside and ("`version`" in aside) == (linked is other)
        assert issue.labels == ["inconsistent-result"]


def test_the_waiting_label_goes_on_with_a_question_and_off_with_an_answer(bot, configured, say):
    repo = configured("labels: {waiting: waiting-response}")
    asked, clear = repo.open_issue(samples.HEADLINE_ONLY), repo.open_issue(samples.COUNTER)
    say(asked, "Me too.", by="stranger")
    assert ("waiting-response" in asked.labels, "waiting-response" in clear.labels) == (True, False)
    say(asked, "I no longer have the log.", by="reporter")
    asked.edit(title="Another title")
    bot.settle()
    assert asked.labels == ["inconsistent-result"]


def test_the_repositorys_own_labels(bot, configured):
    repo = configured(
        "labels:\n  resources: {Example_C*: service/cache, example_zone: dns}\n  causes: {case-normalized: easy}"
    )
    cache, rule = repo.open_issue(samples.CASE_CHANGE), repo.open_issue(samples.COUNTER)
    bot.settle()
    assert (cache.labels, rule.labels) == (["inconsistent-result", "service/cache", "easy"], ["inconsistent-result"])


def test_one_refused_label_costs_no_other(bot, repo):
    repo.create_label("inconsistent-result").archived = True
    repo.open_issue(samples.CASE_CHANGE)
    issue = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    assert issue.labels == ["duplicate"]


def test_a_label_that_one_read_lacks_is_no_correction(bot, repo):
    repo.open_issue(samples.CASE_CHANGE)
    issue = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    labels, issue.labels = issue.labels, []
    issue.edit(title="Another title")
    bot.settle()
    issue.labels = labels
    issue.edit(title="A third title")
    bot.settle()
    assert "#1" in visible(issue) and issue.labels == ["inconsistent-result", "duplicate"]


def test_the_bot_knows_its_comment_after_a_rename(github, bot, repo, say):
    issue = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    github.rename_app("another-name")
    say(issue, "/explain")
    assert len(issue.bot_comments) == 1
    say(issue, "/explain none")
    assert (issue.bot_comments, issue.labels) == ([], [])


def test_a_refused_command_does_not_remove_a_diagnosis_whose_log_is_gone(github, bot, repo, say):
    issue = repo.open_issue(f"It fails: {github.uploads.gist(samples.CASE_CHANGE)}")
    bot.settle()
    github.faults.fail(path="/gist", times=math.inf)
    say(issue, "/explain", by="stranger")
    assert "`tier`" in visible(issue) and issue.labels == ["inconsistent-result"]


def test_other_peoples_links_displace_neither_the_authors_log_nor_the_one_asked_about(github, bot, repo, say):
    issue = repo.open_issue("It fails. Log to follow.")
    issue.comment(github.uploads.gist(samples.CASE_CHANGE))
    asked_about, *_ = (issue.comment(github.uploads.gist(samples.COUNTER), by="stranger") for _ in range(3))
    say(issue, f"/explain {asked_about.html_url}")
    assert "`tier`" in visible(issue) and "**a different bug**" in visible(issue)


def test_a_link_that_nobody_asked_about_is_not_followed(github, bot, repo, say):
    issue = repo.open_issue(samples.CASE_CHANGE)
    say(issue, "/explain")
    issue.comment(github.uploads.gist(samples.COUNTER), by="stranger")
    issue.edit(title="Another title")
    bot.settle()
    assert not [request for request in github.requests if "/gist" in request.path]


def test_a_log_that_the_author_edits_into_a_comment_gets_the_first_comment(github, bot, repo, say):
    issue = repo.open_issue("It fails.")
    say(issue, "Log to follow.", by="reporter").edit(github.uploads.gist(samples.CASE_CHANGE))
    bot.settle()
    assert "`tier`" in visible(issue)


def test_a_question_that_is_answered_does_not_cost_the_comment(bot, repo, say):
    issue = repo.open_issue(samples.WITHOUT_A_CAUSE)
    bot.settle()
    say(issue, samples.ITS_CONFIGURATION, by="reporter")
    assert "Cause not clear yet" in visible(issue) and issue.labels == ["invalid-plan"]
