"""Prints docs/summary-example.md: the real server triages an invented provider's issues, and `summary` reports."""

import tempfile
from datetime import UTC, datetime, timedelta

from tests import samples
from tests.fake_github import FakeGitHub
from tests.running import Server, run_command

UNTIL = datetime(2026, 3, 9, tzinfo=UTC)
FILE_CHANGED = samples.final_plan_error(
    f'.source_code_hash: was cty.StringVal("{"a1" * 32}"), but now cty.StringVal("{"b2" * 32}")', "example_function.api"
)
CUT_OFF = samples.CASE_CHANGE[: samples.CASE_CHANGE.index("produced an unexpected")].replace("cache", "gateway")

# Days before the week ended, the report, and the provider's version.
ISSUES = (
    (52, samples.COUNTER, "2.1.0"),
    (45, samples.final_plan_error(), "2.1.0"),
    (37, samples.PERPETUAL_DIFF, "2.2.0"),
    (33, samples.final_plan_error(address="example_zone.main"), "2.2.0"),
    (24, samples.VANISHED, "2.3.0"),
    (17, samples.final_plan_error(address="example_cache.main"), "2.3.0"),
    (16, samples.CASE_CHANGE, "2.4.0"),
    (9, CUT_OFF, "2.4.0"),
    (6, samples.COUNTER, "2.4.1"),
    (5, samples.CASE_CHANGE, "2.4.0"),
    (4, samples.UNRELATED, "2.4.1"),
    (3, FILE_CHANGED, "2.4.1"),
    (2, samples.CASE_CHANGE, "2.4.1"),
    (1, CUT_OFF, "2.4.1"),
)


def main():
    with (
        FakeGitHub() as github,
        tempfile.TemporaryDirectory() as directory,
        Server(directory, github.environment) as bot,
    ):
        github.webhooks.url = f"{bot.url}/webhook"
        repo = github.create_repository().install()
        for days, report, version in ISSUES:
            issue = repo.open_issue(samples.with_version(report, version), at=UNTIL - timedelta(days=days))
            if issue.number in (1, 4, 6):
                issue.close("completed" if issue.number == 1 else "duplicate", at=issue.created_at + timedelta(days=2))
            bot.settle()
        for number in (2, 7, 9):
            repo.issues[number].comment("Confirmed.", by="maintainer")
        repo.issues[12].bot_comments[0].react("-1")
        settings = {"GITHUB_API_URL": github.api_url, "GITHUB_TOKEN": github.personal_token}
        result = run_command("summary", repo.full_name, "--until", UNTIL.isoformat(), cwd=directory, settings=settings)
    result.check_returncode()
    print(f"*An example, which `make docs` generates from invented issues.*\n\n{result.stdout}", end="")


if __name__ == "__main__":
    main()
