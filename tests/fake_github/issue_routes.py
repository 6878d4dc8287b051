"""Routes for issues, comments, labels and reactions."""

import re
from datetime import datetime

from tests.fake_github import shapes
from tests.fake_github.routing import Refusal, found, invalid, route

READ, WRITE = "issues:read", "issues:write"
_BODY = "ReposOwnerRepo{}Body".format


def _issue(call, number):
    issue = found(call.repo.issues.get(number))
    if issue.deleted:
        raise Refusal(410, "This issue was deleted")
    if moved := issue.moved_to:
        rest = call.http.path.partition(f"/issues/{number}")[2]
        raise Refusal(301, "Moved Permanently", {"location": f"{moved.repo.api_url}/issues/{moved.number}{rest}"})
    return issue


def _comment(call, id):
    return found(next((it for issue in call.repo.visible_issues for it in issue.comments if it.id == id), None))


def _check_open_to_comments(call, issue):
    if issue.locked:
        raise Refusal(403, "Unable to create comment because issue is locked.")
    if issue.is_pull_request and call.installation:
        raise Refusal(403, "Resource not accessible by integration")


def _text(call):
    body = call.body.get("body")
    if not body or len(body) > 65536:
        raise invalid("body")
    return body


@route("GET {repo}/issues", needs=READ, gives="Issue")
def issues(call):
    query = call.http.query
    since = datetime.fromisoformat(query.get("since", "1970-01-01T00:00:00Z"))
    listed = [
        issue
        for issue in call.repo.visible_issues
        if query.get("state", "open") in ("all", "closed" if issue.closed_at else "open")
        and query.get("creator") in (None, issue.author)
        and issue.updated_at >= since
    ]
    order = f"{query.get('sort', 'created')}_at"
    listed.sort(key=lambda issue: (getattr(issue, order), issue.number), reverse=query.get("direction") != "asc")
    return [shapes.issue(issue) for issue in call.page(listed)]


@route("POST {repo}/issues", needs=WRITE, takes=_BODY("IssuesPost"), gives="Issue", status=201)
def create_issue(call):
    if not call.repo.has_issues:
        raise Refusal(410, "Issues has been disabled in this repository.")
    return shapes.issue(call.repo.open_issue(_text(call), title=call.body["title"], by=call.login))


@route("GET {repo}/issues/{number}", needs=READ, gives="Issue")
def issue(call, number):
    return shapes.issue(_issue(call, number))


@route("PATCH {repo}/issues/{number}", needs=WRITE, takes=_BODY("IssuesIssueNumberPatch"), gives="Issue")
def update_issue(call, number):
    assert set(call.body) == {"body"}, "the bot may only rewrite a body: it never closes, and never replaces labels"
    issue = _issue(call, number)
    issue.edit(_text(call), by=call.login)
    return shapes.issue(issue)


@route("GET {repo}/issues/{number}/events", needs=READ, gives="IssueEvent")
def events(call, number):
    return call.page(_issue(call, number).events)


@route("GET {repo}/issues/{number}/comments", needs=READ, gives="IssueComment")
def comments(call, number):
    return [shapes.comment(comment) for comment in call.page(_issue(call, number).comments)]


@route(
    "POST {repo}/issues/{number}/comments",
    needs=WRITE,
    takes=_BODY("IssuesIssueNumberCommentsPost"),
    gives="IssueComment",
    status=201,
)
def create_comment(call, number):
    issue = _issue(call, number)
    _check_open_to_comments(call, issue)
    return shapes.comment(issue.comment(_text(call), by=call.login))


@route(
    "PATCH {repo}/issues/comments/{id}", needs=WRITE, takes=_BODY("IssuesCommentsCommentIdPatch"), gives="IssueComment"
)
def update_comment(call, id):
    comment = _comment(call, id)
    comment.edit(_text(call), by=call.login)
    return shapes.comment(comment)


@route("DELETE {repo}/issues/comments/{id}", needs=WRITE)
def delete_comment(call, id):
    _comment(call, id).delete(by=call.login)


@route(
    "POST {repo}/issues/comments/{id}/reactions",
    needs=WRITE,
    takes=_BODY("IssuesCommentsCommentIdReactionsPost"),
    gives="Reaction",
)
def react(call, id):
    comment, content = _comment(call, id), call.body["content"]
    _check_open_to_comments(call, comment.issue)
    call.status = 200 if (content, call.login) in comment.reactions else 201
    comment.react(content, by=call.login)
    user, at = shapes.user(call.world, call.login), shapes.time(call.repo.now())
    return {"id": call.world.new_id(), "node_id": "R_1", "user": user, "content": content, "created_at": at}


@route("POST {repo}/labels", needs=WRITE, takes=_BODY("LabelsPost"), gives="Label", status=201)
def create_label(call):
    name, color, description = call.body["name"], call.body.get("color", "ededed"), call.body.get("description")
    if call.repo.find_label(name):
        raise invalid("name", "already_exists")
    if len(name) > 50 or len(description or "") > 100 or not re.fullmatch("[0-9a-fA-F]{6}", color):
        raise invalid("label")
    return shapes.label(call.repo, call.repo.create_label(name, color, description))


def _labels(issue):
    return shapes.issue(issue)["labels"]


@route(
    "POST {repo}/issues/{number}/labels",
    needs=WRITE,
    takes=_BODY("IssuesIssueNumberLabelsPost") + "Oneof0",
    gives="Label",
)
def add_labels(call, number):
    issue = _issue(call, number)
    if any(len(name) > 50 or getattr(call.repo.find_label(name), "archived", False) for name in call.body["labels"]):
        raise invalid("name")
    for name in call.body["labels"]:
        issue.label(name, by=call.login)
    return _labels(issue)


@route("DELETE {repo}/issues/{number}/labels/{name}", needs=WRITE, gives="Label")
def remove_label(call, number, name):
    issue = _issue(call, number)
    if found(call.repo.find_label(name)).name not in issue.labels:
        raise Refusal(404, "Label does not exist")
    issue.unlabel(name, by=call.login)
    return _labels(issue)
