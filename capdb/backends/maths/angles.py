"""`atan2` at the origin, where C has a value and the shading languages have none."""

from collections.abc import Iterator

from capdb.backends.backend import Backend
from capdb.backends.fault import Case, Cure, Effect, Example, Form, fault
from capdb.backends.lazy import Node, ir, tirx, tvm
from capdb.backends.maths.nan_tests import bits_of
from capdb.backends.maths.values import in_kernels, is_same, like, literal, replacing


def _off_the_origin(y: Node, x: Node) -> Node:
    """An x with the same angle. As in C, the sign of a zero chooses between 0 and pi."""
    zero, bits = like(x, 0.0), bits_of(x)
    unit = tirx.Select(tirx.EQ(bits, like(bits, 0)), like(x, 1.0), like(x, -1.0))
    return tirx.Select(tirx.And(tirx.EQ(y, zero), tirx.EQ(x, zero)), unit, x)


def _may_be_the_origin(y: Node, x: Node) -> bool:
    is_cured = type(x) is tirx.Select and is_same(x, _off_the_origin(y, x.false_value))
    return not (is_cured or literal(y) or literal(x))


def _undefined_angles(function: Node) -> list[Node]:
    calls = in_kernels(function, tvm.ir.Call)
    return [c for c in calls if ir.op_name(c) == "atan2" and _may_be_the_origin(*c.args)]


def _with_defined_angles(function: Node, _: Backend) -> Node:
    def change(call: Node) -> Node:
        return tirx.atan2(call.args[0], _off_the_origin(*call.args))

    return replacing(function, _undefined_angles(function), change)


@fault(
    "atan2-of-zeros", Effect.MISBEHAVES, Form.WRITTEN,
    Example("webgpu-default", "B[i] = T.atan2(A[i], B[i])"), Cure(_with_defined_angles),
    kind="undefined_math",
)  # fmt: skip
def atan2_of_zeros(function: Node, backend: Backend) -> Iterator[Case]:
    """WGSL and SPIR-V leave atan2(0, 0) undefined. It is 0 in C, and 3 pi / 4 on llvmpipe."""
    for call in _undefined_angles(function):
        detail = f"may take atan2 of two zeros, which is undefined on {backend.title}"
        yield Case(detail, ir.location_of(call))
