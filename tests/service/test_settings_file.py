"""What `.github/tf-triage.yml` changes."""

import math

from bot import explain
from tests import samples

PATH = ".github/tf-triage.yml"


def reread_settings(bot):
    """Instead of waiting for the cached copy to expire."""
    bot.kill()
    bot.start()


def test_modes(bot, configured):
    label = ["inconsistent-result"]
    expected = {
        "comment": (1, label, 1),
        "label-only": (0, label, 1),
        "explain-only": (0, [], 1),
        "dry-run": (0, [], 0),
    }
    for mode, (comments, labels, when_asked) in expected.items():
        issue = configured(f"mode: {mode}").open_issue(samples.CASE_CHANGE)
        bot.settle()
        assert (len(issue.bot_comments), issue.labels) == (comments, labels), mode
        command = issue.comment("/explain", by="maintainer")
        bot.settle()
        assert len(issue.bot_comments) == len(command.bot_reactions) == when_asked, mode


def test_what_the_bot_is_told_to_leave_alone(github, bot, configured):
    rule = explain(samples.CASE_CHANGE).findings[0]["rule"]
    configured(f"disabled_rules: [{rule}]").open_issue(samples.CASE_CHANGE)
    configured("min_confidence: high").open_issue(samples.HEADLINE_ONLY)
    repo = configured("ignore:\n  labels: [Question]\n  authors: ['nightly[bot]']")
    repo.open_issue(samples.CASE_CHANGE, labels=["question"])
    repo.open_issue(samples.CASE_CHANGE, by="Nightly[bot]")
    bot.settle()
    assert github.writes == []


def test_label_names_and_local_advice(bot, configured):
    rule = explain(samples.CASE_CHANGE).findings[0]["rule"]
    repo = configured(
        "\ufefflabels:\r\n  duplicate: kind/dup\r\n  signatures:\r\n    inconsistent-result: off\r\n"
        f"advice:\r\n- rule: {rule}\r\n  attribute: tier\r\n  text: Ask @cache-team about {{{{ 7 * 7 }}}}.\r\n"
    )
    first, second = repo.open_issue(samples.CASE_CHANGE), repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    assert (first.labels, second.labels) == ([], ["kind/dup"])
    assert "**From this repository:** Ask @\u200bcache-team about {{ 7 * 7 }}." in first.bot_comments[0].body


def test_a_broken_file_keeps_the_last_good_settings_and_is_reported_once(bot, configured):
    repo = configured("mode: label-only")
    repo.put_files({PATH: "summary: off\nmode: lable-only\n"})
    issues = []
    for body in (samples.CASE_CHANGE, samples.COUNTER):
        reread_settings(bot)
        issues.append(repo.open_issue(body))
        bot.settle()
    assert [(issue.comments, issue.labels) for issue in issues] == [([], ["inconsistent-result"])] * 2
    [summary] = repo.bot_issues
    [notice] = summary.comments
    assert "line 2: mode" in notice.body and "The last good settings hold" in notice.body

    repo.put_files({PATH: None})
    reread_settings(bot)
    issue = repo.open_issue(samples.PERPETUAL_DIFF)
    bot.settle()
    assert issue.bot_comments


def test_a_broken_file_with_nothing_before_it_keeps_the_bot_quiet(bot, configured):
    for content, cause in (("mode: [", "not valid YAML"), ("mode: comment # café".encode("latin-1"), "not UTF-8")):
        repo = configured(content)
        issue = repo.open_issue(samples.CASE_CHANGE)
        bot.settle()
        assert (issue.comments, issue.labels) == ([], [])
        assert cause in repo.bot_issues[0].comments[0].body


def test_settings_that_cannot_be_fetched_never_make_the_bot_loud(github, bot, configured):
    github.faults.fail(path="tf-triage.yml", times=2)
    repo = configured("mode: dry-run")
    github.faults.fail(path="tf-triage.yml", times=math.inf)
    reread_settings(bot)
    repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    assert github.writes == []
    assert [line["mode"] for line in bot.logs if line["message"] == "diagnosed"] == ["dry-run"]
