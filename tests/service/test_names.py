"""A user's key reaches no comment, summary, log or table, whether or not the provider's files can be read."""

import math

import pytest

from tests.databases import dump
from tests.keyed_reports import DECLARED, FILES, MARKER, REPORTS, UNDER_A_DYNAMIC_VALUE, respelled
from tests.service.test_provider_knowledge import comment_on


@pytest.fixture
def provider(repo):
    repo.put_files(FILES)
    return repo


@pytest.mark.parametrize("failures", [0, 1, math.inf])
def test_a_key_is_neither_posted_nor_stored(github, bot, provider, engine, failures):
    if failures:
        github.faults.fail(path="/tarball/", times=failures)
    for attribute, report in REPORTS.items():
        comment = comment_on(bot, provider, report)
        assert f"an attribute inside `{attribute}` comes back in another letter case" in comment
        assert MARKER not in comment
    repeat = comment_on(bot, provider, UNDER_A_DYNAMIC_VALUE)
    assert "#1: same error, resource, attribute (inside `config`) and kind of change" in repeat
    assert MARKER not in f"{repeat} {dump(engine)} {bot.output}"


def test_a_name_is_posted_where_the_source_or_the_documentation_holds_it(bot, provider):
    assert "cause: `limits.mode` comes" in comment_on(bot, provider, DECLARED)
    assert "cause: `tokens.role` comes" in comment_on(bot, provider, respelled('.tokens["zqmark"].role'))
    assert MARKER not in comment_on(bot, provider, respelled(".tokens.zqmark_bank_prod"))  # only an example has it


def test_duplicates_match_alike_with_and_without_the_source(github, bot, provider):
    assert "`limits.mode`" in comment_on(bot, provider, DECLARED)
    github.faults.fail(path="/(git|commits)/", times=math.inf)
    bot.kill()
    bot.start()

    assert "cause: an attribute inside `limits` comes" in comment_on(bot, provider, DECLARED)
    comment_on(bot, provider, respelled(".limits.other"))
    assert ["duplicate" in provider.issues[number].labels for number in (2, 3)] == [True, False]
