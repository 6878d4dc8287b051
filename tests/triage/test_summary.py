from datetime import UTC, datetime

import pytest

from bot.triage.summary import Week, last_due, render_nudge, render_summary
from tests import samples


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("now", "due"),
    [
        ("2026-03-02T07:59", "2026-02-23T08:00"),
        ("2026-03-02T08:00", "2026-03-02T08:00"),
        ("2026-03-08T23:00", "2026-03-02T08:00"),
    ],
)
def test_a_week_ends_on_its_day_at_eight(now, due):
    assert last_due("monday", at(now)) == at(due)


def test_it_shows_things_as_they_stood_when_the_week_ended(decisions):
    found = decisions(samples.CASE_CHANGE, (samples.CASE_CHANGE, 5, "duplicate"), samples.CASE_CHANGE)
    entries = [decision.entry for decision in found]
    assert "still open: #2 (of #1)\n" in render_summary(Week(entries, at("2026-01-03T12:00")), None)
    assert "still open: #3 (of #1)\n" in render_summary(Week(entries, at("2026-01-07")), None)


def test_an_old_decision_stays_listed_but_earns_no_comment(decisions):
    entries = [decision.entry for decision in decisions(samples.CASE_CHANGE, samples.CASE_CHANGE)]
    assert render_nudge(Week(entries, at("2026-01-05"))).startswith("New this week: 1 quick decision.")
    later = Week(entries, at("2026-02-01"))
    assert render_nudge(later) is None
    assert "#2 (of #1)" in render_summary(later, None)


def test_a_busy_repository_still_fits_one_screen(decisions):
    bodies = [samples.result_error(address=f"example_kind{number % 20}.main") for number in range(200)]
    summary = render_summary(Week([decision.entry for decision in decisions(*bodies)], at("2026-07-20")), None)
    assert len(summary.splitlines()) < 40
    assert "and 174 more" in summary


def test_the_draft_rule_can_be_pasted_into_the_settings_and_takes_only_the_unexplained(decisions):
    unexplained = f'{samples.HEADLINE_ONLY}\n```\nresource "example_cache" "main" {{}}\n```'
    summary = render_summary(Week([d.entry for d in decisions(unexplained, unexplained)], at("2026-01-04")), None)
    settings = summary.partition("```yaml\n")[2].partition("```")[0]
    drafted, explained = decisions(unexplained, samples.CASE_CHANGE, settings=settings)
    assert (drafted.entry.lead.rule, explained.entry.lead.rule) == ("example-cache-inconsistent-result", "case-changed")


def test_an_error_that_came_once_gets_no_draft(decisions):
    summary = render_summary(Week([decisions(samples.HEADLINE_ONLY)[0].entry], at("2026-01-04")), None)
    assert "no rule explains" in summary and "yaml" not in summary
