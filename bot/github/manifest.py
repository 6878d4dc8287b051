"""Registering the App: `app.yml`, and GitHub's manifest flow."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

import aiohttp
import yaml

from bot.github.connection import Connection
from bot.github.credentials import FixedToken
from bot.github.hosts import web_url_of
from bot.github.models import AppDetails
from bot.github.payloads import Payload, text

_PACKAGE = Path(__file__).parents[1]


@dataclass(frozen=True, slots=True)
class Registration:
    app_id: str
    details: AppDetails
    private_key: str = field(repr=False)
    webhook_secret: str = field(repr=False)

    @classmethod
    def of(cls, data: Payload) -> "Registration":
        return cls(str(data["id"]), AppDetails.of(data), data["pem"], text(data, "webhook_secret"))


def load_manifest() -> dict[str, Any]:
    """A wheel carries `app.yml` inside the package; a checkout has it at the top."""
    packaged = _PACKAGE / "app.yml"
    path = packaged if packaged.exists() else _PACKAGE.parent / "app.yml"
    return dict(yaml.safe_load(path.read_bytes()))


def webhook_url(public_url: str) -> str:
    return public_url.rstrip("/").removesuffix("/webhook") + "/webhook"


def registration_url(api_url: str, organization: str, state: str) -> str:
    """Where a browser posts the manifest. Without an organisation, the App belongs to whoever is signed in."""
    owner = f"/organizations/{quote(organization, safe='')}" if organization else ""
    return f"{web_url_of(api_url)}{owner}/settings/apps/new?{urlencode({'state': state})}"


async def redeem(session: aiohttp.ClientSession, api_url: str, code: str) -> Registration:
    """Trade the code that GitHub gave the browser for the App's credentials. It works once, within an hour."""
    path = f"/app-manifests/{quote(code, safe='')}/conversions"
    return (await Connection(session, api_url, FixedToken(None)).request("POST", path)).parse(Registration.of)
