"""The same events go to the server in one repository and to the Action in others, and all end up the same."""

import re
from difflib import unified_diff

import yaml

from tests import samples
from tests.action.runner import Workflow, documented_workflows
from tests.service.test_provider_knowledge import FILES

SIZE = samples.result_error(".size: was null, but now cty.NumberIntVal(5)")


def story(repo, log):
    """It pauses after each event."""
    yield (first := repo.open_issue(samples.with_version(samples.CASE_CHANGE, "1.2.0")))
    yield repo.open_issue(samples.UNRELATED)
    yield (second := repo.open_issue(samples.CASE_CHANGE))
    yield (third := repo.open_issue(samples.CASE_CHANGE))
    yield (note := first.comment("/explain note Known; use lower case.", by="maintainer"))
    yield second.unlabel("duplicate")
    yield note.edit("/explain note Known.")
    yield third.comment("/explain none", by="stranger")
    yield third.comment("/explain me this", by="maintainer")

    yield (vague := repo.open_issue(samples.HEADLINE_ONLY))
    yield vague.comment(SIZE)
    yield (repeat := repo.open_issue(SIZE))
    yield repeat.comment("/explain none", by="maintainer")
    yield repo.open_issue(f"The log: {log}")
    yield repo.open_issue(samples.PERPETUAL_DIFF)

    yield (old := repo.issues[1]).edit(title="Still happens")
    yield (later := repo.open_issue(samples.COUNTER))
    yield old.comment("/explain", by="maintainer")
    yield later.edit(samples.UNRELATED)


def results(repo):
    def neutral(body):
        """Without what names the repository, a commit or a comment."""
        return re.sub(r"[0-9a-f]{40}|issuecomment-\d+", "", body.replace(repo.full_name, ""))

    return [
        line
        for number, issue in repo.issues.items()
        for line in (
            f"#{number} {sorted(issue.labels)} {[comment.bot_reactions for comment in issue.comments]}",
            *(line for comment in issue.bot_comments for line in neutral(comment.body).splitlines()),
        )
    ]


def listening(workflow):
    """Returns a function that runs the documented workflow for each event since its last call."""
    triggers, events = yaml.safe_load(documented_workflows()[0])[True], []  # YAML reads `on` as true

    def announce(event, action, by, **payload):
        if action in triggers.get(event, {}).get("types", ()) and by != "github-actions[bot]":
            events.append((event, {"action": action, **payload}))

    def run():
        while events:
            workflow.run(*events.pop(0))

    workflow.repo.announce = announce
    return run


def test_the_action_and_the_server_leave_the_same(github, bot, tmp_path):
    log = github.uploads.gist(samples.PERPETUAL_DIFF)
    repos = {
        name: github.create_repository(f"{name}/terraform-provider-example")
        for name in ("server", "no-cache", "stale", "warm")
    }
    for repo in repos.values():
        repo.put_files(FILES, tag="v1.2.0")
        repo.open_issue(samples.COUNTER)  # the backlog
    repos["server"].install()
    bot.settle()
    workflows = {name: Workflow(repo, tmp_path / name) for name, repo in repos.items() if name != "server"}
    runners = [listening(workflow) for workflow in workflows.values()]
    workflows["stale"].schedule()

    for step, _ in enumerate(zip(*(story(repo, log) for repo in repos.values()), strict=True)):
        bot.settle()
        for run in runners:
            run()
        workflows["warm"].schedule()
        for name in workflows:
            difference = "\n".join(unified_diff(results(repos["server"]), results(repos[name]), "server", name, n=1))
            assert not difference, f"After step {step}:\n{difference}"

    served = repos["server"].issues
    assert "Possibly fixed in" in served[2].bot_comments[0].body and "Known." in served[5].bot_comments[0].body
    assert [number for number, issue in served.items() if "duplicate" in issue.labels] == [5, 9]
