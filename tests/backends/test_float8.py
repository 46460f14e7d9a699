"""fp8 where TVM emulates it, against NumPy's types and PoCL."""

import ml_dtypes
import numpy as np
import pytest

import capdb
from capdb.drivers.opencl import OpenClKernel
from corpus.judges import generated, opencl_source
from kernels import buffers, kernel, only

PATTERNS = np.arange(256, dtype=np.uint8)
_VECTORS = "for v in T.vectorized(4):\n    B[tx * 4 + v] = T.Cast('float32', A[tx * 4 + v])"


def converting(dtype, body="B[tx] = T.Cast('float32', A[tx])", threads=256, result="float32"):
    return kernel(body, f"{buffers(dtype, 256, 'A')}, {buffers(result, 256, 'B')}", tx=threads)


def on_pocl(function, threads=256, result=np.float32):
    output = np.zeros(256, result)
    built = OpenClKernel(opencl_source(function), "main_kernel")
    built.launch([PATTERNS.copy(), output], (1, 1, 1), (threads, 1, 1))
    return output


@pytest.mark.usefixtures("pocl")
@pytest.mark.parametrize(
    ("dtype", "function", "threads"),
    [
        ("float8_e4m3fn", lambda: converting("float8_e4m3fn"), 256),
        ("float8_e5m2", lambda: converting("float8_e5m2"), 256),
        ("float8_e4m3fn", lambda: converting("float8_e4m3fn", _VECTORS, 64), 64),
        (
            "float8_e5m2",
            lambda: converting(
                "uint8", "B[tx] = T.Cast('float32', T.reinterpret('float8_e5m2', A[tx]))"
            ),
            256,
        ),
    ],
    ids=["e4m3", "e5m2", "vectors", "from-bytes"],
)
def test_what_tvm_misreads_is_an_error_and_is_fixed(dtype, function, threads):
    expected = PATTERNS.view(getattr(ml_dtypes, dtype)).astype(np.float32)
    assert on_pocl(function(), threads)[0] != expected[0]
    assert dtype in only(capdb.check(function(), "adreno-750"), "unsupported-dtype").message
    result = capdb.fix(function(), "adreno-750")
    assert result.report.findings == []
    np.testing.assert_array_equal(on_pocl(result.module, threads), expected)


def test_it_is_an_error_only_where_it_is_emulated():
    devices = ["sm_86", "sm_89", "apple7", "adreno-750-vulkan"]
    report = capdb.check(converting("float8_e4m3fn"), devices)
    assert {each.device for each in report.errors} == set(devices) - {"sm_89"}


@pytest.mark.usefixtures("pocl")
def test_a_copy_is_right_and_stays_a_copy():
    dtype = "float8_e4m3fn"
    assert capdb.check(converting(dtype, "B[tx] = A[tx]", result=dtype), "adreno-750").ok
    body = "B[tx] = A[tx]\nif T.Cast('float32', A[tx]) < 0.0:\n    B[tx] = A[0]"
    fixed = capdb.fix(converting(dtype, body, result=dtype), "adreno-750").module
    is_negative = PATTERNS.view(ml_dtypes.float8_e4m3fn).astype(np.float32) < 0
    assert np.array_equal(on_pocl(fixed, result=np.uint8), np.where(is_negative, 0, PATTERNS))


@pytest.mark.parametrize(
    ("device", "suffix"), [("adreno-750", "cl"), ("apple7", "metal"), ("sm_86", "cu")]
)
def test_it_shows_in_the_source_alone(write, device, suffix):
    def is_ok(function):
        source = generated(function, capdb.get_device(device).target())
        return capdb.check(write(f"k.{suffix}", source), device).ok

    assert not is_ok(converting("float8_e5m2"))
    assert is_ok(capdb.fix(converting("float8_e5m2"), device).module)
