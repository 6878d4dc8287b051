"""JSON from GitHub, turned into typed objects once. Issues may also be in the shape of `gh issue list --json`."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar

from bot.triage.issue import Comment, Issue, LabelEvent, Person

T = TypeVar("T")
Payload = Mapping[str, Any]

_SURROGATE = re.compile("[\ud800-\udfff]")
_API_REPOSITORY = re.compile(r"https?://[^/]+(?:/api/v3)?/repos/([\w.-]+/[\w.-]+)(?:/issues/\d+)?/?")
_WEB_REPOSITORY = re.compile(r"https?://[^/]+/([\w.-]+/[\w.-]+)/(?:issues|pull)/\d+/?")
_KIND_NAMES = {int: "a whole number", str: "text", list: "a list", dict: "an object", bool: "true or false"}


def issue_from(data: Payload) -> Issue:
    """Raises ValueError, naming the field, unless `data` is an issue."""
    if not isinstance(data, Mapping):
        raise ValueError("an issue must be a JSON object")
    number = _required(_field(data, "number", int), "number")
    created_at = _required(_time(data, "created_at"), "created_at")
    updated_at = _time(data, "updated_at") or created_at
    comments = data.get("comments")
    return Issue(
        number=number,
        title=text(data, "title"),
        body=text(data, "body"),
        author=person_from(_field(data, "user", dict) or _field(data, "author", dict)),
        created_at=created_at,
        updated_at=updated_at,
        closed_at=_closed_at(data, updated_at),
        state_reason=text(data, "state_reason").lower() or None,
        labels=tuple(filter(None, map(_label_name, _field(data, "labels", list) or ()))),
        locked=bool(_field(data, "locked", bool)),
        is_pull_request=data.get("pull_request") is not None or bool(re.search(r"/pull/\d+$", text(data, "url"))),
        comment_count=len(comments) if isinstance(comments, list) else _field(data, "comments", int) or 0,
        reactions=_reaction_count(data),
    )


def comment_from(data: Payload) -> Comment:
    reactions = _field(data, "reactions", dict) or {}
    return Comment(
        id=_required(_field(data, "id", int), "id"),
        body=text(data, "body"),
        author=person_from(_field(data, "user", dict)),
        created_at=_required(_time(data, "created_at"), "created_at"),
        url=text(data, "html_url"),
        thumbs_down=_field(reactions, "-1", int) or 0,
        association=text(data, "author_association"),
        reactions=frozenset(kind for kind in ("+1", "confused") if reactions.get(kind)),
        app_id=_field(_field(data, "performed_via_github_app", dict) or {}, "id", int),
    )


def label_event_from(data: Payload) -> LabelEvent | None:
    """None for an issue event of any other kind."""
    if data.get("event") not in ("labeled", "unlabeled") or not data.get("label"):
        return None
    return LabelEvent(_label_name(data["label"]), data["event"] == "labeled", person_from(data.get("actor")))


def person_from(data: Payload | None) -> Person | None:
    if not data or not (login := text(data, "login")):
        return None
    if login.startswith("app/"):  # gh's spelling
        login = f"{login.removeprefix('app/')}[bot]"
    return Person(login, is_bot=data.get("type") == "Bot" or data.get("is_bot") is True or login.endswith("[bot]"))


def repository_of(data: Payload) -> str | None:
    """The `owner/name` that an issue belongs to."""
    for field in ("repository_url", "html_url", "url"):
        url = text(data, field)
        if match := _API_REPOSITORY.fullmatch(url) or _WEB_REPOSITORY.fullmatch(url):
            return match[1]
    return None


def text(data: Payload, name: str) -> str:
    """An optional text field: absent and null are both empty.

    JSON can carry a lone surrogate and a NUL, but UTF-8 has no place for the one, nor PostgreSQL for the other.
    """
    value = _field(data, name, str) or ""
    try:
        value.encode()  # a long body is checked far sooner this way than by the pattern
    except UnicodeEncodeError:
        value = _SURROGATE.sub("\ufffd", value)
    return value.replace("\0", "\ufffd")


def moment(value: str) -> datetime:
    parsed = datetime.fromisoformat(value)
    return parsed.astimezone(UTC) if parsed.tzinfo else parsed.replace(tzinfo=UTC)


def _closed_at(data: Payload, updated_at: datetime) -> datetime | None:
    state = text(data, "state").lower()
    if state == "open":
        return None
    return _time(data, "closed_at") or (updated_at if state == "closed" else None)


def _reaction_count(data: Payload) -> int:
    """gh lists each kind of reaction with its count."""
    kinds = [kind for kind in _field(data, "reaction_groups", list) or () if isinstance(kind, dict)]
    counted = [_field(data, "reactions", dict), *(_field(kind, "users", dict) for kind in kinds)]
    return sum(_field(group, "total_count", int) or 0 for group in counted if group)


def _label_name(label: object) -> str:
    return text(label if isinstance(label, dict) else {"name": label}, "name")


def _time(data: Payload, name: str) -> datetime | None:
    if not (value := _field(data, name, str)):
        return None
    try:
        parsed = moment(value)
    except (ValueError, OverflowError):
        raise ValueError(f"`{name}` must be a time such as 2026-01-31T12:00:00Z") from None
    return parsed if parsed.year > 1 else None  # gh prints Go's zero time for "never"


def _field(data: Payload, name: str, kind: type[T]) -> T | None:
    value = data[name] if name in data else data.get(_camel_case(name))
    if value is not None and type(value) is not kind:
        raise ValueError(f"`{name}` must be {_KIND_NAMES[kind]}")
    return value


def _required(value: T | None, name: str) -> T:
    if value is None:
        other = _camel_case(name)
        raise ValueError(f"`{name}` is missing" if other == name else f"`{name}` (`{other}` for gh) is missing")
    return value


@cache
def _camel_case(name: str) -> str:
    first, _, second = name.partition("_")
    return first + second.capitalize()
