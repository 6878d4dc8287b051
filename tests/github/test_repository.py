import base64
import json
from datetime import UTC, datetime, timedelta

import pytest

from bot.github.app import token_repository
from bot.github.errors import Forbidden, Gone, Rejected, Suspended, TooLarge
from bot.triage.issue import Closure, LabelEvent, Person


async def test_an_issue_is_read_as_it_is_now(api, repo):
    issue = repo.open_issue("before", title="Crash", by="ana", labels=["bug"])
    await api.issue(issue.number)
    issue.edit("after")
    issue.close("not_planned")

    read = await api.issue(issue.number)

    assert (read.title, read.body, read.author, read.labels) == ("Crash", "after", Person("ana"), ("bug",))
    assert (read.closed_at, read.state_reason) == (issue.closed_at, "not_planned")


async def test_pages_hold_every_issue_oldest_first_at_one_request_a_hundred(api, repo, github):
    with github.webhooks.muted():
        for _ in range(101):
            repo.open_issue()
        repo.open_issue(pull_request=True)
        repo.issues[1].close()

    first = await api.issue_page()
    second = await api.issue_page(first.next_cursor)

    assert [issue.number for issue in first.issues + second.issues] == list(range(1, 103))
    assert (first.last_page, second.next_cursor) == (2, None)
    assert [issue.is_pull_request for issue in second.issues] == [False, True]
    assert sum(request.path.endswith("/issues") for request in github.requests) == 2


async def test_since_leaves_out_issues_that_have_not_changed(api, repo):
    week_ago = datetime.now(UTC) - timedelta(days=7)
    repo.open_issue(at=week_ago)
    repo.open_issue(at=week_ago).comment("again")

    page = await api.issue_page(since=week_ago + timedelta(days=1))

    assert [issue.number for issue in page.issues] == [2]


async def test_the_bot_finds_and_rewrites_its_own_issue(api, repo, app):
    repo.open_issue(title="Summary")
    created = await api.create_issue("Summary", "week 1")
    await api.update_issue(created.number, "week 2")

    login = (await app.identity()).login
    assert [(it.number, it.body) for it in await api.issues_by(login)] == [(2, "week 2")]


async def test_a_comment_is_created_edited_and_deleted(api, repo):
    issue = repo.open_issue()
    comment = await api.create_comment(issue.number, "one")
    await api.update_comment(comment.id, "two ✓")
    issue.comments[0].react("-1")

    [read] = await api.comments(issue.number)
    assert (read.body, read.author, read.thumbs_down) == ("two ✓", Person("tf-triage[bot]", is_bot=True), 1)
    assert read.url == issue.comments[0].html_url

    await api.delete_comment(comment.id)
    await api.delete_comment(comment.id)
    assert issue.comments == []


async def test_a_comment_after_a_full_cached_page_is_seen(api, repo, github):
    issue = repo.open_issue()
    with github.webhooks.muted():
        for _ in range(100):
            issue.comment("+1")
    await api.comments(issue.number)
    await api.create_comment(issue.number, "mine")

    assert (await api.comments(issue.number))[-1].body == "mine"


async def test_reacting_twice_leaves_one_reaction(api, repo):
    comment = repo.open_issue().comment("/explain")
    await api.react(comment.id, "eyes")
    await api.react(comment.id, "eyes")

    assert comment.bot_reactions == ["eyes"]


@pytest.mark.parametrize("name", ["bug", "kind/plan: 50% {odd}?#", "größe 🐛"])
async def test_labels_of_any_name_come_and_go(api, repo, name):
    issue = repo.open_issue(labels=["theirs"])
    await api.add_labels(issue.number, [name])
    assert issue.labels == ["theirs", name]

    await api.remove_label(issue.number, name)
    await api.remove_label(issue.number, name)
    assert issue.labels == ["theirs"]


async def test_label_events_say_who_removed_a_label(api, repo):
    issue = repo.open_issue()
    await api.add_labels(issue.number, ["duplicate"])
    issue.close()
    issue.unlabel("duplicate", by="ana")

    assert await api.label_events(issue.number) == [
        LabelEvent("duplicate", True, Person("tf-triage[bot]", is_bot=True)),
        LabelEvent("duplicate", False, Person("ana")),
    ]


async def test_ensuring_a_label_keeps_an_existing_one_and_is_remembered(api, app, repo, github):
    repo.create_label("Duplicate", "111111")
    for client in (api, app.repository(repo.installation.id, repo.id, repo.full_name)):
        await client.ensure_label("duplicate", "cfd3d7", "Reported before")
        await client.ensure_label("crash", "#b60205", "A panic")

    assert {name: label.color for name, label in repo.labels.items()} == {"Duplicate": "111111", "crash": "b60205"}
    assert len(github.writes) == 2


async def test_an_invalid_label_is_rejected(api, repo):
    await api.ensure_label("x" * 51, "cfd3d7", "")

    with pytest.raises(Rejected):
        await api.add_labels(repo.open_issue().number, ["x" * 51])


async def test_roles(api, repo):
    plain = ["none", "read", "triage", "write", "maintain", "admin"]
    repo.roles |= {role: role for role in plain}
    repo.roles |= {"gardener": ("gardener", "triage"), "auditor": ("auditor", "read"), "nobody": None}

    assert [await api.role(login) for login in plain] == plain
    assert [await api.role(login) for login in ("gardener", "auditor", "nobody")] == ["triage", "read", "none"]


async def test_files_are_read_at_a_commit(api, repo):
    old = repo.put_files({"a b/c#.go": b"\xff old", "x.json": '{"a": 1}'}, tag="v1.0.0")
    new = repo.put_files({"a b/c#.go": "new"})

    assert [await api.commit_of(ref) for ref in ("v1.0.0", None, "v9")] == [old, new, None]
    assert [await api.file("a b/c#.go", ref) for ref in (old, None)] == [b"\xff old", b"new"]
    assert [await api.file(path) for path in ("x.json", "absent", "a b")] == [b'{"a": 1}', None, None]
    assert await api.paths(old, also_in="a b") == ["README.md", "x.json", "a b/c#.go"]


async def test_a_server_may_ignore_the_media_type(api, github):
    file = {"type": "file", "encoding": "base64", "content": base64.encodebytes(b"mode: dry-run").decode()}
    github.faults.reply(200, json.dumps(file), path="/contents/")
    github.faults.reply(200, json.dumps({"sha": "abc123"}), path="/commits/")

    assert await api.file(".github/tf-triage.yml") == b"mode: dry-run"
    assert await api.commit_of("v1") == "abc123"


@pytest.mark.parametrize("size", [1001, 1_000_000])
async def test_a_file_past_the_limit_is_refused(api, repo, size):
    repo.put_files({"fits": "x" * 1000, "huge": "x" * size})

    assert len(await api.file("fits", max_bytes=1000)) == 1000
    with pytest.raises(TooLarge):
        await api.file("huge", max_bytes=1000)


async def test_a_repository_out_of_sight_is_not_taken_for_an_absent_file(api, repo):
    repo.installation.rename_account("new-name")

    with pytest.raises(Gone):
        await api.file("README.md")


@pytest.mark.parametrize(("change", "error"), [("suspend", Suspended), ("uninstall", Gone)])
async def test_lost_access_is_not_taken_for_an_absent_file(api, repo, change, error):
    await api.file("README.md")
    getattr(repo.installation, change)()

    with pytest.raises(error):
        await api.file("README.md")


async def test_releases_leave_out_drafts(api, repo):
    repo.release("v1.0.0", "notes")
    repo.release("v1.1.0-rc1", prerelease=True)
    repo.release("v2.0.0", draft=True)

    releases = await api.releases()

    assert [(it.tag, it.body, it.prerelease) for it in releases] == [
        ("v1.1.0-rc1", "", True),
        ("v1.0.0", "notes", False),
    ]


@pytest.mark.parametrize("first", ["read", "write"])
async def test_a_renamed_repository_keeps_working(api, repo, first):
    issue = repo.open_issue("text")
    repo.rename("terraform-provider-new")

    if first == "read":
        assert await api.comments(issue.number) == []
    await api.create_comment(issue.number, "hello")

    assert [comment.body for comment in issue.bot_comments] == ["hello"]


async def test_a_write_that_is_redirected_by_name_stays_a_write(api, repo, github):
    issue = repo.open_issue()
    repo.rename("new")
    github.faults.reply(301, headers={"location": f"{repo.api_url}/issues/1/comments"}, path="/comments$")

    await api.create_comment(issue.number, "hello")

    assert len(issue.bot_comments) == 1


@pytest.mark.parametrize("issues_there", [0, 1], ids=["same number", "other number"])
async def test_a_transferred_issue_is_not_followed(api, repo, github, issues_there):
    other = github.create_repository("example/other")
    repo.installation.add(other)
    for _ in range(issues_there):
        other.open_issue()
    moved = repo.open_issue().transfer(other)

    with pytest.raises(Gone):
        await api.issue(1)
    with pytest.raises(Gone):
        await api.create_comment(1, "hello")
    assert moved.comments == []


@pytest.mark.parametrize(
    ("change", "error"),
    [
        (lambda issue: issue.delete(), Gone),
        (lambda issue: issue.repo.delete(), Gone),
        (lambda issue: issue.repo.installation.remove(issue.repo), Gone),
        (lambda issue: issue.repo.installation.uninstall(), Gone),
        (lambda issue: issue.repo.installation.suspend(), Suspended),
        (lambda issue: issue.lock(), Forbidden),
        (lambda issue: issue.repo.archive(), Forbidden),
        (lambda issue: issue.repo.installation.permissions.update(issues="read"), Forbidden),
    ],
)
async def test_an_issue_that_cannot_be_answered(api, repo, change, error):
    issue = repo.open_issue()
    await api.issue(issue.number)
    change(issue)

    with pytest.raises(error):
        await api.create_comment(issue.number, "hello")


async def test_a_person_reads_with_a_token_or_without(session, github):
    public, private = github.create_repository("a/public"), github.create_repository("a/private", private=True)
    for repo in (public, private):
        repo.open_issue("text")
    public.rename("renamed")

    def client(name, token):
        return token_repository(session, name, token, github.api_url)

    assert (await client("a/public", None).issue(1)).body == "text"
    assert (await client("a/private", github.personal_token).issue(1)).body == "text"
    with pytest.raises(Gone):
        await client("a/private", None).issue(1)
    with pytest.raises(Rejected, match="401"):
        await client("a/private", "expired").issue(1)


async def test_a_workflow_writes_as_github_actions_and_learns_which_permission_it_lacks(session, github):
    repo = github.create_repository()
    issue = repo.open_issue()
    reader = token_repository(session, repo.full_name, repo.workflow_token(issues="read"), github.api_url)
    writer = token_repository(session, repo.full_name, repo.workflow_token(), github.api_url)

    with pytest.raises(Forbidden) as raised:
        await reader.create_comment(1, "hello")
    assert raised.value.needs == "issues=write"
    assert (await writer.create_comment(1, "hello")).author == Person("github-actions[bot]", is_bot=True)
    assert (len(issue.bot_comments), writer.quota.remaining) == (1, 998)


async def test_reactions_are_counted_and_a_comment_names_its_app(api, repo, github):
    issue = repo.open_issue()
    issue.react("+1", by="ana")
    issue.react("heart", by="ben")
    issue.comment("hello")
    await api.create_comment(1, "hello")

    assert (await api.issue(1)).reactions == 2
    assert [comment.app_id for comment in await api.comments(1)] == [None, github.app.id]


async def test_what_closed_an_issue(api, repo, github):
    by_pull, by_commit, duplicate, of_a_stranger, still_open = (repo.open_issue() for _ in range(5))
    abandoned, fix = repo.open_issue(pull_request=True), repo.open_issue(pull_request=True)
    by_pull.linked.append(abandoned)
    fix.merge(by_pull)
    by_commit.close(closer="abc123")
    duplicate.close(duplicate_of=by_pull)
    of_a_stranger.close(duplicate_of=github.create_repository("other/other").open_issue())

    assert await api.closure(by_pull.number) == Closure(None, (fix.number,), fix.merge_commit, fix.closed_at)
    assert await api.closure(by_commit.number) == Closure(commit="abc123", merged_at=by_commit.closed_at)
    assert await api.closure(duplicate.number) == Closure(duplicate_of=by_pull.number)
    assert await api.closure(of_a_stranger.number) == await api.closure(still_open.number) == Closure()
    assert await api.closure(99) is None

    github.graphql = "no-pull-requests"
    assert [await api.closure(it.number) for it in (by_pull, duplicate)] == [Closure(), Closure(by_pull.number)]


async def test_a_query_is_no_write_and_has_its_own_quota(make_app, repo):
    async def before_write(installation_id):
        raise AssertionError("a query was paced")

    api = make_app(before_write=before_write).repository(repo.installation.id, repo.id, repo.full_name)
    await api.issue(repo.open_issue().number)
    before = api.quota

    assert await api.closure(1) == await api.closure(1) == Closure()
    assert api.quota == before


@pytest.mark.parametrize(
    "break_it",
    [
        lambda github: setattr(github, "graphql", "absent"),
        lambda github: setattr(github.graphql_quota, "remaining", 0),
        lambda github: github.faults.secondary_limit(60, path="/graphql"),
        lambda github: github.faults.proxy_page(403, path="/graphql"),
    ],
    ids=["absent", "spent", "limited", "blocked"],
)
async def test_graphql_that_refuses_is_left_alone(api, repo, github, break_it):
    repo.open_issue()
    break_it(github)

    assert [await api.closure(1), await api.closure(1)] == [None, None]
    assert sum(request.path == "/graphql" for request in github.requests) == 1
    assert (await api.issue(1)).number == 1
