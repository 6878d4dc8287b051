"""Which of a thread's words count as evidence."""

import textwrap

import pytest

from bot import explain
from bot.triage.thread import thread_text
from tests import samples
from tests.triage.threads import AUTHOR, BOT, issue, thread


def quoted(text):
    return textwrap.indent(text, "> ", lambda _: True)


@pytest.mark.parametrize("report", [samples.CASE_CHANGE, samples.HEADLINE_ONLY, samples.VANISHED, samples.UNRELATED])
def test_the_bots_words_are_no_evidence_when_someone_quotes_them(report):
    advice = explain(report).comment
    sentence = max(advice.splitlines(), key=len)[:60]
    replies = ((AUTHOR, f"{quoted(words)}\n\nThanks") for words in (advice, sentence))
    assert thread_text(issue("Report"), thread((BOT, advice), *replies), 3).split() == ["Report", "Thanks", "Thanks"]
    rewritten = thread((AUTHOR, quoted(advice)))
    assert thread_text(issue("Report"), rewritten, 1).split() == ["Report"]


def test_quoted_output_counts_and_a_note_does_not():
    output = quoted(samples.COUNTER)
    comments = thread((BOT, explain(samples.HEADLINE_ONLY).comment), (AUTHOR, output), "/explain note It is tainted.")
    assert thread_text(issue("Report"), comments, 3) == f"Report\n\n{output}"
