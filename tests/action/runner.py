"""A stand-in for GitHub's runner: the environment and the event file of one run of `tf-triage action`."""

import asyncio
import json
import re
import shutil
import textwrap
from dataclasses import replace
from pathlib import Path

from bot.action.events import RunContext
from bot.action.run import handle
from tests.fake_github import shapes
from tests.running import run_command

ROOT = Path(__file__).parents[2]


def documented_workflows():
    """The YAML blocks of docs/action.md, as text. The first installs the bot."""
    return re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/action.md").read_text(), re.DOTALL)


class Workflow:
    """The Action, installed in a repository of the fake GitHub. Only scheduled and manual runs keep their cache."""

    def __init__(self, repo, directory, **permissions):
        self.repo, self.github, self.directory = repo, repo.world, directory
        self.token = repo.workflow_token(**permissions)
        self.cache, self.job_summary = directory / "cache", directory / "summary.md"
        self.requests = []  # of the last run
        directory.mkdir(parents=True, exist_ok=True)

    def payload(self, action=None, issue=None, comment=None, **more):
        parts = {
            "action": action,
            "issue": issue and shapes.issue(issue),
            "comment": comment and shapes.comment(comment),
        }
        return (
            {name: part for name, part in parts.items() if part} | {"repository": shapes.repository(self.repo)} | more
        )

    def environment(self, event, payload):
        (self.directory / "event.json").write_text(json.dumps(payload))
        cache = self.cache
        if event not in ("schedule", "workflow_dispatch"):
            shutil.rmtree(cache := self.directory / "restored", ignore_errors=True)
            if self.cache.is_dir():
                shutil.copytree(self.cache, cache)
        return {
            "GITHUB_EVENT_NAME": event,
            "GITHUB_EVENT_PATH": str(self.directory / "event.json"),
            "GITHUB_REPOSITORY": self.repo.full_name,
            "GITHUB_TOKEN": self.token,
            "GITHUB_API_URL": self.github.api_url,
            "GITHUB_STEP_SUMMARY": str(self.job_summary),
            "TF_TRIAGE_CACHE": str(cache),
        }

    def run(self, event, payload):
        """In this process, which is quicker."""
        before = len(self.github.requests)
        try:
            asyncio.run(handle(replace(RunContext.of(self.environment(event, payload)), now=self.repo.now())))
        finally:
            self.requests = self.github.requests[before:]

    def run_command(self, event, payload, **settings):
        return run_command("action", cwd=self.directory, settings=self.environment(event, payload) | settings)

    def issue_event(self, action, issue, **more):
        self.run("issues", self.payload(action, issue, **more))
        return issue

    def open_issue(self, body, **options):
        return self.issue_event("opened", self.repo.open_issue(body, **options))

    def say(self, issue, body, by="maintainer"):
        comment = issue.comment(body, by=by)
        self.run("issue_comment", self.payload("created", issue, comment))
        return comment

    def pull_request(self, files):
        """The event for one from a fork, whose commits GitHub serves from this repository too."""
        commits = {"base": self.repo.refs["main"], "head": self.repo.put_files(files, branch="pull/1/head")}
        return self.payload("opened", pull_request={side: {"sha": sha} for side, sha in commits.items()})

    def schedule(self):
        self.run("schedule", {"schedule": "17 */6 * * *"})

    def lose_cache(self):
        shutil.rmtree(self.cache, ignore_errors=True)

    @property
    def writes(self):
        return [request for request in self.requests if request.is_write]


def failed_test(name, report):
    error = textwrap.indent(report.replace("```\n", ""), " " * 8)
    step = "    a_test.go:9: Step 1/1 error: Error running apply: exit status 1"
    return f"=== RUN   {name}\n{step}\n\n{error}--- FAIL: {name} (1.20s)\n"
