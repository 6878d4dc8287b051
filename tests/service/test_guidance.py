"""What a maintainer says once reaches every report of the bug."""

from tests import samples


def body(issue):
    [comment] = issue.bot_comments
    return comment.body


def test_a_note_reaches_the_issue_its_duplicates_and_later_reports(bot, repo, say):
    first, duplicate, closed, other = map(repo.open_issue, [samples.CASE_CHANGE] * 3 + [samples.COUNTER])
    bot.settle()
    closed.close("duplicate")
    note = say(first, "/explain note Write the tier in capitals.")
    later = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    for issue in (first, duplicate, closed, later):
        assert f"**From [a maintainer]({note.html_url}):**\n\n> Write the tier in capitals." in body(issue)
    assert "capitals" not in body(other) and note.bot_reactions == ["+1"]

    say(duplicate, "/explain note Fixed on main.")
    assert "Fixed on main." in body(later) and "capitals" not in body(later)
    say(first, "/explain note")
    assert not any("From [a maintainer]" in body(issue) for issue in (first, duplicate, closed, later))


def test_a_note_follows_its_comment_when_that_is_edited_or_deleted(bot, repo, say):
    first, duplicate = map(repo.open_issue, [samples.CASE_CHANGE] * 2)
    note = say(first, "/explain note Use tier Gold.")
    note.edit("/explain note Use tier Silver.")
    bot.settle()
    assert "Silver" in body(duplicate) and "Gold" not in body(duplicate)
    note.delete()
    bot.settle()
    assert "Silver" not in body(first) + body(duplicate)


def test_a_note_on_a_report_that_was_not_planned_reaches_the_next(bot, repo, say):
    first = repo.open_issue(samples.CASE_CHANGE)
    say(first, "/explain note The API does this, and will not change.")
    first.close("not_planned")
    later = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    assert "will not change" in body(later) and "duplicate" not in later.labels


def test_a_note_pings_nobody_and_keeps_its_code(repo, say):
    issue = repo.open_issue(samples.UNRELATED)
    say(issue, '/explain note Ask @octocat </details><img src=x>\n\n```hcl\ntier = "A"\n```\n- one\n- two')
    assert "@octocat" not in body(issue) and "<img" not in body(issue) and "</details>" not in body(issue)
    assert '> ```hcl\n> tier = "A"\n> ```\n>\n> - one' in body(issue)
    assert "found nothing" not in body(issue)
    say(issue, "/explain note")
    assert issue.bot_comments == []


def test_only_maintainers_write_notes_and_only_short_ones(configured, say):
    issue = configured("explain: everyone").open_issue(samples.CASE_CHANGE)
    assert say(issue, "/explain note Buy now", by="reporter").bot_reactions == ["confused"]
    say(issue, "/explain note " + "word " * 500)
    assert "at most 2000 characters" in body(issue) and "Buy now" not in body(issue) and "word word" not in body(issue)


def test_a_corrected_cause_is_carried_until_the_claim_is_withdrawn(bot, repo, say):
    first, duplicate = map(repo.open_issue, [samples.CASE_CHANGE] * 2)
    say(first, "/explain value-overridden")
    later = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    for issue in (duplicate, later):
        assert body(issue).startswith("**Cause:") and "Rule `value-overridden`" in body(issue)
        assert "chose this cause in #1" in body(issue) and "duplicate" in issue.labels
    say(later, "/explain not-duplicate")
    assert "Rule `case-changed`" in body(later)


def test_what_was_said_before_the_installation_counts(github, bot):
    repo = github.create_repository()
    old = repo.open_issue(samples.CASE_CHANGE)
    old.comment("/explain note Known API quirk.", by="maintainer")
    repo.install()
    bot.settle()
    issue = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    assert "Known API quirk." in body(issue) and old.bot_comments == []


def test_deleting_a_note_brings_back_the_one_that_it_replaced(bot, repo, say):
    first, duplicate = map(repo.open_issue, [samples.CASE_CHANGE] * 2)
    say(first, "/explain note Use tier Gold.")
    for issue in (first, duplicate):
        say(issue, "/explain note Wrong thread.").delete()
        bot.settle()
        assert "Gold" in body(first) and "Gold" in body(duplicate)


def test_an_author_cannot_overrule_a_choice_that_a_maintainer_made_on_the_original(configured, say):
    repo = configured("explain: author")
    first, duplicate = map(repo.open_issue, [samples.CASE_CHANGE] * 2)
    say(first, "/explain value-overridden")
    say(duplicate, "/explain format-changed", by="reporter")
    assert "Rule `value-overridden`" in body(duplicate)
    say(duplicate, "/explain format-changed")
    assert "Rule `format-changed`" in body(duplicate)
