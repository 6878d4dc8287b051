"""GraphQL, for the one query that the bot sends. `github.graphql` is "on", "absent" or "no-pull-requests"."""

from tests.fake_github import shapes
from tests.fake_github.routing import Refusal, route


def _reference(issue):
    shape = {"number": issue.number, "repository": {"nameWithOwner": issue.repo.full_name}}
    if issue.is_pull_request:
        commit = issue.merge_commit and {"oid": issue.merge_commit}
        shape |= {"mergedAt": shapes.time(commit and issue.closed_at), "mergeCommit": commit}
    return shape


@route("POST /graphql", needs="graphql")
def query(call):
    world, asked = call.world, call.body["variables"]
    if world.graphql == "absent":
        raise Refusal(404, "Not Found")
    assert call.body["query"].lstrip().startswith("query"), "the bot writes through the REST API alone"
    if world.graphql_quota.remaining <= 0:
        return {"errors": [{"type": "RATE_LIMITED", "message": "API rate limit exceeded"}]}
    name = f"{asked['owner']}/{asked['name']}"
    repo = next((it for it in world.repos if name in (it.full_name, *it.former_names)), None)
    issue = repo and repo.issues.get(asked["number"])
    if not issue or issue.deleted:
        found = repo and {"nameWithOwner": repo.full_name, "issue": None}
        return {"data": {"repository": found}, "errors": [{"type": "NOT_FOUND", "message": "Could not resolve"}]}

    hidden = world.graphql == "no-pull-requests"
    closer = issue.closer
    if isinstance(closer, str):
        closer = {"oid": closer, "committedDate": shapes.time(issue.closed_at), "repository": {"nameWithOwner": name}}
    elif closer:
        closer = None if hidden else _reference(closer)
    shape = {
        "duplicateOf": issue.duplicate_of and _reference(issue.duplicate_of),
        "closedByPullRequestsReferences": {"nodes": [None if hidden else _reference(it) for it in issue.linked]},
        "timelineItems": {"nodes": [{"closer": closer}] if issue.closed_at else []},
    }
    errors = {"errors": [{"type": "FORBIDDEN", "message": "Resource not accessible by integration"}]} if hidden else {}
    return {"data": {"repository": {"nameWithOwner": repo.full_name, "issue": shape}}, **errors}
