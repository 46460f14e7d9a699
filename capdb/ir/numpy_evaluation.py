"""Evaluates TIR expressions with NumPy, for many threads at once."""

import math
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import ml_dtypes
import numpy as np
import tvm
from numpy.typing import NDArray
from tvm import tirx

from capdb.ir import nodes as ir
from capdb.ir.nodes import Node
from capdb.ir.undefined import undefined_in

Array = NDArray[Any]
Mask = Array | None
"""The threads that are active; None for all."""


class CannotRunError(Exception):
    """The function cannot be run here, or not with these arguments."""


class OutOfRangeError(CannotRunError):
    """With these arguments, it accesses a buffer outside its bounds."""


class UndefinedError(CannotRunError):
    """With these arguments, it does something that has no one result."""


def numpy_type(dtype: object) -> np.dtype[Any]:
    try:
        return np.dtype(getattr(ml_dtypes, str(dtype), str(dtype)))
    except TypeError:
        raise CannotRunError(f"NumPy has no type {dtype}") from None


@dataclass
class View:
    """A buffer. `base` is where each thread's own part of a local or shared one starts."""

    name: str
    data: Array
    shape: tuple[int, ...]
    base: Array | int = 0
    lanes: int = 1
    """Of each element. A vector's lanes lie along the first axis of its value."""

    def position(self, indices: list[Array], mask: Mask) -> Array:
        flat: Array = np.zeros((), np.int64)
        for index, extent in zip(indices, self.shape, strict=True):
            flat = flat * extent + index.astype(np.int64)
        outside = (flat < 0) | (flat >= math.prod(self.shape))
        if np.any(outside):
            if np.any(outside if mask is None else outside & mask):
                raise OutOfRangeError(f"it goes outside {self.name}")
            flat = np.where(outside, 0, flat)
        lanes = np.arange(self.lanes)[:, None] if self.lanes > 1 else 0
        return np.asarray(flat * self.lanes + lanes + self.base)


def _truncated_quotient(a: Array, b: Array) -> Array:
    return np.asarray((a - np.fmod(a, b)) // b if a.dtype.kind in "iu" else a / b)


def _of_bits(numbers: Array, count: Callable[[int], int]) -> Array:
    return np.asarray(np.vectorize(lambda n: count(int(n) % 256**numbers.itemsize))(numbers))


_BINARY: dict[type, Callable[[Array, Array], Any]] = {
    tirx.Add: operator.add, tirx.Sub: operator.sub, tirx.Mul: operator.mul,
    tirx.Div: _truncated_quotient, tirx.Mod: np.fmod, tirx.FloorDiv: operator.floordiv,
    tirx.FloorMod: operator.mod, tirx.Min: np.fmin, tirx.Max: np.fmax, tirx.LT: operator.lt,
    tirx.LE: operator.le, tirx.GT: operator.gt, tirx.GE: operator.ge, tirx.EQ: operator.eq,
    tirx.NE: operator.ne, tirx.LShift: operator.lshift, tirx.RShift: operator.rshift,
    tirx.BitwiseAnd: operator.and_, tirx.BitwiseOr: operator.or_, tirx.BitwiseXor: operator.xor,
}  # fmt: skip
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "acos": np.arccos, "acosh": np.arccosh, "asin": np.arcsin, "asinh": np.arcsinh,
    "atan": np.arctan, "atan2": np.arctan2, "atanh": np.arctanh, "pow": np.power,
    "nearbyint": np.rint, "round": np.rint,
    "erf": np.vectorize(math.erf, otypes=[float]),
    "exp10": lambda x: 10.0**x,
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "sigmoid": lambda x: 1 / (1 + np.exp(-x)),
    "fma": lambda x, y, z: x * y + z,
    "popcount": lambda x: _of_bits(x, int.bit_count),
    "clz": lambda x: 8 * x.itemsize - _of_bits(x, int.bit_length),
    "countOneBits": lambda x: _of_bits(x, int.bit_count),
    "countLeadingZeros": lambda x: 32 - _of_bits(x, int.bit_length),
    "likely": lambda x: x,
    "tvm_thread_invariant": lambda x: x,
}  # fmt: skip
_SAME_IN_NUMPY = (
    "ceil", "copysign", "cos", "cosh", "exp", "exp2", "fabs", "floor", "fmod", "hypot", "isfinite",
    "isinf", "isnan", "log", "log10", "log1p", "log2", "sin", "sinh", "sqrt", "tan", "tanh",
    "trunc", "ldexp", "nextafter",
)  # fmt: skip
_FUNCTIONS |= {name: getattr(np, name) for name in _SAME_IN_NUMPY}
Compiled = Callable[[Mask], Array]
Alter = Callable[[str, Callable[..., Array], list[Array]], Array]
"""Stands in for each operation. It takes the operation's name, its function and its operands."""


class NumpyEvaluator:
    def __init__(self, strict: bool = False, alter: Alter | None = None) -> None:
        """If `strict`, an operation with no defined result raises UndefinedError."""
        self._strict, self._alter = strict, alter
        self.operations = 0
        """How many it has evaluated."""
        self.values: dict[int, Array] = {}
        self.views: dict[int, View] = {}
        self.lanes: Array = np.zeros(1, np.int64)
        """Each thread's index within its block."""
        self._compiled: dict[int, tuple[Node, Compiled]] = {}

    def __call__(self, expr: Node, mask: Mask = None) -> Array:
        key = ir.identity(expr)
        if key not in self._compiled:
            self._compiled[key] = expr, self._compile(expr)
        return self._compiled[key][1](mask)

    def _compile(self, expr: Node) -> Compiled:
        kind, key, whole = type(expr), ir.identity(expr), ir.dtype_of(expr)
        dtype = numpy_type(whole and whole.scalar)
        if kind in (tirx.IntImm, tirx.FloatImm):
            number = np.array(expr.value).astype(dtype)
            return lambda _: number
        if isinstance(expr, tirx.Var):
            return lambda _: self.values[key]
        if kind is tvm.ir.TensorLoad:
            return self._load(
                ir.identity(expr.source), [self._compile(index) for index in expr.indices]
            )
        if kind in _BINARY:
            return self._apply(_BINARY[kind], dtype, expr.a, expr.b, operation=kind.__name__)
        if kind in (tirx.And, tirx.Or):
            decided = tirx.const(kind is tirx.Or)
            return self._choice(
                expr.a, *((expr.b, decided) if kind is tirx.And else (decided, expr.b))
            )
        if kind is tirx.Select:
            return self._choice(expr.condition, expr.true_value, expr.false_value)
        if kind in (tirx.Not, tirx.BitwiseNot):
            return self._apply(operator.invert, dtype, expr.a)
        if kind is tirx.Cast:
            return self._apply(lambda value: value, dtype, expr.value, operation="Cast")
        if kind is tirx.Let:
            return self._let(
                ir.identity(expr.var), self._compile(expr.value), self._compile(expr.body)
            )
        if kind in (tirx.Ramp, tirx.Broadcast, tirx.Shuffle):
            return self._vector(expr, dtype)
        if kind is tvm.ir.Call:
            return self._call(expr, dtype)
        raise CannotRunError(f"it has a {kind.__name__}, which the serial execution does not know")

    def _vector(self, expr: Node, dtype: np.dtype[Any]) -> Compiled:
        lanes = np.arange(ir.element_dtype(expr).lanes)[:, None]
        if isinstance(expr, tirx.Ramp):
            return self._apply(
                lambda base, step: base + step * lanes, dtype, expr.base, expr.stride
            )
        if isinstance(expr, tirx.Broadcast):
            return self._apply(
                lambda value: np.stack([value.ravel()] * len(lanes)), dtype, expr.value
            )
        chosen = [int(each) for each in expr.indices]
        return self._apply(
            lambda *parts: _from_lanes(_lanes_of(parts)[chosen]), dtype, *expr.vectors
        )

    def _load(self, key: int, indices: list[Compiled]) -> Compiled:
        def load(mask: Mask) -> Array:
            view = self.views[key]
            return np.asarray(view.data[view.position([index(mask) for index in indices], mask)])

        return load

    def _let(self, key: int, value: Compiled, body: Compiled) -> Compiled:
        def let(mask: Mask) -> Array:
            self.values[key] = value(mask)
            return body(mask)

        return let

    def _apply(
        self,
        function: Callable[..., Any],
        dtype: np.dtype[Any],
        *operands: Node,
        operation: str = "",
    ) -> Compiled:
        parts = [self._compile(operand) for operand in operands]

        def compute(*values: Array) -> Array:
            return np.asarray(function(*values)).astype(dtype, copy=False)

        def apply(mask: Mask) -> Array:
            values, alter = [part(mask) for part in parts], self._alter
            self.operations += 1
            try:
                result = alter(operation, compute, values) if alter else compute(*values)
            except TypeError:
                raise CannotRunError(
                    "it calls a function with arguments of the wrong kind"
                ) from None
            for what, where in undefined_in(operation, values, result) if self._strict else ():
                if narrow(mask, where).any():
                    raise UndefinedError(what)
            return result

        return apply

    def _choice(self, *operands: Node) -> Compiled:
        test, if_true, if_false = map(self._compile, operands)

        def choose(mask: Mask) -> Array:
            holds = test(mask)
            if holds.all() or not holds.any():
                return (if_true if holds.all() else if_false)(mask)
            return np.where(holds, if_true(narrow(mask, holds)), if_false(narrow(mask, ~holds)))

        return choose

    def _call(self, call: Node, dtype: np.dtype[Any]) -> Compiled:
        extern = ir.extern_name(call)
        name, arguments = extern or ir.op_name(call), list(call.args)[bool(extern) :]
        name = re.sub(r"^__ocml_(?!round)(\w+)_f\d+$", r"\1", name)  # Its round is C's, not TIR's.
        if name == "if_then_else":
            return self._choice(*arguments)
        if name == "reinterpret":
            return self._apply(lambda value: _reinterpreted(value, dtype), dtype, *arguments)
        if name in ("dp4a", "dot4I8Packed"):
            return self._apply(_dot_product, dtype, *arguments)
        if name == "workgroupUniformLoad":
            return self._compile(arguments[0].args[-1])
        if name == "tvm_warp_activemask":
            return lambda _: np.zeros((), dtype)
        if name.startswith("tvm_warp_shuffle"):
            return self._apply(lambda *values: self._shuffle(name, *values), dtype, *arguments[1:4])
        if name not in _FUNCTIONS:
            raise CannotRunError(f"it calls {name}, which the serial execution does not know")
        if getattr(_FUNCTIONS[name], "nin", len(arguments)) != len(arguments):
            raise CannotRunError(f"it calls {name} with {len(arguments)} arguments")
        return self._apply(_FUNCTIONS[name], dtype, *arguments, operation=name)

    def _shuffle(self, name: str, value: Array, operand: Array, width: Array) -> Array:
        lane, threads = self.lanes % width, np.arange(self.lanes.size)
        sources = {"up": lane - operand, "down": lane + operand, "xor": lane ^ operand}
        source = sources.get(name.rpartition("_")[2], operand % width)
        source = np.where((source >= 0) & (source < width), threads - lane + source, threads)
        return np.asarray(
            np.broadcast_to(value, threads.shape)[np.minimum(source, threads.size - 1)]
        )


def _lanes_of(parts: tuple[Array, ...]) -> Array:
    rows = [row for part in parts for row in np.atleast_2d(part)]
    return np.stack(np.broadcast_arrays(*rows))


def _from_lanes(lanes: Array) -> Array:
    return np.asarray(lanes[0]) if len(lanes) == 1 else lanes


def _reinterpreted(value: Array, dtype: np.dtype[Any]) -> Array:
    if value.itemsize == dtype.itemsize:
        return value.view(dtype)
    return _from_lanes(np.ascontiguousarray(np.atleast_2d(value).T).view(dtype).T)


def _dot_product(a: Array, b: Array, start: Array | int = 0) -> Array:
    left, right = (_reinterpreted(each, np.dtype(np.int8)).astype(np.int32) for each in (a, b))
    return np.asarray((left * right).sum(0) + start)


def narrow(mask: Mask, holds: Array) -> Array:
    return holds if mask is None else np.asarray(mask & holds)
