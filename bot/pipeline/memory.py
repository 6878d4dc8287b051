"""The bounded store behind the provider cache: results by key, each for its own time."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from typing import Any, TypeVar, cast

from cachetools import TLRUCache
from pydantic import ConfigDict, TypeAdapter

from bot.pipeline.shelf import Shelf
from bot.provider.reader import Unavailable

T = TypeVar("T")

FAILURE_SECONDS = 60

_OBJECT_BYTES = 50
_ENTRY_BYTES = 600

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Kept:
    value: Any
    seconds: float
    failed: bool = False

    def size(self) -> int:
        return _ENTRY_BYTES + _bytes_in(self.value, set())


def _bytes_in(value: object, seen: set[int]) -> int:
    """An estimate for plain data, in which an object that occurs twice counts once."""
    if id(value) in seen:
        return 0
    seen.add(id(value))
    if isinstance(value, str | bytes):
        return _OBJECT_BYTES + len(value)
    if is_dataclass(value):
        inner = [getattr(value, field.name) for field in fields(value)]
    elif isinstance(value, Mapping):
        inner = [*value, *value.values()]
    else:
        inner = [*value] if isinstance(value, tuple | list | frozenset) else []
    return _OBJECT_BYTES + sum(8 + _bytes_in(part, seen) for part in inner)


class ResultMemory:
    """Results by key, and the work in progress, so that issues that arrive together share one read."""

    def __init__(self, max_bytes: int, clock: Callable[[], float], shelf: Shelf | None) -> None:
        self._clock, self._shelf = clock, shelf
        self._kept: TLRUCache[Hashable, _Kept] = TLRUCache(
            max_bytes, lambda _, kept, now: now + kept.seconds, clock, _Kept.size
        )
        self._working: dict[Hashable, asyncio.Task[_Kept]] = {}
        self._tasks: set[asyncio.Task[Any]] = set()

    async def recall(self, key: Hashable, work: Callable[[], Awaitable[T]], seconds: Callable[[T], float]) -> T:
        kept = self._kept.get(key)
        if kept is None:
            if key not in self._working:
                self._working[key] = self.start(self._learn(key, work, seconds))
            kept = await asyncio.shield(self._working[key])
        if kept.failed:
            raise Unavailable
        return cast(T, kept.value)

    async def shelved(
        self, key: Hashable, ask: Callable[[], Awaitable[T]], form: Any, seconds: Callable[[T], float]
    ) -> T:
        """One of GitHub's answers: from the shelf while it is fresh, and otherwise asked for and put there."""
        if self._shelf is None:
            return await ask()
        adapter = _adapter(form)
        stamp, _, stored = (self._shelf.get(repr(key)) or b"").partition(b"\n")
        with suppress(ValueError):
            if 0 <= self._clock() - float(stamp) < seconds(answer := adapter.validate_json(stored)):
                return cast(T, answer)
        answer = await ask()
        self._shelf.put(repr(key), b"%f\n%s" % (self._clock() - 0.001, adapter.dump_json(answer)))
        return answer

    def has_failed(self, key: Hashable) -> bool:
        return key in self._kept

    def note_failure(self, key: Hashable, seconds: float) -> None:
        self._kept[key] = _Kept(None, seconds, failed=True)

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._working.clear()

    async def _learn(self, key: Hashable, work: Callable[[], Awaitable[T]], seconds: Callable[[T], float]) -> _Kept:
        try:
            value = await work()
            kept = _Kept(value, seconds(value))
        except Exception as error:
            if not isinstance(error, Unavailable):
                logger.exception("Could not make sense of a provider's files")
            kept = _Kept(None, FAILURE_SECONDS, failed=True)
        finally:
            self._working.pop(key, None)
        with suppress(ValueError):  # larger than the whole cache
            self._kept[key] = kept
        return kept


@cache
def _adapter(form: Any) -> TypeAdapter[Any]:
    return TypeAdapter(form, config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))
