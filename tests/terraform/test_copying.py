"""What browsers, editors and Markdown do to output on its way into an issue."""

import re

import pytest

from bot.terraform.values import Text
from tests.terraform.samples import boxed, differences, prefixed, read_paste, result_error, wrapped

ERROR = wrapped(result_error('.note: was cty.StringVal("one | two"), but now cty.StringVal("three")'), 40)
COPIES = {
    "no-break spaces": ERROR.replace(" ", "\xa0"),
    "curled quotes": re.sub(r'\("([^"]*)"\)', r"(“\1”)", ERROR),
    "line numbers on their own lines": prefixed(boxed(ERROR), "{n}\n"),
    "commented out": prefixed(ERROR, "# "),
    "a code span for each line": "\n".join(f"`{line}`" for line in boxed(ERROR).split("\n")),
}


@pytest.mark.parametrize("name", COPIES)
def test_a_copy_reads_like_the_original(name):
    assert differences(COPIES[name]) == differences(ERROR)


def test_pipes_for_bars_on_one_line():
    error = wrapped(result_error('.note: was cty.StringVal("a"), but now cty.StringVal("b")'), 40)
    assert differences(prefixed(error, "| ").replace("\n", " ")) == [("note", Text("b"), Text("a"))]


def test_a_templates_hidden_example_is_not_read():
    assert read_paste(f"<!-- For example:\n{ERROR}\n-->\nPlease add topics.").reports == ()


def test_a_comment_that_is_never_closed_hides_nothing():
    assert differences(f"<!-- Paste it here\n{ERROR}") == differences(ERROR)


@pytest.mark.parametrize(("lead", "prose_only"), [("Error: ", False), ("# ", True), ("> ", True)])
def test_a_headline_alone_is_output_only_as_an_error(lead, prose_only):
    (report,) = read_paste(f"{lead}Provider produced inconsistent result after apply").reports
    assert report.prose_only is prose_only
