"""Inputs on which a safe fix could change results, or hide a finding that it has not cured."""

import re

import numpy as np
import pytest
import tvm

import capdb
from campaign.cases import make_case
from capdb.execute.runtimes import run
from capdb.fixes.definition import NotApplicableError
from capdb.fixes.unscheduling import recover_matmul
from corpus.judges import chromium_refusal
from fix_cases import CHROME, DEFAULT
from kernels import buffers, kernel, parse


def declined(function, fix, device=DEFAULT):
    result = capdb.fix(function, device)
    assert not result.report.ok
    assert fix not in [step.fix for step in result.steps]
    return {each.fix: each.reason for each in result.declined}[fix]


def test_a_reduction_in_a_while_loop_is_folded(chromium):
    body = """
        s = T.alloc_buffer((1024,), "float32", scope="shared")
        d = T.alloc_buffer((1,), "int32", scope="local")
        s[tx] = A[bx, tx]
        d[0] = 512
        T.tvm_storage_sync("shared")
        while d[0] > 0:
            if tx < d[0]:
                s[tx] = s[tx] + s[tx + d[0]]
            T.tvm_storage_sync("shared")
            d[0] = d[0] // 2
        A[bx, tx] = A[bx, tx] / s[0]
    """
    result = capdb.fix(kernel(body, 'A: T.Buffer((2, 1024), "float32")', bx=2, tx=1024), CHROME)
    assert result.report.ok, result.declined
    assert chromium_refusal(chromium, result.module, CHROME) is None
    values = np.arange(2048, dtype="float32").reshape(2, 1024)
    expected = values / values.sum(1, keepdims=True)
    run(result.module, [values])
    np.testing.assert_allclose(values, expected, rtol=1e-5)


def test_a_reduction_of_bools_is_written_out():
    result = capdb.fix(make_case("webgpu", 501189), CHROME, unsafe=True)
    assert [each for each in result.declined if "rolled back" in each.reason] == []
    given, output = np.arange(28) < 8, np.zeros(8, bool)
    run(make_case("webgpu", 501189), [given, output, 1], serial=True)
    np.testing.assert_array_equal(output[:4], given.reshape(4, 7).any(1))


def test_a_loop_count_that_only_some_threads_bind_is_not_taken_for_everyones():
    body = """
        if tx >= 32:
            rounds: T.let = A[0]
            for k in range(rounds):
                T.tvm_storage_sync("shared")
                B[tx] = B[tx] + k
    """
    assert "different numbers of rounds" in declined(
        kernel(body, buffers("int32")), "uniform-barriers"
    )


def test_a_condition_that_is_written_through_a_view_still_differs_by_thread():
    body = """
        s = T.alloc_buffer((64,), "int32", scope="shared")
        own = T.alloc_buffer((1,), "int32", scope="local")
        view = T.decl_buffer((1,), "int32", data=own.data, scope="local")
        view[0] = tx % 2
        if own[0] > 0:
            s[tx] = A[tx]
            T.tvm_storage_sync("shared")
            B[tx] = s[tx]
    """
    result = capdb.fix(kernel(body, buffers("int32", 64)), DEFAULT)
    given, output = np.arange(64, dtype="int32"), np.zeros(64, "int32")
    run(result.module, [given, output])
    assert result.steps
    np.testing.assert_array_equal(output, given * (given % 2))


def test_every_turn_gets_a_value_that_is_read_at_a_barrier():
    body = """
        s = T.alloc_buffer((1,), "int32", scope="shared")
        own = T.alloc_buffer((1,), "int32", scope="local")
        if tx == 0:
            s[0] = A[0]
        own[0] = T.call_extern("int32", "workgroupUniformLoad", T.call_extern("int32", "&", s[0]))
        B[tx] = own[0] + tx
    """
    result = capdb.fix(kernel(body, buffers("int32", 512), tx=512), DEFAULT)
    output = np.zeros(512, "int32")
    run(result.module, [np.full(512, 7, "int32"), output])
    assert result.report.ok, result.declined
    np.testing.assert_array_equal(output, 7 + np.arange(512))


def staging(source, target):
    return parse(f"""
        @T.prim_func(s_tir=True)
        def main(A: T.Buffer((8192,), "float32"), B: T.Buffer((8192,), "float32")):
            S = T.sblock_alloc_buffer((8192,), "float32", scope="shared")
            L = T.sblock_alloc_buffer((8192,), "float32", scope="local")
            for b in T.thread_binding(1, "blockIdx.x"):
                for t in T.thread_binding(64, "threadIdx.x"):
                    for k in range(128):
                        with T.sblock("own"):
                            i = T.axis.spatial(8192, t * 128 + k)
                            L[i] = A[i] * 2.0
                    for k in range(128):
                        with T.sblock("stage"):
                            i = T.axis.spatial(8192, t * 128 + k)
                            S[i] = {source}[i]
                    for k in range(128):
                        with T.sblock("use"):
                            i = T.axis.spatial(8192, t * 128 + k)
                            {target}[i] = S[8191 - i]
    """)


@pytest.mark.parametrize(("source", "target", "factor"), [("L", "B", 2), ("A", "A", 1)])
def test_only_a_copy_of_an_input_is_dropped(source, target, factor):
    result = capdb.fix(staging(source, target), DEFAULT)
    assert "drop-staging" not in [step.fix for step in result.steps]
    given = np.arange(8192, dtype="float32")
    named = {"A": given.copy(), "B": np.zeros_like(given)}
    run(result.module, list(named.values()))
    np.testing.assert_array_equal(named[target], factor * given[::-1])


def test_buffers_that_share_memory_are_not_packed_apart():
    names = [f"X{i}" for i in range(9)]
    body = f"""
        X0[tx] = X1[tx]
        X2[tx] = view[tx] + {" + ".join(f"{name}[tx]" for name in names[3:])}
    """
    view = 'view = T.decl_buffer((64,), "float32", data=X0.data)'
    function = kernel(body, buffers(size=128, names=names), before=view)
    arguments = [np.full(128, 2.0**i, "float32") for i in range(9)]
    result = capdb.fix(function, DEFAULT)
    run(result.module, arguments, serial=True)
    assert [step.fix for step in result.steps] == ["pack-buffers"]
    np.testing.assert_array_equal(arguments[2][:64], 2 + sum(2**i for i in range(3, 9)))


def test_packed_buffers_stay_aligned_for_vectors():
    names = [f"X{i}" for i in range(33)]
    total = " + ".join(f"{name}[tx * 4 + v]" for name in names[1:])
    body = f"for v in T.vectorized(4):\n    X0[tx * 4 + v] = {total}"
    result = capdb.fix(kernel(body, buffers(size=9, names=names), tx=2), "apple7")
    assert result.report.ok, result.declined
    simplified = tvm.tirx.transform.StmtSimplify()(tvm.IRModule({"main": result.module})).script()
    starts = re.findall(r"packed\[\w+ \* 4 \+ v \+ (\d+)\]", simplified)
    assert starts
    assert {int(start) % 4 for start in starts} == {0}


def test_virtual_threads_do_not_share_a_spilled_array():
    body = """
        v = T.launch_thread("vthread.x", 2)
        table = T.alloc_buffer((20000,), "int32", scope="local")
        for i in range(20000):
            table[i] = i + v
        T.tvm_storage_sync("shared")
        B[v * 64 + tx] = table[A[tx]]
    """
    assert "virtual thread" in declined(kernel(body, buffers("int32")), "spill-to-storage")


def test_a_grid_that_int32_cannot_count_is_not_folded():
    function = kernel(
        "if bx == 65534 and by == 69999:\n    B[tx] = A[tx]", bx=65535, by=70000, tx=64
    )
    assert "4,587,450,000" in declined(function, "fold-grid")


def test_an_array_that_carries_a_value_between_launches_is_not_moved():
    function = parse("""
        @T.prim_func(s_tir=True)
        def main(A: T.Buffer((4, 64), "float32"), B: T.Buffer((64,), "float32")):
            total = T.alloc_buffer((64,), "float32", scope="shared")
            for step in range(4):
                tx = T.launch_thread("threadIdx.x", 64)
                total[tx] = T.if_then_else(step > 0, total[tx], 0.0) + A[step, tx]
                B[tx] = total[tx]
    """)
    assert "earlier launch" in declined(function, "move-allocations")


PRODUCT = """
    @T.prim_func(s_tir=True)
    def main(A: T.Buffer((8, 8), "float32"), C: T.Buffer((8, 8), "float32")):
        T.func_attr({"tirx.is_scheduled": True})
        L = T.sblock_alloc_buffer((8, 8), "float32", scope="local")
        for i in T.thread_binding(8, "blockIdx.x"):
            for j in T.thread_binding(8, "threadIdx.x"):
                with T.sblock("zero"):
                    a, b = T.axis.remap("SS", [i, j])
                    L[a, b] = 0.0
                for again, k in T.grid(1, 8):
                    with T.sblock("sum"):
                        a, b = T.axis.remap("SS", [i, j])
                        c = T.axis.reduce(8, k)
                        L[a, b] = L[a, b] + A[a, c] * A[c, b]
                with T.sblock("out"):
                    x, y = T.axis.remap("SS", [i, j])
                    C[x, y] = L[x, y]
"""


def test_a_plain_product_is_recovered():
    a, c = np.arange(64, dtype="float32").reshape(8, 8), np.zeros((8, 8), "float32")
    run(recover_matmul(parse(PRODUCT)), [a, c], serial=True)
    np.testing.assert_array_equal(c, a @ a)


@pytest.mark.parametrize(
    "change",
    [
        ("T.grid(1, 8)", "T.grid(1, 4)"),
        ("T.grid(1, 8)", "T.grid(2, 8)"),
        ("reduce(8, k)", "reduce(8, k // 2)"),
        ("= L[a, b] +", "= L[b, a] +"),
        ('(8, "blockIdx.x")', '(4, "blockIdx.x")'),
        ("C[x, y] =", "C[x, x] ="),
        ("C[x, y] =", "C[0, y] ="),
    ],
)
def test_what_only_resembles_a_product_is_not_recovered(change):
    with pytest.raises(NotApplicableError):
        recover_matmul(parse(PRODUCT.replace(*change)))


@pytest.mark.parametrize(
    ("fix", "length", "threads"), [("fold-threads", 4, 512), ("spill-to-storage", 20000, 64)]
)
def test_a_stray_write_is_not_hidden_in_the_next_row(fix, length, threads):
    body = f"""
        own = T.alloc_buffer(({length},), "float32", scope="local")
        for i in range({length}):
            own[i] = A[tx] + T.Cast("float32", i)
        if tx > {threads // 2}:
            own[tx % 2 - 1] = 0.0
        B[tx] = own[tx % 4] + own[T.Cast("int32", A[0])]
    """
    result = capdb.fix(kernel(body, tx=threads), DEFAULT)
    assert "out-of-bounds" in {each.rule for each in result.report.errors}
    assert "hide the out-of-bounds" in {each.fix: each.reason for each in result.declined}[fix]
