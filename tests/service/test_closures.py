"""What the server learns from GraphQL about a closed issue, and what it does without."""

import pytest

from tests import samples

CHANGELOG = "## 1.4.0\n\n* Keep what the user wrote (#2)\n\n## 1.2.0\n\n* First\n"


@pytest.mark.parametrize(
    ("graphql", "said"), [(None, "upgrade to 1.4.0 or later"), ("absent", "upgrade to the latest release")]
)
def test_the_pull_request_that_closed_the_original_leads_to_its_release(github, bot, repo, graphql, said):
    github.graphql = graphql or github.graphql
    repo.put_files({"CHANGELOG.md": CHANGELOG})
    original = repo.open_issue(samples.with_version(samples.CASE_CHANGE, "1.2.0"))
    repo.open_issue(pull_request=True).merge(original)
    bot.settle()
    later = repo.open_issue(samples.with_version(samples.CASE_CHANGE, "1.0.0"))
    bot.settle()
    assert said in later.bot_comments[0].body
    assert later.labels == ["inconsistent-result"]


def test_an_issue_closed_as_a_duplicate_leads_later_reports_to_its_original(bot, repo):
    original, repeat = repo.open_issue(samples.UNRELATED), repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    repeat.close(duplicate_of=original)
    bot.settle()
    later = repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    assert "**Reported before** in #1, the original of #2" in later.bot_comments[0].body
