"""`pow` where it is exp2(y * log2(x)), which has no value for a negative x."""

import operator
from collections.abc import Iterator
from functools import reduce

from capdb.backends.backend import Backend
from capdb.backends.fault import Case, Cure, Effect, Example, Form, fault
from capdb.backends.lazy import Node, ir, tirx, tvm
from capdb.backends.maths.values import (
    Values,
    function_called,
    in_kernels,
    like,
    literal,
    operands,
    replacing,
)
from capdb.facts.vocabulary import Api

_MOST_FACTORS = 4


def _undefined_powers(function: Node) -> list[Node]:
    values = Values(function)
    calls = (each for each in in_kernels(function, tvm.ir.Call) if function_called(each) == "pow")
    return [call for call in calls if _is_undefined(call, function, values)]


def _wrong_powers(function: Node, backend: Backend) -> list[Node]:
    """The compilers that were tried make a product of a square. Metal only loses the sign."""

    def comes_out_right(exponent: float | None) -> bool:
        is_even = exponent is not None and exponent % 2 == 0
        return exponent == 2 or (is_even and backend.api == Api.METAL)

    return [c for c in _undefined_powers(function) if not comes_out_right(literal(operands(c)[1]))]


def _is_undefined(call: Node, function: Node, values: Values) -> bool:
    """Only a whole power of a negative number has a value to lose; in C, too, the rest are NaN."""
    base, exponent = operands(call)
    if (fixed := literal(exponent)) is not None:
        return fixed.is_integer() and values.may_be_negative(base)
    # As in RoPE: whoever takes roots of an argument passes a positive one.
    scalar = base
    while type(scalar) in (tirx.Cast, tirx.Broadcast):
        scalar = scalar.value
    if any(map(scalar.same_as, function.params)) and _is_quotient(exponent, values):
        return False
    return values.may_be_negative(base)


def _is_quotient(expr: Node, values: Values) -> bool:
    if type(expr) is tirx.Var:
        return any(_is_quotient(each, values) for each in values.sources(expr))
    if type(expr) is tirx.Broadcast:
        return _is_quotient(expr.value, values)
    if type(expr) is tirx.Mul:
        return _is_quotient(expr.a, values) or _is_quotient(expr.b, values)
    return type(expr) is tirx.Div or (literal(expr) or 0) % 1 != 0


def _from_the_magnitude(call: Node) -> Node:
    x, y = operands(call)
    fixed, zero, one = literal(y), like(x, 0.0), like(x, 1.0)
    if fixed is not None and 0 <= fixed <= _MOST_FACTORS:
        return reduce(operator.mul, [x] * int(fixed) or [one])
    magnitude = tirx.call_intrin(str(ir.dtype_of(call)), "tirx.pow", tirx.abs(x), y)
    signed = tirx.Select(x < zero, -magnitude, magnitude)
    if fixed is not None:
        return signed if fixed % 2 else magnitude
    half = y * like(y, 0.5)
    whole = tirx.Select(tirx.floor(half) < half, signed, magnitude)
    nan = tirx.sqrt(-tirx.abs(y))  # WGSL has no literal for it.
    fraction = tirx.Select(x < zero, nan, magnitude)
    return tirx.Select(tirx.EQ(y, zero), one, tirx.Select(tirx.floor(y) < y, fraction, whole))


def _with_defined_powers(function: Node, backend: Backend) -> Node:
    return replacing(function, _wrong_powers(function, backend), _from_the_magnitude)


@fault(
    "negative-base", Effect.MISBEHAVES, Form.WRITTEN,
    Example("webgpu-default", "B[i] = T.pow(A[i], T.float32(5))"), Cure(_with_defined_powers),
    kind="undefined_math",
)  # fmt: skip
def negative_base(function: Node, backend: Backend) -> Iterator[Case]:
    """In WGSL, SPIR-V, Metal's fast math and LLVM for AMD's GPUs, pow goes through the logarithm
    of its base. A negative base gives NaN, or loses its sign."""
    for call in _wrong_powers(function, backend):
        fixed = literal(operands(call)[1])
        power = "a power" if fixed is None else f"the power {fixed:g}"
        detail = f"raises what may be negative to {power}, which is undefined on {backend.title}"
        yield Case(detail, ir.location_of(call))


def _undefined_squares(function: Node) -> list[Node]:
    return [call for call in _undefined_powers(function) if literal(operands(call)[1]) == 2]


def _with_squares_as_products(function: Node, _: Backend) -> Node:
    return replacing(function, _undefined_squares(function), _from_the_magnitude)


@fault(
    "negative-base-squared", Effect.MISBEHAVES, Form.WRITTEN,
    Example("webgpu-default", "B[i] = T.pow(A[i], T.float32(2))"), Cure(_with_squares_as_products),
    kind="undefined_square",
)  # fmt: skip
def negative_square(function: Node, backend: Backend) -> Iterator[Case]:
    """WGSL and SPIR-V leave pow(x, 2) undefined for a negative x, though compilers tend to make a
    product of it."""
    for call in _undefined_squares(function):
        detail = f"squares what may be negative with pow, which {backend.title} leaves undefined"
        yield Case(detail, ir.location_of(call))
