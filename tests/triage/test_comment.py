import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot import explain
from bot.diagnosis.rules.catalog import builtin_catalog
from bot.triage.markup import code, prose
from bot.triage.notes import quoted_note
from tests import samples
from tests.provider.widgets import decide

MARKDOWN = MarkdownIt("commonmark")


def visible(comment):
    return comment.partition("<details>")[0]


def test_the_shape():
    headline, subject, *rest = visible(explain(samples.COUNTER).comment).splitlines()
    assert re.fullmatch(r"\*\*Likely cause: .*`version`.*\.\*\*", headline)
    assert subject == "`example_rule` · provider bug"
    assert any("orkaround:** " in line for line in rest)


@pytest.mark.parametrize("rule", builtin_catalog().rules.values(), ids=lambda rule: rule.id)
def test_every_rules_comment_fits_a_phone_and_leaves_no_backlink(rule, tmp_path):
    example, _, source = rule.examples.match[0].partition("```go\npackage ")
    (tmp_path / "thing.go").write_text("package " + source.partition("```")[0])
    comment = decide(tmp_path, example).comment if source else explain(example).comment
    assert f"Rule `{rule.id}`" in comment
    assert len(visible(comment).replace("·", "").split()) <= 150
    assert not re.search(r"github\.com/\S+/(issues|pull)/", comment)


def test_a_report_that_blames_another_provider_is_redirected_politely():
    def is_redirected(report, repository):
        return "another provider" in visible(explain(report, repository=repository).comment)

    upstream = samples.final_plan_error('.name: was cty.StringVal("one"), but now cty.StringVal("two")')
    assert is_redirected(samples.CASE_CHANGE, "owner/terraform-provider-other")
    assert not is_redirected(upstream, "owner/terraform-provider-other")
    assert not is_redirected(samples.CASE_CHANGE, "owner/terraform-provider-example-beta")
    assert not is_redirected(samples.CASE_CHANGE, "owner/terraform-plugin-framework")


def test_warnings_come_first():
    token = "ghp_" + "a1B2c3D4e5F6" * 3
    diff = samples.PERPETUAL_DIFF.replace('"internal.test"', '"internal.test" # forces replacement')
    comment = explain(f"{diff}\ntoken = {token}").comment
    assert re.match(r"> \[!CAUTION\]\n> .*Rotate.*\n\n> \[!WARNING\]\n> .*replace", comment)
    assert token not in comment


def test_a_failing_test_gets_the_fix_instead_of_a_workaround():
    failure = f"    cache_test.go:31: Step 1/2 error: Error running apply: exit status 1\n\n{samples.CASE_CHANGE}"
    shown = visible(explain(failure).comment)
    assert "fix" in shown.lower() and "orkaround" not in shown


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(["`", "``", "\\", "@team", "<b>", "<!--", "&#64;x", " ", "\n", "a", "*"])).map("".join))
@example("[a](`b) @team `")
@example('[a](b "`") <b> `')
def test_a_repositorys_text_can_neither_mention_nor_hold_html(text):
    for escaped in (prose(text), code(f"x{text}")):
        [_, inline, _] = MARKDOWN.parse(f"Said: {escaped}")
        assert not [token for token in inline.children if token.type == "html_inline"]
        assert not re.search(r"@\w", "".join(token.content for token in inline.children if token.type == "text"))


_LINES = [
    "# ~~~",
    "\xa0~~~",
    "~~~",
    "```",
    "````",
    "",
    "- ",
    "- ```",
    "> `",
    "@team <b>",
    "    @team",
    "[a]: b",
    "`",
    "@team`",
    "[a",
    "a]: b",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(_LINES)).map("\n".join))
@example("# ~~~\n```\n~~~\n@team\n```")
def test_a_note_stays_in_its_quote_and_mentions_nobody(note):
    tokens = MARKDOWN.parse(f"{quoted_note(note)}\n\n[a]")
    assert [token.type for token in tokens if token.level == 0][-2:] == ["paragraph_open", "paragraph_close"]
    inline = [child for token in tokens for child in token.children or [token]]
    assert not [token for token in inline if token.type in ("html_inline", "html_block", "link_open")]
    assert not [token for token in inline if token.type == "text" and "@team" in token.content]


def test_a_note_keeps_its_lines_and_shows_a_table_as_text():
    assert quoted_note("One\ntwo\n\n| a |\n|---|") == "> One\n> two\n>\n> ```text\n> | a |\n> |---|\n> ```"


def test_a_link_to_a_version_of_a_go_package_stays_whole():
    link = "https://pkg.go.dev/example.test/sdk@v1.2.0/cache"
    assert prose(f"See {link}, @v1") == f"See {link}, @\u200bv1"
