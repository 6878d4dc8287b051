"""Trying again after a passing failure, for the command line and the Action. The server's queue does its own."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.github.errors import RateLimited, Transient

T = TypeVar("T")

WAITS = (1, 2, 4)
LONGEST_LIMIT_SECONDS = 60  # a secondary limit is waited out, and the hourly one is not


async def with_retries(work: Callable[[], Awaitable[T]]) -> T:
    """Work that writes must start by reading, since a write that failed may have landed."""
    for wait in WAITS:
        try:
            return await work()
        except Transient:
            await asyncio.sleep(wait)
        except RateLimited as limit:
            if limit.retry_after is None or limit.retry_after > LONGEST_LIMIT_SECONDS:
                raise
            await asyncio.sleep(limit.retry_after)
    return await work()
