"""What the API says about the App and about repositories. Issues and comments are in `bot.triage.issue`."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, AliasPath, AwareDatetime, BaseModel, BeforeValidator, ConfigDict, Field

from bot.triage.issue import Issue

Role = Literal["none", "read", "triage", "write", "maintain", "admin"]
NullableText = Annotated[str, BeforeValidator(lambda value: value or "")]  # GitHub sends null for an empty one
_IsSet = Annotated[bool, BeforeValidator(bool)]


class Model(BaseModel):
    # Built on first use, since a short run needs few of them. An error must not quote a secret.
    model_config = ConfigDict(frozen=True, defer_build=True, hide_input_in_errors=True)


class AppDetails(Model):
    id: int
    slug: str
    html_url: NullableText = ""
    permissions: dict[str, str] = {}
    events: tuple[str, ...] = ()

    @property
    def login(self) -> str:
        """The author of the App's comments. It changes when the App is renamed."""
        return f"{self.slug}[bot]"

    @property
    def install_url(self) -> str:
        return f"{self.html_url}/installations/new"


class HookConfig(Model):
    url: NullableText = ""
    has_secret: _IsSet = Field(False, validation_alias="secret")


class Installation(Model):
    id: int
    # An enterprise has only a slug.
    account: NullableText = Field(
        "", validation_alias=AliasChoices(AliasPath("account", "login"), AliasPath("account", "slug"))
    )
    created_at: AwareDatetime
    updated_at: AwareDatetime = Field(validation_alias=AliasChoices("updated_at", "created_at"))
    repository_selection: NullableText = ""  # all or selected
    permissions: dict[str, str] = {}  # those accepted, which can lag behind the App's
    suspended: _IsSet = Field(False, validation_alias="suspended_at")


class AccessToken(Model):
    token: str = Field(repr=False)
    expires_at: AwareDatetime


class Repository(Model):
    id: int
    full_name: str


class Delivery(Model):
    id: int  # of this attempt, and what `redeliver` takes
    guid: str  # the `X-GitHub-Delivery` header, shared by all attempts
    delivered_at: AwareDatetime
    status: str
    status_code: int | None = None  # 0 when nothing answered
    event: NullableText = ""
    action: str | None = None

    @property
    def succeeded(self) -> bool:
        return self.status == "OK"


class TreeEntry(Model):
    path: str
    type: str
    sha: str = ""


class Release(Model):
    tag: str = Field(validation_alias="tag_name")
    body: NullableText = ""
    url: NullableText = Field("", validation_alias="html_url")
    published_at: AwareDatetime | None = None
    prerelease: bool = False
    draft: bool = False


_ROLES: dict[str | None, Role] = {
    "admin": "admin",
    "maintain": "maintain",
    "write": "write",
    "push": "write",
    "triage": "triage",
    "read": "read",
    "pull": "read",
}


class Collaborator(Model):
    role_name: str | None = None
    flags: dict[str | None, Any] = Field({}, validation_alias=AliasPath("user", "permissions"))
    permission: str | None = None

    @property
    def role(self) -> Role:
        """`permission` reports triage as read, so it comes last. A custom role counts as the role that it extends."""
        names = (self.role_name, *(name for name in _ROLES if self.flags.get(name)), self.permission)
        return next((_ROLES[name] for name in names if name in _ROLES), "none")


@dataclass(frozen=True, slots=True)
class IssuePage:
    issues: list[Issue]
    next_cursor: str | None
    last_page: int | None  # GitHub leaves it out on the last page, and wherever it pages by cursor


@dataclass(frozen=True, slots=True)
class LinkedLogs:
    texts: tuple[str, ...] = ()  # one for each file, in the order of the links
    unread: bool = False  # a link failed or was skipped, or a limit cut something off
    failed: frozenset[str] = frozenset()  # the links that were skipped, or of which a part could not be had
    may_pass: bool = False  # a later try may get more
