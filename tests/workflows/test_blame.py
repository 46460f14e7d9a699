"""An exception in capdb's own code is called capdb's, and nothing else is."""

import json
from dataclasses import replace

import pytest
import tvm

import capdb
import kernels
from capdb.fixes import graph
from kernels import kernel
from templates import scheduled

CHROME = "chrome-webgpu-no-f16"
OWN = "capdb itself failed (KeyError: 'planted' at capdb/"
WIDE = tvm.IRModule(
    {"main": kernels.kernel("B[tx] = A[tx] * 2.0", kernels.buffers(size=512), tx=512)}
)


def planted(*_):
    raise KeyError("planted")


@pytest.mark.parametrize(
    ("name", "text"),
    [("k.json", tvm.ir.save_json(WIDE)), ("k.py", WIDE["main"].script()), ("k.py", WIDE.script())],
    ids=["json", "script", "printed"],
)
@pytest.mark.parametrize("command", ["check", "fix"])
def test_in_loading(cli, write, monkeypatch, command, name, text):
    monkeypatch.setattr("capdb.measure.schedule.module.find_call_sites", planted)
    status, out, err = cli(command, write(name, text), "-d", CHROME)
    assert (status, OWN in out + err, "malformed" in out + err) == (2, True, False)


def test_the_other_files_are_still_checked(cli, write, monkeypatch):
    monkeypatch.setattr("capdb.readers.ir_json.as_module", planted)
    files = write("k.json", tvm.ir.save_json(WIDE)), write("k.py", WIDE.script())
    status, out, _ = cli("check", *files, "-d", "sm_86", "--format", "json")
    report = json.loads(out)
    assert (status, len(report["kernels"]), OWN in report["file_errors"][0]) == (2, 1, True)


def test_in_an_analysis(monkeypatch):
    monkeypatch.setattr("capdb.backends.barriers.named_barriers", lambda: {}["gone"])
    report = capdb.check(kernel("B[tx] = T.exp(A[tx])"), "sm_86", cache=False)
    [finding] = report.findings
    assert (report.ok, finding.reason) == (False, capdb.Reason.CAPDB_FAILED)
    assert "capdb itself failed (KeyError: 'gone' at capdb/backends/barriers.py:" in finding.message
    assert "TVM" not in finding.message


def test_in_a_fix(monkeypatch):
    fixes = [replace(each, rewrite=planted) for each in graph.all_fixes()]
    monkeypatch.setattr(graph, "all_fixes", lambda: fixes)
    result = capdb.fix(WIDE, CHROME)
    assert {OWN in each.reason for each in result.declined} == {True}


def test_in_verifying_a_fix(monkeypatch):
    monkeypatch.setattr("capdb.execute.comparison.make_arguments", planted)
    [verification] = capdb.fix(WIDE, CHROME, verify=True).verifications
    assert (verification.status, OWN in verification.detail) == ("not verified", True)


def test_in_generating_source(cli, write, monkeypatch):
    monkeypatch.setattr("capdb.workflows.generation.kernel_source", planted)
    status, out, _ = cli("verify", write("k.py", WIDE.script()), "-d", "apple7", "--format", "json")
    assert (status, OWN in out, '"refused"' in out.replace('"refused": false', "")) == (
        2,
        True,
        False,
    )


def test_anywhere_else_in_a_command(cli, write, monkeypatch):
    monkeypatch.setattr("capdb.workflows.check.judge", planted)
    status, _, err = cli("check", write("k.py", WIDE.script()), "-d", CHROME)
    assert (status, len(err.splitlines()), OWN in err) == (2, 1, True)


def test_a_scripts_unprintable_exception_is_the_scripts(write):
    path = write("k.py", "class Odd(Exception):\n    def __str__(self): 1 / 0\nraise Odd")
    with pytest.raises(capdb.InputError, match=r"k\.py:3: cannot load it: Odd"):
        capdb.check(path, CHROME)


@pytest.mark.parametrize("command", ["check", "fix"])
def test_damaged_json_is_malformed(cli, write, command):
    """TVM loads a function that has None for a parameter."""
    saved = json.loads(tvm.ir.save_json(scheduled(lambda x: x + x, ((37,), "float32"))))
    nodes = saved["nodes"]
    [function] = [node for node in nodes if node["type"].endswith("PrimFunc")]
    nodes[function["data"]["params"]]["data"][0] = [node["type"] for node in nodes].index("None")
    status, _, err = cli(command, write("k.json", json.dumps(saved)), "-d", CHROME)
    assert (status, "malformed" in err, "capdb itself" in err) == (2, True, False)
