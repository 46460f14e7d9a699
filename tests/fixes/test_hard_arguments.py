"""Verification notices rewrites that are wrong only on hard arguments, and accepts right ones."""

import pytest
import tvm

import capdb
from capdb.execute.comparison import verify_modules
from kernels import parse


def row(body, a="float32", b="float32"):
    lines = "\n    ".join(body.splitlines())
    return parse(f"""
@T.prim_func(s_tir=True)
def main(A: T.Buffer((64,), "{a}"), C: T.Buffer((1009,), "float32"), B: T.Buffer((64,), "{b}")):
    i = T.launch_thread("threadIdx.x", 64)
    {lines}
""")


def sized(value):
    return parse(f"""
@T.prim_func(s_tir=True)
def main(a: T.handle, b: T.handle):
    n = T.int32()
    A = T.match_buffer(a, (n, 2), "float32")
    B = T.match_buffer(b, (n, 2), "float32")
    block = T.launch_thread("blockIdx.x", n)
    i = T.launch_thread("threadIdx.x", 2)
    B[block, i] = {value}
""")


def verify(before, after, bounds=None, unsafely_fixed=()):
    modules = (tvm.IRModule({"main": each}) for each in (before, after))
    (result,) = verify_modules(*modules, {}, bounds or {}, None, unsafely_fixed)
    return result


def summing(index, dtype="float32"):
    return f"""s = T.alloc_buffer((1,), "{dtype}", scope="local")
s[0] = T.Cast("{dtype}", 0)
for k in range(4):
    s[0] = s[0] + T.Cast("{dtype}", A[(i + {index}) % 64])
B[i] = T.Cast("float32", s[0])"""


HASHED = 'B[i] = C[T.Cast("int64", A[i]) * T.int64(48271) % T.int64(1009)]'
ROUNDED = """h = T.alloc_buffer((1,), "float16", scope="local")
h[0] = T.Cast("float16", A[i]) + T.float16(1536)
B[i] = T.Cast("float32", h[0] - T.float16(1536))"""
IS_NAN = '(T.reinterpret("uint32", A[i]) & T.uint32(0x7FFFFFFF)) > T.uint32(0x7F800000)'
WITHOUT_NAN = "B[i] = T.if_then_else(T.isnan(A[i]), T.float32(7), A[i])"
CUBE = "B[i] = T.pow(A[i], T.float32(3))"
WRONG = {
    "hash": (HASHED, "B[i] = C[A[i] * 48271 % 1009]", "int32"),
    "overflow flag": (
        'B[i] = T.Cast("int32", T.isinf(T.Cast("float16", A[i])))',
        'B[i] = T.Cast("int32", T.isinf(A[i]))',
        "float32",
        "int32",
    ),
    "rounding": (ROUNDED, ROUNDED.replace("float16", "float32")),
    "negative": ("B[i] = A[i] // 4", "B[i] = T.truncdiv(A[i], 4)", "int32", "int32"),
    "zero": ("B[i] = T.Select(A[i] > 0.0, 1.0, 2.0)", "B[i] = T.Select(A[i] >= 0.0, 1.0, 2.0)"),
    "greatest": ("B[i] = A[i]", "B[i] = T.min(A[i], 2147483646)", "int32", "int32"),
    "nan": (WITHOUT_NAN, "B[i] = A[i]"),
    "cube": (CUBE, "B[i] = T.pow(T.abs(A[i]), T.float32(3))"),
    "beside what is undefined": (
        "B[i] = T.truncdiv(1000, A[i] + 1) * T.min(A[i], 1)",
        "B[i] = T.truncdiv(1000, A[i] + 1) * T.min(T.abs(A[i]), 1)",
        "int32",
        "int32",
    ),
}
RIGHT = {
    "hash": (HASHED, "B[i] = C[A[i] % 1009 * 48271 % 1009]", "int32"),
    "reordered sum": (summing("k"), summing("3 - k")),
    "wider sum": (summing("k", "float16"), summing("k"), "float16"),
    "nan": (WITHOUT_NAN, f"B[i] = T.if_then_else({IS_NAN}, T.float32(7), A[i])"),
    "cube": (CUBE, "B[i] = A[i] * A[i] * A[i]"),
    "division by zero": (
        "B[i] = T.truncdiv(1000, A[i] + 1)",
        "B[i] = T.if_then_else(A[i] == -1, 5, T.truncdiv(1000, A[i] + 1))",
        "int32",
        "int32",
    ),
    "overflow": ("B[i] = A[i] * 4.0 / C[0]", "B[i] = A[i] / C[0] * 4.0"),
    "assumption": ("T.assume(i < 64)\nB[i] = A[i] * 2.0", "B[i] = A[i] + A[i]"),
    "index": ("B[i] = C[A[i]]", "B[i] = C[T.max(A[i], 0)]", "int32"),
}


@pytest.mark.parametrize("name", WRONG)
def test_a_rewrite_that_is_wrong_on_hard_values_is_a_mismatch(name):
    before, after, *dtypes = WRONG[name]
    assert verify(row(before, *dtypes), row(after, *dtypes)).status == "mismatch"


@pytest.mark.parametrize("name", RIGHT)
def test_what_the_original_leaves_open_is_no_mismatch(name):
    before, after, *dtypes = RIGHT[name]
    result = verify(row(before, *dtypes), row(after, *dtypes))
    assert result.status == "verified", result.detail
    assert "also with negatives and zeros, large values, each type's ends" in result.detail


@pytest.mark.parametrize(
    ("fails_if", "trial"),
    [("n == 1", "at 1"), ("n == 512", "at the bound"), ("n > 64 and n % 64 > 0", "off a tile")],
)
def test_hard_shapes(fails_if, trial):
    after = sized(f"T.if_then_else({fails_if}, 0.0, A[block, i])")
    result = verify(sized("A[block, i]"), after, {"n": 512})
    assert (result.status, result.detail.split(",")[0]) == ("mismatch", f"with shapes {trial}")


def test_a_runtime_that_drops_the_originals_rounding_is_not_the_reference():
    result = capdb.fix(row(ROUNDED), "chrome-webgpu-no-f16", verify=True)
    assert [each.status for each in result.verifications] == ["verified"]


def test_a_bound_that_is_too_large_to_run_is_named():
    result = verify(sized("A[block, i] * 2.0"), sized("A[block, i] + A[block, i]"), {"n": 2**30})
    assert result.status == "verified"
    assert result.detail.endswith("not with shapes at the bound (too costly)")


def test_an_unsafe_fix_is_not_held_to_hard_values():
    before, after, dtype = WRONG["hash"]
    result = verify(row(before, dtype), row(after, dtype), unsafely_fixed=["main"])
    assert (result.status, "the fix is unsafe" in result.detail) == ("verified", True)
