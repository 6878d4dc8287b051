"""What happens to every API request: the log, faults, access, ETags, limits and schema checks."""

import asyncio
import hashlib
import json
import time
import traceback
from dataclasses import dataclass, field
from urllib.parse import unquote

from aiohttp import web

from tests.fake_github import access, app_routes, content_routes, graphql, issue_routes  # noqa: F401 (they register routes)
from tests.fake_github.routing import ROUTES, Call, Refusal


@dataclass
class Request:
    method: str
    path: str  # unescaped, without /api/v3
    query: dict
    installation: int | None
    time: float  # time.monotonic() on arrival
    headers: dict = field(repr=False)
    body: object = field(repr=False)
    status: int | None = None  # None until answered; 499 for a dropped connection

    @property
    def is_write(self):
        return self.method != "GET" and self.path.startswith(("/repos/", "/repositories/"))


async def handle(world, http):
    path = http.rel_url.raw_path.removeprefix("/api/v3").removeprefix("/api")
    is_api = http.path.startswith("/api/")
    body = json.loads(await http.read() or "null")
    installation = access.installation_of(world, access.credential(http))
    headers = {name.lower(): value for name, value in http.headers.items()}
    request = Request(
        http.method, unquote(path), dict(http.query), installation and installation.id, time.monotonic(), headers, body
    )
    (world.requests if is_api else world.downloads).append(request)

    def answer():
        if not is_api:
            return world.uploads.serve(http)
        with world.lock:
            return _answer(Call(world, http, body), path)

    if fault := world.faults.striking(request):
        landed = answer() if fault.after else None
        if fault.lands_after:
            asyncio.get_running_loop().call_later(fault.lands_after, answer)
        fault.reached.set()
        replies = (await fault.effect(fault, http), landed)
        response = next((reply for reply in replies if reply is not None), None)
    if not fault or response is None:
        response = web.Response(status=499) if fault and fault.lands_after else answer()
    request.status = response.status
    return response


def _answer(call, path):
    quota = None
    try:
        route, arguments = _find_route(call, path)
        if route.needs not in ("graphql", "anyone"):
            _check_version(call)
        if quota := access.authenticate(call, route.needs):
            quota.refill_if_due()
            if quota.remaining <= 0 and route.needs != "graphql":
                raise Refusal(403, "API rate limit exceeded")
        response = _conditional(call.http, _run(call, path, route, arguments))
    except Refusal as refusal:
        response = web.json_response(refusal.body, status=refusal.status, headers=refusal.headers)
    except Exception:
        call.world.checks.complain(f"{call.http.method} {path} broke the fake:\n{traceback.format_exc()}")
        response = web.Response(status=500)
    if quota:
        quota.remaining = max(0, quota.remaining - (response.status != 304))
        response.headers.update(quota.headers())
    if call.world.sunset:
        response.headers["sunset"] = call.world.sunset
    return response


def _check_version(call):
    version = call.http.headers.get("x-github-api-version")
    assert version, "every call names its API version"
    if version in call.world.retired_api_versions:
        raise Refusal(410, f"API version {version} is no longer supported")
    if version not in call.world.api_versions:
        raise Refusal(400, f"Unsupported 'X-GitHub-Api-Version' header: {version}")


def _find_route(call, path):
    for route in ROUTES:
        if route.method == call.http.method and (match := route.pattern.fullmatch(path)):
            return route, match.groupdict()
    call.world.checks.complain(f"{call.http.method} {path} is not a route of the fake")
    raise Refusal(404, "Not Found")


def _run(call, path, route, arguments):
    checks = call.world.checks
    if root := arguments.pop("repo", None):
        query = call.http.rel_url.raw_query_string
        rest = path.removeprefix(root) + (f"?{query}" if query else "")
        call.repo = access.open_repository(call, root, rest, route.needs)
    if route.takes:
        checks.expect(route.takes, call.body, closed=True)
    call.status = route.status
    values = {name: int(value) if name in ("id", "number") else unquote(value) for name, value in arguments.items()}
    result = route.handler(call, **values)
    if isinstance(result, web.Response):
        return result
    if result is None:
        return web.Response(status=204)
    if route.gives:
        for item in result if isinstance(result, list) else [result]:
            checks.expect(route.gives, item)
    return web.json_response(result, status=call.status, headers=call.headers)


def _conditional(http, response):
    if http.method != "GET":
        return response
    etag = response.headers["etag"] = f'W/"{hashlib.sha1(response.body or b"").hexdigest()}"'
    return web.Response(status=304, headers={"etag": etag}) if http.headers.get("if-none-match") == etag else response
