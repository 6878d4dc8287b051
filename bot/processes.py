"""Worker processes for a long command."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from threading import Thread
from typing import TypeVar

_T = TypeVar("_T")


@contextmanager
def pool(workers: int, start: Callable[[_T], object], given: _T, method: str = "spawn") -> Iterator[Executor]:
    """Each worker first calls `start` with what is given."""
    with ProcessPoolExecutor(workers, multiprocessing.get_context(method), _start, (start, given)) as executor:
        try:
            yield executor
        except BaseException:  # such as Ctrl-C, after which nobody wants to wait for the tasks that are running
            for worker in multiprocessing.active_children():
                worker.kill()
            raise


def _start(start: Callable[[_T], object], given: _T) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command answers Ctrl-C
    Thread(target=_end_with_the_command, daemon=True).start()
    start(given)


def _end_with_the_command() -> None:
    """A worker whose command was killed would wait for work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
