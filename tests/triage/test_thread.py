"""Which of a thread's words count as evidence."""

import textwrap

import pytest

from bot import explain
from bot.triage.commands import find_explain
from bot.triage.thread import thread_text, without_quotations
from tests import samples
from tests.hostile_texts import HOSTILE_TEXTS
from tests.triage.threads import AUTHOR, BOT, STRANGER, issue, thread


def quoted(text):
    return textwrap.indent(text, "> ", lambda _: True)


def evidence(comments):
    return thread_text(issue("Report"), without_quotations(issue("Report"), comments), len(comments))


@pytest.mark.parametrize("report", [samples.CASE_CHANGE, samples.HEADLINE_ONLY, samples.VANISHED, samples.UNRELATED])
def test_the_bots_words_are_no_evidence_when_someone_quotes_them(report):
    advice = explain(report).comment
    sentence = max(advice.splitlines(), key=len)[:60]
    replies = ((by, f"{quoted(words)}\n\nThanks") for by, words in ((AUTHOR, advice), (STRANGER, sentence)))
    assert evidence(thread((BOT, advice), *replies)).split() == ["Report", "Thanks", "Thanks"]
    rewritten = thread((AUTHOR, quoted(advice)))
    assert evidence(rewritten).split() == ["Report"]


def test_quoted_output_counts_and_a_note_does_not():
    output = quoted(samples.COUNTER)
    comments = thread((BOT, explain(samples.HEADLINE_ONLY).comment), (AUTHOR, output), "/explain note It is tainted.")
    assert evidence(comments) == f"Report\n\n{output}"


ERROR = samples.CASE_CHANGE
BARE = ERROR.replace("```\n", "")
LOG = "https://github.com/user-attachments/files/1/apply.log"
THEIRS = f"I get this with the same resource:\n\n{ERROR}\nThe log is at {LOG}\n"
FOOTER = "\n—\nReply to this email directly, view it on GitHub, or unsubscribe.\n"
MAIL = "On Mon, 5 Jan 2026 at 10:00, Stranger ***@***.***>\nwrote:\n\n"


def reply_to(theirs, reply):
    return without_quotations(issue("Request"), thread(*((STRANGER, one) for one in theirs), (AUTHOR, reply)))[-1].body


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("theirs", "quote"),
    [
        pytest.param([THEIRS], quoted(THEIRS), id="whole"),
        pytest.param([THEIRS], quoted(BARE[3:230]), id="a selection"),
        pytest.param([THEIRS], quoted(BARE.replace(" to example_cache.main,", " [...]")), id="shortened"),
        pytest.param([THEIRS], quoted(ERROR.replace("```", "```text", 1)), id="fenced anew"),
        pytest.param([THEIRS], quoted(textwrap.fill(BARE, 40, break_long_words=False)), id="wrapped anew"),
        pytest.param([THEIRS], "> " + BARE.replace("\n\n", "\n"), id="one mark"),
        pytest.param([ERROR, LOG], quoted(f"{ERROR}{LOG}\nNot mine, honestly"), id="with own words"),
        pytest.param([THEIRS], quoted(LOG), id="a link"),
        pytest.param([f"{quoted(THEIRS)}\nSame"], quoted(f"{quoted(THEIRS)}\nSame"), id="nested"),
        pytest.param([THEIRS.replace("main", "redacted")], quoted(THEIRS), id="edited"),
        pytest.param([THEIRS.replace(ERROR, "")], quoted(THEIRS), id="edited out"),
        pytest.param([], MAIL + quoted(THEIRS), id="mail, deleted"),
        pytest.param([], quoted(THEIRS + FOOTER), id="mail's footer, deleted"),
        pytest.param([], f"From: Stranger ***@***.***>\nSent: Monday\n\n{THEIRS}{FOOTER}", id="mail without margin"),
        pytest.param([], f"@stranger wrote:\n{quoted(THEIRS)}", id="named, deleted"),
    ],
)
def test_a_quotation_is_taken_out_of_the_authors_reply(theirs, quote, newline):
    reply = f"That is unrelated.\n\n{quote}".replace("\n", newline)
    left = reply_to([one.replace("\n", newline) for one in theirs], reply)
    assert left.startswith("That is unrelated.") and not any(part in left for part in ("inconsistent", "tier", LOG))


@pytest.mark.parametrize("theirs", [[], [THEIRS], [BARE], ["Can you paste the whole output?"]])
@pytest.mark.parametrize("own", [samples.COUNTER, ERROR.replace("remium", "latinum"), LOG.replace("/1/", "/2/")])
@pytest.mark.parametrize(
    "above", ["", "Terraform wrote:\n", "> Can you paste the whole output?\n\n", quoted(THEIRS) + "\n"]
)
def test_the_authors_own_output_stays_with_its_margins(theirs, own, above):
    assert quoted(own) in reply_to(theirs, above + quoted(own))


def test_output_stays_the_authors_when_someone_repeats_it_later():
    comments = thread((AUTHOR, quoted(ERROR)), (STRANGER, ERROR))
    assert without_quotations(issue("Report"), comments) == comments


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\n>\n"])
def test_taking_a_quotation_out_neither_makes_nor_hides_a_command(gap):
    reply = f"> Try it again{gap}/explain none"
    assert find_explain(reply_to(["Try it again"], reply)) == find_explain(reply)


@pytest.mark.parametrize("shape", HOSTILE_TEXTS)
def test_hostile_text_does_not_hide_a_quotation(shape):
    text = HOSTILE_TEXTS[shape](65_000)
    assert "Premium" not in reply_to([text, THEIRS], f"{quoted(THEIRS)}\n{quoted(text.replace('Premium', ''))}")
