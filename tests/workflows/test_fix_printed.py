"""`fix` on printed modules that TVM cannot parse back whole."""

import json
from dataclasses import replace

import numpy as np
import pytest
import tvm
from tvm import relax

import capdb
import kernels
from capdb.execute.runtimes import run
from capdb.fixes import graph
from capdb.readers.printed import PrintedModule
from capdb.readers.script import read_piece

CHROME = "chrome-webgpu-no-f16"
WIDE = """
@T.prim_func(s_tir=True, private=True)
def wide(a: T.handle, b: T.handle):
    n = T.int64()
    A = T.match_buffer(a, (n,), "float32")
    B = T.match_buffer(b, (n,), "float32")
    bx = T.launch_thread("blockIdx.x", (n + 511) // 512)
    tx = T.launch_thread("threadIdx.x", T.int64(512))
    if bx * 512 + tx < n:
        B[bx * 512 + tx] = A[bx * 512 + tx] * 2.0
"""


@pytest.fixture(scope="module")
def dump():
    """`main` has a weight that printing leaves out, and bounds the kernel that is too wide."""
    builder, rows = relax.BlockBuilder(), tvm.tirx.Var("rows", "int64")
    wide = builder.add_func(kernels.parse(WIDE), "wide")
    builder.add_func(kernels.kernel("B[tx] = A[tx]", name="good"), "good")
    x = relax.Var("x", relax.TensorType((rows,), "float32"))
    with builder.function("main", [x], {"tir_var_upper_bound": {"rows": 4096}}):
        doubled = builder.emit(relax.call_tir(wide, [x], x.ty))
        builder.emit_func_output([doubled, relax.const(np.ones(8, "float32"))])
    return builder.get().script() + "\n# A note.\n"


def members(text):
    return {member.name: member.text for member in PrintedModule.split(text).members}


def test_only_the_fixed_functions_change(dump, cli, write):
    path = write("dump.py", dump)
    status, out, _ = cli("fix", path, "-d", CHROME, "--in-place", "--verify", "--diff")
    assert (status, "--- before/wide" in out, "verified  wide" in out) == (0, True, True)
    text = path.read_text()
    before, after = members(dump), members(text)
    assert [name for name in before if before[name] != after[name]] == ["wide"]
    assert ("metadata[" in after["main"], text.endswith("# A note.\n")) == (True, True)
    assert capdb.check(path, CHROME).findings == []  # The bound still reaches it.
    [piece] = [each for each in PrintedModule.split(text).kernel_pieces() if "wide" in each.names]
    a, b = np.arange(1000, dtype="float32"), np.zeros(1000, "float32")
    run(read_piece(piece)["wide"], [a, b])
    np.testing.assert_array_equal(b, a * 2)


def test_a_part_is_never_handed_out_as_the_module(dump, cli, write, tmp_path):
    path, output = write("dump.py", dump), tmp_path / "out.json"
    status, _, err = cli("fix", path, "-d", CHROME, "-o", output)
    assert (status, output.exists(), "main can only be kept as text" in err) == (2, False, True)
    result = capdb.fix(path, CHROME)
    assert (result.module, members(result.text).keys()) == (None, members(dump).keys())


def test_an_unreadable_function_is_reported_and_kept(dump, cli, write):
    broken = dump.replace("B[tx] = A[tx]", "B[tx] = T.no_such(tx)")
    path = write("dump.py", broken)
    status, out, _ = cli("fix", path, "-d", CHROME, "--in-place", "--format", "json")
    result = json.loads(out)
    [finding] = result["findings"]
    assert (status, finding["rule"], finding["function"]) == (2, "not-analyzed", "good")
    assert "T.no_such" in broken.splitlines()[finding["location"]["line"] - 1]
    assert [step["function"] for step in result["steps"]] == ["wide"]
    assert members(path.read_text())["good"] == members(broken)["good"]


def test_an_interface_is_not_retyped_without_its_callers(dump, write):
    half = dump.replace("float32", "float16")
    result = capdb.fix(write("dump.py", half), CHROME, unsafe=True)
    reasons = {each.reason for each in result.declined if each.fix == "retype-interfaces"}
    assert (result.report.ok, result.interface_changes) == (False, [])
    assert ["changes callers too" in reason for reason in reasons] == [True]


def test_a_fix_that_does_not_parse_back_is_undone(dump, write, monkeypatch):
    [fold] = [each for each in graph.all_fixes() if each.id == "fold-threads"]

    def rewrite(*arguments):
        return fold.rewrite(*arguments).with_attr("table", tvm.runtime.tensor(np.ones(4)))

    fixes = [replace(f, rewrite=rewrite) if f is fold else f for f in graph.all_fixes()]
    monkeypatch.setattr(graph, "all_fixes", lambda: fixes)
    result = capdb.fix(write("dump.py", dump), CHROME)
    assert (result.steps, result.text, result.report.ok) == ([], dump, False)
    assert any("cannot parse the result back" in each.reason for each in result.declined)


def test_a_fixed_function_still_calls_its_callee(write):
    text = """
@I.ir_module
class Module:
    @T.prim_func(private=True, s_tir=True)
    def twice(x: T.float32) -> T.float32:
        return x * 2.0

    @T.prim_func(s_tir=True)
    def wide(A: T.Buffer((512,), "float32")):
        tx = T.launch_thread("threadIdx.x", 2048)
        if tx < 512:
            A[tx] = Module.twice(A[tx])

    @R.function
    def main():
        return metadata["ir.GenericConst"][0]
"""
    result = capdb.fix(write("dump.py", text), "sm_86")
    assert ([step.function for step in result.steps], result.report.errors) == (["wide"], [])
    assert "Module.twice(" in members(result.text)["wide"]
