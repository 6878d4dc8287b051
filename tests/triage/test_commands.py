import pytest

from bot.triage.commands import Explain, find_explain, find_original


@pytest.mark.parametrize(
    ("body", "argument"),
    [
        ("/explain", Explain()),
        ("Hm.\r\n/Explain  Some-Rule please\r\n", Explain("some-rule", "please")),
        ("/explain `some-rule`", Explain("some-rule")),
        ("/explain\n```\nError\n```", Explain(below="```\nError\n```")),
        ("/explain\n---", Explain(below="---")),
        ("> quoted\n\n/explain none", Explain("none")),
        ("```\n/explain none\n```\n/explain help", Explain("help")),
        ("A stray ` or `` and <code>x</code>\n/explain help", Explain("help")),
        ("/explain Note: Use `X`.\r\n\r\nThanks", Explain("note", "Use `X`.", "\nThanks")),
        ("/explain " + "`" * 65_000, Explain("`" * 65_000)),
        ("see /explain " + "`" * 65_000, None),
        ("Type <code>\n/explain", None),
        ("Try /explain", None),
        ("/explained", None),
        ("> /explain", None),
        ("> quoted\n/explain", None),
        ("~~~\n/explain\n~~~", None),
        ("```\n/explain", None),
        ("Like so:\n\n    /explain", None),
        ("`/explain`", None),
        ("Type `\n/explain\n` to ask", None),
        ("<pre>\n/explain\n</pre>", None),
        ("<!--\n/explain\n-->", None),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_command_starts_a_line_outside_quotes_and_code(body, argument):
    assert find_explain(body) == argument


@pytest.mark.parametrize(
    ("body", "number"),
    [
        ("Duplicate of #12", 12),
        ("Thanks! Closing as a duplicate of #12.", 12),
        ("duplicate of https://github.com/O/R/issues/12", 12),
        ("Duplicate of https://github.com/other/r/issues/12", None),
        ("Duplicate of #12?", None),
        ("This is not a duplicate of #12", None),
        ("Possibly a duplicate of #12", None),
        ("#9 is a duplicate of #12.", None),
        ("> Duplicate of #12", None),
        ("Write `Duplicate of #12`", None),
    ],
)
def test_only_a_plain_statement_marks_a_duplicate(body, number):
    assert find_original(body, "o/r") == number
