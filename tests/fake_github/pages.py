"""The web pages on which a person registers an App from a manifest, and installs it."""

import json
import re
import secrets
from html import escape

from aiohttp import web
from yarl import URL

from tests.fake_github.installations import Installation

_MANIFEST_KEYS = {
    *("name", "url", "description", "public", "hook_attributes", "default_events", "default_permissions"),
    *("redirect_url", "callback_urls", "setup_url", "setup_on_update", "request_oauth_on_install"),
}
_EVENT_PERMISSIONS = {"issues": "issues", "issue_comment": "issues", "repository": "metadata", "push": "contents"}


def _page(title, content, status=200):
    text = f"<!doctype html><title>{title}</title><h1>{title}</h1>{content}"
    return web.Response(text=text, content_type="text/html", status=status)


def _problem_with(manifest):
    if unknown := set(manifest) - _MANIFEST_KEYS:
        return f"{sorted(unknown)} are not permitted keys"
    if not manifest.get("url") or not manifest.get("hook_attributes", {}).get("url"):
        return "url wasn't supplied"
    if URL(manifest.get("redirect_url", "")).query:
        return "redirect_url must be a valid URL"
    if any(_EVENT_PERMISSIONS.get(it) not in manifest["default_permissions"] for it in manifest["default_events"]):
        return "Default events are not supported by permissions"
    return None


class Pages:
    def __init__(self, world):
        self._world = world
        self._state = ""

    def routes(self):
        return [
            web.post("/settings/apps/new", self._review),
            web.post("/organizations/{organization}/settings/apps/new", self._review),
            web.post("/settings/apps", self._register),
            web.get("/apps/{slug}/installations/new", self._offer),
            web.post("/apps/{slug}/installations", self._install),
        ]

    async def _review(self, http):
        manifest = json.loads((await http.post())["manifest"])
        if problem := _problem_with(manifest):
            return _page("Invalid GitHub App configuration", escape(problem), 422)
        self._world.manifest, self._state = manifest, http.query.get("state", "")
        owner = self._world.app.owner = http.match_info.get("organization", "maintainer")
        return _page(
            "Create GitHub App",
            f'<form method="post" action="/settings/apps"><input name="name" value="{escape(manifest["name"])}">'
            f"<button>Create GitHub App for {escape(owner)}</button></form>",
        )

    async def _register(self, http):
        world, code = self._world, secrets.token_hex(20)
        app, manifest = world.app, world.manifest
        app.slug = re.sub(r"\W+", "-", (await http.post())["name"].lower())
        app.permissions, app.events = manifest["default_permissions"], manifest["default_events"]
        app.webhook_secret = secrets.token_hex(20)
        world.webhooks.url = manifest["hook_attributes"]["url"]
        world.manifest_codes.add(code)
        raise web.HTTPFound(URL(manifest["redirect_url"]).with_query(code=code, state=self._state))

    async def _offer(self, http):
        if http.match_info["slug"] != self._world.app.slug:
            raise web.HTTPNotFound
        form = '<form method="post" action="../installations"><button>Install</button></form>'
        return _page(f"Install {self._world.app.slug}", form)

    async def _install(self, http):
        with self._world.lock:
            Installation(self._world, [repo for repo in self._world.repos if not repo.installation], selection="all")
        return _page("Installed", "")
