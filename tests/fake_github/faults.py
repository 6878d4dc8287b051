"""Ways to break the API. Each method of `Faults` takes the keywords of `Fault`, and returns the fault.

github.faults.fail(502, after=True, method="POST", path="/comments$")   # the comment is created all the same
github.faults.secondary_limit(retry_after=1, installation=repo.installation.id, times=3)
github.faults.drop(probability=0.05, seed=1)                            # for as long as the test runs
held = github.faults.hold(after=True, method="POST", path="/comments$")
held.wait_reached(); bot.kill(); held.release()
"""

import asyncio
import json
import math
import random
import re
import threading
import time

from aiohttp import web

from tests.fake_github.installations import Quota

_SECONDARY = "You have exceeded a secondary rate limit. Please wait a few minutes before you try again."


class Fault:
    """Strikes the first `times` matching requests (default one; math.inf for all), or each with `probability`.

    `path` is searched for as a regular expression. With `after`, the request takes effect before the fault strikes;
    with `lands_after`, that many seconds later. With `seconds`, it strikes every match for so long from its first.
    """

    def __init__(
        self,
        effect,
        *,
        method=None,
        path="",
        installation=None,
        times=None,
        probability=None,
        seed=0,
        after=False,
        lands_after=None,
        seconds=None,
    ):
        self.effect, self.after, self.lands_after = effect, after, lands_after
        self._seconds, self._ends = seconds, math.inf
        self.hits = 0
        self._method, self._path, self._installation = method, re.compile(path), installation
        self._times = times or (1 if probability is None and seconds is None else math.inf)
        self._probability, self._random = probability, random.Random(seed)
        self.reached, self.released = threading.Event(), threading.Event()

    def strikes(self, request):
        if self.released.is_set() or self.hits >= self._times or not self._path.search(request.path):
            return False
        if self._method not in (None, request.method) or self._installation not in (None, request.installation):
            return False
        if self._probability is not None and self._random.random() >= self._probability:
            return False
        if self._seconds:
            self._ends = min(self._ends, time.monotonic() + self._seconds)
        if time.monotonic() > self._ends:
            return False
        self.hits += 1
        return True

    def wait_reached(self, timeout=30):
        assert self.reached.wait(timeout), "no request ran into the fault"

    def release(self):
        """End the fault, and let held requests go on."""
        self.released.set()


class Faults:
    """An effect returns the reply to give instead, or None to let the request go on."""

    def __init__(self):
        self._faults = []

    def reply(self, status, body="", headers=None, **where):
        async def effect(fault, http):
            return web.Response(
                status=status, text=body, headers={"content-type": "application/json"} | (headers or {})
            )

        return self._add(effect, where)

    def fail(self, status=502, **where):
        return self.reply(status, "<html>Unicorn!</html>", {"content-type": "text/html"}, **where)

    def refuse(self, status, message, **where):
        """In GitHub's own form. For a while after an event, that is how its reads lag."""
        return self.reply(status, json.dumps({"message": message}), **where)

    def proxy_page(self, status, **where):
        """Something else answers in GitHub's place. A redirect leads to a sign-in page."""
        headers = {"content-type": "text/html", "location": "/login?return_to=%2Frepos%2Fa%2Fb"}
        return self.reply(status, "<!doctype html><title>Sign in to continue</title>", headers, **where)

    def primary_limit(self, seconds=1, status=403, **where):
        async def effect(fault, http):
            headers = Quota(remaining=0, reset=math.ceil(time.time() + seconds)).headers()
            return web.json_response({"message": "API rate limit exceeded"}, status=status, headers=headers)

        return self._add(effect, where)

    def secondary_limit(self, retry_after=None, status=403, **where):
        headers = Quota().headers() | ({} if retry_after is None else {"retry-after": str(retry_after)})
        return self.reply(status, f'{{"message": "{_SECONDARY}"}}', headers, **where)

    def drop(self, *, after=True, **where):
        """Close the connection without a reply, by default once the request has taken effect."""

        async def effect(fault, http):
            if http.transport:
                http.transport.abort()
            return web.Response(status=499)

        return self._add(effect, where | {"after": after})

    def delay(self, seconds, **where):
        return self._add(lambda fault, http: asyncio.sleep(seconds), where)

    def hold(self, **where):
        """Keep the request waiting until `release()`."""

        async def effect(fault, http):
            while not fault.released.is_set():  # noqa: ASYNC110 (set from another thread)
                await asyncio.sleep(0.01)

        return self._add(effect, where)

    def clear(self):
        for fault in self._faults:
            fault.release()

    def striking(self, request):
        return next((fault for fault in self._faults if fault.strikes(request)), None)

    def _add(self, effect, where):
        self._faults.append(fault := Fault(effect, **where))
        return fault
