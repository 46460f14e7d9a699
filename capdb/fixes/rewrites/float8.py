"""fp8 on devices that lack it, where TVM's own conversion to float32 gives wrong numbers."""

from typing import NamedTuple

import tvm
from tvm import tirx

from capdb.fixes.definition import Fix, NotApplicableError, Problem
from capdb.ir import editing as ed
from capdb.ir import nodes as ir
from capdb.ir.nodes import Node

_MANTISSA_OF_FLOAT32, _BIAS_OF_FLOAT32 = 23, 127


class _Format(NamedTuple):
    mantissa_bits: int
    bias: int
    first_non_finite: int
    """Of the patterns without a sign."""


_FORMATS = {"float8_e4m3fn": _Format(3, 7, 0x7F), "float8_e5m2": _Format(2, 15, 0x7C)}


def decode_float8(function: Node, problem: Problem) -> Node:
    """TVM keeps a kernel's own fp8 buffers as float32, so only parameters and bits need it."""
    params = set(map(ir.identity, function.params))
    originals: dict[int, tuple[Node, Node]] = {}

    def decoded(value: Node) -> Node:
        dtype = ir.dtype_of(value)
        if dtype is None or dtype.lanes > 1 or dtype.scalar not in _FORMATS:
            return value
        result = tirx.Cast(dtype.scalar, _as_float32(value, _FORMATS[dtype.scalar]))
        originals[ir.identity(result)] = result, value
        return result

    def as_stored(value: Node) -> Node:
        return originals.get(ir.identity(value), (None, value))[1]

    def load(expr: Node) -> Node:
        return decoded(expr) if ir.identity(expr.source) in params else expr

    def call(expr: Node) -> Node:
        if ir.op_name(expr) not in ("reinterpret", "address_of"):
            return expr
        return decoded(ed.replace(expr, args=[as_stored(expr.args[0])]))

    def store(stmt: Node) -> Node:
        is_copy = ir.identity(stmt.buffer) in params
        return ed.replace(stmt, value=as_stored(stmt.value)) if is_copy else stmt

    result = ed.rewrite(
        function, (tvm.ir.TensorLoad, load), (tvm.ir.Call, call), (tirx.BufferStore, store)
    )
    if not originals:
        raise NotApplicableError(f"it decodes only scalars of {' and '.join(_FORMATS)}")
    return result


def _as_float32(value: Node, kind: _Format) -> Node:
    def word(number: int) -> Node:
        return tirx.IntImm("uint32", number)

    bits = tirx.Cast("uint32", tirx.reinterpret("uint8", value))
    magnitude = bits & word(0x7F)
    widened = magnitude << word(_MANTISSA_OF_FLOAT32 - kind.mantissa_bits)
    normal = widened + word(_BIAS_OF_FLOAT32 - kind.bias << _MANTISSA_OF_FLOAT32)
    # In bits, since a GPU may flush the subnormals of float32, and TVM rounds float literals.
    count = tirx.reinterpret("uint32", tirx.Cast("float32", magnitude))
    scale = word(kind.bias + kind.mantissa_bits - 1 << _MANTISSA_OF_FLOAT32)
    subnormal = tirx.max(count, scale) - scale
    finite = tirx.Select(magnitude < word(1 << kind.mantissa_bits), subnormal, normal)
    unsigned = tirx.Select(
        magnitude < word(kind.first_non_finite), finite, widened | word(0x7F800000)
    )
    return tirx.reinterpret("float32", unsigned | (bits & word(0x80)) << word(24))


FIXES = (
    Fix(
        "decode-float8",
        "Converts fp8 to float32 from its bits, in place of TVM's emulation.",
        decode_float8,
        after=("widen-types",),
    ),
)
