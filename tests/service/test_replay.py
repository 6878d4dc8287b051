"""`replay` and the server are one pipeline, so they say the same."""

import json

from tests import samples
from tests.running import run_command
from tests.service.test_provider_knowledge import FILES, MENDED


def test_replay_says_what_the_server_did(github, bot, repo, say):
    repo.put_files(FILES, tag="v1.2.0")
    repo.put_files(MENDED)
    with_version, log = samples.with_version(samples.CASE_CHANGE, "1.2.0"), github.uploads.gist(samples.PERPETUAL_DIFF)
    bodies = [with_version, samples.UNRELATED, *[samples.CASE_CHANGE] * 3, samples.VANISHED, samples.COUNTER, log]
    issues = [repo.open_issue(body) for body in (*bodies, samples.HEADLINE_ONLY)]
    bot.settle()
    say(issues[0], "/explain note Known.")
    issues[2].unlabel("duplicate")
    say(issues[3], "Duplicate of #2")
    say(issues[5], "/explain none")
    say(issues[6], "/explain value-overridden")
    say(issues[6], "/explain none", by="stranger")
    say(issues[8], samples.result_error(".size: was null, but now cty.NumberIntVal(5)"), by="reporter")
    assert (
        "Possibly fixed in" in issues[0].bot_comments[0].body and "cache_resource.go" in issues[0].bot_comments[0].body
    )

    writes = len(github.writes)
    settings = {"GITHUB_API_URL": github.api_url, "GITHUB_TOKEN": github.personal_token}
    result = run_command("replay", repo.full_name, "--format", "json", cwd=bot.directory, settings=settings)
    replayed = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(line["comment"], line["labels"]) for line in replayed] == [
        (issue.bot_comments[0].body if issue.bot_comments else None, issue.labels) for issue in issues
    ]
    assert len(github.writes) == writes
