"""What a checked file does to its worker does not happen to capdb."""

import json
import random
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import tvm

import capdb
import kernels
from capdb.measure import checked_files
from capdb.measure.schedule import module as module_measuring
from capdb.support import workers

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="workers are forked on Linux alone")
GOOD = kernels.kernel_source("B[tx] = A[tx]")
SEGFAULT = "import ctypes\nctypes.string_at(0)"
STARTS_A_CHILD = """
import subprocess, sys, time
child = subprocess.Popen(["sleep", "600"])
open({pids!r}, "w").write(f"{{child.pid}} ")
{then}
"""


def is_gone(pid):
    try:
        psutil.Process(pid).wait(5)
    except psutil.TimeoutExpired:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        pass
    return True


@pytest.mark.parametrize(
    ("code", "options", "cause"),
    [
        (SEGFAULT, (), "TVM crashed (SIGSEGV) while loading it"),
        ("import os\nos._exit(0)", (), "the process ended (exit status 0) while loading it"),
        ("raise KeyboardInterrupt", (), "the process ended"),
        ("input()", (), "EOFError"),
        ("while True: print('x')", ("--timeout", 3), "stopped while loading it: it took over 3 s"),
        ("x = []\nwhile True: x.append(b'x' * 2**24)", ("--max-memory", "256MiB"), "over 256 MiB"),
    ],
)
def test_the_other_files_are_still_checked(write, cli, code, options, cause):
    files = write("bad.py", code), write("good.py", GOOD)
    status, output, _ = cli("check", *files, "-d", "sm_86", "--format", "json", *options)
    report = json.loads(output)
    assert (status, report["ok"], len(report["kernels"])) == (2, False, 1)
    [error] = report["file_errors"]
    assert error.startswith(str(files[0]))
    assert cause in error


def test_nothing_that_a_script_prints_gets_into_the_report(write, capfd):
    noise = (
        "import os, sys\nos.write(1, b'raw')\nos.system('echo shell')\nsys.__stdout__.write('x')"
    )
    assert capdb.check(write("k.py", f"{GOOD}\n{noise}\nprint('plain')"), "sm_86").ok
    output, errors = capfd.readouterr()
    assert (output, all(word in errors for word in ("raw", "shell", "plain"))) == ("", True)


def test_a_script_may_use_standard_error_as_a_file(write, capfd):
    uses = """import faulthandler, subprocess, sys
faulthandler.enable()
sys.stderr.reconfigure(line_buffering=True)
sys.stderr.buffer.write(b"bytes")
subprocess.run(["echo", "child"], stdout=sys.stderr)
"""
    assert capdb.check(write("k.py", f"{GOOD}\n{uses}"), "sm_86").ok
    output, errors = capfd.readouterr()
    assert (output, "bytes" in errors, "child" in errors) == ("", True, True)


def test_what_a_script_starts_is_stopped_with_it(write):
    pids = write("pids", "")
    capdb.check(write("k.py", GOOD + STARTS_A_CHILD.format(pids=str(pids), then="")), "sm_86")
    assert is_gone(int(pids.read_text()))


def test_a_function_that_hangs_costs_only_itself(write, monkeypatch):
    measure = module_measuring.measure_function
    monkeypatch.setattr(
        module_measuring,
        "measure_function",
        lambda name, *rest: time.sleep(600) if name == "slow" else measure(name, *rest),
    )
    module = tvm.IRModule({n: kernels.shared(len(n), name=n) for n in ("quick", "slow")})
    report = capdb.check(write("m.json", tvm.ir.save_json(module)), "sm_86", timeout=3)
    finding = kernels.only(report, "not-analyzed")
    assert (finding.function, "it took over 3 s" in finding.message) == ("slow", True)
    assert [kernel.function for kernel in report.kernels] == ["quick"]


def test_edited_json_gives_a_report_or_a_message(write):
    module = tvm.IRModule({n: kernels.shared(len(n), name=n) for n in ("a", "bb")})
    saved, chance, outcomes = tvm.ir.save_json(module), random.Random(0), set()
    for _ in range(25):
        graph = json.loads(saved)
        at = chance.choice([i for i, n in enumerate(graph["nodes"]) if type(n.get("data")) is dict])
        fields = graph["nodes"][at]["data"]
        fields[chance.choice(list(fields))] = chance.choice([0, at, chance.randrange(at + 1)])
        path = write("edited.json", json.dumps(graph))
        try:
            outcomes.add(type(capdb.check(path, "sm_86", cache=False)))
        except capdb.InputError as error:
            assert str(error).startswith(str(path))
            outcomes.add("crashed" if "crashed" in str(error) else "refused")
    assert outcomes == {capdb.Report, "crashed", "refused"}


def test_fix_survives_a_crash(write, cli):
    status, _, errors = cli("fix", write("bad.py", SEGFAULT), "-d", "sm_86")
    assert (status, "bad.py: TVM crashed (SIGSEGV)" in errors) == (2, True)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_no_process(write, stop):
    pids = write("pids", "")
    path = write("k.py", STARTS_A_CHILD.format(pids=str(pids), then="time.sleep(600)"))
    command = psutil.Popen(
        [sys.executable, "-m", "capdb", "check", path, "-d", "sm_86"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not pids.read_text():
        assert command.poll() is None
        time.sleep(0.05)
    started = command.children(recursive=True)
    command.send_signal(stop)
    assert b"Traceback" not in command.communicate(timeout=30)[1]
    assert (command.returncode >= 128, [is_gone(p.pid) for p in started]) == (True, [True, True])


def test_an_interrupt_does_not_wait_for_c_code():
    code = """if True:
        import hashlib, os, threading
        from capdb.cli.interrupts import prompt_interrupts
        with prompt_interrupts():
            threading.Timer(0.2, os.kill, (os.getpid(), 15)).start()
            hashlib.pbkdf2_hmac("sha256", b"", b"", 2**31 - 1)
    """
    assert subprocess.run([sys.executable, "-c", code], timeout=60).returncode == 128 + 15


def test_where_there_is_no_fork(write, monkeypatch):
    for module in (workers, checked_files):
        monkeypatch.setattr(module, "CAN_FORK", False)
    assert capdb.check(write("good.py", GOOD), "sm_86").ok
    with pytest.raises(capdb.InputError, match="SIGSEGV"):
        capdb.check(write("bad.py", SEGFAULT), "sm_86")


def test_files_from_several_threads(write):
    paths = [write(f"k{n}.py", kernels.kernel_source("B[tx] = A[tx]", tx=n)) for n in range(1, 7)]
    with ThreadPoolExecutor(4) as pool:
        reports = list(pool.map(lambda path: capdb.check(path, "sm_86"), paths))
    assert [report.kernels[0].threads for report in reports] == [1, 2, 3, 4, 5, 6]
