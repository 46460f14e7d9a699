"""How a job in a child process can end."""

import ctypes
import gc
import os
import signal
import subprocess
import sys
import threading
import time
import weakref
from functools import partial

import psutil
import pytest

from capdb.errors import CapdbError, DefinitionError
from capdb.support.supervisor import ToolCrashError, ToolError, supervised
from capdb.support.workers import Budget, run_isolated

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the jobs call Linux's C library")


def _dies_in_c(function):
    os.write(2, b"warning: of the first kernel\n")
    yield "first"
    os.write(2, b"error: local memory exceeds limit\nin function k\n")
    getattr(ctypes.CDLL(None), function)(1)


@pytest.mark.parametrize(("function", "cause"), [("exit", "exit status 1"), ("abort", "SIGABRT")])
def test_a_death_in_c_brings_back_its_last_words(function, cause, capfd):
    replies = supervised(partial(_dies_in_c, function), "LLVM", 120)
    assert next(replies) == "first"
    with pytest.raises(ToolCrashError) as raised:
        next(replies)
    assert raised.value.stderr == "error: local memory exceeds limit\nin function k"
    assert str(raised.value) == f"LLVM crashed ({cause}): in function k"
    assert capfd.readouterr() == ("", "")


def _launches_a_broken_browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path="/bin/false")


@pytest.mark.parametrize(
    ("job", "words"),
    [
        (partial({}.pop, "k"), r"^capdb itself failed \(KeyError: 'k'"),
        (partial(subprocess.run, [os.devnull]), "^the tool failed: PermissionError"),
        (_launches_a_broken_browser, "^the tool failed: "),
    ],
)
def test_an_exception_is_put_down_to_whose_it_is(job, words):
    if job is _launches_a_broken_browser:
        pytest.importorskip("playwright")
    with pytest.raises(ToolError, match=words) as raised:
        list(supervised(job, "the tool", 120))
    assert not isinstance(raised.value, ToolCrashError)


@pytest.mark.parametrize(
    ("error", "kind", "words"),
    [
        (KeyError("k"), KeyError, "in job"),
        (KeyError(threading.Lock()), CapdbError, r"^capdb itself failed \(KeyError"),
        (DefinitionError(["one", "two"]), CapdbError, "^one\ntwo$"),
    ],
)
def test_an_exception_in_a_worker_is_no_crash(error, kind, words):
    def job():
        raise error

    with pytest.raises(kind, match=words):
        run_isolated(job, Budget(), None)


def test_a_worker_does_not_finalize_its_parents_garbage(tmp_path):
    holder = threading.Event()
    finalizer = weakref.finalize(holder, (tmp_path / "finalized").touch)
    holder.cycle = holder
    gc.collect()  # Now it is old, and only a full collection finds it.
    del holder
    run_isolated(gc.collect, Budget(), None)
    assert (tmp_path / "finalized").exists() != finalizer.alive


STARTS_A_PROGRAM = """
import os, subprocess, tempfile, time
tempfile.mkstemp() if {is_tool} else None
subprocess.Popen(["setsid", "sleep", "600"])
open({ready!r}, "w").close()
time.sleep(600)
"""
HOLDS_THE_GIL = """
import ctypes, itertools
create = map(ctypes.PyDLL(None).creat, [{ready!r}.encode()], [0o600])
sum(itertools.chain(create, itertools.repeat(0)))
"""
PARENT = """
import functools, sys
from capdb.support import supervisor, workers
job = functools.partial(exec, sys.argv[1], {{}})
if {is_tool}:
    list(supervisor.supervised(job, "", 600))
else:
    workers.run_isolated(job, workers.Budget(), None)
"""


def _is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(
    ("code", "is_tool"),
    [(STARTS_A_PROGRAM, True), (STARTS_A_PROGRAM, False), (HOLDS_THE_GIL, False)],
    ids=["tool", "worker", "worker holding the GIL"],
)
def test_nothing_outlives_a_parent_that_is_killed(tmp_path, code, is_tool):
    ready, temporary = tmp_path / "ready", tmp_path / "temporary"
    temporary.mkdir()
    scripts = [each.format(ready=str(ready), is_tool=is_tool) for each in (PARENT, code)]
    environment = os.environ | {"TMPDIR": str(temporary)}
    with psutil.Popen([sys.executable, "-c", *scripts], env=environment) as parent:
        while not ready.exists():
            assert parent.poll() is None
            time.sleep(0.05)
        family = parent.children(recursive=True)
        parent.send_signal(signal.SIGKILL)
    deadline = time.monotonic() + 60
    while (survivors := list(filter(_is_alive, family))) and time.monotonic() < deadline:
        time.sleep(0.05)
    for survivor in survivors:
        survivor.kill()
    assert (bool(family), survivors, list(temporary.iterdir())) == (True, [], [])
