"""What a person enters on the first-run page, checked before GitHub sees it."""

import ipaddress
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from yarl import URL

from bot.github.hosts import GITHUB_COM, api_url_of, web_url_of
from bot.github.manifest import load_manifest, webhook_url
from bot.settings import Settings

_NAME_LIMIT = 34  # GitHub's
_SCHEME = re.compile(r"(https?:/+|^https?:(?=http))", re.IGNORECASE)
_OWN_ROUTES = re.compile(
    r"(?:/+(?:setup(?:/+(?:explain|register|callback))?|webhooks?|healthz|readyz|metrics)\.*)+/*(?:[?#].*)?$",
    re.IGNORECASE,
)
_PUNCTUATION = " \t.,;:!?…/()<>\"'`|*"  # what comes along from a sentence, or from the box that a tunnel prints


@dataclass(frozen=True, slots=True)
class Choices:
    public_url: str
    github_url: str
    organization: str = ""

    @classmethod
    def of(cls, settings: Settings, form: Mapping[str, object]) -> "Choices":
        """A setting wins over the form, since it would also win at the next start."""

        def entered(name: str) -> str:
            return str(form.get(name, "")).strip()

        github_url = _mended(entered("github_url")) if _may_choose_host(settings) else ""
        return cls(
            public_url=settings.public_url or _mended(entered("public_url")),
            github_url=github_url or web_url_of(settings.github_api_url),
            organization=entered("organization").removeprefix("@"),
        )

    def problems(self) -> dict[str, str]:
        """By field."""
        found = {}
        if flaw := _flaw(self.github_url):
            found["github_url"] = f"{flaw} Enter an address such as https://github.example.com."
        meant = _mended(self.public_url)
        if flaw := _flaw(meant):
            found["public_url"] = f"{flaw} Enter an address such as https://triage.example.com."
        elif webhook_url(meant) != webhook_url(self.public_url):  # it is a setting, which only its owner can mend
            found["public_url"] = (
                f"PUBLIC_URL would send webhooks to “{webhook_url(self.public_url)}”. "
                f"It should be the server’s own address, probably “{meant}”."
            )
        elif not found and api_url_of(self.github_url) == GITHUB_COM and _is_local(self.public_url):
            found["public_url"] = "github.com cannot reach a local address. Start a tunnel, and use its address."
        if not re.fullmatch(r"[\w-]{0,39}", self.organization, re.ASCII):
            found["organization"] = "Enter the name as it appears in the organisation’s address, such as octo-org."
        return found

    def api_url(self, settings: Settings) -> str:
        return api_url_of(self.github_url) if _may_choose_host(settings) else settings.github_api_url

    def manifest(self, redirect_url: str, suffix: str) -> dict[str, Any]:
        """App names are unique across GitHub, so the name ends in the organisation's, or in `suffix`."""
        manifest = load_manifest()
        return manifest | {
            "name": f"{manifest['name']}-{self.organization or suffix}"[:_NAME_LIMIT],
            "url": manifest.get("url", self.public_url),
            "hook_attributes": {"url": webhook_url(self.public_url), "active": True},
            "redirect_url": redirect_url,
        }


def _mended(address: str) -> str:
    """Without what a paste brings along: a second scheme or copy, punctuation, and this server's own routes."""
    before, *pieces = _SCHEME.split(address)
    places = {_OWN_ROUTES.sub("", it.strip(_PUNCTUATION)).rstrip(_PUNCTUATION) for it in pieces[1::2]} - {""}
    if before.strip(_PUNCTUATION) or len(places) != 1:
        return address
    return f"{pieces[-2].partition(':')[0].lower()}://{places.pop()}"


def _is_local(url: str) -> bool:
    host = URL(url).host or ""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".localhost", ".local"))


def _may_choose_host(settings: Settings) -> bool:
    return "github_api_url" not in settings.model_fields_set


def _flaw(address: str) -> str | None:
    if not re.match(r"https?://", address):
        return "It must start with https:// or http://."
    if len(re.findall(r"https?[:/]/", address, re.IGNORECASE)) > 1:
        return "It holds more than one address."
    if stray := re.search(r"[^\w.:/~%\[\]-]", address):
        return f"It holds “{stray[0]}”." if stray[0].isprintable() and stray[0] != " " else "It holds a blank."
    try:
        host = URL(address).host or ""
    except ValueError:
        host = ""
    return None if host not in ("http", "https") and all(host.split(".")) else "Its host or port is not valid."
