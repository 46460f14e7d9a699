"""No workflow hangs or dies with a file, a function or a fix."""

import ctypes
import sys
import time
from dataclasses import replace

import pytest
import tvm

import capdb
import kernels
from capdb.fixes import graph
from capdb.measure.schedule import module as module_measuring

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="workers are forked on Linux alone")
CHROME = "chrome-webgpu-no-f16"


def too_wide(*names):
    functions = {name: kernels.launch(tx=512 + len(name)) for name in names}
    return tvm.IRModule({n: f.with_attr("global_symbol", n) for n, f in functions.items()})


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--timeout", 1), "stopped while loading it: it took over 1 s"),
        (("--timeout", 0), "expected a number of seconds above 0"),
        (("--max-memory", "12"), "write a size like 4GiB"),
    ],
)
def test_fix_takes_checks_budget(cli, write, options, cause):
    status, _, err = cli("fix", write("k.py", "while True: pass"), "-d", CHROME, *options)
    assert (status, cause in err) == (2, True)


@pytest.mark.parametrize("command", ["verify", "harness"])
def test_a_file_is_never_first_run_in_this_process(cli, write, tmp_path, command):
    """It is checked without a fault, and ends the process that runs it next."""
    ran = tmp_path / "ran"
    once = f"import os\nif os.path.exists({str(ran)!r}): os._exit(3)\nopen({str(ran)!r}, 'w')\n"
    path = write("k.py", once + kernels.kernel_source("B[tx] = A[tx]"))
    output = ("-o", tmp_path / "site") * (command == "harness")
    status, _, err = cli(command, path, "-d", CHROME, *output)
    assert (status, "the process ended (exit status 3) while loading it" in err) == (2, True)


def test_a_function_that_hangs_is_lowered_once_and_kept(write, monkeypatch):
    measure, log = module_measuring.measure_function, write("log", "")

    def hanging(name, *rest):
        if name == "slow":
            log.write_text(log.read_text() + "x")
            time.sleep(600)
        return measure(name, *rest)

    monkeypatch.setattr(module_measuring, "measure_function", hanging)
    module = too_wide("quick", "slow")
    result = capdb.fix(module, CHROME, timeout=4)
    [finding] = result.report.findings
    assert (finding.function, finding.reason) == ("slow", capdb.Reason.OVER_BUDGET)
    assert ([step.function for step in result.steps], log.read_text()) == (["quick"], "x")
    assert result.module["slow"].same_as(module["slow"])


def hoard():
    kept = []
    while True:
        kept.append(b"x" * 2**24)


@pytest.mark.parametrize(
    ("trouble", "cause"), [(hoard, "over 256 MiB"), (lambda: ctypes.string_at(0), "SIGSEGV")]
)
def test_a_fix_that_explodes_costs_only_its_function(monkeypatch, trouble, cause):
    [fold] = [each for each in graph.all_fixes() if each.id == "fold-threads"]

    def rewrite(function, problem):
        is_bad = function.attrs["global_symbol"] == "bad"
        return trouble() if is_bad else fold.rewrite(function, problem)

    fixes = [replace(f, rewrite=rewrite) if f is fold else f for f in graph.all_fixes()]
    monkeypatch.setattr(graph, "all_fixes", lambda: fixes)
    result = capdb.fix(too_wide("bad", "good"), CHROME, max_memory=2**28)
    assert [step.function for step in result.steps] == ["good"]
    assert cause in {(d.fix, d.function): d.reason for d in result.declined}["fold-threads", "bad"]


def test_without_the_cache_fix_measures_afresh(monkeypatch):
    function, measure, names = kernels.launch(tx=64), module_measuring.measure_function, []
    capdb.check(function, CHROME)
    monkeypatch.setattr(
        module_measuring, "measure_function", lambda *a: names.append(a[0]) or measure(*a)
    )
    assert (capdb.fix(function, CHROME).report.ok, names) == (True, [])
    assert capdb.fix(function, CHROME, cache=False).module.same_as(function)
    assert names == ["main"]
