"""A case for each kind of OpenCL that TVM writes and PoCL refuses."""

import numpy as np
import pytest

import capdb
from capdb.execute.runtimes import run
from corpus.judges import opencl_source
from kernels import FLOATS, buffers, kernel

DEVICE = "adreno-750"
_VECTOR = "for v in T.vectorized({}):\n    "
_GATHERED = "B[T.Ramp(tx * 2, 1, 2)] = A[T.Ramp(tx, 2, 2)] + T.Broadcast(A[0], 2)"
_JOINED = "B[T.Ramp(tx * 2, 1, 2)] = T.Shuffle([A[tx], A[tx + 9]], [0, 1])"
_COMPARED = "B[tx * 4 + v] = T.Select(T.EQ(tx < 9, A[tx * 4 + v] > 0.0), 1.0, 2.0)"
_HELD = "held: T.let = A[tx * 4 + v] > 0.0\n    B[tx * 4 + v] = T.Select(held, 1.0, A[tx * 4 + v])"


def counter(name):
    return kernel(f"for {name} in range(9):\n    B[tx] = T.sqrt(T.abs(B[tx] + A[tx + {name}]))")


FIXABLE = {
    "keyword": lambda: counter("local"),
    "macro": lambda: counter("M_PI"),
    "hidden-function": lambda: counter("sqrt"),
    "remainder-of-bytes": lambda: kernel("B[tx] = A[tx] % T.int8(3)", buffers("int8")),
    "choice-of-shorts": lambda: kernel(
        "x: T.let = A[tx]\nB[tx] = T.Select(tx < 9, x * x, x)", buffers("int16")
    ),
    "conditions-of-two-kinds": lambda: kernel(_VECTOR.format(4) + _COMPARED),
    "constant-bits": lambda: kernel('B[tx] = A[tx] + T.reinterpret("float32", T.int32(33))'),
    "six-lanes": lambda: kernel(_VECTOR.format(6) + "B[tx * 6 + v] = A[tx * 6 + v]"),
    "conditions-in-a-variable": lambda: kernel(_VECTOR.format(4) + _HELD),
}
REFUSED = {
    "bool-scalar": lambda: kernel("B[tx] = T.Select(flag, A[tx], 0.0)", f"{FLOATS}, flag: T.bool"),
    "kernel-name": lambda: kernel("B[tx] = A[tx]", name="_"),
    "gathered-bytes": lambda: kernel(_GATHERED, buffers("int8")),
    "joined-lanes": lambda: kernel(_JOINED),
    "atomic-of-cuda": lambda: kernel(
        'T.evaluate(T.call_extern("int32", "atomicAdd", T.address_of(B[0]), A[tx]))',
        buffers("int32"),
    ),
}


@pytest.mark.parametrize("name", FIXABLE | REFUSED)
def test_what_pocl_refuses_is_an_error(name, pocl):
    function = (FIXABLE | REFUSED)[name]()
    assert not pocl(opencl_source(function)).accepted
    assert not capdb.check(function, DEVICE).ok


@pytest.mark.parametrize("name", FIXABLE)
def test_it_is_fixed(name, pocl):
    result = capdb.fix(FIXABLE[name](), DEVICE, verify=True)
    assert result.report.ok
    assert [each.status for each in result.verifications] == ["verified"]
    assert pocl(opencl_source(result.module)).accepted


@pytest.mark.usefixtures("pocl")
def test_the_remainder_of_bytes_is_numpys():
    numbers, rest = np.arange(-32, 4064).astype(np.int8), np.zeros(4096, np.int8)
    fixed = capdb.fix(FIXABLE["remainder-of-bytes"](), DEVICE).module
    assert run(fixed, [numbers, rest]) == "OpenCL"
    assert np.array_equal(rest[:64], numbers[:64] % 3)


def test_a_choice_between_plain_bytes_is_no_error(pocl):
    function = kernel("B[tx] = T.Select(tx < 9, A[tx], A[0])", buffers("int8"))
    assert pocl(opencl_source(function)).accepted
    assert capdb.check(function, DEVICE).findings == []


def test_a_keyword_of_cpp_is_an_error_on_metal_alone(pocl):
    assert pocl(opencl_source(counter("template"))).accepted
    report = capdb.check(counter("template"), [DEVICE, "apple7"])
    assert [each.device for each in report.errors] == ["apple7"]
    assert capdb.fix(counter("template"), "apple7").report.ok
