"""Runs jobs in other processes, within a budget of time and memory.

What starts a process is imported late, since a run from the cache starts none.
"""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from capdb.support.children import Child
    from capdb.support.worker_process import Message

T = TypeVar("T")
Progress = Callable[[str, int, int], None]
"""Called with a function's name as it is finished, the number finished, and the total."""

CAN_FORK = sys.platform == "linux"
DEFAULT_SECONDS = 120
DEFAULT_BYTES = 8 * 2**30
_MOST_WORKERS = 8
_LEAST_JOBS = 4
_SECONDS_BETWEEN_LOOKS = 0.05

exclusive = threading.RLock()
"""Held while capdb is inside TVM: a fork would copy the locks that another thread holds there."""


@dataclass(frozen=True)
class Budget:
    """For one job, or one stage of it. None stands for the default."""

    seconds: float | None = None
    bytes: int | None = None
    """Beyond what the process had when it started."""


@dataclass(frozen=True)
class Crash:
    """Stands for the result of a job whose process died, or was stopped."""

    cause: str
    at_limit: bool = False
    stage: str = ""
    has_exited: bool = False
    """It ended itself, and was not ended by a signal."""


def run_jobs(
    jobs: Sequence[Callable[[], T]], budget: Budget | None = None
) -> Iterator[tuple[int, T | Crash]]:
    """Yields each job's index and result as it ends. Jobs start in order; results are pickled.

    Without `budget`, a few jobs are run in this process, and many under the default one.
    """
    from capdb.support.children import Child
    from capdb.support.worker_process import is_child, is_in_pool

    workers = min(_cores(), len(jobs), _MOST_WORKERS)
    is_worth_it = workers > 1 and len(jobs) >= _LEAST_JOBS
    # The process of an isolated job is itself enough to contain one job.
    must_isolate = budget is not None and len(jobs) > is_child()
    with exclusive:
        if not CAN_FORK or is_in_pool or not (is_worth_it or must_isolate):
            yield from enumerate(job() for job in jobs)
            return
        start = partial(Child, jobs, forked=True, in_pool=True)
        with closing(watch(start, budget or Budget(), len(jobs), workers)) as events:
            yield from ((index, content) for index, kind, content in events if kind == "result")


def run_isolated(job: Callable[[], T], budget: Budget, progress: Progress | None) -> T | Crash:
    """Runs a picklable job in a process of its own. Each stage that it enters gets new time."""
    from capdb.support.children import Child

    with exclusive:
        if os.name != "posix":
            return job()
        result: T | Crash
        with closing(watch(partial(Child, [job], CAN_FORK), budget)) as events:
            for _, kind, content in events:
                if kind == "result":
                    result = content
                elif progress:
                    progress(*content)
        return result


def enter_stage(stage: str) -> None:
    """Tells the parent of an isolated job what it does now, such as "loading it"."""
    from capdb.support.worker_process import is_in_pool, tell_parent

    if not is_in_pool:
        tell_parent("stage", stage)


def watch(
    start: Callable[[], "Child"], budget: Budget, jobs: int = 1, workers: int = 1
) -> Generator[tuple[int, "Message", Any], None, None]:
    """Yields a job's index with its progress, its items, and last its result, which may be a Crash.

    What a job raises is raised here. However this ends, no process of any job's is left.
    """
    from multiprocessing.connection import wait

    waiting = list(reversed(range(jobs)))
    busy: list[Child] = []
    excess = _meter(budget)
    try:
        while waiting or busy:
            while waiting and len(busy) < workers:
                busy.append(start())
                busy[-1].begin(waiting.pop())
            wait([child.pipe for child in busy], _SECONDS_BETWEEN_LOOKS)
            enter_stage("lowering its functions")
            for child in list(busy):
                index, (kind, content) = child.job, _receive(child)
                if kind != "result" and (crash := excess(child)):
                    kind, content = "result", crash
                if kind == "result" and waiting and not isinstance(content, Crash):
                    child.begin(waiting.pop())
                elif kind == "result":
                    child.stop()
                    busy.remove(child)
                if kind in ("result", "progress", "item"):
                    yield index, kind, content
                if kind == "item":  # The time that the caller took over it is not the job's.
                    child.since = time.monotonic()
    finally:
        for child in busy:
            child.stop()


def _receive(child: "Child") -> tuple["Message | None", Any]:
    try:
        if not child.pipe.poll():
            return None, None
        kind, content = child.pipe.recv()
    except (EOFError, OSError):
        if (code := child.stop()) is None:
            return "result", Crash("for an unknown reason", stage=child.stage)
        cause = signal.Signals(-code).name if code < 0 else f"exit status {code}"
        return "result", Crash(cause, stage=child.stage, has_exited=code >= 0)
    if kind == "error":
        raise content
    if kind == "print":
        sys.stderr.write(content)
    if kind == "stage":
        child.stage = content
    if kind in ("stage", "item"):
        child.since = time.monotonic()
    return kind, content


def _meter(budget: Budget) -> Callable[["Child"], Crash | None]:
    import psutil

    seconds = budget.seconds or DEFAULT_SECONDS
    most = budget.bytes or min(DEFAULT_BYTES, psutil.virtual_memory().total // 2)
    inherited = psutil.Process().memory_info().rss

    def excess(child: "Child") -> Crash | None:
        if time.monotonic() - child.since > seconds:
            return Crash(f"it took over {seconds:g} s; --timeout allows more", True, child.stage)
        with suppress(psutil.Error):
            if psutil.Process(child.pid).memory_info().rss - inherited > most:
                cause = f"it took over {most >> 20:,} MiB of memory; --max-memory allows more"
                return Crash(cause, True, child.stage)
        return None

    return excess


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 1
