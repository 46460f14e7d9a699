"""A small kernel for each kind of disagreement that the campaign has found.

`python -m campaign.regressions` records what nvcc says of them, which is too slow to ask each time.
"""

from functools import partial
from pathlib import Path

import capdb
from campaign.cases import make_case
from campaign.compilers import Compilers, build
from campaign.journal import Journal
from kernels import FLOATS, buffers, kernel, shared

RECORD = Path(__file__).with_name("nvcc_verdicts.jsonl")
_INTS, _MIXED = buffers("int32"), f"{FLOATS}, {buffers('int32', names='I')}"
_OWN = (
    'own = T.alloc_buffer((4,), "float32", scope="local")\nfor i in range(4):\n    own[i] = A[i]\n'
)
_PACKED = ", ".join(f'T.reinterpret("int8x4", A[tx + {i}])' for i in range(2))


def _value(value, dtype="float32"):
    return partial(kernel, f"B[tx] = {value}", buffers(dtype))


def _vector(value, dtype="float32", lanes=4):
    store = f"B[at] = {value}".replace("[at]", f"[tx * {lanes} + v]")
    return partial(kernel, f"for v in T.vectorized({lanes}):\n    {store}", buffers(dtype))


def _named(name, scope):
    body = f'{name} = T.alloc_buffer((64,), "float32", scope="{scope}")\n{name}[tx] = A[tx]\n'
    return partial(kernel, f"{body}B[tx] = {name}[63 - tx]")


def _counter(name):
    return partial(kernel, f"for {name} in range(9):\n    B[tx] = T.max(B[tx], A[tx + {name}])")


def _atomic(name, dtype):
    call = f'T.call_extern("{dtype}", "{name}", T.address_of(B[tx]), A[tx])'
    return kernel(f"T.evaluate({call})", buffers(dtype))


def _nested(depth):
    value = "A[0]"
    for i in range(depth):
        value = f"T.if_then_else(I[tx + {i}] > 0, {value}, A[{i + 1}])"
    return kernel(f"B[tx] = {value}", _MIXED)


def _sum(terms):
    return kernel(f"B[tx] = {' + '.join(f'A[{i}]' for i in range(terms))}")


_UNUSED_IDENTITY = """
own = T.alloc_buffer((2,), "float32", scope="local")
with T.attr(T.comm_reducer(lambda x, y: T.max(x, y), [T.float32("-inf")]), "reduce_scope", 0):
    T.tvm_thread_allreduce(T.uint32(1), A[tx], T.bool(True), own[0], tx)
B[tx] = own[0]
"""
_SHARED_VECTORS = """
S = T.alloc_buffer((1025,), "float32x4", scope="shared")
for i in range(17):
    if i * 64 + tx < 1025:
        S[i * 64 + tx] = A[T.Ramp(tx * 4, 1, 4)] + T.Broadcast(A[i], 4)
B[tx] = T.Shuffle([S[1024 - tx * 16]], [1]) + T.Shuffle([S[0]], [2])
"""
_VECTOR_VARIABLE = """
for v in T.vectorized(2):
    held: T.let = T.Cast("int32", A[tx * 2 + v] * 9.0)
    B[tx * 2 + v] = T.Cast("float32", held)
"""
_BREAKING = """
for i in range(9):
    if A[tx + i] > 0.0:
        break
    B[tx] = A[i]
"""
_READ_IN_VAIN = """
S = T.alloc_buffer((12289,), "float32", scope="shared")
unread = T.alloc_buffer((1,), "float32", scope="local")
for i in range(12289):
    S[i] = A[i % 64]
unread[0] = S[I[tx]]
B[tx] = A[tx]
"""

REFUSED = {
    "webgpu-default": {
        "index-past-the-end": partial(kernel, f"{_OWN}B[tx] = T.Select(A[tx] > 9, own[4], own[0])"),
        "negative-index": _value("A[-1]"),
        "divisor-works-out-to-zero": _value("T.Div(A[tx], T.BitwiseAnd(33, 64))", "int32"),
        "vector-shift": _vector("T.LShift(A[at], 32)", "int32"),
        "wrong-overload": _value('T.call_pure_extern("int32", "fract", A[tx])', "int32"),
        "dropped-result": partial(
            kernel, 'T.evaluate(T.call_extern("float32", "sqrt", A[tx]))\nB[tx] = A[tx]'
        ),
        "narrow-literal": partial(make_case, "webgpu", 60),
        "63-conditions": partial(_nested, 63),
        "127-terms": partial(_sum, 127),
    },
    "sm_90": {
        "vector-of-eight-int64": partial(
            kernel, "B[T.Ramp(tx * 8, 1, 8)] = A[T.Ramp(tx * 8, 1, 8)]", buffers("int64")
        ),
        "halves-read-in-vain": partial(make_case, "cuda", 494),
        "float8-reduction": partial(make_case, "cuda", 409),
        "exchange-of-halves": partial(_atomic, "atomicExch", "float16"),
        "largest-of-floats": partial(_atomic, "atomicMax", "float32"),
        "too-many-arguments": _value('T.call_pure_extern("float32", "exp", A[tx], A[0])'),
        "lane-of-float8": partial(make_case, "cuda", 1558),
        "bfloat16-in-constants-alone": partial(make_case, "cuda", 4171),
        "kernel-name": partial(kernel, "B[tx] = A[tx]", name="größe"),
    },
}
"""And no fix applies."""
FIXABLE = {
    "webgpu-default": {
        "power-of-negative": _value("A[tx] + T.pow(T.float32(-2), T.float32(2))"),
        "nested-constant": _value("T.min(A[tx], T.exp(T.exp(T.float32(5))))"),
        "constant-bits": _value('T.min(A[tx], T.reinterpret("float32", T.uint32(0x7F800000)))'),
        "named-as-the-kernel": _named("main_kernel", "shared"),
        "named-as-a-type": _named("u32", "shared"),
        "leading-zeros": _value("T.clz(A[tx])", "int32"),
        "large-remainder": _value("T.fmod(A[tx] * T.float32(1e30), A[tx + 1] * T.float32(9))"),
        "small-remainder": _value("T.truncmod(A[tx] * T.float32(9), A[tx + 1])"),
        "shared-bool": partial(shared, 4097, dtype="bool"),
        "shared-vectors": partial(kernel, _SHARED_VECTORS),
        "vector-variable": partial(kernel, _VECTOR_VARIABLE),
        "copied-sign": _value("T.copysign(A[tx], A[tx + 1])"),
    },
    "sm_90": {
        "keyword": _counter("this"),
        "macro": _counter("INFINITY"),
        "assertion": partial(kernel, 'assert A[tx] > -1e30, "too low"\nB[tx] = A[tx]'),
        "macro-of-tvm": _counter("uchar"),
        "named-as-a-function": _counter("max"),
        "constant-bits": _value('A[tx] + T.reinterpret("float32", T.int32(33))'),
        "half-function": _value("T.cosh(A[tx])", "float16"),
        "bfloat16-infinity": _value('T.min(A[tx], T.bfloat16("inf"))', "bfloat16"),
        "float8-arithmetic": _value("A[tx] * A[tx + 1]", "float8_e4m3fn"),
        "float8-to-float8": _value(
            'T.Cast("float8_e5m2", T.Cast("float8_e4m3fn", A[tx]))', "float8_e5m2"
        ),
        "eight-lanes-from-one": _vector("A[0]", lanes=8),
        "select-for-all-lanes": _vector("T.Select(tx > 3, A[at], A[at] * 2.0)"),
        "inverted-vector": _vector("T.bitwise_not(A[at])", "int32"),
    },
}
ACCEPTED = {
    "webgpu-default": {
        "unused-identity": partial(kernel, _UNUSED_IDENTITY),
        "break": partial(kernel, _BREAKING),
        "last-index": partial(kernel, f"{_OWN}B[tx] = own[3] + own[0]"),
        "62-conditions": partial(_nested, 62),
        "126-terms": partial(_sum, 126),
    },
    "sm_90": {
        "shared-read-in-vain": partial(kernel, _READ_IN_VAIN, _MIXED, tx=1),
        "exchange-of-floats": partial(_atomic, "atomicExch", "float32"),
    },
}
DOT_PRODUCT_TIMES_THREE = partial(kernel, f"B[tx] = T.dp4a({_PACKED}, A[0]) * 3", _INTS)


def record():
    RECORD.unlink(missing_ok=True)
    compilers = Compilers(Journal(RECORD))
    modules = [make() for cases in (REFUSED, FIXABLE, ACCEPTED) for make in cases["sm_90"].values()]
    modules += [capdb.fix(make(), "sm_90").module for make in FIXABLE["sm_90"].values()]
    for module in modules:
        compilers.ask(build(module, "sm_90")[0], "sm_90")


if __name__ == "__main__":
    record()
