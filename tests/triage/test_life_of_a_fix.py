"""What a reporter is told about a bug that was reported before and then closed."""

import asyncio
from datetime import UTC, datetime

import pytest

from bot.pipeline.deciding import Pipeline
from bot.pipeline.replay import replay_repository
from bot.provider.changelog.parsing import parse_changelog
from bot.provider.knowledge import ProviderKnowledge
from bot.triage.config import Config
from bot.triage.issue import Closure, Issue, Person
from tests.samples import CASE_CHANGE, UNRELATED, panic, result_error, with_version


def on(month, day):
    return datetime(2026, month, day, 12, tzinfo=UTC)


def changelog(upcoming="Other", newest="Other", middle="Other"):
    return (
        f"## Unreleased\n\n* {upcoming}\n\n## 1.4.0 (April 1, 2026)\n\n* {newest}\n\n"
        f"## 1.3.0 (March 1, 2026)\n\n* {middle}\n\n## 1.2.0 (January 1, 2026)\n\n* Other\n"
    )


def report(number, version, closed=None, reason="completed", body=CASE_CHANGE):
    filed = on(2, 1) if number == 1 else on(6, number)
    body = with_version(body, version) if version else body
    return Issue(number, "Bug", body, Person("a"), filed, filed, closed, closed and reason)


class Tracker:
    def __init__(self, closures):
        self.closures, self.asked = closures, []

    async def closure(self, number):
        self.asked.append(number)
        return self.closures.get(number)

    def links_to_logs(self, text):
        return False


def replayed(*issues, text="", tracker=None):
    async def files(*_):
        return ProviderKnowledge(changelog=parse_changelog(text))

    async def listed():
        for issue in issues:
            yield issue

    async def run():
        pipeline = Pipeline("example/terraform-provider-example", Config(), tracker, files)
        return [decision async for decision in replay_repository(pipeline, listed())]

    return asyncio.run(run())


MERGED_IN_FEBRUARY = Closure(pull_requests=(77,), commit="0a1b2c3" + "4" * 33, merged_at=on(2, 10))
MERGED_IN_MAY = Closure(pull_requests=(77,), merged_at=on(5, 10))
WORDED = "resource/example_cache: Fix a diff on `tier`"
REGRESSION = "**Possible regression** of #1"
BY_DATE = "**Probably fixed: upgrade to the latest release.** You have 1.2"

STORIES = {
    "the changelog cites the issue": (
        changelog(newest="A fix (#1)"),
        None,
        "1.3.0",
        "**Fixed in 1.4.0: upgrade to 1.4.0",
    ),
    "it cites the pull request": (changelog(newest="A fix [GH-77]"), MERGED_IN_FEBRUARY, "1.3.0", "**Fixed in 1.4.0"),
    "it cites the commit": (changelog(newest="A fix (0a1b2c3)"), MERGED_IN_FEBRUARY, "1.2.0", "**Fixed in 1.4.0"),
    "it cites a longer number": (changelog(newest="A fix (#177)"), MERGED_IN_FEBRUARY, "1.2.0", BY_DATE),
    "a fix in two parts": (changelog(middle="Half (#1)", newest="The rest (#1)"), None, "1.3.0", "**Fixed in 1.4.0"),
    "the reporter has that release": (changelog(newest="A fix (#1)"), None, "1.4.0", "released in 1.4.0, and you have"),
    "the reporter names no version": (changelog(newest="A fix (#1)"), None, None, "upgrade if your provider is older"),
    "it is announced": (changelog(upcoming="A fix (#1)"), None, "1.4.0", "**Fixed, but not yet released."),
    "merged since the last release": (changelog(), MERGED_IN_MAY, "1.4.0", "**Fixed, but not yet released."),
    "merged before a release": (changelog(), MERGED_IN_FEBRUARY, "1.2.5", BY_DATE),
    "merged before the reporter's": (changelog(), MERGED_IN_FEBRUARY, "1.4.0", REGRESSION),
    "the changelog is behind": (changelog(), MERGED_IN_MAY, "2.0.0", REGRESSION),
    "an entry names the attribute": (changelog(newest=WORDED), None, "1.3.0", "**Probably fixed in 1.4.0"),
    "closed before a release": (changelog(), None, "1.2.0", BY_DATE),
    "closed before a release, no version": (changelog(), None, None, "latest release.** If you have it, please add"),
    "an entry follows the merge": (changelog(newest=WORDED), MERGED_IN_FEBRUARY, "1.3.0", "**Probably fixed in 1.4.0"),
    "an entry precedes the merge": (changelog(newest=WORDED), MERGED_IN_MAY, "1.3.0", "**Fixed, but not yet released."),
    "no releases, an older version": ("", None, "1.0.0", "upgrade to the latest release.** You have 1.0.0"),
    "no releases, a short version": ("", None, "1.1", "upgrade to the latest release"),
    "no releases, the same version": ("", MERGED_IN_MAY, "1.2.0", "It was fixed by #77."),
    "no releases, a newer version": ("", None, "1.10.0", REGRESSION),
}


@pytest.mark.parametrize(("text", "closure", "version", "said"), STORIES.values(), ids=STORIES)
def test_the_reporter_learns_where_the_fix_stands(text, closure, version, said):
    closed = closure.merged_at if closure else on(2, 20)
    decision = replayed(report(1, "1.2.0", closed), report(2, version), text=text, tracker=Tracker({1: closure}))[-1]
    assert said in decision.comment and "#1 (closed as completed)" in decision.comment
    is_regression = said == REGRESSION or "and you have" in said
    assert decision.labels[1:] == (("possible-regression",) if is_regression else ())
    assert (REGRESSION in decision.comment, "Possibly fixed" in decision.comment) == (is_regression, False)


@pytest.mark.parametrize("version", ["1.2.0", "1.4.0", None])
def test_a_date_alone_names_no_release(version):
    issues = report(1, "1.2.0", on(2, 10)), report(2, version)
    assert "1.3.0" not in replayed(*issues, text=changelog(), tracker=Tracker({1: MERGED_IN_FEBRUARY}))[-1].comment


def test_an_entry_about_the_block_names_no_release_and_makes_no_regression():
    body = result_error(".routes[0].limit.burst: was null, but now cty.NumberIntVal(5)")
    issues = report(1, "1.2.0", on(5, 10), body=body), report(2, "1.4.0", body=body)
    first, second = replayed(*issues, text=changelog(newest="**cache:** Fix omitted `routes`"))
    assert "1.4.0" not in first.comment + second.comment
    assert second.labels == ("inconsistent-result",)


REQUIRED = """```hcl
terraform {{
  required_version = ">= 1.9"
  required_providers {{
    other = {{ source = "other/other", version = "~> 9.0" }}
    example = {{
      source  = "example/example"
      version = "{}"
    }}
  }}
}}
```"""


@pytest.mark.parametrize(
    ("written", "said"),
    [
        (REQUIRED.format("~> 1.4"), "released in 1.4.0, and you have 1.4.0 or later."),
        (REQUIRED.format(">= 1.12.1, < 2.0"), "and you have 1.12.1 or later."),
        (REQUIRED.format("~> 1.2"), "upgrade if your provider is older"),
        (REQUIRED.format("< 2.0"), "upgrade if your provider is older"),
        ("Provider version: ~> 1.5", "and you have 1.5.0 or later."),
        ("- Provider version (the latest, if you can): 1.0.0", "You have 1.0.0."),
        ("**Provider version** (e.g. 1.9.9): 1.0.0", "You have 1.0.0."),
        ("Provider version: <!-- such as 1.9.9 --> 1.0.0", "You have 1.0.0."),
    ],
)
def test_the_version_is_read_past_a_remark_and_a_constraint_is_a_floor(written, said):
    issues = report(1, "1.2.0", on(2, 20)), report(2, None, body=f"{written}\n\n{CASE_CHANGE}")
    assert said in replayed(*issues, text=changelog(newest="A fix (#1)"))[-1].comment


@pytest.mark.parametrize(("constraint", "is_offered"), [("~> 1.2", True), ("~> 1.4", False)])
def test_a_release_below_the_floor_is_not_offered(constraint, is_offered):
    issue = report(1, None, body=f"{REQUIRED.format(constraint)}\n\n{CASE_CHANGE}")
    assert ("Possibly fixed" in replayed(issue, text=changelog(newest=WORDED))[0].comment) is is_offered


def test_a_panic_that_names_no_resource_gets_its_release_too():
    issues = report(1, None, on(2, 20), body=panic()), report(2, None, body=panic())
    assert "upgrade to 1.4.0" in replayed(*issues, text=changelog(newest="A fix (#1)"))[-1].comment


def test_an_open_original_is_called_open():
    assert "That issue is still open." in replayed(report(1, "1.2.0"), report(2, "1.0.0"))[-1].comment


def test_a_release_on_the_day_of_the_merge_is_no_proof_of_a_regression():
    tracker = Tracker({1: Closure(pull_requests=(77,), merged_at=on(4, 1))})
    decision = replayed(report(1, "1.2.0", on(4, 1)), report(2, "1.4.0"), text=changelog(), tracker=tracker)[-1]
    assert "not yet released" in decision.comment


def test_each_reporter_on_an_old_version_is_told_to_upgrade():
    tracker = Tracker({1: MERGED_IN_FEBRUARY})
    issues = report(1, "1.2.0", on(2, 10)), report(2, "1.2.0"), report(3, "1.1.0"), report(4, "1.4.0")
    _, *old, new = replayed(*issues, text=changelog(), tracker=tracker)
    assert all("upgrade to the latest" in one.comment and one.labels == ("inconsistent-result",) for one in old)
    assert (new.entry.regression_of, tracker.asked) == (1, [1])


@pytest.mark.parametrize(("closures", "original"), [({2: Closure(duplicate_of=1)}, 1), ({}, None)])
def test_an_issue_closed_as_a_duplicate_leads_to_its_original(closures, original):
    issues = report(1, None, body=UNRELATED), report(2, None, on(6, 2), "duplicate"), report(3, None)
    decision = replayed(*issues, tracker=Tracker(closures))[-1]
    assert decision.entry.duplicate_of == original
    assert ("#1, the original of #2" if original else "#2 (closed as duplicate)") in decision.comment
