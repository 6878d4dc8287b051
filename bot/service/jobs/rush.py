"""How jobs and webhooks share the processor.

GitHub waits ten seconds for a webhook and never repeats it, so storing comes before running. In a rush, when there is
always something to store, jobs start at a fixed pace. A flood, which is more than the server can answer beside its
jobs, has the processor to itself for its first few seconds: most are over by then, and a longer one must not starve
the jobs.
"""

import asyncio
import math
import time
from collections import deque

LULL_SECONDS = 0.01  # with nothing to store, which end a rush
RUSH_JOBS_PER_SECOND = 22
CATCH_UP_SECONDS = 1  # turns that went unused for this long may still be taken

FLOOD_DELIVERIES_PER_SECOND = 500
FLOOD_HEAD_START_SECONDS = 4
_FLOOD_WINDOW_SECONDS = 0.05
_FLOOD_ENDS_AFTER_SECONDS = 0.2


class Rush:
    def __init__(self) -> None:
        self._arrivals: deque[float] = deque(maxlen=int(FLOOD_DELIVERIES_PER_SECOND * _FLOOD_WINDOW_SECONDS))
        self._flood_began = self._flood_seen = self._stored_at = self._turn_at = -math.inf
        self._turns = asyncio.Lock()

    @property
    def is_flood(self) -> bool:
        return time.monotonic() - self._flood_seen < _FLOOD_ENDS_AFTER_SECONDS

    def note_delivery(self) -> None:
        self._arrivals.append(now := time.monotonic())
        if len(self._arrivals) == self._arrivals.maxlen and now - self._arrivals[0] < _FLOOD_WINDOW_SECONDS:
            if now - self._flood_seen > FLOOD_HEAD_START_SECONDS:  # or a flood that wavers would get one each time
                self._flood_began = now
            self._flood_seen = now

    def note_stored(self) -> None:
        self._stored_at = time.monotonic()

    async def take_turn(self) -> None:
        """Returns when a job may start."""
        async with self._turns:
            while self.is_flood and time.monotonic() - self._flood_began < FLOOD_HEAD_START_SECONDS:  # noqa: ASYNC110
                await asyncio.sleep(_FLOOD_WINDOW_SECONDS)
            now = time.monotonic()
            if self.is_flood or now - self._stored_at < LULL_SECONDS:
                self._turn_at = max(self._turn_at + 1 / RUSH_JOBS_PER_SECOND, now - CATCH_UP_SECONDS)
                await asyncio.sleep(self._turn_at - now)
