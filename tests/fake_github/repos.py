"""Repositories, and what people do to them."""

import hashlib
from dataclasses import dataclass
from datetime import datetime

from tests.fake_github import shapes
from tests.fake_github.installations import Installation, Quota, Workflow
from tests.fake_github.issues import Issue
from tests.fake_github.world import action, now


@dataclass
class Label:
    id: int
    name: str
    color: str
    description: str | None
    archived: bool = False  # it can no longer be added


@dataclass
class Release:
    id: int
    tag: str
    body: str
    at: datetime
    draft: bool
    prerelease: bool


class Repo:
    def __init__(self, world, full_name, *, private=False):
        self.world, self.id, self.full_name, self.private = world, world.new_id(), full_name, private
        self.created_at = world.past()
        self.former_names = []
        self.installation = None
        self.archived = self.deleted = False
        self.has_issues = True
        self.roles = {"maintainer": "admin"}  # login -> role, or (custom role, the role that it extends)
        self.issues = {}  # by number; deleted and transferred ones stay
        self.labels = {}  # by name
        self.commits = {}  # sha -> {path: bytes}
        self.parents = {}  # sha -> sha, or None for the first
        self.archives = {}  # sha -> its .tar.gz, made when it is first asked for
        self.refs = {}  # branch or tag -> sha
        self.releases = []
        self.workflow_quota = Quota(1000, 1000)  # shared by all its workflows
        self.put_files({"README.md": "# A provider\n"})

    @property
    def owner(self):
        return self.full_name.split("/")[0]

    @property
    def html_url(self):
        return f"{self.world.url}/{self.full_name}"

    @property
    def api_url(self):
        return f"{self.world.api_url}/repos/{self.full_name}"

    @property
    def visible_issues(self):
        return [issue for issue in list(self.issues.values()) if not issue.deleted and not issue.moved_to]

    @property
    def bot_issues(self):
        return [issue for issue in self.visible_issues if issue.author in self.world.bot_logins]

    @property
    def has_workflow(self):
        return any(self in workflow.repos for workflow in self.world.workflows)

    def now(self):
        return now() if self.installation or self.has_workflow else self.world.past()

    @action
    def install(self, *, at=None):
        """Give the App a new installation that holds this repository. Returns the repository."""
        Installation(self.world, [self], at=at)
        return self

    def workflow_token(self, **permissions):
        """A `GITHUB_TOKEN`. Without keywords it has `issues="write", contents="read"`."""
        return Workflow(self, permissions or {"issues": "write", "contents": "read"}).token

    @action
    def open_issue(self, body="", *, title="Bug report", by="reporter", labels=(), at=None, pull_request=False):
        """`by=None` is a deleted account, and a login that ends in `[bot]` is a bot."""
        issue = Issue(self, title, body, by, at or self.now(), pull_request=pull_request)
        issue.labels = [(self.find_label(name) or self.create_label(name)).name for name in labels]
        self.issues[issue.number] = issue
        issue.announce("opened", by, issue.created_at)
        return issue

    def find_label(self, name):
        return next((label for label in self.labels.values() if label.name.casefold() == name.casefold()), None)

    @action
    def create_label(self, name, color="ededed", description=None):
        self.labels[name] = Label(self.world.new_id(), name, color, description)
        return self.labels[name]

    @action
    def put_files(self, files, *, tag=None, branch="main"):
        """Commit {path: text, bytes, or None to delete}. A new branch starts from the default. Returns the commit."""
        parent = self.refs.get(branch, self.refs.get("main"))
        tree = self.commits.get(parent, {}) | files
        sha = self.refs[branch] = hashlib.sha1(str(self.world.new_id()).encode()).hexdigest()
        self.parents[sha] = parent
        self.commits[sha] = {
            path: content.encode() if isinstance(content, str) else content
            for path, content in tree.items()
            if content is not None
        }
        if tag:
            self.refs[tag] = sha
        return sha

    def resolve(self, ref):
        return ref if ref in self.commits else self.refs.get("main" if ref == "HEAD" else ref)

    @action
    def release(self, tag, body="", *, at=None, draft=False, prerelease=False):
        self.refs.setdefault(tag, self.refs["main"])
        self.releases.insert(0, Release(self.world.new_id(), tag, body, at or self.now(), draft, prerelease))

    @action
    def rename(self, name, *, by="maintainer"):
        """`name` has no owner."""
        old = self.full_name.split("/")[1]
        self.former_names.append(self.full_name)
        self.full_name = f"{self.owner}/{name}"
        self.announce("repository", "renamed", by, changes={"repository": {"name": {"from": old}}})

    @action
    def transfer(self, installation, *, by="maintainer"):
        """To the account of another installation."""
        old_owner = self.owner
        self.former_names.append(self.full_name)
        self.full_name = f"{installation.account}/{self.full_name.split('/')[1]}"
        self.installation.remove(self)
        installation.add(self)
        changes = {"owner": {"from": {"user": shapes.user(self.world, old_owner)}}}
        self.announce("repository", "transferred", by, changes=changes)

    @action
    def unarchive(self, *, by="maintainer"):
        self.archived = False
        self.announce("repository", "unarchived", by)

    @action
    def archive(self, *, by="maintainer"):
        self.archived = True
        self.announce("repository", "archived", by)

    @action
    def delete(self, *, by="maintainer"):
        self.deleted = True
        self.announce("repository", "deleted", by)

    def announce(self, event, what, by, **payload):
        if self.installation and not self.installation.suspended_at and event in self.world.app.events:
            installation = {"id": self.installation.id, "node_id": f"I_{self.installation.id}"}
            self.world.webhooks.emit(
                event, what, by, installation=installation, repository=shapes.repository(self), **payload
            )
