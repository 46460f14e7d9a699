"""Measuring in several processes."""

import gc
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import psutil
import pytest
import tvm

import capdb
import kernels
from capdb.measure.schedule import module as module_measuring
from capdb.support import workers

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="workers are forked on Linux alone")


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(workers, "_cores", lambda: 2)


def _module():
    return tvm.IRModule({f"f{i}": kernels.shared(4000 * i, name=f"f{i}") for i in range(1, 7)})


def test_results_are_those_of_one_process(monkeypatch):
    forked = capdb.check(_module(), "sm_86")
    monkeypatch.setattr(workers, "_cores", lambda: 1)
    assert capdb.check(_module(), "sm_86") == forked
    assert [k.shared_bytes for k in forked.kernels] == [16_000 * i for i in range(1, 7)]
    assert multiprocessing.active_children() == []


def test_a_crash_costs_only_its_own_function(monkeypatch):
    measure = module_measuring.measure_function

    def crash_on_one(name, *arguments):
        if name == "f2":
            os.kill(os.getpid(), signal.SIGKILL)
        return measure(name, *arguments)

    monkeypatch.setattr(module_measuring, "measure_function", crash_on_one)
    report = capdb.check(_module(), "sm_86")
    finding = kernels.only(report, "not-analyzed")
    assert (finding.function, "SIGKILL" in finding.message, len(report.kernels)) == ("f2", True, 5)


def test_the_job_that_waited_behind_a_crash_is_still_run():
    def job(number):
        return number if number % 20 else os.kill(os.getpid(), signal.SIGKILL)

    before = psutil.Process().children()
    results = dict(workers.run_jobs([partial(job, number) for number in range(100)]))
    crashed = [index for index, each in results.items() if isinstance(each, workers.Crash)]
    assert sorted(crashed) == [0, 20, 40, 60, 80]
    assert all(results[index] == index for index in range(100) if index % 20)
    assert psutil.Process().children() == before


def test_a_check_while_the_program_is_ending():
    program = """
import atexit, capdb, kernels, tvm
module = tvm.IRModule({f"f{i}": kernels.shared(i, name=f"f{i}") for i in range(1, 11)})
capdb.check(kernels.shared(1), "sm_86")
atexit.register(lambda: print(len(capdb.check(module, "sm_86").kernels)))
"""
    tests = Path(__file__).parents[1]
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=tests, capture_output=True, check=True
    )
    assert done.stdout.split() == [b"10"], done.stderr


def test_only_the_very_same_functions_are_remembered():
    module, measured = _module(), []

    def check(**options):
        measured.clear()
        return capdb.check(
            module, "sm_86", progress=lambda name, *_: measured.append(name), **options
        )

    check()
    module["f1"] = kernels.shared(7, name="f1")
    assert (check().kernels[0].shared_bytes, measured) == (28, ["f1"])
    check(cache=False)
    assert len(measured) == 6


def test_checks_from_several_threads():
    modules = [_module() for _ in range(3)]
    with ThreadPoolExecutor(3) as pool:
        reports = list(pool.map(lambda module: capdb.check(module, "sm_86"), modules))
    assert [len(report.errors) for report in reports] == [3, 3, 3]


def _process_state():
    handlers = [signal.getsignal(number) for number in signal.valid_signals()]
    stack_size = threading.stack_size()
    threading.stack_size(stack_size)  # Asking for it resets it.
    collector = gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()
    return collector, stack_size, handlers, dict(os.environ)


@pytest.mark.parametrize("source", ["a function", "a module", "a file"])
def test_a_check_leaves_its_callers_process_as_it_is(write, source):
    checked = kernels.shared(5) if source == "a function" else _module()
    if source == "a file":
        checked = write("m.json", tvm.ir.save_json(checked))
    before, during = _process_state(), []
    capdb.check(checked, "sm_86", cache=False, progress=lambda *_: during.append(_process_state()))
    assert during
    assert all(state == before for state in (*during, _process_state()))
