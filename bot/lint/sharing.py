"""Spreads a run over the cores. A syntax tree cannot be sent to another process, so each worker parses for itself."""

import gc
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import TypeVar

from bot import processes
from bot.lint.linter import Linter

MAX_WORKERS = 3  # each can take 300 MB
# A forked worker need not import anything, which would take as long as a small provider does.
_START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_TASKS_BETWEEN_FULL_COLLECTIONS = 40

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

# In a worker.
_linter: Linter
_tasks = count(1)


@dataclass(frozen=True, slots=True)
class Workers:
    _pool: Executor

    def map(self, check: Callable[[Linter, _Task], _Result], tasks: Iterable[_Task]) -> Iterator[_Result]:
        """Not the pool's own, which cancels its tasks. Python 3.11 then prints an error when the workers are killed."""
        futures = [self._pool.submit(_do, check, task) for task in tasks]
        return (future.result() for future in futures)


@contextmanager
def workers_with(linter: Linter) -> Iterator[Workers]:
    """Each keeps a copy of the linter, with the files that it has parsed."""
    with processes.pool(min(os.cpu_count() or 1, MAX_WORKERS), _start, linter, _START_METHOD) as pool:
        yield Workers(pool)


def _start(linter: Linter) -> None:
    global _linter
    _linter = linter
    gc.freeze()
    gc.disable()  # a walk keeps most of what it makes until it ends, so collecting meanwhile only costs time


def _do(check: Callable[[Linter, _Task], _Result], task: _Task) -> _Result:
    is_full = next(_tasks) % _TASKS_BETWEEN_FULL_COLLECTIONS == 0
    gc.collect(2 if is_full else 0)  # the youngest generation holds what the last task left
    return check(_linter, task)
