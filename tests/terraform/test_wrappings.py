"""However the output was pasted, it reads the same."""

import html
import json

import pytest

from tests.terraform.samples import boxed, fenced, only_report, prefixed, read_paste, result_error, update, wrapped

ERROR = result_error('.rule[0].host["a"]: was cty.StringVal("A<\\"b"), but now cty.StringVal("a")')
PLAN = update("""
    ~ region = "eu" -> "EU" # forces replacement
      id     = "1"
    - rule {
        - port = 1 -> null
      }
    + rule {
        + port = 2
      }
""")


def coloured(text, escape):
    return "\n".join(f"{escape}[31m{line[:1]}{escape}[0m{line[1:]}{escape}[0m" for line in text.split("\n"))


WRAPPINGS = {
    "fenced": fenced,
    "after an unclosed fence": lambda text: f"```hcl\nname = 1\n\nA later comment:\n\n{fenced(text)}",
    "CRLF and BOM": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "quoted twice": lambda text: prefixed(text, "> > "),
    "in details": lambda text: f"<details><summary>log</summary><pre>{html.escape(text)}</pre></details>",
    "on one line": lambda text: text.replace("\n", " "),
    "without indentation": lambda text: "\n".join(map(str.strip, text.split("\n"))),
    "double-spaced": lambda text: text.replace("\n", "\n\n"),
    "coloured": lambda text: coloured(text, "\x1b"),
    "coloured, escape lost": lambda text: coloured(text, ""),
    "coloured, escape spelled": lambda text: coloured(text, "^["),
    "time stamps": lambda text: prefixed(text, "2031-01-02T03:04:05.{n}Z "),
    "a prefix nobody has seen": lambda text: prefixed(text, "«zork» job/{n} says :: "),
    "two prefixes": lambda text: prefixed("start\nof\njob\n" + prefixed(text, "level=error msg="), "#{n} 0.{n} "),
    "quoted by a logger": lambda text: f"level=error msg={json.dumps(text)}",
}


@pytest.mark.parametrize("wrapping", WRAPPINGS)
@pytest.mark.parametrize("output", [ERROR, boxed(wrapped(ERROR, 60)), PLAN], ids=["error", "box", "plan"])
def test_a_wrapping_changes_nothing(output, wrapping):
    assert read_paste(WRAPPINGS[wrapping](output)).reports == (only_report(output),)


@pytest.mark.parametrize("kept", [None, -60])
def test_json_output_whole_or_cut_off(kept):
    headline, _, detail = ERROR.partition("\n\n")
    line = json.dumps({"@level": "error", "@message": headline, "diagnostic": {"severity": "error", "detail": detail}})
    assert only_report(line[:kept]) == only_report(ERROR)


def test_bold_and_spliced_links():
    text = ERROR.replace("Error:", "**Error**:").replace("Changes", "[12](https://ci.example/1)")
    text = text.replace("registry.terraform.io/acme/acme\\", "[registry.terraform.io/acme/acme\\](http://a.example/)")
    assert only_report(text) == only_report(ERROR)


def test_a_sign_that_starts_one_line_of_a_string_is_no_margin():
    error = result_error('.sql: was cty.StringVal("a\n> b"), but now null')
    assert only_report(error).changes[0].expected.value == "a > b"
