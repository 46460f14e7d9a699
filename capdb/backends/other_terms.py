"""TIR's functions in terms of others, for the languages that lack them."""

import math
from collections.abc import Callable

from tvm import tirx

from capdb.backends.c_family.functions import HALF_FUNCTIONS
from capdb.facts.vocabulary import Api
from capdb.ir import editing as ed
from capdb.ir import nodes as ir
from capdb.ir.nodes import Node
from capdb.languages.known_names import known_names

_SIGN, _INFINITY, _ONE = 2**31, 0x7F800000, 2**23
"""In a float32's bits. `_ONE` is the significand's leading one, and the least exponent."""
_RENAMED_FOR_HALF = ("fabs", "round")


def _log1p(x: Node) -> Node:
    # The quotient undoes the rounding of 1 + x, which would swamp a small x.
    rounded = x + 1
    return tirx.if_then_else(
        tirx.abs(x) < 1e-4, x - x * x / 2, tirx.log(rounded) * (x / (rounded - 1))
    )


def _hypot(x: Node, y: Node) -> Node:
    large, small = tirx.max(tirx.abs(x), tirx.abs(y)), tirx.min(tirx.abs(x), tirx.abs(y))
    return tirx.if_then_else(
        large > 0, large * tirx.sqrt(1 + (small / large) * (small / large)), large
    )


def _bits(x: Node) -> Node:
    return tirx.reinterpret("uint32", ed.cast("float32", x))


def _copysign(x: Node, y: Node) -> Node:
    is_negative = _bits(y) >= tirx.IntImm("uint32", _SIGN)
    return tirx.Select(is_negative, -tirx.abs(x), tirx.abs(x))


def _let(name: str, value: Node, body: Callable[[Node], Node]) -> Node:
    var = tirx.Var(name, str(ir.dtype_of(value)))
    return tirx.Let(var, value, body(var))


def _fmod(x: Node, y: Node) -> Node:
    """Exact. WGSL's own % is x - y * trunc(x / y), which is far off where the quotient is large."""
    dtype = ir.element_dtype(x)
    if dtype.bits > 32:
        return x - y * tirx.trunc(x / y)

    def of_floats(a: Node, b: Node) -> Node:
        def of_magnitudes(top: Node, bottom: Node) -> Node:
            is_normal = tirx.all(top < _INFINITY, bottom >= _ONE, bottom <= _INFINITY)
            rest = _remainder(top, bottom)
            exact = tirx.if_then_else(top < bottom, a, rest * tirx.Select(a < 0, -1.0, 1.0))
            return tirx.if_then_else(is_normal, exact, a - b * tirx.trunc(a / b))

        top, bottom = (tirx.reinterpret("int32", each) & (_SIGN - 1) for each in (a, b))
        return _let("top", top, lambda t: _let("bottom", bottom, lambda u: of_magnitudes(t, u)))

    a, b = ed.cast("float32", x), ed.cast("float32", y)
    return ed.cast(dtype, _let("x", a, lambda u: _let("y", b, lambda v: of_floats(u, v))))


def _remainder(top: Node, bottom: Node) -> Node:
    """Long division of the significands of two floats' bits, seven places at a time."""
    places = (top >> 23) - (bottom >> 23)
    divisor = bottom & (_ONE - 1) | _ONE

    def divided(most_places: int) -> Node:
        rest = tirx.truncmod(top & (_ONE - 1) | _ONE, divisor)
        for done in range(0, most_places, 7):
            rest = tirx.truncmod(rest << tirx.min(tirx.max(places - done, 0), 7), divisor)
        return rest

    rest = tirx.if_then_else(places <= 14, divided(14), divided(254))
    return ed.cast("float32", rest) / _ONE * tirx.reinterpret("float32", bottom & _INFINITY)


def _by_name(name: str, dtype: str | None = None) -> Callable[..., Node]:
    return lambda *values: tirx.call_pure_extern(
        dtype or str(ir.dtype_of(values[0])), name, *values
    )


_IN_WGSL: dict[str, Callable[..., Node]] = {
    "atanh": _by_name("atanh"),
    "ldexp": _by_name("ldexp"),
    "popcount": _by_name("countOneBits"),
    "clz": lambda x: ed.cast("int32", _by_name("countLeadingZeros")(x)),
    "dp4a": lambda x, y, start: _by_name("dot4I8Packed", "int32")(x, y) + start,
    "fmod": _fmod,
    "log10": lambda x: tirx.log(x) * (1 / math.log(10)),
    "exp10": lambda x: tirx.exp(x * math.log(10)),
    "log1p": _log1p,
    "hypot": _hypot,
    "copysign": _copysign,
}


def in_other_terms(call: Node, api: Api) -> Node:
    """The call itself, unless TVM would write it as a function that the language lacks."""
    name, dtype = ir.op_name(call), ir.dtype_of(call)
    if dtype is None or dtype.lanes > 1:
        return call
    if api == Api.WEBGPU:
        counts_other_bits = (
            name in ("clz", "popcount") and ir.element_dtype(call.args[0]).bits != 32
        )
        return _IN_WGSL[name](*call.args) if name in _IN_WGSL and not counts_other_bits else call
    if name not in known_names("c_functions") or dtype.is_integer:
        return call
    if api == Api.CUDA:
        has_form = dtype.bits == 16 and name in (*HALF_FUNCTIONS, *_RENAMED_FOR_HALF)
        return call if has_form or dtype.bits > 16 else _in_float32(call)
    if call.op.get_attr(f"{api}.FLowerIntrinsic") is not None:
        return call
    if api == Api.OPENCL:
        return _by_name(name)(*call.args)
    return _IN_WGSL[name](*call.args) if name in ("log10", "exp10", "log1p", "hypot") else call


def _in_float32(call: Node) -> Node:
    operands = (
        each if ir.element_dtype(each).is_integer else ed.cast("float32", each)
        for each in call.args
    )
    return ed.cast(ir.dtype_of(call), ed.call(ir.op_name(call), "float32", *operands))
