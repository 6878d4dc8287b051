"""In a long log the error is found wherever it is, and what goes unread is owned up to."""

import pytest

from bot.diagnosis.engine import diagnose
from bot.diagnosis.rules.catalog import builtin_catalog
from bot.terraform.long_logs import cut_down
from tests.terraform.samples import only_report, read_paste, result_error, update

ERROR = result_error('.tier: was cty.StringVal("Gold"), but now cty.StringVal("gold")')
LINE = "2026-01-02T03:04:05.000Z [DEBUG] provider.terraform-provider-acme: HTTP Response: status=200\n"
BUSY_LINE = "2026-01-02T03:04:05.000Z [TRACE] ReferenceTransformer: acme_a.b -> acme_c.d\n"
MEGABYTE = 1 << 20


def log(megabytes, line=LINE):
    return line * int(megabytes * MEGABYTE // len(line))


@pytest.mark.parametrize(("before", "after"), [(0, 11), (5.5, 5.5), (11, 0), (20, 5)])
def test_the_error_is_found_anywhere(before, after):
    paste = read_paste(f"{log(before)}{ERROR}\n{log(after)}")
    assert (paste.reports, paste.partial) == ((only_report(ERROR),), False)


def test_the_error_is_found_among_lines_that_look_relevant_and_the_result_is_partial():
    excerpt = cut_down(f"{log(1, BUSY_LINE)}{ERROR}\n{log(1, BUSY_LINE)}", room=200_000)
    assert ERROR in excerpt.text
    assert excerpt.partial and len(excerpt.text) < 210_000


def test_the_error_is_found_in_a_log_without_line_breaks():
    filler = "status=200 " * 100_000
    assert only_report(filler + ERROR.replace("\n", " ") + filler).changes == only_report(ERROR).changes


def test_a_plan_longer_than_the_part_around_a_mark_is_read_whole():
    plan = update("".join(f'~ a{n} = "{"x" * 200}" -> "b"\n' for n in range(400)))
    assert len(only_report(f"{log(1)}{plan}\n{log(1)}").changes) == 400


def test_what_counts_from_afar_is_kept():
    far = ["Terraform v1.9.2", "acme_queue.main: Creating...", "token ghp_" + "a1B2" * 9, ERROR]
    paste = read_paste(log(0.3) + "".join(f"{part}\n{log(0.3)}" for part in far))
    assert (paste.versions.terraform, paste.reports[0].operation, paste.holds_secret) == ("1.9.2", "create", True)


def test_a_short_log_is_left_alone():
    assert cut_down(log(0.1)).text == log(0.1)


@pytest.mark.parametrize(("line", "says_so"), [(LINE, False), (BUSY_LINE, True)], ids=["plain", "busy"])
def test_an_answer_without_a_finding_says_whether_all_was_read(line, says_so):
    diagnosis = diagnose(log(2.5, line), builtin_catalog())
    assert (diagnosis.findings, diagnosis.partial) == ((), says_so)
