"""TIR's functions and operations in the terms that WGSL has."""

from collections.abc import Callable

from capdb.backends.backend import Backend
from capdb.backends.cures import renaming
from capdb.backends.fault import Cure
from capdb.backends.lazy import Node, ed, ir, tirx, tvm
from capdb.backends.other_terms import BY_FORMULA, by_name
from capdb.languages.known_names import known_names
from capdb.languages.wgsl.statements import is_valid_name

_SIGN, _INFINITY, _ONE = 2**31, 0x7F800000, 2**23
"""In a float32's bits. `_ONE` is the significand's leading one, and the least exponent."""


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


_IN_WGSL: dict[str, Callable[..., Node]] = {
    **BY_FORMULA,
    "atanh": by_name("atanh"),
    "ldexp": by_name("ldexp"),
    "popcount": by_name("countOneBits"),
    "clz": lambda x: ed.cast("int32", by_name("countLeadingZeros")(x)),
    "dp4a": lambda x, y, start: by_name("dot4I8Packed", "int32")(x, y) + start,
    "fmod": _fmod,
    "copysign": _copysign,
}


def in_other_terms(call: Node) -> Node:
    name = ir.op_name(call)
    counts_other_bits = name in ("clz", "popcount") and ir.element_dtype(call.args[0]).bits != 32
    return _IN_WGSL[name](*call.args) if name in _IN_WGSL and not counts_other_bits else call


def _is_taken(name: str, var: Node, _: Backend) -> bool:
    name += "_ptr" * (ir.is_memory(var) and ir.scope_of(var) == "global")
    return not is_valid_name(name) or name in known_names("wgsl_functions")


def _with_wgsl_pointers(function: Node, _: Backend) -> Node:
    def as_pointer(inner: Node) -> Node:
        return ed.wgsl_pointer(inner.args[0]) if ir.op_name(inner) == "address_of" else inner

    def change(call: Node) -> Node:
        is_load = ir.extern_name(call) == "workgroupUniformLoad"
        return ed.rewrite(call, (tvm.ir.Call, as_pointer)) if is_load else call

    return ed.rewrite(function, (tvm.ir.Call, change))


def _with_exact_remainders(function: Node, _: Backend) -> Node:
    def change(expr: Node) -> Node:
        dtype = ir.element_dtype(expr)
        if dtype.is_integer:
            return expr
        return _fmod(expr.a, expr.b) if dtype.lanes == 1 else ed.call("fmod", dtype, expr.a, expr.b)

    return ed.rewrite(function, (tirx.Mod, change))


def _with_bools_as_integers(function: Node, _: Backend) -> Node:
    def change(expr: Node) -> Node:
        if str(ir.dtype_of(expr.a)) != "bool":
            return expr
        result = type(expr)(ed.cast("int32", expr.a), ed.cast("int32", expr.b))
        is_bool = str(ir.dtype_of(result)) == "bool"
        return result if is_bool else tirx.NE(result, ed.cast("int32", 0))

    # Not sums: true + true is 2 in C, false in LLVM and true in NumPy.
    kinds = (tirx.BitwiseXor, tirx.Min, tirx.Max, tirx.LT, tirx.LE, tirx.GT, tirx.GE, tirx.Mul)
    return ed.rewrite(function, (kinds, change))


RENAME = renaming(_is_taken)
WGSL_POINTERS = Cure(_with_wgsl_pointers)
EXACT_REMAINDERS = Cure(_with_exact_remainders)
BOOLS_AS_INTEGERS = Cure(_with_bools_as_integers)
