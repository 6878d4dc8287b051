"""Routes for a repository's metadata, roles, files and releases."""

import hashlib
from pathlib import PurePosixPath

from aiohttp import web

from tests.fake_github import shapes
from tests.fake_github.routing import Refusal, found, route

READ = "contents:read"
_ROLES = ("none", "read", "triage", "write", "maintain", "admin")
_FLAGS = ("pull", "triage", "push", "maintain", "admin")  # what each role from read up adds


@route("GET {repo}", needs="metadata:read", gives="FullRepository")
def repository(call):
    return shapes.repository(call.repo)


@route("GET {repo}/collaborators/{login}/permission", needs="metadata:read", gives="RepositoryCollaboratorPermission")
def permission(call, login):
    """A role of None is an account that does not exist."""
    role = found(call.repo.roles.get(login, "none" if call.repo.private else "read"))
    name, base = role if isinstance(role, tuple) else (role, role)
    flags = {flag: index < _ROLES.index(base) for index, flag in enumerate(_FLAGS)}
    return {
        "permission": {"triage": "read", "maintain": "write"}.get(base, base),
        "role_name": name,
        "user": shapes.user(call.world, login) | {"role_name": name, "permissions": flags},
    }


@route("GET {repo}/contents/{path*}", needs=READ)
def contents(call, path):
    files = call.repo.commits[found(call.repo.resolve(call.http.query.get("ref", "HEAD")))]
    if inside := [name for name in files if name.startswith(f"{path}/")]:
        return [{"type": "file", "path": name} for name in inside]
    assert "raw" in call.http.headers["accept"], "files of over 1 MB need the raw media type"
    return web.Response(body=found(files.get(path)), content_type="application/vnd.github.raw+json")


@route("GET {repo}/commits/{ref*}", needs=READ)
def commit(call, ref):
    if not (sha := call.repo.resolve(ref)):
        raise Refusal(422, "No commit found for SHA")
    return web.Response(body=sha.encode(), content_type="application/vnd.github.sha")


@route("GET {repo}/git/trees/{ref*}", needs=READ, gives="GitTree")
def tree(call, ref):
    """With `repo.tree_truncated`, only the first half of the files are listed."""
    sha = found(call.repo.resolve(ref))
    files = sorted(call.repo.commits[sha].items())
    if call.repo.tree_truncated:
        files = files[: len(files) // 2]
    folders = sorted({str(folder) for path, _ in files for folder in PurePosixPath(path).parents} - {"."})
    entries = [{"path": path, "mode": "040000", "type": "tree", "sha": sha} for path in folders] + [
        {"path": path, "mode": "100644", "type": "blob", "sha": hashlib.sha1(data).hexdigest(), "size": len(data)}
        for path, data in files
    ]
    if "recursive" not in call.http.query:
        entries = [entry for entry in entries if "/" not in entry["path"]]
    return {"sha": sha, "truncated": call.repo.tree_truncated, "tree": entries}


@route("GET {repo}/releases", needs=READ, gives="Release")
def releases(call):
    return [shapes.release(call.repo, release) for release in call.page(call.repo.releases)]
