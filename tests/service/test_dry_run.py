"""Under `mode: dry-run`, neither the server nor a command writes."""

import pytest

from tests import samples
from tests.running import run_command

PATH = ".github/tf-triage.yml"


@pytest.mark.parametrize(
    ("command", "shown", "refusal"),
    [
        (("backlog", "--apply", "1"), "members: #2", "dry-run, so nothing was labelled. It would label #2"),
        (("summary", "--post"), "example_cache", "dry-run, so nothing was posted"),
    ],
)
def test_a_command_says_that_it_wrote_nothing(github, bot, configured, say, command, shown, refusal):
    repo = configured("mode: dry-run")
    repo.open_issue(samples.CASE_CHANGE)
    say(repo.open_issue(samples.CASE_CHANGE), "/explain")
    settings = github.environment | {"GITHUB_TOKEN": github.personal_token}
    result = run_command(*command, repo.full_name, cwd=bot.directory, settings=settings)
    assert (result.returncode, github.writes) == (2, [])
    assert shown in result.stdout and refusal in result.stderr


@pytest.mark.parametrize(("first", "then"), [("mode: dry-run", "mode: ["), ("mode: dry-run\nsumary: off",) * 2])
def test_a_broken_file_gets_no_notice(github, bot, configured, first, then):
    repo = configured(first)
    repo.put_files({PATH: then})
    bot.kill()  # it keeps the settings for a minute
    bot.start()
    repo.open_issue(samples.CASE_CHANGE)
    bot.settle()
    assert github.writes == []
    assert any("the settings file is broken" in line["message"] for line in bot.logs)
