"""What a route is, and what its handler gets: a `Call`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from aiohttp import web

ROUTES = []


class Refusal(Exception):
    def __init__(self, status, message, headers=None, **fields):
        self.status, self.headers, self.body = status, headers or {}, {"message": message, **fields}


def found(thing):
    if thing is None:
        raise Refusal(404, "Not Found")
    return thing


def invalid(field, code="invalid"):
    return Refusal(422, "Validation Failed", errors=[{"resource": "Fake", "field": field, "code": code}])


@dataclass
class Route:
    method: str
    pattern: re.Pattern
    handler: Callable
    needs: str | None  # "jwt", "token", an installation's permission such as "issues:write", or None
    takes: str | None  # the request body's schema
    gives: str | None  # the schema of the reply, or of each item of a list
    status: int


def route(line, *, needs, takes=None, gives=None, status=200):
    """In `line`, `{repo}` stands for a repository's root, `{name}` for a segment and `{name*}` for the rest."""
    method, path = line.split()
    path = re.sub(r"\{(number|id)\}", r"(?P<\1>\\d+)", path)
    path = path.replace("{repo}", r"(?P<repo>/repos/[^/]+/[^/]+|/repositories/\d+)")
    path = re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", re.sub(r"\{(\w+)\*\}", r"(?P<\1>.+)", path))

    def register(handler):
        ROUTES.append(Route(method, re.compile(path), handler, needs, takes, gives, status))
        return handler

    return register


@dataclass
class Call:
    world: object
    http: web.Request
    body: object
    status: int = 200
    installation: object = None
    login: str | None = None
    repo: object = None
    headers: dict = field(default_factory=dict)

    def page(self, items):
        """One page of `items`, with its `Link` header."""
        size, number = self.page_size, int(self.http.query.get("page", 1))
        last = -(-len(items) // size)
        if number < last:
            self.link(next={"page": number + 1}, last={"page": last})
        return items[(number - 1) * size : number * size]

    @property
    def page_size(self):
        return min(int(self.http.query.get("per_page", 30)), 100)

    def link(self, **queries):
        url = self.http.url
        self.headers["link"] = ", ".join(f'<{url.update_query(query)}>; rel="{rel}"' for rel, query in queries.items())
