"""Runs jobs in other processes, within a budget of time and memory."""

import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")
Progress = Callable[[str, int, int], None]
"""Called with a function's name as it is finished, the number finished, and the total."""

CRASHED = ("TVM crashed", "it took over")
"""How the account of a job that died, or was stopped, begins."""
CAN_FORK = sys.platform == "linux"
DEFAULT_SECONDS = 120
DEFAULT_BYTES = 8 * 2**30
_MOST_WORKERS = 8
_LEAST_JOBS = 4
_LEAST_TO_QUEUE = 16
_SECONDS_BETWEEN_LOOKS = 0.05
_SPAWN = "import sys, capdb.support.worker_process as w; w.serve_spawned(int(sys.argv[1]))"

exclusive = threading.RLock()
"""Held while capdb is inside TVM: a fork would copy the locks that another thread holds there."""
_is_in_pool = False
_is_isolated = False
_live: list["_Worker"] = []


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


@dataclass(eq=False)
class _Worker:
    pid: int
    pipe: "Connection"
    jobs: list[int] = field(default_factory=list)
    """The one that it runs, and perhaps its next."""
    looked_at: float = 0
    stage: str = ""
    since: float = field(default_factory=time.monotonic)


def run_jobs(
    jobs: Sequence[Callable[[], T]], budget: Budget | None = None
) -> Iterator[tuple[int, T | Crash]]:
    """Yields each job's index and result as it ends. Jobs start in order; results are pickled.

    Without `budget`, a few jobs are run in this process, and many under the default one.
    """
    workers = min(_cores(), len(jobs), _MOST_WORKERS)
    is_worth_it = workers > 1 and len(jobs) >= _LEAST_JOBS
    # The process of an isolated job is itself enough to contain one job.
    must_isolate = budget is not None and len(jobs) > _is_isolated
    with exclusive:
        if CAN_FORK and not _is_in_pool and (is_worth_it or must_isolate):
            yield from _run_pool(jobs, workers, budget or Budget(), False, None)
        else:
            yield from enumerate(job() for job in jobs)


def run_isolated(job: Callable[[], T], budget: Budget, progress: Progress | None) -> T | Crash:
    """Runs a picklable job in a process of its own. Each stage that it enters gets new time."""
    with exclusive:
        if os.name != "posix":
            return job()
        [(_, result)] = _run_pool([job], 1, budget, True, progress)
    return result


def enter_stage(stage: str) -> None:
    """Tells the parent of an isolated job what it does now, such as "loading it"."""
    if _is_isolated and not _is_in_pool:
        from capdb.support.worker_process import tell_parent

        tell_parent("stage", stage)


def on_fresh_heap(job: Callable[[], T]) -> T:
    """In a pool's worker, runs the job in another thread, and so a tenth faster.

    The job must not need its caller's locks or TVM contexts.
    """
    if not _is_in_pool:
        return job()
    from capdb.support import fresh_heap

    return fresh_heap.run(job)


def kill_workers() -> None:
    for worker in list(_live):
        _kill(worker)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 1


def _run_pool(
    jobs: Sequence[Callable[[], T]],
    count: int,
    budget: Budget,
    isolated: bool,
    progress: Progress | None,
) -> Iterator[tuple[int, T | Crash]]:
    from multiprocessing.connection import wait

    waiting = list(reversed(range(len(jobs))))
    busy: list[_Worker] = []
    dying: list[_Worker] = []  # Waiting for each would keep the others from their jobs.
    excess = _watcher(budget)

    def supply(worker: _Worker) -> None:
        # With its next job at hand, a worker does not wait for this process to get a core.
        while waiting and len(worker.jobs) < 1 + (len(waiting) > _LEAST_TO_QUEUE * count):
            worker.jobs.append(waiting.pop())
            with suppress(OSError):  # If it has died, the next look will tell.
                worker.pipe.send(worker.jobs[-1])

    try:
        while waiting or busy:
            while waiting and len(busy) < count:
                busy.append(_start(jobs, isolated))
                supply(busy[-1])
            ready = wait([worker.pipe for worker in busy], _SECONDS_BETWEEN_LOOKS)
            enter_stage("lowering its functions")
            for worker in list(busy):
                ended = _receive(worker, progress) if worker.pipe in ready else []
                if not ended and (crash := excess(worker)):
                    ended = [crash]
                for result in ended:
                    index, worker.since = worker.jobs.pop(0), time.monotonic()
                    if isinstance(result, Crash):
                        waiting += worker.jobs
                        worker.jobs.clear()
                    else:
                        supply(worker)
                    if not worker.jobs:
                        busy.remove(worker)
                        dying.append(worker)
                        _kill(worker)
                    yield index, result
    finally:
        for worker in busy:
            _kill(worker)
        for worker in (*busy, *dying):
            _stop(worker)


def _receive(worker: _Worker, progress: Progress | None) -> list[Any]:
    """The job's result in a list, or an empty list if it goes on."""
    try:
        kind, content = worker.pipe.recv()
    except (EOFError, OSError):
        return [_stop(worker)]
    if kind == "error":
        raise content
    if kind == "print":
        sys.stderr.write(content)
    elif kind == "stage":
        worker.stage, worker.since = content, time.monotonic()
    elif kind == "progress" and progress:
        progress(*content)
    return [content] if kind == "result" else []


def _watcher(budget: Budget) -> Callable[[_Worker], Crash | None]:
    import psutil

    seconds = budget.seconds or DEFAULT_SECONDS
    most = budget.bytes or min(DEFAULT_BYTES, psutil.virtual_memory().total // 2)
    inherited = psutil.Process().memory_info().rss

    def excess(worker: _Worker) -> Crash | None:
        elapsed = time.monotonic() - worker.since
        if elapsed > seconds:
            return Crash(f"it took over {seconds:g} s; --timeout allows more", True, worker.stage)
        if time.monotonic() - worker.looked_at < _SECONDS_BETWEEN_LOOKS / 2:
            return None
        worker.looked_at = time.monotonic()
        with suppress(psutil.Error):
            if psutil.Process(worker.pid).memory_info().rss - inherited > most:
                cause = f"it took over {most >> 20:,} MiB of memory; --max-memory allows more"
                return Crash(cause, True, worker.stage)
        return None

    return excess


def _start(jobs: Sequence[Callable[[], object]], isolated: bool) -> _Worker:
    from multiprocessing import Pipe

    from capdb.support.worker_process import serve

    global _is_in_pool, _is_isolated
    ours, theirs = Pipe()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # Of threads, such as tqdm's.
        pid = os.fork() if CAN_FORK else _spawn(theirs.fileno())
    if pid == 0:
        _is_in_pool, _is_isolated = not isolated, isolated or _is_isolated
        if isolated:
            os.setpgid(0, 0)  # So that what a script starts is stopped with it.
        for pipe in (ours, *(worker.pipe for worker in _live)):
            pipe.close()
        _live.clear()
        serve(jobs, theirs)
    _live.append(_Worker(pid, ours))
    theirs.close()
    if not CAN_FORK:
        ours.send([_Isolated(job) for job in jobs])
    return _live[-1]


@dataclass(frozen=True)
class _Isolated:
    job: Callable[[], object]

    def __call__(self) -> object:
        global _is_isolated
        _is_isolated = True
        return self.job()


def _spawn(descriptor: int) -> int:
    """Multiprocessing's own way would run the user's main module again."""
    os.set_inheritable(descriptor, True)
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-P", "-c", _SPAWN, str(descriptor)]
    return os.posix_spawn(sys.executable, command, environment, setpgroup=0)


def _kill(worker: _Worker) -> None:
    # Once it has been waited for, its number may be another process's.
    for kill in (os.killpg, os.kill) if worker in _live else ():
        with suppress(OSError):
            kill(worker.pid, signal.SIGKILL)


def _stop(worker: _Worker) -> Crash | None:
    """Ends the process if it still runs, and says how it ended."""
    if worker not in _live:
        return None
    _kill(worker)
    _live.remove(worker)
    worker.pipe.close()
    try:
        code = os.waitstatus_to_exitcode(os.waitpid(worker.pid, 0)[1])
    except ChildProcessError:  # The program that calls capdb reaps its children itself.
        return Crash("for an unknown reason", stage=worker.stage)
    cause = signal.Signals(-code).name if code < 0 else f"exit status {code}"
    return Crash(cause, stage=worker.stage, has_exited=code >= 0)
