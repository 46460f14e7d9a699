"""A thread for the jobs of a forked worker, to which glibc gives memory of its own.

The main thread would fill the holes in what it inherited, copying a page for each.
"""

import ctypes
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")

# TVM recurses over IR, and under `ulimit -s unlimited` a thread would get only 2 MiB.
_STACK_BYTES = 32 * 2**20
# For mallopt: M_TRIM_THRESHOLD, M_TOP_PAD and M_MMAP_THRESHOLD. With these, the pages that one
# pass frees serve the next, and are not handed back to the system only to be faulted in again.
_MALLOC_OPTIONS = {-1: 2**28, -2: 2**24, -3: 2**24}
_jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()
_outcomes: SimpleQueue[tuple[Any, BaseException | None]] = SimpleQueue()


def run(job: Callable[[], T]) -> T:
    _start()
    _jobs.put(job)
    result: T
    result, error = _outcomes.get()
    if error:
        raise error
    return result


@cache
def _start() -> None:
    """An executor would refuse, in a fork of a program that is shutting down."""
    with suppress(AttributeError):  # Not every C library has it.
        for option, value in _MALLOC_OPTIONS.items():
            ctypes.CDLL(None).mallopt(option, value)
    threading.stack_size(_STACK_BYTES)
    threading.Thread(target=_serve, daemon=True).start()


def _serve() -> None:
    while True:
        job = _jobs.get()
        try:
            _outcomes.put((job(), None))
        except BaseException as error:
            _outcomes.put((None, error))
