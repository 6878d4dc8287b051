from datetime import date

import pytest

from bot.provider.changelog.fixes import FixEntry, split_by_version
from bot.provider.changelog.parsing import ReleaseHeading, ReleaseNotes, parse_changelog, parse_release_notes
from bot.provider.knowledge import ProviderKnowledge
from bot.terraform.errors.consistency import INCONSISTENT_RESULT
from bot.terraform.errors.panics import PLUGIN_CRASH
from bot.terraform.errors.provider_errors import VALUE_CONVERSION
from bot.terraform.errors.state_upgrade import STATE_UPGRADE
from tests.provider.samples import CHANGELOG

MARCH = date(2026, 3, 3)


def fixes(changelog, *question, **options):
    return ProviderKnowledge(changelog=changelog).fixes("example_widget", *question, **options)


def suggests(entry, *question, section="BUG FIXES:", **options):
    return bool(fixes(parse_changelog(f"## 1.0.0\n\n{section}\n\n* {entry}\n"), *question, **options))


@pytest.mark.parametrize(
    ("heading", "day"),
    [
        ("## 1.2.3 (March 03, 2026)", MARCH),
        ("## v1.2.3 (Mar 3rd, 2026)", MARCH),
        ("# 1.2.3 (3 March 2026)", MARCH),
        ("## Release v1.2.3 (2026-03-03)", MARCH),
        ("## [1.2.3] - 2026-03-03", MARCH),
        ("### [v1.2.3](https://example.com/compare/v1.2.2...v1.2.3) (2026-03-03)", MARCH),
        ("1.2.3 (2026-03-03)\n---", MARCH),
        ("**1.2.3** (March 3, 2026)", MARCH),
        ("### 1.2.3", None),
        ("## 1.2.3 (February 31, 2026)", None),
    ],
)
def test_release_headings(heading, day):
    assert parse_changelog(heading).releases == (ReleaseHeading("1.2.3", day),)


def test_an_entry_is_plain_text_with_a_link_to_its_line():
    assert fixes(parse_changelog(CHANGELOG, "https://x/CHANGELOG.md"), ["region"]) == [
        FixEntry(
            "2.0.0",
            MARCH,
            "resource/example_widget: Fix a perpetual diff in region",
            "https://x/CHANGELOG.md?plain=1#L9",
        )
    ]


def test_line_endings_and_a_byte_order_mark_change_nothing():
    assert parse_changelog("\ufeff" + CHANGELOG.replace("\n", "\r\n")) == parse_changelog(CHANGELOG)


@pytest.mark.parametrize(
    "heading",
    ["## Unreleased", "## [Unreleased]", "## 2.0.0 (UNRELEASED)", "## 2.0.0 - TBD", "## 2.0.0-beta.1", "## 2.x"],
)
def test_what_is_not_released_is_never_offered(heading):
    assert not parse_changelog(f"## 3.0.0\n\n{heading}\n\n### Fixed\n\n* Fix `example_widget` `region`\n").entries


def test_code_and_comments_hold_no_entries():
    entry = "* Fix `example_widget` `region`"
    assert not parse_changelog(f"## 1.0.0\n\n```\n{entry}\n```\n\n<!--\n{entry}\n-->\n").entries


def test_a_label_without_a_blank_line_before_it_starts_a_section():
    text = "## 1.0.0\nBUG FIXES:\n* example_widget: send `a`\nFEATURES:\n* example_widget: send `b`\n"
    assert [entry.text for entry in parse_changelog(text).entries] == ["example_widget: send `a`"]


@pytest.mark.parametrize(
    ("entry", "attribute"),
    [
        ("resource/example_widget: Ignore the case of `region`", "region"),
        ("`example_widget` - `region` is read back", "region"),
        ("compute: fixed permadiff on `rule.0.port` in `example_widget`", "rule.port"),
        ("compute: fixed diffs in `example_widget.rule.port`", "rule.port"),
        ("**widget:** send disk_size on update", "disk_size"),
        ("fix(widget): drift on tags", "tags"),
        ("example_widget: the description field is kept", "description"),
        ("Fixed [example_widget](docs/widget.md) so that\n  `region` is kept", "region"),
        ("`example_widget`:\n  * keep `region`", "region"),
        ("`example_widget`: keep `port`", "rule.port"),
        ("`example_widget`: fix a diff when `region` is empty", "region"),
        ("`example_widget`: keep `name` in `rule`", "rule.name"),
    ],
)
def test_entries_that_concern_the_attribute(entry, attribute):
    assert suggests(entry, [attribute], INCONSISTENT_RESULT)


@pytest.mark.parametrize(
    ("entry", "attribute"),
    [
        ("`example_widget_rule`: keep `region`", "region"),
        ("`other_example_widget`: keep `region`", "region"),
        ("data-source/example_widget: keep `region`", "region"),
        ("Data Source: `example_widget` - keep `region`", "region"),
        ("Fixed `region` in the `example_widget` data source", "region"),
        ("widget: fixed `region` in `example_widget_rule`", "region"),
        ("`example_widget`: keep `region_name`", "region"),
        ("`example_widget`: keep `rule.port`", "rule"),
        ("**widget:** handle omitted `routes`", "routes.limit.burst"),
        ("Keep `example_widget.port`", "rule.port"),
        ("`example_widget`: follow `example_gadget.region`", "region"),
        ("`example_widget`: keep `size` when `region` is set", "region"),
        ("`example_widget`: use the provider `region`", "region"),
        ("`example_widget`: work in a new region", "region"),
        ("`example_widget`: keep `disk.name`", "name"),
        ("`example_widget`: keep `name` in the `disk` block", "name"),
        ("`example_widget`: keep `name`", "rule.name"),
        ("`example_widget`: keep `rule.action`", "rule.port"),
        ("`example_widget`: keep `action` in `rule`", "rule.port"),
        ("`example_widget`: fix the documentation of `region`", "region"),
        ("`example_widget`: fix the validation of `region`", "region"),
        ("`example_widget`: fix a crash when `region` is empty", "region"),
    ],
)
def test_entries_about_something_else(entry, attribute):
    assert not suggests(entry, [attribute], INCONSISTENT_RESULT)


@pytest.mark.parametrize(
    ("section", "entry", "expected"),
    [
        ("ENHANCEMENTS:", "Suppress the diff in `region`", True),
        ("", "Fixed `region`", True),
        ("ENHANCEMENTS:", "Add `region`", False),
        ("ENHANCEMENTS:", "Add a fixed value for `region`", False),
        ("### Documentation", "Fix `region`", False),
    ],
)
def test_an_entry_needs_the_wording_of_a_fix(section, entry, expected):
    assert suggests(f"`example_widget`: {entry}", ["region"], section=section) is expected


@pytest.mark.parametrize(
    ("entry", "attributes", "signature", "expected"),
    [
        ("fix a panic on read", [], PLUGIN_CRASH, False),
        ("fix a Value Conversion Error", [], VALUE_CONVERSION, False),
        ("handle omitted `routes`", ["routes"], STATE_UPGRADE, False),
        ("fix the state upgrade of `routes`", ["routes"], STATE_UPGRADE, True),
    ],
)
def test_an_entry_needs_both_the_attribute_and_the_kind_of_error(entry, attributes, signature, expected):
    assert suggests(f"`example_widget`: {entry}", attributes, signature) is expected


def test_release_notes_link_to_their_page():
    body = "## What's Changed\n* fix: `region` drift in example_widget by @ana in https://example.com/pull/3"
    notes = ReleaseNotes("v1.2.0", body, "https://x/v1.2.0", MARCH)
    assert fixes(parse_release_notes(notes), ["region"]) == [
        FixEntry("1.2.0", MARCH, "fix: region drift in example_widget", "https://x/v1.2.0")
    ]
    assert not parse_release_notes(ReleaseNotes("v1.2.0-rc1", body, "", None)).entries


def test_a_long_entry_is_cut_short():
    [fix] = fixes(parse_changelog("## 1.0.0\n* Fix `example_widget` `region`" + " and more" * 900), ["region"])
    assert len(fix.text) <= 160
    assert fix.text.endswith("…")


@pytest.mark.parametrize(
    ("version", "later", "included"),
    [
        ("1.9.0", ["1.10.0"], ["1.9.0"]),
        ("v1.10.0", [], ["1.10.0", "1.9.0"]),
        ("= 1.2.0", ["1.10.0", "1.9.0"], []),
        ("1.10.0-beta.1", ["1.10.0"], ["1.9.0"]),
        *((odd, [], []) for odd in (None, "", "latest", "~> 1.9.0", "1.9", "1.x", "0.0.0", "1.9.0-dev", "9" * 5000)),
    ],
    ids=lambda value: str(value)[:20],
)
def test_entries_are_placed_only_against_an_exact_version(version, later, included):
    timeline = split_by_version([FixEntry(number, None, "", None) for number in ("1.9.0", "1.10.0")], version)
    assert [fix.version for fix in timeline.later] == later
    assert [fix.version for fix in timeline.included] == included
    assert len(timeline.unplaced) == (0 if later or included else 2)


def test_each_release_knows_what_it_cites():
    changelog = parse_changelog(
        "## Unreleased\n\n* Soon (#9)\n\n## 1.1.0 (May 2, 2026)\n\n* One ([#7](https://x.test/a/b/pull/7)) [GH-5]\n"
        "* Two ([0a1b2c3](https://x.test/a/b/commit/0a1b2c3d4e)), as in other/repo#3\n\n## 1.0.0\n\n* First\n"
    )
    assert [release.references for release in changelog.releases] == [{"5", "7", "0a1b2c3"}, set()]
    assert changelog.upcoming == {"9"}
