"""Routes for a repository's metadata, roles, files and releases."""

import tarfile
from io import BytesIO

from aiohttp import web

from tests.fake_github import shapes
from tests.fake_github.routing import Refusal, found, route
from tests.fake_github.uploads import SIGNATURE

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


@route("GET {repo}/compare/{commits*}", needs=READ)
def compare(call, commits):
    """Only the field that the bot reads."""

    def history(sha):
        return [sha, *history(call.repo.parents[sha])] if sha else []

    base, head = (history(found(call.repo.resolve(ref))) for ref in commits.split("..."))
    return {"merge_base_commit": {"sha": next(sha for sha in head if sha in base)}}


@route("GET {repo}/git/trees/{ref*}", needs=READ, gives="GitTree")
def tree(call, ref):
    """One folder. The id of any but the root is its commit's, and then its path in hexadecimal."""
    sha, folder = found(call.repo.resolve(ref[:40])), bytes.fromhex(ref[40:]).decode()
    entries = {}
    for path in sorted(path for path in call.repo.commits[sha] if path.startswith(folder)):
        name, slash, _ = path.removeprefix(folder).partition("/")
        kind = {"mode": "040000", "type": "tree"} if slash else {"mode": "100644", "type": "blob"}
        entries[name] = {"path": name, "sha": sha + f"{folder}{name}{slash}".encode().hex(), **kind}
    return {"sha": ref, "truncated": False, "tree": list(entries.values())}


@route("GET {repo}/tarball/{ref*}", needs=READ)
def tarball(call, ref):
    """`repo.archives` can hold other bytes for a commit."""
    sha = found(call.repo.resolve(ref))
    if sha not in call.repo.archives:
        call.repo.archives[sha] = archive_of(call.repo.commits[sha])
    call.world.uploads.archives[sha] = call.repo.archives[sha]
    return web.Response(status=302, headers={"location": f"{call.world.url}/_codeload/{sha}?{SIGNATURE}"})


def archive_of(files, folder="owner-name-0123abc/"):
    """As `git archive` makes one. A file may also be given as the fields of its `TarInfo`."""
    with tarfile.open(fileobj=(packed := BytesIO()), mode="w:gz", pax_headers={"comment": "0" * 40}) as archive:
        for path, content in files.items():
            entry = tarfile.TarInfo(folder + path)
            for name, value in (content if isinstance(content, dict) else {"size": len(content)}).items():
                setattr(entry, name, value)
            archive.addfile(entry, BytesIO(content) if entry.size else None)
    return packed.getvalue()


@route("GET {repo}/releases", needs=READ, gives="Release")
def releases(call):
    return [shapes.release(call.repo, release) for release in call.page(call.repo.releases)]
