"""What the API says about the App and about repositories. Issues and comments are in `bot.triage.issue`."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Self

from bot.github.payloads import Payload, moment, text
from bot.triage.issue import Issue

Role = Literal["none", "read", "triage", "write", "maintain", "admin"]


@dataclass(frozen=True, slots=True)
class AppDetails:
    slug: str
    html_url: str
    permissions: Mapping[str, str]
    events: tuple[str, ...]

    @classmethod
    def of(cls, data: Payload) -> Self:
        return cls(data["slug"], text(data, "html_url"), data.get("permissions") or {}, tuple(data.get("events") or ()))

    @property
    def install_url(self) -> str:
        return f"{self.html_url}/installations/new"


@dataclass(frozen=True, slots=True)
class HookConfig:
    url: str
    has_secret: bool

    @classmethod
    def of(cls, data: Payload) -> Self:
        return cls(text(data, "url"), bool(data.get("secret")))


@dataclass(frozen=True, slots=True)
class Installation:
    id: int
    account: str
    created_at: datetime
    updated_at: datetime
    repository_selection: str  # all or selected
    permissions: Mapping[str, str]  # those accepted, which can lag behind the App's
    suspended: bool

    @classmethod
    def of(cls, data: Payload) -> Self:
        account = data.get("account") or {}
        return cls(
            id=data["id"],
            account=text(account, "login") or text(account, "slug"),  # an enterprise has only a slug
            created_at=moment(data["created_at"]),
            updated_at=moment(data.get("updated_at") or data["created_at"]),
            repository_selection=text(data, "repository_selection"),
            permissions=data.get("permissions") or {},
            suspended=bool(data.get("suspended_at")),
        )


@dataclass(frozen=True, slots=True)
class Repository:
    id: int
    full_name: str
    archived: bool

    @classmethod
    def of(cls, data: Payload) -> Self:
        return cls(data["id"], data["full_name"], bool(data.get("archived")))


@dataclass(frozen=True, slots=True)
class Delivery:
    id: int  # of this attempt, and what `redeliver` takes
    guid: str  # the `X-GitHub-Delivery` header, shared by all attempts
    delivered_at: datetime
    succeeded: bool
    status_code: int  # 0 when nothing answered
    redelivery: bool
    event: str
    action: str | None
    installation_id: int | None
    repository_id: int | None

    @classmethod
    def of(cls, data: Payload) -> Self:
        return cls(
            id=data["id"],
            guid=data["guid"],
            delivered_at=moment(data["delivered_at"]),
            succeeded=data["status"] == "OK",
            status_code=data.get("status_code") or 0,
            redelivery=bool(data.get("redelivery")),
            event=text(data, "event"),
            action=data.get("action"),
            installation_id=data.get("installation_id"),
            repository_id=data.get("repository_id"),
        )


@dataclass(frozen=True, slots=True)
class IssuePage:
    issues: list[Issue]
    next_cursor: str | None
    last_page: int | None  # GitHub leaves it out on the last page, and wherever it pages by cursor


@dataclass(frozen=True, slots=True)
class Tree:
    paths: tuple[str, ...]  # files only
    truncated: bool

    @classmethod
    def of(cls, data: Payload) -> Self:
        paths = tuple(entry["path"] for entry in data["tree"] if entry["type"] == "blob")
        return cls(paths, bool(data.get("truncated")))


@dataclass(frozen=True, slots=True)
class Release:
    tag: str
    body: str
    url: str
    published_at: datetime | None
    prerelease: bool
    draft: bool

    @classmethod
    def of(cls, data: Payload) -> Self:
        return cls(
            tag=data["tag_name"],
            body=text(data, "body"),
            url=text(data, "html_url"),
            published_at=moment(data["published_at"]) if data.get("published_at") else None,
            prerelease=bool(data.get("prerelease")),
            draft=bool(data.get("draft")),
        )


_ROLES: dict[str, Role] = {
    "admin": "admin",
    "maintain": "maintain",
    "write": "write",
    "push": "write",
    "triage": "triage",
    "read": "read",
    "pull": "read",
}


def role_of(data: Payload) -> Role:
    """`permission` reports triage as read, so it comes last. A custom role counts as the role that it extends."""
    flags = (data.get("user") or {}).get("permissions") or {}
    names = (data.get("role_name"), *(name for name in _ROLES if flags.get(name)), data.get("permission"))
    return next((_ROLES[name] for name in names if name in _ROLES), "none")
