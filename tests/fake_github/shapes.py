"""The fake's state as GitHub's JSON."""

import zlib
from datetime import UTC

REACTIONS = ("+1", "-1", "laugh", "confused", "heart", "hooray", "eyes", "rocket")
_USER_LINKS = "avatar followers following gists starred subscriptions organizations repos events received_events"
_REPOSITORY_LINKS = """archive assignees blobs branches collaborators comments commits compare contents contributors
    deployments downloads events forks git_commits git_refs git_tags git issue_comment issue_events issues keys labels
    languages merges milestones notifications pulls releases ssh stargazers statuses subscribers subscription tags
    teams trees clone mirror hooks svn"""
_REPOSITORY_COUNTS = """forks forks_count stargazers_count watchers watchers_count size open_issues open_issues_count
    subscribers_count network_count"""


def time(moment):
    return moment and f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def _node(id, url, links=""):
    return {"id": id, "node_id": f"N_{id}", "url": url} | {f"{name}_url": f"{url}/{name}" for name in links.split()}


def user(world, login):
    if login is None:
        return None
    return _node(zlib.crc32(login.encode()), f"{world.api_url}/users/{login}", _USER_LINKS) | {
        "login": login,
        "type": "Bot" if login.endswith("[bot]") else "User",
        "html_url": f"{world.url}/{login}",
        "gravatar_id": "",
        "site_admin": False,
    }


def app(world):
    return {
        "id": world.app.id,
        "node_id": f"A_{world.app.id}",
        "client_id": f"Iv1.{world.app.id}",
        "slug": world.app.slug,
        "name": world.app.slug,
        "description": None,
        "owner": user(world, world.app.owner),
        "external_url": world.url,
        "html_url": f"{world.url}/apps/{world.app.slug}",
        "created_at": "2026-01-01T00:00:00Z",
        "updated_at": "2026-01-01T00:00:00Z",
        "permissions": dict(world.app.permissions),
        "events": list(world.app.events),
    }


def installation(it):
    world = it.world
    account = user(world, it.account)
    return {
        "id": it.id,
        "account": account,
        "target_id": account["id"],
        "target_type": "User",
        "app_id": world.app.id,
        "app_slug": world.app.slug,
        "repository_selection": it.selection,
        "permissions": dict(it.permissions),
        "events": list(world.app.events),
        "created_at": time(it.created_at),
        "updated_at": time(it.updated_at),
        "suspended_at": time(it.suspended_at),
        "suspended_by": user(world, "maintainer") if it.suspended_at else None,
        "single_file_name": None,
        "access_tokens_url": f"{world.api_url}/app/installations/{it.id}/access_tokens",
        "repositories_url": f"{world.api_url}/installation/repositories",
        "html_url": f"{world.url}/settings/installations/{it.id}",
    }


def listed_repository(repo):
    name = repo.full_name.split("/")[1]
    return {
        "id": repo.id,
        "node_id": f"N_{repo.id}",
        "name": name,
        "full_name": repo.full_name,
        "private": repo.private,
    }


def repository(repo):
    return {
        **_node(repo.id, repo.api_url, _REPOSITORY_LINKS),
        **listed_repository(repo),
        **dict.fromkeys(_REPOSITORY_COUNTS.split(), 0),
        **dict.fromkeys(("description", "homepage", "language", "license")),
        **dict.fromkeys(("fork", "disabled", "has_projects", "has_wiki", "has_pages", "has_discussions"), False),
        **dict.fromkeys(("created_at", "updated_at", "pushed_at"), time(repo.created_at)),
        "owner": user(repo.world, repo.owner),
        "html_url": repo.html_url,
        "default_branch": "main",
        "has_issues": repo.has_issues,
        "archived": repo.archived,
        "topics": [],
        "visibility": "private" if repo.private else "public",
    }


def label(repo, it):
    return _node(it.id, f"{repo.api_url}/labels/{it.id}") | {
        "name": it.name,
        "color": it.color,
        "description": it.description,
        "default": False,
        "archived_at": None,
        "archived_by": None,
    }


def _association(repo, login):
    return "COLLABORATOR" if login in repo.roles else "NONE"


def _reactions(url, reactions):
    counts = {name: sum(content == name for content, _ in reactions) for name in REACTIONS}
    return {"url": f"{url}/reactions", "total_count": len(reactions), **counts}


def issue(it):
    repo = it.repo
    url = f"{repo.api_url}/issues/{it.number}"
    shape = _node(it.id, url, "labels comments events") | {
        "repository_url": repo.api_url,
        "html_url": it.html_url,
        "number": it.number,
        "title": it.title,
        "body": it.body or None,
        "user": user(it.world, it.author),
        "author_association": _association(repo, it.author),
        "labels": [label(repo, repo.labels[name]) for name in it.labels],
        "state": "closed" if it.closed_at else "open",
        "state_reason": it.state_reason,
        "locked": it.locked,
        "active_lock_reason": None,
        "assignee": None,
        "assignees": [],
        "milestone": None,
        "comments": len(it.comments),
        "reactions": _reactions(url, it.reactions),
        "created_at": time(it.created_at),
        "updated_at": time(it.updated_at),
        "closed_at": time(it.closed_at),
    }
    if it.is_pull_request:
        shape["pull_request"] = dict.fromkeys(("url", "html_url", "diff_url", "patch_url"), it.html_url)
    return shape


def _app_behind(world, login):
    if login == "github-actions[bot]":
        return app(world) | {"id": 15368, "slug": "github-actions", "name": "GitHub Actions"}
    return app(world) if login == world.app.login else None


def comment(it):
    repo = it.issue.repo
    url = f"{repo.api_url}/issues/comments/{it.id}"
    return _node(it.id, url) | {
        "html_url": it.html_url,
        "issue_url": f"{repo.api_url}/issues/{it.issue.number}",
        "body": it.body,
        "user": user(it.world, it.author),
        "author_association": _association(repo, it.author),
        "performed_via_github_app": _app_behind(it.world, it.author),
        "reactions": _reactions(url, it.reactions),
        "created_at": time(it.created_at),
        "updated_at": time(it.updated_at),
    }


def issue_event(issue, event, by, label):
    id = issue.world.new_id()
    return _node(id, f"{issue.repo.api_url}/issues/events/{id}") | {
        "event": event,
        "actor": user(issue.world, by),
        "created_at": time(issue.repo.now()),
        **dict.fromkeys(("commit_id", "commit_url", "performed_via_github_app")),
        **({"label": {"name": label.name, "color": label.color}} if label else {}),
    }


def release(repo, it):
    return _node(it.id, f"{repo.api_url}/releases/{it.id}", "assets upload tarball zipball") | {
        "html_url": f"{repo.html_url}/releases/tag/{it.tag}",
        "tag_name": it.tag,
        "name": it.tag,
        "target_commitish": "main",
        "body": it.body,
        "draft": it.draft,
        "prerelease": it.prerelease,
        "created_at": time(it.at),
        "published_at": None if it.draft else time(it.at),
        "author": user(repo.world, "maintainer"),
        "assets": [],
    }


def delivery(it):
    return {
        "id": it.id,
        "guid": it.guid,
        "delivered_at": time(it.at),
        "redelivery": it.redelivery,
        "duration": it.seconds,
        "status": "OK" if it.ok else f"Invalid HTTP Response: {it.status}" if it.status else "failed to connect",
        "status_code": it.status,
        "event": it.event,
        "action": it.action,
        "installation_id": it.payload.get("installation", {}).get("id"),
        "repository_id": it.payload.get("repository", {}).get("id"),
    }
