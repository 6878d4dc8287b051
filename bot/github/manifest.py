"""Registering the App: `app.yml`, and GitHub's manifest flow."""

from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

import aiohttp
import yaml
from pydantic import Field

from bot.github.connection import Connection, Host
from bot.github.credentials import FixedToken
from bot.github.hosts import web_url_of
from bot.github.models import AppDetails, Model, NullableText

_PACKAGE = Path(__file__).parents[1]


class Registration(Model):
    app_id: str = Field(validation_alias="id", coerce_numbers_to_str=True)
    details: AppDetails
    private_key: str = Field(validation_alias="pem", repr=False)
    webhook_secret: NullableText = Field("", repr=False)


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
    reply = await Connection(Host(session, api_url), FixedToken(None)).request("POST", path)
    return reply.parse(lambda data: Registration.model_validate({**data, "details": data}))
