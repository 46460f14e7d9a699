"""Kills a process with all that it has started."""

import os
import signal
import sys
import time
from contextlib import suppress

import psutil

_SECONDS_TO_DIE = 5


def kill_family(pid: int) -> None:
    """Returns once its descendants are dead. The process may be this one."""
    descendants = []
    with suppress(psutil.Error):
        descendants = psutil.Process(pid).children(recursive=True)
    # Playwright puts the browser in a group of its own, so one group is not enough.
    others = [each.pid for each in descendants]
    for member in [*others, pid] if pid == os.getpid() else [pid, *others]:
        if sys.platform != "win32":
            with suppress(OSError):
                # A group also holds those whose parent has gone, and any that began just now.
                os.killpg(member, signal.SIGKILL)
        with suppress(psutil.Error):
            psutil.Process(member).kill()
    deadline = time.monotonic() + _SECONDS_TO_DIE
    while any(map(_is_alive, descendants)) and time.monotonic() < deadline:
        time.sleep(0.01)


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
