"""Signed deliveries, and the record of them. As on GitHub, a failed one is not tried again unless asked."""

import asyncio
import hmac
import json
import threading
import time
import uuid
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime

import aiohttp

from tests.fake_github import shapes
from tests.fake_github.world import now


@dataclass(eq=False)
class Delivery:
    id: int
    event: str
    payload: dict = field(repr=False)
    guid: str = field(default_factory=lambda: str(uuid.uuid4()))
    redelivery: bool = False
    at: datetime = field(default_factory=now)
    status: int | None = None  # None until it is answered; 0 when nothing answered
    seconds: float = 0.0

    @property
    def action(self):
        return self.payload.get("action")

    @property
    def ok(self):
        return 200 <= (self.status or 0) < 300

    @property
    def body(self):
        return json.dumps(self.payload).encode()


class Webhooks:
    def __init__(self, world):
        self.url = None  # or a function that picks one for each delivery; while None, every delivery fails
        self.wait = True  # whether a person's action returns only once its webhooks are answered
        self.keeps_echoes = True  # the payloads of the App's own writes, once delivered; a long run has no room
        self.deliveries = []  # attempts, oldest first
        self._world = world
        self._thread = threading.local()

    def last(self, event=None, action=None):
        matching = (it for it in reversed(self.deliveries) if event in (None, it.event) and action in (None, it.action))
        return next(matching)

    @contextmanager
    def held(self):
        """Collect what this thread's actions would send, to `send` late, out of order or never."""
        self._thread.held = []
        try:
            yield self._thread.held
        finally:
            del self._thread.held

    muted = held

    def send(self, delivery):
        self.deliveries.append(delivery)
        with self.awaited():
            self._thread.sending.append(asyncio.run_coroutine_threadsafe(self._post(delivery), self._loop))
        return delivery

    def repeat(self, delivery=None, *, new_id=False):
        """Send a delivery (by default the last) again, as a redelivery or under a new delivery id."""
        old = delivery or self.last()
        identity = {} if new_id else {"guid": old.guid, "redelivery": True}
        return self.send(Delivery(self._world.new_id(), old.event, old.payload, **identity))

    def headers(self, delivery):
        digest = hmac.new(self._world.app.webhook_secret.encode(), delivery.body, "sha256").hexdigest()
        return {
            "content-type": "application/json",
            "x-github-event": delivery.event,
            "x-github-delivery": delivery.guid,
            "x-hub-signature-256": f"sha256={digest}",
        }

    def emit(self, event, action, by, **fields):
        payload = {"action": action, **fields, "sender": shapes.user(self._world, by or "ghost")}
        self._world.checks.expect_webhook(event, payload)
        delivery = Delivery(self._world.new_id(), event, payload)
        if hasattr(self._thread, "held"):
            self._thread.held.append(delivery)
        else:
            self.send(delivery)

    @contextmanager
    def awaited(self):
        """The outermost of these waits for what was sent inside it, except in the fake's own thread."""
        if hasattr(self._thread, "sending"):
            yield
            return
        sending = self._thread.sending = []
        try:
            yield
        finally:
            del self._thread.sending
        if self.wait and threading.get_ident() != self._server_thread:
            for future in sending:
                future.result()

    async def start(self):
        self._loop, self._server_thread = asyncio.get_running_loop(), threading.get_ident()
        connector = aiohttp.TCPConnector(force_close=True, limit=0)
        self._session = aiohttp.ClientSession(connector=connector, timeout=aiohttp.ClientTimeout(total=10))

    async def stop(self):
        await self._session.close()

    async def _post(self, delivery):
        url = self.url() if callable(self.url) else self.url
        started, status = time.monotonic(), 0
        try:
            if url:
                async with self._session.post(url, data=delivery.body, headers=self.headers(delivery)) as response:
                    status = response.status
        except (aiohttp.ClientError, TimeoutError):
            pass
        delivery.seconds, delivery.status = time.monotonic() - started, status
        if not self.keeps_echoes and delivery.ok and delivery.payload["sender"]["type"] == "Bot":
            delivery.payload = {"action": delivery.action}
