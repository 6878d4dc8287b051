"""Everything that the bot reads from and writes to one repository."""

import base64
import re
from collections.abc import Iterable, MutableMapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote, unquote, urlencode, urlsplit

from bot.decoding import decode
from bot.github import closures
from bot.github.connection import PAGE_SIZE, Connection, Quota, as_list, next_query, paged
from bot.github.errors import Gone, Moved, NotFound, Rejected, TooLarge, Transient
from bot.github.hosts import web_url_of
from bot.github.linked_logs import has_links, read_linked_logs
from bot.github.models import Collaborator, IssuePage, LinkedLogs, Release, Repository, Role, TreeEntry
from bot.github.payloads import comment_from, issue_from, label_event_from
from bot.github.reply import REPOSITORY_PATH, Reply
from bot.triage.issue import Closure, Comment, Issue, LabelEvent

MAX_FILE_BYTES = 4 << 20
MAX_RELEASES = 300


class RepositoryApi:
    def __init__(
        self, connection: Connection, id: int, full_name: str, known_labels: MutableMapping[tuple[int, str], bool]
    ) -> None:
        self.id = id  # 0 where only the name is known
        self.full_name = full_name
        self.html_url = f"{web_url_of(connection.host.api_url)}/{full_name}"
        self.default_branch: str | None = None  # where an event has just named it, which saves a request
        self._connection = connection
        self._known_labels = known_labels
        self._root = f"/repos/{quote(full_name)}"
        self._has_answered = False

    @property
    def quota(self) -> Quota | None:
        """As of the last reply. None before the first, and on a server without limits."""
        return self._connection.quota

    async def details(self) -> Repository:
        return (await self._request("GET", "")).parse(Repository.model_validate)

    # Issues

    async def issue(self, number: int) -> Issue:
        return (await self._request("GET", f"/issues/{number}")).parse(issue_from)

    async def issue_page(
        self, cursor: str | None = None, *, since: datetime | None = None, newest_first: bool = False
    ) -> IssuePage:
        """Issues and pull requests in any state. `since` means updated since; a cursor remembers it and the order."""
        query = {
            "state": "all",
            "sort": "created",
            "direction": "desc" if newest_first else "asc",
            "per_page": PAGE_SIZE,
        }
        if since:
            query["since"] = f"{since.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
        reply = await self._request("GET", f"/issues?{cursor or urlencode(query)}", cache=False)
        last = reply.links["last"].query.get("page", "") if "last" in reply.links else ""
        issues = reply.parse(lambda data: [issue_from(item) for item in as_list(data)])
        return IssuePage(issues, next_query(reply), int(last) if last.isdecimal() else None)

    async def issues_by(self, creator: str) -> list[Issue]:
        """In any state, oldest first, without pull requests."""
        query = urlencode({"creator": creator, "state": "all", "sort": "created", "direction": "asc"})
        return [
            issue
            async for issue in paged(self._request, "/issues", issue_from, query=query)
            if not issue.is_pull_request and issue.author and issue.author.login.casefold() == creator.casefold()
        ]

    async def create_issue(self, title: str, body: str) -> Issue:
        return (await self._request("POST", "/issues", {"title": title, "body": body})).parse(issue_from)

    async def update_issue(self, number: int, body: str) -> None:
        await self._request("PATCH", f"/issues/{number}", {"body": body})

    async def closure(self, number: int) -> Closure | None:
        """None where GraphQL is absent, refuses or fails; it never raises. One request, outside the REST quota."""
        return await closures.read(self._connection, self.full_name, number)

    # Linked logs

    def links_to_logs(self, text: str) -> bool:
        """Without a request."""
        return has_links(self._connection.host.api_url, text)

    async def linked_logs(self, text: str) -> LinkedLogs:
        """The gists and attached files that the text links to. It never raises."""
        return await read_linked_logs(self._connection.host, text)

    # Comments

    async def comments(self, number: int) -> list[Comment]:
        return [comment async for comment in paged(self._request, f"/issues/{number}/comments", comment_from)]

    async def create_comment(self, number: int, body: str) -> Comment:
        return (await self._request("POST", f"/issues/{number}/comments", {"body": body})).parse(comment_from)

    async def update_comment(self, id: int, body: str) -> None:
        await self._request("PATCH", f"/issues/comments/{id}", {"body": body})

    async def delete_comment(self, id: int) -> None:
        with suppress(NotFound):
            await self._request("DELETE", f"/issues/comments/{id}")

    async def react(self, comment_id: int, content: str) -> None:
        await self._request("POST", f"/issues/comments/{comment_id}/reactions", {"content": content})

    # Labels

    async def label_events(self, number: int) -> list[LabelEvent]:
        """Oldest first."""
        return [event async for event in paged(self._request, f"/issues/{number}/events", label_event_from) if event]

    async def add_labels(self, number: int, names: Sequence[str]) -> None:
        if names:
            await self._request("POST", f"/issues/{number}/labels", {"labels": list(names)})

    async def remove_label(self, number: int, name: str) -> None:
        with suppress(NotFound):
            await self._request("DELETE", f"/issues/{number}/labels/{quote(name, safe='')}")

    def assume_labels(self, names: Iterable[str]) -> None:
        """They have been seen on issues. Should one have been deleted since, adding it creates it again, in grey."""
        self._known_labels.update({(self.id, name.casefold()): True for name in names})

    async def ensure_label(self, name: str, color: str, description: str) -> None:
        """Create the label unless it exists. An existing one keeps its colour and description."""
        key = (self.id, name.casefold())
        if key not in self._known_labels:
            label = {"name": name, "color": color.removeprefix("#"), "description": description[:100]}
            try:
                await self._request("POST", "/labels", label)
            except Rejected as error:
                if error.status != 422:  # the name is taken, or else adding the label will fail and say so
                    raise
            self._known_labels[key] = True

    # People

    async def is_private(self) -> bool:
        return (await self._request("GET", "")).parse(lambda data: bool(data["private"]))

    async def role(self, login: str) -> Role:
        try:
            reply = await self._request("GET", f"/collaborators/{quote(login, safe='')}/permission")
        except NotFound:
            return "none"
        return reply.parse(Collaborator.model_validate).role

    # Contents

    async def file(self, path: str, ref: str | None = None, max_bytes: int = MAX_FILE_BYTES) -> bytes | None:
        """None where there is no such file. Raises TooLarge without downloading all of it."""
        try:
            reply = await self._request(
                "GET",
                f"/contents/{quote(path)}" + (f"?{urlencode({'ref': ref})}" if ref else ""),
                accept="application/vnd.github.raw+json",
                cache=ref is None,  # what is read at a commit never changes, and its reader remembers it
                max_bytes=2 * max_bytes + (64 << 10),  # room for base64 inside JSON
            )
        except NotFound:
            if not self._has_answered:
                await self.details()  # a repository that is out of sight gives 404 too
            return None
        content = reply.parse(_decoded_file) if reply.is_json else reply.body
        if content is not None and len(content) > max_bytes:
            raise TooLarge(f"The file is larger than {max_bytes:,} bytes")
        return content

    async def commit_of(self, ref: str | None) -> str | None:
        """The commit of a tag or branch, or of the default branch. None where there is none."""
        try:
            name = (
                ref
                or self.default_branch
                or (await self._request("GET", "")).parse(lambda data: str(data["default_branch"]))
            )
            reply = await self._request("GET", f"/commits/{quote(name)}", accept="application/vnd.github.sha")
        except NotFound:
            return None
        except Rejected as error:
            if error.status in (409, 422):  # an empty repository; an unknown ref
                return None
            raise
        sha = reply.parse(lambda data: str(data["sha"])) if reply.is_json else decode(reply.body).strip()
        if not sha.isalnum():
            raise Transient("GitHub's reply is unreadable", reply.status)
        return sha

    async def merge_base(self, base: str, head: str) -> str:
        """The commit at which `head` left `base`. Only the first page would carry the diff of every file."""
        reply = await self._request("GET", f"/compare/{quote(base)}...{quote(head)}?per_page=1&page=2", cache=False)
        return reply.parse(lambda data: str(data["merge_base_commit"]["sha"]))

    async def paths(self, commit: str, *, also_in: str) -> list[str]:
        """The files in the root, and in one of its folders. A large provider's whole tree takes megabytes."""
        root = await self._entries(commit)
        paths = [entry.path for entry in root if entry.type == "blob"]
        for folder in (entry for entry in root if (entry.path, entry.type) == (also_in, "tree")):
            paths += (f"{also_in}/{entry.path}" for entry in await self._entries(folder.sha) if entry.type == "blob")
        return paths

    async def _entries(self, tree: str) -> list[TreeEntry]:
        reply = await self._request("GET", f"/git/trees/{quote(tree)}", cache=False)
        return reply.parse(lambda data: [TreeEntry.model_validate(entry) for entry in as_list(data["tree"])])

    async def archive(self, commit: str) -> bytes:
        """The files that are kept of a commit, for a `PackedTree`. Raises TooLarge without downloading all of it."""
        return (await self._request("GET", f"/tarball/{quote(commit)}", cache=False, is_archive=True)).body

    async def releases(self) -> list[Release]:
        """The newest published ones, newest first."""
        found: list[Release] = []
        async for release in paged(self._request, "/releases", Release.model_validate):
            if not release.draft:
                found.append(release)
            if len(found) == MAX_RELEASES:
                break
        return found

    # Redirects

    async def _request(self, method: str, path: str, data: dict[str, Any] | None = None, **options: Any) -> Reply:
        try:
            reply = await self._connection.request(method, self._root + path, data, **options)
        except Moved as moved:
            self._root = await self._renamed_root(moved, path)
            reply = await self._connection.request(method, self._root + path, data, **options)
        self._has_answered = True
        return reply

    async def _renamed_root(self, moved: Moved, path: str) -> str:
        """A rename leads to the same path in the same repository. Anything else is a transferred issue."""
        target = REPOSITORY_PATH.fullmatch(moved.path)
        if target and unquote(target["rest"]) == unquote(urlsplit(path).path) and await self._is_now_at(target):
            return target["root"]
        raise Gone("It was transferred to another repository", moved.status)

    async def _is_now_at(self, target: re.Match[str]) -> bool:
        """A transferred issue may get the number that it had."""
        if self.id:
            id = target["id"] or (await self._connection.request("GET", target["root"])).parse(lambda data: data["id"])
            return int(id) == self.id
        try:
            await self._connection.request("GET", self._root)
        except Moved:
            return True
        return False


def _decoded_file(data: Any) -> bytes | None:
    """Directories, links and submodules come as JSON whatever was asked for, and some servers send files so too."""
    if isinstance(data, list) or data.get("type", "file") != "file":
        return None
    if data["encoding"] != "base64":
        raise TooLarge("The file is too large for GitHub to send as JSON")
    return base64.b64decode(data["content"])
