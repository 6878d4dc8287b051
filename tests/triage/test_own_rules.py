"""A repository's rules for errors that the catalog does not know."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest

from bot.diagnosis.examples import check_examples
from bot.diagnosis.rules.documents import DocumentError
from bot.pipeline.deciding import Pipeline
from bot.pipeline.replay import replay_export
from bot.triage.backlog import Backlog, Selection
from bot.triage.config import Config, parse_config
from bot.triage.issue import Issue
from bot.triage.summary import Week, render_summary
from tests import samples

REPOSITORY = "acme/terraform-provider-example"
NOW = datetime(2026, 3, 2, tzinfo=UTC)
FORBIDDEN = samples.api_error(403)


def decisions(config, *bodies):
    issues = [(REPOSITORY, Issue(number, "", body, None, NOW, NOW)) for number, body in enumerate(bodies, 1)]
    return [decision for _, decision in replay_export(Pipeline(REPOSITORY, config), issues)]


def summary(config, *bodies):
    return render_summary(Week([one.entry for one in decisions(config, *bodies)], NOW + timedelta(days=1)), None)


def rule(when):
    return parse_config(f"rules:\n- {{id: own, headline: it is known, when: {when}}}")


@pytest.mark.parametrize(
    ("when", "matches"),
    [
        ("{message: {contains: MUST HAVE   admin rights}}", True),
        ("{message: {contains: 403}}", True),
        ("{message: {matches: 'POST .*/teams: 40[13]'}}", True),
        ("{summary: {contains: creating team}}", True),
        ("{summary: {contains: admin rights}}", False),
        ("{message: {contains: main.tf}}", False),
        ("{message: {contains: 'a.*b'}}", False),
        ("{status: 403, resource_type: example_team}", True),
        ("{status: 403, resource_type: example_user}", False),
        ("{status: 404}", False),
    ],
)
def test_what_a_rule_can_test(when, matches):
    assert (decisions(rule(when), FORBIDDEN)[0].comment is not None) == matches


def test_every_way_of_pasting_gets_the_same_comment():
    detail = "POST https://api.example.com/teams: 403 Must have admin rights"
    diagnostic = {"severity": "error", "summary": "Error creating team", "detail": detail, "address": "example_team.a"}
    as_json = json.dumps({"@level": "error", "@message": "Error: x", "type": "diagnostic", "diagnostic": diagnostic})
    bare = re.sub("[│╷╵] ?|```", "", FORBIDDEN)
    in_ci = re.sub("(?m)^", "2026-01-02T03:04:05.6Z ", FORBIDDEN.replace("```\n", ""))
    coloured = FORBIDDEN.replace("Error: ", "\x1b[1m\x1b[31mError: \x1b[0m")
    pastes = (FORBIDDEN, FORBIDDEN.replace("\n", "\r\n"), bare, in_ci, coloured, as_json)
    [comment] = {decisions(parse_config(samples.OWN_RULE), paste)[0].comment for paste in pastes}
    assert "the token needs the admin scope" in comment


def test_without_a_rule_or_without_output_there_is_no_comment():
    assert decisions(Config(), FORBIDDEN)[0].comment is None
    talk = "On example_team I sometimes see an Error: 403 Must have admin rights. Could you document that?"
    assert decisions(parse_config(samples.OWN_RULE), talk)[0].comment is None


def test_a_line_number_is_no_status():
    error = 'Error: Bad name\n\n  on main.tf line 403, in resource "example_team" "a":\n 403: name = 1\n\nToo short.'
    assert decisions(rule("{status: 403}"), error)[0].comment is None


def test_a_pattern_that_would_backtrack_for_ever_ends():
    config = rule("{message: {matches: '(a+)+$'}}")
    assert decisions(config, f"Error: {'a' * 2000}!")[0].comment is None


@pytest.mark.parametrize(
    ("fields", "advice"),
    [
        ("when: {message: admin rights}", "write `{contains: PHRASE}`"),
        ("when: {status: 403}, signatures: inconsistent-result", "leave `signatures` out"),
        ("when: {attribute: tier}", "signatures"),
    ],
)
def test_a_rule_that_could_never_match_is_refused(fields, advice):
    with pytest.raises(DocumentError, match=re.escape(advice)):
        parse_config(f"rules:\n- {{id: own, headline: it is known, {fields}}}")


def test_it_shows_in_the_summary_and_the_backlog():
    config, backlog = parse_config(samples.OWN_RULE), Backlog(REPOSITORY)
    text = summary(config, FORBIDDEN, FORBIDDEN)
    assert "- Answered by this repository's own rules: #1" in text and "still open: #2 (of #1)" in text
    assert "provider bugs" not in text
    for decision in decisions(config, FORBIDDEN, FORBIDDEN):
        backlog.add(decision)
    [bug] = backlog.bugs(Selection())
    assert (bug.lead.cause, [one.number for one in bug.reports]) == ("team-needs-admin-scope", [1, 2])


def test_the_third_report_of_an_unknown_error_brings_a_draft_without_a_pasted_word():
    reports = [samples.api_error(403, team=name) for name in ("zqred", "zqgreen", "zqblue")]
    assert "draft" not in summary(Config(), *reports[:2], samples.api_error(500))
    text = summary(Config(), *reports)
    assert "- HTTP 403 on `example_team`, 3 times: #3, #2, #1" in text
    assert not re.search("zq|creating|admin", text)

    draft = re.search("```yaml\n(.*?)```", text, re.DOTALL)[1]
    assert decisions(parse_config(draft), FORBIDDEN)[0].comment is None
    finished = parse_config(re.sub("contains: .*", "contains: admin rights", draft))
    assert check_examples(finished.rules, finished.catalog) == []
    assert "say the cause in one clause" in decisions(finished, FORBIDDEN)[0].comment
    assert "draft" not in summary(finished, *reports)


@pytest.mark.parametrize(
    ("message", "status"),
    [
        ("API returned 401", 401),
        ("[POST /teams][401] createTeam", 401),
        ("expected 200, got 401", 401),
        ("unexpected status, wanted another but got 401 instead", 401),
        ("Client Error\n\n401: Unauthorized", 401),
        ("reading Team (a): 401 whatever", 401),
        ("want: 3, got: 401", None),
        ("port: 401 is reserved", None),
    ],
)
def test_what_counts_as_a_status(message, status):
    assert (decisions(rule("{status: 401}"), f"Error: {message}")[0].comment is not None) == bool(status)


@pytest.mark.parametrize(
    "error", ["`Error: Invalid index`", "╷\n│ Error: Invalid index\n╵", "<pre>Error: Invalid index</pre>"]
)
def test_the_reporters_next_words_are_no_part_of_the_message(error):
    text = f"{error}\n\nThis is not the rate limit problem."
    assert decisions(rule("{message: {contains: invalid index}}"), text)[0].comment
    assert decisions(rule("{message: {contains: rate limit}}"), text)[0].comment is None


def test_a_warning_counts_only_where_there_is_no_error():
    config, warning = rule("{summary: {contains: deprecated}}"), "```\nWarning: Argument is deprecated\n```\n"
    alone, known, unknown = decisions(config, warning, warning + samples.CASE_CHANGE, warning + samples.api_error(500))
    assert "it is known" in alone.comment and "it is known" not in known.comment and unknown.comment is None


def test_an_error_of_the_provider_block_is_not_put_on_a_resource():
    error = 'Error: No credentials\n\n  with provider["registry.terraform.io/acme/example"],\n\nSet one.'
    [decision] = decisions(
        rule("{summary: {contains: credentials}}"), f'```\n{error}\n```\nresource "example_team" "a" {{}}'
    )
    assert "example_team" not in decision.comment


def test_errors_with_one_summary_and_different_details_are_not_one_error():
    details = ("Unable to read the team", "The name is taken", "The quota is used up")
    reports = [f"Error: Client Error\n\n  with example_team.a,\n\n{detail}" for detail in details]
    assert "draft" not in summary(Config(), *reports) and "draft" in summary(Config(), *reports[:1] * 3)


def test_the_whole_list_of_affected_resources_counts():
    config = parse_config("labels: {resources: {example_team: team, example_user: user}}")
    body = "### Affected Resource(s)\n<!-- such as example_user -->\n\n"
    body += "```\nexample_zone\n\nexample_team\n```\n### More\nexample_user"
    assert decisions(config, body)[0].labels == ("team",)
