"""Kernels that compile, and compute something else than they say."""

import re
import subprocess

import numpy as np
import pytest

import capdb
from campaign import results
from campaign.cases import family_of
from campaign.compilers import build
from capdb.drivers.nvcc import find_nvcc
from capdb.drivers.opencl import OpenClKernel
from corpus.judges import generated, opencl_source
from kernels import buffers, kernel, only

OPENCL = "adreno-750"
_VECTOR = "for v in T.vectorized(4):\n    "
_KEPT = 'kept = T.alloc_buffer((4,), "bool", scope="local")\n'
_NUMBERS = np.arange(-100, 156, dtype=np.int32)
ON_OPENCL = {
    "private-bools": (
        f"{_KEPT}{_VECTOR}kept[v] = T.Cast('bool', A[i])\n{_VECTOR}B[i] = T.Cast('int32', kept[v])",
        "int32",
        _NUMBERS != 0,
    ),
    "let-under-a-condition": (
        f"{_VECTOR}held: T.let = T.if_then_else(A[i] > 0, A[i], 0)\n    B[i] = held + 1",
        "int32",
        np.maximum(_NUMBERS, 0) + 1,
    ),
    "condition-as-a-byte": (f"{_VECTOR}B[i] = T.Cast('int8', A[i] > 0)", "int8", _NUMBERS > 0),
    "to-bool-and-back": (
        f"{_VECTOR}B[i] = T.Cast('int32', T.Cast('bool', A[i]))",
        "int32",
        _NUMBERS != 0,
    ),
}


def from_int32(body, dtype):
    params = f"{buffers('int32', 256, 'A')}, {buffers(dtype, 256, 'B')}"
    return kernel(body.replace("[i]", "[tx * 4 + v]"), params)


def on_pocl(function, dtype):
    output = np.zeros(256, dtype)
    source = opencl_source(function)
    arrays = [_NUMBERS.copy()] * ("A_ptr" in source) + [output]
    OpenClKernel(source, "main_kernel").launch(arrays, (1, 1, 1), (64, 1, 1))
    return output


@pytest.mark.usefixtures("pocl")
@pytest.mark.parametrize("name", ON_OPENCL)
def test_vectorized_loops_on_opencl(name):
    body, dtype, expected = ON_OPENCL[name]
    function = from_int32(body, dtype)
    assert not np.array_equal(on_pocl(function, dtype), expected)
    assert not capdb.check(function, OPENCL).ok
    assert np.array_equal(on_pocl(capdb.fix(function, OPENCL).module, dtype), expected)


@pytest.mark.usefixtures("pocl")
@pytest.mark.parametrize("device", [OPENCL, "apple7", "sm_90"])
def test_a_vector_that_is_stored_in_another_type(device):
    function = from_int32(
        "B[T.Ramp(tx * 4, 1, 4)] = T.Cast('int64x4', T.Ramp(tx * 4, 1, 4))", "int64"
    )
    assert not np.array_equal(on_pocl(function, "int64"), np.arange(256))
    assert "int32x4" in only(capdb.check(function, device), "unsupported-feature").message


@pytest.mark.usefixtures("pocl")
def test_bytes_still_wrap_once_their_loop_is_no_longer_vectorized():
    byte = "T.Cast('uint8', A[i])"
    function = from_int32(f"{_VECTOR}B[i] = {byte} * T.uint8(7) > {byte}", "bool")
    expected = _NUMBERS.astype(np.uint8) * np.uint8(7) > _NUMBERS.astype(np.uint8)
    assert np.array_equal(on_pocl(capdb.fix(function, OPENCL).module, "bool"), expected)


def test_a_constant_of_float8_keeps_its_value_when_it_is_widened():
    dtype = "float8_e5m2"
    function = kernel(f"B[tx] = A[tx] + T.cos(T.{dtype}(-7.5))", buffers(dtype))  # That is -8.
    result = capdb.fix(function, "sm_90", verify=True)
    assert [each.status for each in result.verifications] == ["verified"]


def test_a_vectorized_mask_on_cuda():
    function = from_int32(f"{_VECTOR}B[i] = A[i] > 0", "bool")
    assert "*(ushort4*)(B_ptr" in build(function, "sm_90")[0]  # Eight bytes, in the place of four.
    assert "bool" in only(capdb.check(function, "sm_90"), "unsupported-feature").message
    result = capdb.fix(function, "sm_90")
    assert result.report.ok
    assert "ushort4" not in build(result.module, "sm_90")[0]


@pytest.mark.usefixtures("nvcc")
def test_a_subnormal_constant_on_cuda(tmp_path):
    def as_nvcc_reads_it(function):
        (tmp_path / "k.cu").write_text(build(function, "sm_90")[0])
        subprocess.run([find_nvcc(), "-arch=sm_90", "-ptx", "-w", "k.cu"], cwd=tmp_path, check=True)
        bits = re.search(r"0f([0-9A-F]{8})", (tmp_path / "k.ptx").read_text())[1]
        return np.uint32(int(bits, 16)).view(np.float32)

    function = kernel("B[tx] = T.max(A[tx], T.float32(1e-40))")
    if as_nvcc_reads_it(function) == np.float32(1e-40):
        pytest.skip("this nvcc rounds it correctly")
    assert "1e-40" in only(capdb.check(function, "sm_90"), "unsupported-feature").message
    result = capdb.fix(function, "sm_90")
    assert result.report.ok
    assert as_nvcc_reads_it(result.module) == np.float32(1e-40)
    assert capdb.check(kernel("B[tx] = T.max(A[tx], T.float32(2e-38))"), "sm_90").ok


@pytest.mark.parametrize(
    ("device", "suffix"), [(OPENCL, "cl"), ("apple7", "metal"), ("sm_90", "cu")]
)
def test_an_assertion_in_a_kernel(write, device, suffix):
    function = kernel('assert A[tx] > 0.0, "negative"\nB[tx] = A[tx]')
    source = generated(function, capdb.get_device(device).target())
    for checked in (function, write(f"k.{suffix}", source)):
        assert any("assertion" in each.message for each in capdb.check(checked, device).errors)


def test_an_overload_that_may_be_missing_is_unknown():
    function = kernel('B[tx] = T.call_pure_extern("uint32", "exp", A[tx])', buffers("uint32"))
    assert not capdb.check(function, "sm_90").complete


def test_verifying_a_call_with_too_many_arguments():
    value = 'T.call_pure_extern("float32", "exp", A[tx], A[0])'
    function = kernel(f"B[tx] = {value}", tx=2048)
    result = capdb.fix(function, "sm_90", verify=True)
    assert [each.status for each in result.verifications] == ["not verified"]


@pytest.mark.usefixtures("wgpu", "pocl")
def test_a_sample_of_passed_kernels_is_right():
    seeds = [seed for seed in range(24) if family_of(seed) in ("scalar", "vector")]
    found = [results.compare("webgpu", seed, None, lambda f, *args: f(*args)) for seed in seeds]
    assert {outcome for each in found for outcome, _ in each.values()} == {"passed, and right"}
