"""Who is calling, and whether they may: JWTs, tokens, installation scope, permissions and the primary limit."""

import time

import jwt

from tests.fake_github.routing import Refusal, found


def credential(http):
    return http.headers.get("authorization", "").partition(" ")[2]


def installation_of(world, token):
    return next((it for it in [*world.installations.values(), *world.workflows] if token in it.tokens), None)


def authenticate(call, needs):
    """Returns the quota that the call counts against, if any."""
    world, token = call.world, credential(call.http)
    if needs is None:
        return None
    if needs == "jwt":
        return _check_jwt(world.app, token)
    if needs == "graphql":
        if not token:
            raise Refusal(401, "This endpoint requires you to be authenticated.")
        authenticate(call, "metadata:read")
        return world.graphql_quota
    if not token and call.http.method == "GET" and needs != "token":
        return world.anonymous_quota
    if token == world.personal_token and needs != "token":
        call.login = "maintainer"
        return world.personal_quota
    installation = installation_of(world, token)
    if not installation or installation.tokens[token] < time.time():
        raise Refusal(401, "Bad credentials")
    if installation.suspended_at:
        raise Refusal(403, "This installation has been suspended")
    if needs == "anyone":
        raise Refusal(403, "Resource not accessible by integration")
    call.installation, call.login = installation, installation.login
    return installation.quota


def _check_jwt(app, token):
    try:
        claims = jwt.decode(token, app.key.public_key(), ["RS256"], options={"require": ["iat", "exp", "iss"]})
    except jwt.InvalidTokenError:
        raise Refusal(401, "A JSON web token could not be decoded") from None
    if claims["exp"] > time.time() + 600:
        raise Refusal(401, "'Expiration time' claim ('exp') is too far in the future")
    if claims["iss"] not in (str(app.id), f"Iv1.{app.id}"):
        raise Refusal(404, "Integration not found")


def open_repository(call, root, rest, needs):
    kind, _, name = root.lower().removeprefix("/").partition("/")
    repos = [repo for repo in call.world.repos if not repo.deleted]
    repo = next((it for it in repos if name == (it.full_name.lower() if kind == "repos" else str(it.id))), None)
    if repo is None:
        renamed = found(next((it for it in repos if name in map(str.lower, it.former_names)), None))
        location = f"{call.world.api_url}/repositories/{renamed.id}{rest}"
        raise Refusal(301 if call.http.method == "GET" else 307, "Moved Permanently", {"location": location})
    if needs != "jwt":
        _authorize(call, repo, *needs.split(":"))
    return repo


def _authorize(call, repo, permission, level):
    installation = call.installation
    if (repo.private and not call.login) or (installation and repo not in installation.repos):
        raise Refusal(404, "Not Found")
    if installation and installation.permissions.get(permission) not in (level, "write"):
        headers = {"x-accepted-github-permissions": f"{permission}={level}"}
        raise Refusal(403, "Resource not accessible by integration", headers)
    if level == "write" and repo.archived:
        raise Refusal(403, "Repository was archived so is read-only.")
