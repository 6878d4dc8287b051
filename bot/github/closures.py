"""What closed an issue, which only GraphQL tells."""

from typing import Any

from pydantic import AliasPath, AwareDatetime, Field

from bot.github.connection import Connection
from bot.github.models import Model
from bot.triage.issue import Closure

_QUERY = """
query($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) {
    nameWithOwner
    issue(number: $number) {
      duplicateOf { number repository { nameWithOwner } }
      closedByPullRequestsReferences(first: 10, includeClosedPrs: true) {
        nodes { number mergedAt repository { nameWithOwner } }
      }
      timelineItems(last: 1, itemTypes: [CLOSED_EVENT]) {
        nodes {
          ... on ClosedEvent {
            closer {
              ... on PullRequest { number mergedAt mergeCommit { oid } repository { nameWithOwner } }
              ... on Commit { oid committedDate repository { nameWithOwner } }
            }
          }
        }
      }
    }
  }
}
"""


class _Reference(Model):
    """An issue, a pull request or a commit. A project, which can also close an issue, has none of the fields."""

    number: int | None = None
    merged_at: AwareDatetime | None = Field(None, validation_alias="mergedAt")
    merge_commit: str | None = Field(None, validation_alias=AliasPath("mergeCommit", "oid"))
    oid: str | None = None
    committed_at: AwareDatetime | None = Field(None, validation_alias="committedDate")
    repository: str | None = Field(None, validation_alias=AliasPath("repository", "nameWithOwner"))


class _ClosedIssue(Model):
    """Whatever the token may not read is null."""

    original: _Reference | None = Field(None, validation_alias="duplicateOf")
    linked: list[_Reference | None] | None = Field(
        None, validation_alias=AliasPath("closedByPullRequestsReferences", "nodes")
    )
    closer: _Reference | None = Field(None, validation_alias=AliasPath("timelineItems", "nodes", -1, "closer"))


async def read(connection: Connection, full_name: str, number: int) -> Closure | None:
    owner, _, name = full_name.partition("/")
    data: Any = await connection.query(_QUERY, {"owner": owner, "name": name, "number": number})
    try:
        repository = data["repository"]
        return _closure(_ClosedIssue.model_validate(repository["issue"]), repository.get("nameWithOwner") or full_name)
    except (LookupError, TypeError, ValueError):
        return None


def _closure(issue: _ClosedIssue, full_name: str) -> Closure:
    def if_ours(reference: _Reference | None) -> _Reference:
        is_ours = reference and (reference.repository or full_name).casefold() == full_name.casefold()
        return reference if reference and is_ours else _Reference()

    closer = if_ours(issue.closer)
    merged = {
        it.number: it.merged_at for it in (closer, *map(if_ours, issue.linked or ())) if it.number and it.merged_at
    }
    return Closure(
        duplicate_of=if_ours(issue.original).number,
        pull_requests=tuple(merged),
        commit=closer.oid or closer.merge_commit,
        merged_at=max(filter(None, (closer.committed_at, *merged.values())), default=None),
    )
