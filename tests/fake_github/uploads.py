"""Gists, attached files and archives, at the addresses that they have on Enterprise Server.

link = github.uploads.gist({"apply.log": text})
link = github.uploads.attach("apply.log", text)
"""

import secrets

from aiohttp import web

from tests.fake_github.routing import found, route

API_CONTENT_BYTES = 1 << 20
RAW_BYTES = 10 << 20
SIGNATURE = "credential=key%2F2026%2Fs3&signature=a%2Bb%3D"


def _bytes(content):
    return content.encode() if isinstance(content, str) else content


class Uploads:
    def __init__(self, world):
        self._world = world
        self.gists = {}  # id -> {name: bytes}
        self.archives = {}  # commit -> bytes, for those that the API has redirected to
        self._attachments = {}  # number -> bytes, or None for one that needs a sign-in

    def gist(self, files, *, by="reporter"):
        """`files` is {name: text or bytes}, or the content of a single file. Returns the link."""
        files = files if isinstance(files, dict) else {"gistfile1.txt": files}
        id = secrets.token_hex(16)
        self.gists[id] = {name: _bytes(content) for name, content in sorted(files.items())}
        return f"{self._world.url}/gist/{by}/{id}"

    def attach(self, name, content, *, private=False):
        """Returns the link."""
        number = str(len(self._attachments) + 1)
        self._attachments[number] = None if private else _bytes(content)
        return f"{self._world.url}/user-attachments/files/{number}/{name}"

    def serve(self, http):
        match http.path.split("/")[1:]:
            case ["gist", _, id, "raw", *rest] if id in self.gists:
                files = self.gists[id]
                content = files[rest[-1] if rest else next(iter(files))]
                return web.Response(body=content[:RAW_BYTES], content_type="text/plain")
            case ["user-attachments", "files", number, _] if number in self._attachments:
                target = "/login" if self._attachments[number] is None else f"/storage/{number}?{SIGNATURE}"
                return web.Response(status=302, headers={"location": self._world.url + target})
            case ["storage", number] if http.rel_url.raw_query_string == SIGNATURE:
                return web.Response(body=self._attachments[number], content_type="application/octet-stream")
            case ["_codeload", commit] if http.rel_url.raw_query_string == SIGNATURE:
                response = web.Response(body=self.archives[commit], content_type="application/x-gzip")
                response.enable_chunked_encoding()  # GitHub makes it on demand, so it states no length
                return response
            case ["login"]:
                return web.Response(text="<!doctype html><title>Sign in</title>", content_type="text/html")
        return web.Response(status=404, text="<!doctype html><title>Not found</title>", content_type="text/html")


@route("GET /gists/{name}", needs="anyone")
def gist(call, name):
    files = {
        file: {
            "raw_url": f"{call.world.url}/gist/reporter/{name}/raw/1/{file}",
            "content": content[:API_CONTENT_BYTES].decode(errors="replace"),
            "size": len(content),
            "truncated": len(content) > API_CONTENT_BYTES,
        }
        for file, content in found(call.world.uploads.gists.get(name)).items()
    }
    return {"id": name, "files": files}
