"""Drives a tool from a process of its own, so that it can be stopped whatever it is doing."""

import os
import pickle
import queue
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO, TypeVar

import psutil

from capdb.errors import CapdbError, UsageError

T = TypeVar("T")

_START = "from capdb.support.supervisor import serve; serve()"
_SECONDS_TO_DIE = 5


class ToolError(CapdbError):
    """A real compiler or browser is there, but does not work."""


class ToolTimeoutError(ToolError):
    """It was stopped."""


def validate_timeout(seconds: float) -> float:
    if not seconds > 0:
        raise UsageError(f"--timeout {seconds:g}: expected a number of seconds above 0")
    return seconds


def supervised(
    job: Callable[[], Iterable[T]], tool: str, timeout: float
) -> Generator[T, None, None]:
    """Yields what the job yields, waiting at most `timeout` seconds for each. Both are pickled.

    However this ends, by an error, Ctrl-C or `close`, no process of the job's is left.
    """
    with tempfile.TemporaryDirectory(prefix="capdb-", ignore_cleanup_errors=True) as scratch:
        log = Path(scratch, "log")
        # A tool that is killed cannot remove its temporary files, so they go where ours do.
        settings = {"PYTHONPATH": os.pathsep.join(sys.path), "TMPDIR": scratch, "TEMP": scratch}
        with log.open("wb") as errors:
            process = subprocess.Popen(
                [sys.executable, "-P", "-c", _START, scratch],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                env=os.environ | settings,
                start_new_session=True,
            )
        assert process.stdin and process.stdout
        replies: queue.SimpleQueue[tuple[T] | CapdbError | str] = queue.SimpleQueue()
        try:
            threading.Thread(target=_receive, args=(process.stdout, replies), daemon=True).start()
            with suppress(BrokenPipeError):
                pickle.dump(job, process.stdin)
                process.stdin.flush()
            while (reply := replies.get(timeout=min(timeout, threading.TIMEOUT_MAX))) != "done":
                if isinstance(reply, str):
                    last = log.read_text("utf-8", "replace").strip().rpartition("\n")[2]
                    raise ToolError(f"{tool} crashed{f': {last}' if last else ''}")
                if isinstance(reply, CapdbError):
                    raise reply
                yield reply[0]
        except queue.Empty:
            raise ToolTimeoutError(
                f"{tool} gave no answer in {timeout:g} s and was stopped; --timeout allows more"
            ) from None
        finally:
            _kill_family(process.pid)
            process.wait()
            with suppress(BrokenPipeError):
                process.stdin.close()


def _receive(pipe: IO[bytes], replies: "queue.SimpleQueue[object]") -> None:
    with pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            replies.put(pickle.load(pipe))
    replies.put("crashed")


def serve() -> None:
    """The supervised process. Its one argument is its scratch folder."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Drivers print.
    job = pickle.load(sys.stdin.buffer)
    orphaned = threading.Thread(target=_die_with_parent)
    orphaned.start()

    def send(reply: object) -> None:
        pickle.dump(reply, replies)
        replies.flush()

    try:
        for item in job():
            send((item,))
        send("done")
    except CapdbError as error:
        send(error)
    except Exception as error:
        print(f"\n{type(error).__name__}: {error}".split("\n")[1], file=sys.stderr, flush=True)
        send("crashed")
    orphaned.join()  # While this process lives, its parent can find what it has started.


def _die_with_parent() -> None:
    """For a parent that is killed, and so cannot clean up."""
    os.read(0, 1)
    shutil.rmtree(sys.argv[1], ignore_errors=True)
    _kill_family(os.getpid())
    os._exit(1)


def _kill_family(pid: int) -> None:
    """Playwright puts the browser in a group of its own, so one group is not enough."""
    family: list[psutil.Process] = []
    with suppress(psutil.Error):
        head = psutil.Process(pid)
        if pid != os.getpid():
            head.suspend()
            family.append(head)
        family += head.children(recursive=True)
    for member in family:
        with suppress(psutil.Error, OSError):
            # A group also holds those whose parent has gone, and any that began just now.
            if sys.platform != "win32" and os.getpgid(member.pid) == member.pid:
                os.killpg(member.pid, signal.SIGKILL)
            member.kill()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
    deadline = time.monotonic() + _SECONDS_TO_DIE
    while any(map(_is_alive, family)) and time.monotonic() < deadline:
        time.sleep(0.01)


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
