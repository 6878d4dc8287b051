"""Installations of the App, their tokens and their rate limit."""

import secrets
import time
from dataclasses import dataclass, field

from tests.fake_github import shapes
from tests.fake_github.world import action, now


@dataclass
class Quota:
    limit: int = 5000
    remaining: int = 5000
    reset: int = field(default_factory=lambda: int(time.time()) + 3600)
    resource: str = "core"

    def refill_if_due(self):
        if time.time() >= self.reset:
            self.remaining, self.reset = self.limit, int(time.time()) + 3600

    def headers(self):
        values = {"limit": self.limit, "remaining": self.remaining, "used": self.limit - self.remaining}
        values |= {"reset": self.reset, "resource": self.resource}
        return {f"x-ratelimit-{name}": str(value) for name, value in values.items()}


class Workflow:
    """The holder of a `GITHUB_TOKEN`: one repository, and only the permissions that the workflow file names."""

    login = "github-actions[bot]"
    suspended_at = None

    def __init__(self, repo, permissions):
        self.id, self.repos, self.quota = None, [repo], repo.workflow_quota
        self.permissions = {"metadata": "read", **permissions}
        self.token = f"ghs_{secrets.token_urlsafe(60)}"
        self.tokens = {self.token: time.time() + 3600}
        repo.world.workflows.append(self)


class Installation:
    def __init__(self, world, repos, *, at=None, selection="selected"):
        self.world, self.id, self.repos = world, world.new_id(), list(repos)
        self.account = repos[0].owner if repos else world.app.owner
        self.selection = selection
        self.created_at = self.updated_at = at or now()
        self.suspended_at = None
        self.permissions = dict(world.app.permissions)
        self.quota = Quota()
        self.tokens = {}  # token -> when it expires
        self.token_lifetime = 3600
        world.installations[self.id] = self
        for repo in repos:
            repo.installation = self
        self._announce("created")

    @property
    def login(self):
        return self.world.app.login

    def mint_token(self):
        token = f"ghs_{secrets.token_urlsafe(60)}"
        self.tokens[token] = time.time() + self.token_lifetime
        return token

    @action
    def expire_tokens(self):
        self.tokens.clear()

    @action
    def add(self, repo):
        self.repos.append(repo)
        repo.installation = self
        self._announce_repositories("added", repo)

    @action
    def remove(self, repo):
        self.repos.remove(repo)
        repo.installation = None
        self._announce_repositories("removed", repo)

    @action
    def select(self, *repos):
        """Go from all repositories to these. GitHub's event does not list the others."""
        for repo in set(self.repos) - set(repos):
            repo.installation = None
        self.repos, self.selection = list(repos), "selected"
        self._announce_repositories("added", *repos)

    @action
    def accept_permissions(self):
        self.permissions = dict(self.world.app.permissions)
        self._announce("new_permissions_accepted")

    @action
    def rename_account(self, login):
        """The API knows the repositories by their new names alone."""
        old, self.account = self.account, login
        for repo in self.repos:
            repo.full_name = f"{login}/{repo.full_name.split('/')[1]}"
        self.world.webhooks.emit(
            "installation_target",
            "renamed",
            "maintainer",
            installation={"id": self.id, "node_id": f"I_{self.id}"},
            account=shapes.user(self.world, login),
            changes={"login": {"from": old}},
            target_type="User",
        )

    @action
    def suspend(self):
        self.suspended_at = now()
        self._announce("suspend")

    @action
    def unsuspend(self):
        self.suspended_at = None
        self._announce("unsuspend")

    @action
    def uninstall(self):
        del self.world.installations[self.id]
        for repo in self.repos:
            repo.installation = None
        self._announce("deleted")

    def _announce(self, what):
        listed = [shapes.listed_repository(repo) for repo in self.repos]
        self.world.webhooks.emit(
            "installation", what, "maintainer", installation=shapes.installation(self), repositories=listed
        )

    def _announce_repositories(self, what, *repos):
        self.updated_at = now()
        lists = {"repositories_added": [], "repositories_removed": []}
        lists[f"repositories_{what}"] += map(shapes.listed_repository, repos)
        self.world.webhooks.emit(
            "installation_repositories",
            what,
            "maintainer",
            installation=shapes.installation(self),
            repository_selection=self.selection,
            requester=None,
            **lists,
        )
