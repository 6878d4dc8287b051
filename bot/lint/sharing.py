"""Spreads a long run over the cores.

A syntax tree cannot be sent to another process. So each process lists the same tasks in the same order, and does those
that it claims first.
"""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from itertools import count, islice
from multiprocessing.sharedctypes import Synchronized
from typing import TypeVar

from bot import processes

TASKS_WITHOUT_HELPERS = 5  # these take about as long as a helper takes to start
MAX_HELPERS = 2  # each can take 300 MB

_T = TypeVar("_T")
Claim = Callable[[], bool]  # whether the next task is this process's
_STOPPED = -1

_claimed: "Synchronized[int]"  # in a helper


def shared(work: Callable[[Claim], Iterator[_T]], on_progress: Callable[[int], object]) -> list[_T]:
    """The results, in any order. `on_progress` is told how many tasks have been started."""
    claimed, results = processes.CONTEXT.Value("i", 0), list[_T]()
    own = work(_claims(claimed))

    def do(most: int | None) -> None:
        for result in islice(own, most):
            results.append(result)
            on_progress(claimed.value)

    helpers = min((os.cpu_count() or 1) - 1, MAX_HELPERS)
    do(TASKS_WITHOUT_HELPERS if helpers else None)
    if not helpers or len(results) < TASKS_WITHOUT_HELPERS:
        return results
    with processes.pool(helpers, _remember, claimed) as pool:
        try:
            helping = [pool.submit(_help, work) for _ in range(helpers)]
            do(None)
            return results + [result for one in helping for result in one.result()]
        finally:
            claimed.value = _STOPPED


def _claims(claimed: "Synchronized[int]") -> Claim:
    positions = count()

    def claim() -> bool:
        with claimed.get_lock():
            if claimed.value == _STOPPED:
                raise CancelledError
            is_free = claimed.value == next(positions)
            claimed.value += is_free
            return is_free

    return claim


def _remember(claimed: "Synchronized[int]") -> None:
    global _claimed
    _claimed = claimed


def _help(work: Callable[[Claim], Iterator[_T]]) -> list[_T]:
    return list(work(_claims(_claimed)))
