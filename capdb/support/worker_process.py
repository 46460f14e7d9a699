"""The inside of a worker process: it runs jobs, and tells its parent how they go."""

import ctypes
import faulthandler
import gc
import io
import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection
from typing import Any, Literal, NoReturn

Message = Literal["result", "error", "print", "stage", "progress"]

_MOST_BYTES_PRINTED = 2**20
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_KILL_ME_WITH_MY_PARENT = 1  # Linux's PR_SET_PDEATHSIG
_parent: Connection | None = None
_sending = threading.Lock()


def tell_parent(kind: Message, content: object) -> None:
    """Does nothing outside a worker."""
    if _parent is not None:
        with _sending:
            _parent.send((kind, content))


def serve(jobs: Sequence[Callable[[], object]], pipe: Connection) -> NoReturn:
    """Runs each job whose index arrives. It never returns into the code that forked it."""
    status = 1
    try:
        _detach(pipe)
        while True:
            job = jobs[pipe.recv()]
            try:
                tell_parent("result", job())
            except Exception as error:
                tell_parent("error", error)
    except SystemExit as error:
        status = error.code if isinstance(error.code, int) else 1
    finally:
        os._exit(status)


def serve_spawned(descriptor: int) -> NoReturn:
    pipe = Connection(descriptor)
    serve(pipe.recv(), pipe)


def _detach(pipe: Connection) -> None:
    global _parent, _sending
    _parent, _sending = pipe, threading.Lock()
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_KILL_ME_WITH_MY_PARENT, signal.SIGKILL)
    signal.set_wakeup_fd(-1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    faulthandler.disable()
    gc.freeze()  # Collecting the parent's objects would copy all of its memory.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Whatever is printed here, by Python or by C, must stay out of the report.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdin = io.StringIO()
    sys.stdout = sys.stderr = io.TextIOWrapper(
        _PrintedToParent(), "utf-8", "backslashreplace", write_through=True
    )


class _PrintedToParent(io.RawIOBase):
    name = "<stderr>"
    _printed = 0

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def write(self, data: Any) -> int:
        if (room := _MOST_BYTES_PRINTED - self._printed) > 0:
            self._printed += len(data)
            tell_parent("print", bytes(data[:room]).decode(errors="replace"))
        return len(data)
