"""Roundings that TVM drops, and constants that it rounds."""

import math
import struct
from collections.abc import Iterator

from capdb.backends.backend import Backend
from capdb.backends.fault import Case, Cure, Effect, Example, Form, fault
from capdb.backends.lazy import Node, ed, ir, tirx, tvm
from capdb.backends.maths.nan_tests import bits_of, comparisons, is_nan
from capdb.backends.maths.values import (
    Values,
    function_called,
    in_kernels,
    is_float,
    like,
    literal,
    replacing,
)

_UPPER_HALF, _QUIET_NAN = 0xFFFF0000, 0x7FC00000
_EXACT_AS_BFLOAT16 = ("bfloat16", "bool", "int8", "uint8", "float8", "float6", "float4")
_STEPWISE = ("floor", "ceil", "trunc", "round", "nearbyint", "fmod", "reinterpret")


def _needs_rounding(x: Node) -> bool:
    bits = x.args[0] if function_called(x) == "reinterpret" else x
    is_rounded = is_float(x) and type(bits) is tirx.BitwiseAnd and literal(bits.b) == _UPPER_HALF
    is_exact = ir.element_dtype(x).scalar.startswith(_EXACT_AS_BFLOAT16)
    return not (is_rounded or is_exact)


def _dropped_casts(function: Node, family: str) -> list[Node]:
    """Those whose result is cast back or compared. Arithmetic on one is merely more exact."""

    def is_narrow(expr: Node) -> bool:
        return ir.element_dtype(expr).scalar.startswith(family)

    casts = in_kernels(function, tirx.Cast)
    if not any(map(is_narrow, casts)):
        return []
    values = Values(function)
    seen = [each.value for each in casts if not is_narrow(each)]
    seen += [x for test in in_kernels(function, *comparisons()) for x in (test.a, test.b)]
    origins = (x for each in filter(is_narrow, seen) for x in values.sources(each) or [each])
    return [x for x in origins if type(x) is tirx.Cast and literal(x) is None]


def _dropped_roundings(function: Node) -> list[Node]:
    return [each for each in _dropped_casts(function, "bfloat16") if _needs_rounding(each.value)]


def _rounded_by_bits(cast: Node) -> Node:
    """To the nearest, and on a tie to the even one."""
    dtype = ir.element_dtype(cast)
    x = ed.cast(dtype._replace(scalar="float32"), cast.value)
    bits = bits_of(x)
    nearest = bits + (bits >> like(bits, 16) & like(bits, 1)) + like(bits, 0x7FFF)
    kept = tirx.Select(is_nan(x), like(bits, _QUIET_NAN), nearest) & like(bits, _UPPER_HALF)
    return tirx.Cast(str(dtype), tirx.reinterpret(str(ir.dtype_of(x)), kept))


def _with_casts_that_round(function: Node, _: Backend) -> Node:
    return replacing(function, _dropped_roundings(function), _rounded_by_bits)


@fault(
    "dropped-bfloat16-cast", Effect.MISBEHAVES, Form.WRITTEN,
    Example("adreno-750-opencl", 'B[i] = T.Cast("float32", T.Cast("bfloat16", A[i]))'),
    Cure(_with_casts_that_round), kind="undefined_math",
)  # fmt: skip
def dropped_bfloat16_cast(function: Node, backend: Backend) -> Iterator[Case]:
    """TVM computes bfloat16 as float32, and rounds only what it stores to a parameter."""
    for cast in _dropped_roundings(function):
        detail = f"rounds to bfloat16 with a cast, which TVM drops for {backend.title}"
        yield Case(detail, ir.location_of(cast))


@fault(
    "dropped-float8-cast", Effect.MISBEHAVES, Form.WRITTEN,
    Example("adreno-750-opencl", 'B[i] = T.Cast("float32", T.Cast("float8_e4m3fn", A[i]))'),
    kind="undefined_math",
)  # fmt: skip
def dropped_float8_cast(function: Node, backend: Backend) -> Iterator[Case]:
    """Where TVM emulates fp8, it computes in a wider float, and rounds only what it stores to a
    parameter."""
    for cast in _dropped_casts(function, "float8"):
        if function_called(cast.value) == "reinterpret":
            continue  # Decoded from its bits, as decode-float8 does it, it needs no rounding.
        detail = f"rounds to {ir.dtype_of(cast)} with a cast, which TVM drops for {backend.title}"
        yield Case(detail, ir.location_of(cast), advice="store it to a parameter of that type")


DROPPED_CASTS = (dropped_bfloat16_cast, dropped_float8_cast)


def _held(value: float, bits: int) -> float:
    return float(struct.unpack("f", struct.pack("f", value))[0]) if bits == 32 else value


def _printed(value: float, bits: int) -> float:
    return _held(float(f"{value:.6e}"), bits)


def _is_cut(number: Node) -> bool:
    """The ends of a type's range stand for "none yet", and may as well be a little nearer."""
    bits, size = ir.element_dtype(number).bits, abs(number.value)
    is_ordinary = bits >= 32 and size < (3.4e38 if bits == 32 else 1.79e308)
    return is_ordinary and _printed(number.value, bits) != _held(number.value, bits)


def _literals_in(expr: Node) -> Iterator[Node]:
    """Those that reach its value by plain arithmetic."""
    if type(expr) is tirx.FloatImm:
        yield expr
    elif type(expr) in (tirx.Add, tirx.Sub, tirx.Mul, tirx.Div, tirx.Min, tirx.Max):
        yield from (*_literals_in(expr.a), *_literals_in(expr.b))
    elif type(expr) is tirx.Select:
        yield from (*_literals_in(expr.true_value), *_literals_in(expr.false_value))
    elif function_called(expr) == "if_then_else":
        yield from (*_literals_in(expr.args[1]), *_literals_in(expr.args[2]))
    elif type(expr) is tirx.Broadcast:
        yield from _literals_in(expr.value)


def _relied_on(node: Node, values: Values) -> Iterator[Node]:
    """The literals whose last digits decide more of this node's value than its last digits."""
    kind = type(node)
    if kind in (tirx.EQ, tirx.NE):
        yield from (x for x in (node.a, node.b) if type(x) is tirx.FloatImm)
    if kind is tirx.Mod or kind in comparisons():
        inputs = [node.a, node.b]
    elif kind in (tirx.Add, tirx.Sub):
        inputs = [x for x in (node.a, node.b) if literal(x) is not None]
    elif kind is tirx.Cast:
        inputs = [] if is_float(node) else [node.value]
    else:
        inputs = list(node.args) if function_called(node) in _STEPWISE else []
    for number in (n for x in inputs for y in values.sources(x) or [x] for n in _literals_in(y)):
        # A fraction of many digits is an approximation to begin with; a whole number is meant.
        if _is_cut(number) and _printed(number.value, 32).is_integer():
            yield number


def _cut_literals(function: Node) -> list[Node]:
    cut = list(filter(_is_cut, in_kernels(function, tirx.FloatImm)))
    wide = [each for each in cut if ir.element_dtype(each).bits == 64]
    if len(wide) == len(cut):
        return wide
    values = Values(function)
    users = in_kernels(function, tirx.Cast, tvm.ir.Call)
    binary = in_kernels(function, *comparisons(), tirx.Mod, tirx.Add, tirx.Sub)
    users += [each for each in binary if is_float(each.a)]
    return wide + [n for each in users for n in _relied_on(each, values) if _is_cut(n)]


def _in_short_parts(number: Node) -> Node:
    """A sum of literals of seven digits. TVM would fold a plain sum, but leaves a call alone."""
    dtype = ir.element_dtype(number)
    rest = _held(number.value, dtype.bits)
    parts: list[Node] = []
    while rest and len(parts) < math.ceil(dtype.bits / 22):
        parts.append(like(number, _printed(rest, dtype.bits)))
        rest -= parts[-1].value
    total = parts.pop()
    for part in reversed(parts):
        total = tirx.call_pure_extern(dtype.scalar, "fma", part, like(number, 1.0), total)
    return total


def _with_exact_literals(function: Node, _: Backend) -> Node:
    return replacing(function, _cut_literals(function), _in_short_parts)


@fault(
    "cut-literal", Effect.MISBEHAVES, Form.WRITTEN,
    Example("adreno-750-opencl", "B[i] = A[i] - T.float32(16777216)"), Cure(_with_exact_literals),
    kind="undefined_math",
)  # fmt: skip
def cut_literal(function: Node, backend: Backend) -> Iterator[Case]:
    """TVM writes floats with seven digits in WGSL, Metal and OpenCL C. That is too few for
    float64, for a test of equality, and for a large whole number."""
    for number in _cut_literals(function):
        exact = _held(number.value, ir.element_dtype(number).bits)
        detail = f"needs all of {exact!r}, which TVM writes as {exact:.6e} for {backend.title}"
        yield Case(detail, ir.location_of(number))
