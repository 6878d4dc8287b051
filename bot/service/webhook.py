"""`POST /webhook`: verify, store what needs work, and only then acknowledge."""

import asyncio
from collections.abc import Mapping
from http import HTTPStatus

from aiohttp import web
from gidgethub import BadRequest, ValidationFailure
from gidgethub.routing import Router
from gidgethub.sansio import Event, validate_event

from bot.service import logs, metrics
from bot.service.context import Bot
from bot.service.features import installations, issues, resuming
from bot.service.jobs.job import Job

MAX_PAYLOAD_BYTES = 25 << 20  # GitHub sends no more
STORE_SECONDS = 8  # GitHub waits for ten
_EVENT_HEADERS = ("content-type", "x-github-event", "x-github-delivery")

ROUTER = Router(issues.router, installations.router, resuming.router)


async def receive(request: web.Request, secret: str, bot: Bot) -> web.Response:
    logs.context.set({"delivery": request.headers.get("x-github-delivery", "")[:64] or None})
    body = await request.read()
    try:
        jobs = await _jobs(request.headers, body, secret)
    except ValidationFailure:
        logs.warning("refused a delivery: its signature does not match WEBHOOK_SECRET")
        return _reply("unsigned", HTTPStatus.UNAUTHORIZED, "the signature is missing or wrong")
    except (BadRequest, LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
        logs.warning("refused a malformed delivery", reason=type(error).__name__)
        return _reply("malformed", HTTPStatus.BAD_REQUEST, "not a GitHub App's webhook")
    try:
        is_stored = bool(jobs) and await _store(bot, jobs)
    except Exception as error:
        logs.warning("cannot store a delivery", error)
        return _reply("unstored", HTTPStatus.SERVICE_UNAVAILABLE, "the database is unavailable")
    if not is_stored:
        return _reply("ignored", HTTPStatus.OK, "nothing to do")
    return _reply("queued", HTTPStatus.ACCEPTED, "queued")


async def _store(bot: Bot, jobs: list[Job]) -> bool:
    async with asyncio.timeout(STORE_SECONDS):
        needed = [job for job in jobs if not await issues.is_needless(bot, job)]
        for job in needed:
            await bot.worker.add(job)
    return bool(needed)


async def _jobs(headers: Mapping[str, str], body: bytes, secret: str) -> list[Job]:
    # Checked apart, because gidgethub would also take SHA-1, and raises TypeError on a signature that is not ASCII.
    signature = headers.get("x-hub-signature-256", "")
    if not (signature.isascii() and signature.startswith("sha256=")):
        raise ValidationFailure
    validate_event(body, signature=signature, secret=secret)
    event = Event.from_http({name: headers[name] for name in _EVENT_HEADERS}, body)
    if not isinstance(event.data, dict) or not 0 < len(event.delivery_id) <= 128:
        raise ValueError
    jobs: list[Job] = []
    await ROUTER.dispatch(event, jobs)
    return jobs


def _reply(outcome: str, status: HTTPStatus, text: str) -> web.Response:
    metrics.DELIVERIES.labels(outcome).inc()
    return web.Response(status=status, text=f"{text}\n")
