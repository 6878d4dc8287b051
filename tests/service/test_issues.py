"""A new or edited issue gets one comment, through the real server."""

import json
import re
from pathlib import Path

from bot.diagnosis.rules.catalog import builtin_catalog
from bot.triage.thread import DIAGNOSIS_MARKER
from tests import samples
from tests.databases import dump


def test_each_main_signature_gets_one_comment_and_its_label(github, bot, repo):
    expected = {
        "inconsistent-result": (samples.CASE_CHANGE, "`example_cache`", "`tier`"),
        "inconsistent-final-plan": (samples.final_plan_error(), "`example_queue`", "`tags_all`"),
        "non-empty-plan": (samples.PERPETUAL_DIFF, "`example_zone`", "`origin`"),
    }
    issues = {label: repo.open_issue(body) for label, (body, *_) in expected.items()}
    bot.settle()
    for label, issue in issues.items():
        [comment] = issue.bot_comments
        assert all(name in comment.body for name in expected[label][1:])
        assert issue.labels == [label]
        assert repo.labels[label].description == "The kind of Terraform error in the report"
    assert bot.metric("tf_triage_findings_total") == 3


def test_what_is_not_a_report_gets_no_write(github, bot, repo):
    repo.open_issue(samples.UNRELATED)
    repo.open_issue("")
    repo.open_issue(None, by=None)
    repo.open_issue(samples.CASE_CHANGE, by=github.app.login)
    repo.open_issue(samples.CASE_CHANGE, pull_request=True).comment("/explain", by="maintainer")
    bot.settle()
    assert github.writes == []
    assert bot.metric('tf_triage_jobs_total{kind="issue-opened",outcome="done"}') == 4


def test_the_comment_follows_edits(bot, repo):
    issue = repo.open_issue("It fails. Log to follow.")
    issue.edit(samples.CASE_CHANGE)
    bot.settle()
    [comment] = issue.bot_comments

    issue.edit(f"{samples.CASE_CHANGE}\nThanks!")
    bot.settle()
    assert comment.edits == 0

    issue.edit(samples.PERPETUAL_DIFF)
    bot.settle()
    assert issue.bot_comments == [comment]
    assert "`origin`" in comment.body
    assert issue.labels == ["non-empty-plan"]

    issue.edit("Never mind.")
    bot.settle()
    assert (issue.bot_comments, issue.labels) == ([], [])


def test_an_issue_older_than_the_installation_gets_nothing_when_edited(github, bot):
    repo = github.create_repository()
    old = repo.open_issue("Old")
    with github.webhooks.muted():  # so that the bot has to ask when it was installed
        repo.install()
        missed = repo.open_issue("Its first webhook is lost")
    old.edit(samples.CASE_CHANGE)
    missed.edit(samples.COUNTER)
    bot.settle()
    assert (old.comments, old.labels) == ([], [])
    assert len(missed.bot_comments) == 1


def test_a_pasted_marker_does_not_pass_for_the_bots_comment(github, bot, repo):
    with github.webhooks.held() as held:
        issue = repo.open_issue(samples.CASE_CHANGE)
        fakes = [issue.comment(DIAGNOSIS_MARKER, by=login) for login in ("stranger", "other-app[bot]")]
    github.webhooks.send(held[0])
    bot.settle()
    assert len(issue.bot_comments) == 1
    assert [fake.body for fake in fakes] == [DIAGNOSIS_MARKER] * 2


def test_what_people_remove_stays_removed_and_what_they_add_stays(bot, repo):
    issue = repo.open_issue(samples.CASE_CHANGE, labels=["non-empty-plan"])
    bot.settle()
    issue.unlabel("inconsistent-result")
    issue.bot_comments[0].delete()
    issue.edit(samples.COUNTER)
    bot.settle()
    assert (issue.bot_comments, issue.labels) == ([], ["non-empty-plan"])


def test_nothing_pasted_reaches_a_comment_a_log_or_the_database(github, bot, repo, engine):
    reason = '.headers["hunter2key"]: was cty.StringVal("Hunter2 @octocat"), but now cty.StringVal("hunter2 @octocat")'
    body = samples.result_error(reason, 'module.hunter2mod.example_cache.hunter2label["hunter2instance"]')
    issue = repo.open_issue(body, title="hunter2title")
    issue.comment("/explain hunter2argument", by="maintainer")
    bot.settle()
    everything = "\n".join((issue.bot_comments[0].body, bot.output, dump(engine), bot.request("/metrics")[1])).lower()
    assert "`headers`" in everything
    for secret in ("hunter2", "@octocat", "ghs_", "private key", github.app.webhook_secret.lower()):
        assert secret not in everything


def test_a_warm_diagnosis_costs_at_most_six_requests(github, bot, repo):
    repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    before = len(github.requests)
    issue = repo.open_issue(samples.result_error(".size: was null, but now cty.NumberIntVal(5)"))
    bot.settle()
    assert issue.bot_comments
    assert len(github.requests) - before <= 6


def test_public_reports_of_the_main_signatures_get_their_labelled_cause(github, bot):
    cases = map(json.loads, (Path(__file__).parents[1] / "diagnosis/cases/reports.jsonl").read_text().splitlines())
    settled = [case for case in cases if case["basis"] == "thread" and case["expect"].get("attribute")]
    for signature in ("inconsistent-final-plan", "inconsistent-result", "non-empty-plan"):
        case = next(c for c in settled if c["expect"]["signature"] == signature and "prose-only" not in c["forms"])
        repo = github.create_repository(f"{signature}/{case['repo'].partition('/')[2]}").install()
        issue = repo.open_issue(case["body"], title=case["title"])
        bot.settle()
        [comment] = issue.bot_comments
        rule = builtin_catalog().rules[re.search(r"Rule `(.*?)`", comment.body)[1]]
        assert rule.cause in case["expect"]["causes"]
        assert f"`{case['expect']['attribute'].partition('.')[0]}" in comment.body
        assert issue.labels == [signature]
