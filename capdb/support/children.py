"""Starts a child process, and stops it. `worker_process` is its inside."""

import os
import pickle
import subprocess
import sys
import time
import warnings
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing import Pipe
from typing import IO, Any, ClassVar

from capdb.support.killing import kill_family
from capdb.support.worker_process import Job, serve

# Multiprocessing's own way to spawn would run the user's main module again.
_SERVE = (
    "import sys, multiprocessing.connection as c, capdb.support.worker_process as w;"
    "w.serve_spawned(getattr(c, sys.argv[1])(int(sys.argv[2])), sys.argv[3])"
)


class Child:
    """It leads a process group. A forked one inherits the jobs; a fresh one gets them pickled.

    With `scratch`, a fresh one keeps its temporary files there, and prints to `log` alone.
    """

    _live: ClassVar[list["Child"]] = []

    def __init__(
        self,
        jobs: Sequence[Job],
        forked: bool,
        in_pool: bool = False,
        scratch: str = "",
        log: IO[bytes] | None = None,
    ) -> None:
        self._jobs, self.job, self.stage, self.since = jobs, 0, "", time.monotonic()
        self.pipe, theirs = Pipe()
        with theirs:
            self._spawned = None if forked else _spawn(theirs, scratch, log)
            self.pid = self._spawned.pid if self._spawned else _fork()
            if self.pid == 0:
                os.setpgid(0, 0)
                # Held open here, these would hide the parent's death from its children.
                for child in (self, *self._live):
                    child.pipe.close()
                self._live.clear()
                serve(theirs, jobs, in_pool, scratch)
        self._live.append(self)

    def begin(self, job: int) -> None:
        self.job, self.since = job, time.monotonic()
        request = pickle.dumps(self._jobs[job] if self._spawned else job)
        with suppress(OSError):  # If it has died, reading will tell.
            self.pipe.send_bytes(request)

    def stop(self) -> int | None:
        """Its exit status, or minus the number of a signal. None if someone else has taken it."""
        if self not in self._live:  # Once it has been waited for, its number may be another's.
            return None
        kill_family(self.pid)
        self._live.remove(self)
        self.pipe.close()
        if self._spawned:
            return self._spawned.wait()
        with suppress(ChildProcessError):  # The program that calls capdb may reap its children.
            return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        return None


def _fork() -> int:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # Of threads, such as tqdm's.
        return os.fork()


def _spawn(pipe: Any, scratch: str, log: IO[bytes] | None) -> "subprocess.Popen[bytes]":
    settings = {"PYTHONPATH": os.pathsep.join(sys.path)}
    if scratch:
        settings |= {"TMPDIR": scratch, "TEMP": scratch}
    handle, options = pipe.fileno(), dict[str, Any]()
    if sys.platform == "win32":
        os.set_handle_inheritable(handle, True)
        options["startupinfo"] = subprocess.STARTUPINFO(lpAttributeList={"handle_list": [handle]})
    else:
        options |= {"pass_fds": [handle], "process_group": 0}
    command = [sys.executable, "-P", "-c", _SERVE, type(pipe).__name__, str(handle), scratch]
    return subprocess.Popen(command, stdout=log, stderr=log, env=os.environ | settings, **options)
