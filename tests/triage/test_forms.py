"""The forms of `/explain`, and their answers."""

import pytest

from bot.triage.config import Config
from bot.triage.corrections import Conversation, Corrections, corrections_in
from bot.triage.forms import notice_text
from tests.triage.threads import MAINTAINER, issue, thread


def answer(command):
    said, _ = corrections_in(Conversation("o/r", Config(), issue(), thread(command), (), [MAINTAINER.login]))
    return said.notice, notice_text(said)


def test_help_lists_every_form():
    rows = answer("/explain help")[1].splitlines()
    assert [row.split("`")[1].removeprefix("/explain").strip() for row in rows[2:]] == [
        *("", "LINK", "RULE-ID", "note TEXT", "fixed VERSION", "not-duplicate", "none", "help")
    ]


@pytest.mark.parametrize(
    ("words", "stored_name", "text"),
    [
        ("help", "help", "| Command | Does |\n|---|---|\n| `/explain` |"),
        ("none of this makes sense", "not-understood", "so I changed nothing.\n\n| Command |"),
        ("```", "not-understood", "I did not understand"),
        ("case-change", "unknown-rule", "The nearest are `case-changed`, "),
        ("panic-nil-dereference", "unfit-rule", "so I changed nothing. These fit: `case-changed`"),
        ("https://github.com/o/r/issues/1#issuecomment-12", "unknown-comment", "no Terraform output at that link"),
        ("note " + "word " * 500, "long-note", "at most 2000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_command_that_changes_nothing_says_why(words, stored_name, text):
    notice, shown = answer(f"/explain {words}")
    assert notice == stored_name and text in shown


def test_a_refused_rule_offers_nothing_where_none_fits():
    assert notice_text(Corrections(notice="unfit-rule")).endswith("so I changed nothing.")
