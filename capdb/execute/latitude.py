"""The freedom that a function leaves to whoever runs it.

A serial execution that takes this freedom gives other results just where they are not defined:
after an overflow, a division by zero, a race of two stores, or a sum that cancels.
"""

from collections.abc import Callable

import ml_dtypes
import numpy as np
import tvm

from capdb.ir import nodes as ir
from capdb.ir.nodes import Node
from capdb.ir.numpy_evaluation import Array
from capdb.ir.undefined import undefined_in

_FLOATS_FOR_UNDEFINED = (np.nan, 0.0, np.inf, -np.inf, 1.0, -1.0)
WAYS = 2 * len(_FLOATS_FOR_UNDEFINED)
"""How many different executions it takes to try each stand-in, with stores in both orders."""
_ARITHMETIC = ("Add", "Sub", "Mul", "Div")
_EXACT = (
    "",
    "Cast",
    "Min",
    "Max",
    "fabs",
    "floor",
    "ceil",
    "trunc",
    "round",
    "nearbyint",
    "likely",
)
_UNITS_IN_LAST_PLACE = 4


class Latitude:
    """One of the `WAYS` to use that freedom."""

    def __init__(self, way: int) -> None:
        self._way, self._random = way, np.random.default_rng(way)
        self.direction = -1 if (way + way // len(_FLOATS_FOR_UNDEFINED)) % 2 else 1
        """Where threads store to one place, -1 lets the first of them win."""
        self._rounded_once: tuple[Array, Array] | None = None
        """What the last operation on narrow floats gave, and the same when correctly rounded."""

    def operate(self, name: str, compute: Callable[..., Array], operands: list[Array]) -> Array:
        result = exact = compute(*operands)
        if _is_float(exact) and name not in _EXACT:
            # A function may be as far off as if its argument had been rounded, except that a whole
            # exponent has to stay whole.
            moved = operands if name in _ARITHMETIC else [self._nudged(operands[0]), *operands[1:]]
            result = self._nudged(compute(*moved))
        for _, where in undefined_in(name, operands, exact):
            result = np.where(where, self._anything(exact), result)
        if name in _ARITHMETIC and _is_float(exact) and exact.itemsize < 4:
            self._rounded_once = result, np.where(np.isfinite(exact), exact, result)
        return result

    def stored(self, store: Node, value: Array) -> Array:
        """A store to a narrow float rounds as written, unless it is a step of a reduction."""
        if self._rounded_once is None or self._rounded_once[0] is not value:
            return value
        loads = ir.find_all(store.value, tvm.ir.TensorLoad)
        accumulates = any(load.source.same_as(store.buffer) for load in loads)
        return value if accumulates else self._rounded_once[1]

    def _nudged(self, value: Array) -> Array:
        if not _is_float(value):
            return value
        limits, wide = ml_dtypes.finfo(value.dtype), value.astype(np.float64)
        error = float(limits.eps) * (_UNITS_IN_LAST_PLACE if value.itemsize >= 4 else 1)
        nudged = wide * (1 + error * self._random.uniform(-1, 1, value.shape))
        # A GPU may flush what is subnormal to zero, or keep more of it than the type does.
        is_tiny = np.abs(wide) < float(limits.smallest_normal)
        instead = 0 if self._way % 2 else wide + float(limits.smallest_subnormal)
        return np.where(is_tiny, instead, nudged).astype(value.dtype)

    def _anything(self, like: Array) -> Array:
        turn = self._way % len(_FLOATS_FOR_UNDEFINED)
        if _is_float(like):
            return np.array(_FLOATS_FOR_UNDEFINED[turn]).astype(like.dtype)
        limits = np.iinfo(like.dtype)
        if self._way == turn > 0:
            return np.array((0, limits.max, limits.min, 1, -1)[turn - 1]).astype(like.dtype)
        return self._random.integers(limits.min, limits.max, like.shape, like.dtype)


def _is_float(value: Array) -> bool:
    return value.dtype.kind not in "biu"
