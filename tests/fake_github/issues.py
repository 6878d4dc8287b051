"""Issues and comments, and what people do to them."""

from tests.fake_github import shapes
from tests.fake_github.world import action


class Issue:
    def __init__(self, repo, title, body, author, at, *, pull_request=False):
        self.world, self.repo = repo.world, repo
        self.id, self.number = self.world.new_id(), len(repo.issues) + 1
        self.title, self.body, self.author = title, body, author
        self.created_at = self.updated_at = at
        self.closed_at = self.state_reason = self.moved_to = None
        self.is_pull_request = pull_request
        self.locked = self.deleted = False
        self.labels, self.comments, self.events = [], [], []
        self.reactions = []  # (content, login)
        self.closer = self.duplicate_of = self.merge_commit = None
        self.linked = []  # the pull requests that say they close it

    def __repr__(self):
        return f"<{self.repo.full_name}#{self.number} labels={self.labels} comments={len(self.comments)}>"

    @property
    def html_url(self):
        return f"{self.repo.html_url}/{'pull' if self.is_pull_request else 'issues'}/{self.number}"

    @property
    def bot_comments(self):
        return [comment for comment in self.comments if comment.author in self.world.bot_logins]

    @action
    def edit(self, body=None, *, title=None, by=None):
        changes = {}
        for name, value in (("body", body), ("title", title)):
            if value is not None:
                changes[name] = {"from": getattr(self, name) or ""}
                setattr(self, name, value)
        self.announce("edited", by or self.author, changes=changes)

    @action
    def close(self, reason="completed", *, by="maintainer", at=None, closer=None, duplicate_of=None):
        """`closer` is a pull request, or a commit's SHA. `duplicate_of` is an issue."""
        self.closed_at, self.state_reason = at or self.repo.now(), "duplicate" if duplicate_of else reason
        self.closer, self.duplicate_of = closer, duplicate_of
        self._record("closed", by)
        self.announce("closed", by, at)

    @action
    def merge(self, *closes, at=None):
        """Merge this pull request, which closes those issues."""
        self.merge_commit = self.repo.put_files({})
        self.close(None, at=at)
        for issue in closes:
            issue.linked.append(self)
            issue.close(at=at, closer=self)

    @action
    def react(self, content="+1", *, by="reporter"):
        if (content, by) not in self.reactions:
            self.reactions.append((content, by))

    @action
    def reopen(self, *, by="maintainer"):
        self.closed_at, self.state_reason = None, "reopened"
        self.closer = self.duplicate_of = None
        self._record("reopened", by)
        self.announce("reopened", by)

    @action
    def lock(self, *, by="maintainer"):
        self.locked = True
        self.announce("locked", by)

    @action
    def unlock(self, *, by="maintainer"):
        self.locked = False
        self.announce("unlocked", by)

    @action
    def delete(self, *, by="maintainer"):
        self.deleted = True
        self.announce("deleted", by)

    @action
    def transfer(self, repo, *, by="maintainer"):
        """Returns the issue as it is in the other repository."""
        moved = self.moved_to = Issue(repo, self.title, self.body, self.author, self.created_at)
        repo.issues[moved.number] = moved
        moved.comments = [Comment(moved, old.body, old.author, old.created_at) for old in self.comments]
        for issue, event, side, other in ((self, "transferred", "new", moved), (moved, "opened", "old", self)):
            changes = {f"{side}_issue": shapes.issue(other), f"{side}_repository": shapes.repository(other.repo)}
            issue.announce(event, by, changes=changes)
        return moved

    @action
    def label(self, name, *, by="maintainer"):
        label = self.repo.find_label(name) or self.repo.create_label(name)
        if label.name not in self.labels:
            self.labels.append(label.name)
            self._record("labeled", by, label)
            self.announce("labeled", by, label=shapes.label(self.repo, label))

    @action
    def unlabel(self, name, *, by="maintainer"):
        label = self.repo.find_label(name)
        self.labels.remove(label.name)
        self._record("unlabeled", by, label)
        self.announce("unlabeled", by, label=shapes.label(self.repo, label))

    @action
    def comment(self, body, *, by="reporter", at=None):
        comment = Comment(self, body, by, at or self.repo.now())
        self.comments.append(comment)
        comment.announce("created", by, at)
        return comment

    def announce(self, what, by, at=None, **extra):
        self.updated_at = max(self.updated_at, at or self.repo.now())
        if not self.is_pull_request:
            self.repo.announce("issues", what, by, issue=shapes.issue(self), **extra)

    def _record(self, event, by, label=None):
        self.events.append(shapes.issue_event(self, event, by, label))


class Comment:
    def __init__(self, issue, body, author, at):
        self.world, self.issue = issue.world, issue
        self.id, self.body, self.author = self.world.new_id(), body, author
        self.created_at = self.updated_at = at
        self.edits = 0
        self.reactions = []  # (content, login)

    def __repr__(self):
        return f"<comment by {self.author}: {self.body!r}>"

    @property
    def html_url(self):
        return f"{self.issue.html_url}#issuecomment-{self.id}"

    @property
    def bot_reactions(self):
        return [content for content, login in self.reactions if login in self.world.bot_logins]

    @action
    def edit(self, body, *, by=None):
        changes = {"body": {"from": self.body}}
        self.body, self.updated_at = body, self.issue.repo.now()
        self.edits += 1
        self.announce("edited", by or self.author, changes=changes)

    @action
    def delete(self, *, by="maintainer"):
        self.issue.comments.remove(self)
        self.announce("deleted", by)

    @action
    def react(self, content, *, by="reporter"):
        """GitHub has no webhook for this."""
        if (content, by) not in self.reactions:
            self.reactions.append((content, by))

    def announce(self, what, by, at=None, **extra):
        issue = self.issue
        issue.updated_at = max(issue.updated_at, at or issue.repo.now())
        issue.repo.announce("issue_comment", what, by, issue=shapes.issue(issue), comment=shapes.comment(self), **extra)
