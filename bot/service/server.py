"""The HTTP server. Without credentials it offers the first-run page, and starts the bot once that has them."""

import asyncio
import gc
import signal
import socket
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress

import prometheus_client
from aiohttp import web
from sqlalchemy.exc import SQLAlchemyError

from bot.diagnosis.rules.catalog import builtin_catalog
from bot.service import logs, metrics, webhook
from bot.service.context import Bot
from bot.service.lifecycle import running_bot
from bot.service.setup import Setup
from bot.settings import Settings, SettingsError
from bot.store.database import DatabaseError

PROBE_SECONDS = 3


class Server:
    def __init__(self, settings: Settings, stack: AsyncExitStack) -> None:
        self._settings = settings
        self._stack = stack
        self._secret = ""
        self.bot: Bot | None = None

    async def start_bot(self, settings: Settings) -> None:
        if credentials := settings.credentials():
            self._secret = credentials.webhook_secret
            self.bot = await self._stack.enter_async_context(running_bot(settings, credentials))

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/webhook", self._webhook),
            web.get("/healthz", self._healthy),
            web.get("/readyz", self._ready),
            web.get("/metrics", self._metrics),
        ]

    def _configured(self) -> Bot:
        if self.bot is None:
            raise web.HTTPServiceUnavailable(text=f"not set up; missing: {', '.join(self._settings.missing)}\n")
        return self.bot

    async def _webhook(self, request: web.Request) -> web.Response:
        return await webhook.receive(request, self._secret, self._configured())

    async def _healthy(self, _: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def _ready(self, _: web.Request) -> web.Response:
        try:
            await asyncio.wait_for(self._configured().worker.check_storage(), PROBE_SECONDS)
        except DatabaseError as error:
            raise web.HTTPServiceUnavailable(text=f"{error}\n") from None
        except (SQLAlchemyError, TimeoutError):
            raise web.HTTPServiceUnavailable(text="the database is unavailable, read-only or full\n") from None
        return web.Response(text="ready\n")

    async def _metrics(self, _: web.Request) -> web.Response:
        if self.bot:
            with suppress(SQLAlchemyError, TimeoutError):  # the counters matter most when the database is down
                depth, age = await asyncio.wait_for(asyncio.to_thread(self.bot.worker.queue.backlog), PROBE_SECONDS)
                metrics.QUEUE_DEPTH.set(depth)
                metrics.QUEUE_AGE.set(age)
        headers = {"content-type": prometheus_client.CONTENT_TYPE_LATEST}
        return web.Response(body=prometheus_client.generate_latest(), headers=headers)


async def serve(settings: Settings, announce: Callable[[str], None]) -> None:
    """Until SIGTERM or SIGINT. Raises SettingsError, DatabaseError or DocumentError if it cannot start."""
    logs.configure()
    _ = builtin_catalog().rules  # a broken rule must stop the start, not a job
    stopping = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stopping.set)

    # Bound first: a second copy must fail here, before it touches the first one's jobs.
    with _listen(settings) as listener:
        settings = settings.model_copy(update={"port": listener.getsockname()[1]})
        async with AsyncExitStack() as stack:
            server = Server(settings, stack)
            await server.start_bot(settings)
            app = web.Application(client_max_size=webhook.MAX_PAYLOAD_BYTES)
            app.add_routes(server.routes())
            setup = Setup(settings, server.start_bot)
            app.add_routes(setup.routes())
            if server.bot is None:
                announce(f"Missing: {', '.join(settings.missing)}. No webhook is accepted until they are set.")
                announce(f"To register the GitHub App, or to try the bot first, open:\n\n    {setup.link}\n")
            gc.freeze()  # or each full collection would stop the server to walk the libraries and the catalog
            runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
            await runner.setup()
            await web.SockSite(runner, listener, backlog=1024).start()
            logs.info("listening", host=settings.host, port=settings.port)
            await stopping.wait()
            logs.info("draining")
            await runner.cleanup()
    logs.info("stopped")


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server((settings.host, settings.port), family=family, backlog=1024)
    except OSError as error:
        raise SettingsError(f"cannot listen on HOST {settings.host}, PORT {settings.port}: {error.strerror}") from None
