"""Evaluates expressions for all threads of a block at once."""

import operator
import zlib
from collections.abc import Callable
from functools import lru_cache

import numpy as np
import tvm
from tvm import tirx

from capdb.ir import nodes as ir
from capdb.ir.nodes import Node
from capdb.ir.outline import Memory, Outline
from capdb.measure.analyses.races.values import (
    ARGUMENT,
    INEXACT,
    THREAD,
    THREAD_DATA,
    Array,
    Lazy,
    Samples,
    Scope,
    Value,
    scalar,
)

_Operator = Callable[[Array, Array], Array]


def _divide(a: Array, b: Array) -> Array:
    if b.size == 1 and b.ndim == 2:
        return a // (b.item() or 1)
    return np.floor_divide(a, np.where(b == 0, 1, b))


def _truncating_divide(a: Array, b: Array) -> Array:
    return np.asarray(np.sign(a) * np.sign(b) * _divide(np.abs(a), np.abs(b)))


@lru_cache(16)
def _ramp(lanes: int) -> _Operator:
    steps = np.arange(lanes)
    return lambda base, stride: base + stride * steps


_ON_INTEGERS: dict[type, _Operator] = {
    tirx.Add: operator.add,
    tirx.Sub: operator.sub,
    tirx.Mul: operator.mul,
    tirx.FloorDiv: _divide,
    tirx.FloorMod: lambda a, b: a - _divide(a, b) * b,
    tirx.Div: _truncating_divide,
    tirx.Mod: lambda a, b: a - _truncating_divide(a, b) * b,
    tirx.Min: np.minimum,
    tirx.Max: np.maximum,
    tirx.LShift: lambda a, b: a << np.clip(b, 0, 40),
    tirx.RShift: lambda a, b: a >> np.clip(b, 0, 63),
    tirx.BitwiseAnd: operator.and_,
    tirx.BitwiseOr: operator.or_,
    tirx.BitwiseXor: operator.xor,
    tirx.And: operator.and_,
    tirx.Or: operator.or_,
    tirx.LT: lambda a, b: (a < b) * 1,
    tirx.LE: lambda a, b: (a <= b) * 1,
    tirx.GT: lambda a, b: (a > b) * 1,
    tirx.GE: lambda a, b: (a >= b) * 1,
    tirx.EQ: lambda a, b: (a == b) * 1,
    tirx.NE: lambda a, b: (a != b) * 1,
}
_DATA_STRIDE = 1_048_583
_NOT_YET = Value(np.empty(0))
Compiled = Callable[[Scope], Value]


class AddressEvaluator:
    """Turns each expression into a Python function once, since reading TVM's nodes is slow."""

    def __init__(self, outline: Outline, samples: Samples) -> None:
        self._outline = outline
        self._samples = samples
        self._compiled: dict[int, tuple[Node, Compiled]] = {}
        self._by_form: dict[object, Compiled] = {}
        """Unrolled code repeats an expression in many nodes, which share one function."""
        self._steady: set[Compiled] = set()
        """Those that give one value throughout the block's run."""
        axes = (ir.thread_var(each) for bindings in outline.axes.values() for each in bindings)
        self._steady_variables = set(map(ir.identity, (*axes, *outline.function.params)))
        x, y, z = samples.block
        self.threads = np.arange(x * y * z, dtype=np.int64)[:, None]

    def __call__(self, expr: Node, scope: Scope) -> Value:
        return self._compile(expr)(scope)

    def unknown(self, salt: int = 0) -> Value:
        """A value that differs for each thread."""
        return Value((self.threads + 1) * _DATA_STRIDE * 8_191 + salt, THREAD | THREAD_DATA)

    def _compile(self, expr: Node) -> Compiled:
        if (known := self._compiled.get(key := ir.identity(expr))) is None:
            known = self._compiled[key] = expr, self._translate(expr)
        return known[1]

    def _once(self, compute: Compiled) -> Compiled:
        """For an expression that no loop variable or private array has a part in."""
        known: Value | None = None

        def steady(scope: Scope) -> Value:
            nonlocal known
            if known is None:
                known = compute(scope)
            return known

        self._steady.add(steady)
        return steady

    def _translate(self, expr: Node) -> Compiled:
        kind = type(expr)
        if kind in _ON_INTEGERS:
            a, b = expr.a, expr.b
            if type(b) is tirx.IntImm or ((dtype := ir.dtype_of(a)) and dtype.is_integer):
                return self._binary(_ON_INTEGERS[kind], self._compile(a), self._compile(b))
            return self._scramble(kind.__name__, [a, b])
        if kind is tirx.IntImm:
            return self._constant(expr.value)
        if kind is tirx.Var:
            key, argument = ir.identity(expr), self._samples.argument

            def read(scope: Scope) -> Value:
                bound = scope.variables.get(key)
                return bound.get() if bound else argument(key)

            return self._once(read) if key in self._steady_variables else read
        if kind is tvm.ir.TensorLoad:
            return self._compile_load(expr)
        return self._compile_other(expr)

    def _constant(self, number: int) -> Compiled:
        if number not in self._by_form:
            value = scalar(number)
            self._by_form[number] = constant = lambda _: value
            self._steady.add(constant)
        return self._by_form[number]

    def _binary(self, function: _Operator, left: Compiled, right: Compiled) -> Compiled:
        if known := self._by_form.get(form := (function, left, right)):
            return known
        last_a = last_b = result = _NOT_YET

        def apply(scope: Scope) -> Value:
            nonlocal last_a, last_b, result
            a, b = left(scope), right(scope)
            if a is not last_a or b is not last_b:
                result = Value(function(a.array, b.array), a.depends | b.depends)
                last_a, last_b = a, b
            return result

        is_steady = left in self._steady and right in self._steady
        self._by_form[form] = self._once(apply) if is_steady else apply
        return self._by_form[form]

    def _compile_other(self, expr: Node) -> Compiled:
        kind = type(expr)
        if kind in (tirx.Cast, tirx.Broadcast):
            return self._compile(expr.value)
        if kind is tirx.Ramp:
            ramp = _ramp(ir.constant(expr.lanes) or 1)
            return self._binary(ramp, self._compile(expr.base), self._compile(expr.stride))
        if kind is tirx.Not:
            return self._apply(lambda a: (a == 0) * 1, expr.a)
        if kind is tirx.BitwiseNot:
            return self._apply(operator.invert, expr.a)
        if kind is tirx.Select:
            return self._apply(np.where, expr.condition, expr.true_value, expr.false_value)
        if kind is tirx.Let:
            key, value, body = (
                ir.identity(expr.var),
                self._compile(expr.value),
                self._compile(expr.body),
            )
            return lambda s: body(Scope({**s.variables, key: Lazy(lambda: value(s))}, s.privates))
        if kind is tvm.ir.Call:
            return self._compile_call(expr)
        if kind in (tirx.FloatImm, tvm.ir.StringImm):
            return self._scramble(repr(expr.value), [])
        return lambda _: self.unknown()

    def _compile_call(self, call: Node) -> Compiled:
        name = ir.extern_name(call) or ir.op_name(call)
        if name == "if_then_else":
            return self._apply(np.where, *call.args)
        if name == "likely":
            return self._compile(call.args[0])
        if name == "tvm_thread_invariant":
            inner = self._compile(call.args[0])
            return lambda scope: _same_for_all_threads(inner(scope))
        if "shuffle" in name:
            return self._compile_shuffle(call)
        if "atomic" in name.lower() or name.startswith(("ptx", "cuda.")):
            return lambda _: self.unknown()
        return self._scramble(name, list(call.args))

    def _compile_shuffle(self, call: Node) -> Compiled:
        # Native tirx finds a warp's index by broadcasting it from a lane that already agrees.
        if ir.op_name(call) != "tvm_warp_shuffle":
            return lambda _: self.unknown()
        value, width = self._compile(call.args[1]), ir.constant(call.args[3]) or 1

        def shuffle(scope: Scope) -> Value:
            result = value(scope)
            if result.array.shape[-2] == 1:
                return result
            first_lanes = result.array[..., self.threads[:, 0] // width * width, :]
            return result if np.array_equal(first_lanes, result.array) else self.unknown()

        return shuffle

    def _compile_load(self, load: Node) -> Compiled:
        memory = self._outline.memory(load.source)
        index = self._compile(load.indices[-1])
        if memory is None:
            return lambda _: self.unknown()
        if (form := (memory, index)) not in self._by_form:
            self._by_form[form] = self._read(memory, index)
        return self._by_form[form]

    def _read(self, memory: Memory, index: Compiled) -> Compiled:
        symbol = self._samples.symbol(memory)

        def read_private(scope: Scope) -> Value:
            at = index(scope).array
            stored = scope.privates.get((memory, int(at.flat[0]))) if at.size == 1 else None
            return stored.get() if stored else self.unknown(symbol.bit_length())

        def read_data(scope: Scope) -> Value:
            # Equal addresses hold equal data, and different ones data that is far apart.
            at, depends = index(scope)
            per_thread = THREAD_DATA if depends & THREAD else 0
            data = (at + 1) * _DATA_STRIDE + 65_537 * symbol.bit_length()
            return Value(data, depends & ~ARGUMENT | symbol | per_thread)

        if memory.is_private:
            return read_private
        return self._once(read_data) if index in self._steady else read_data

    def _apply(self, function: Callable[..., Array], *operands: Node) -> Compiled:
        parts = [self._compile(operand) for operand in operands]

        def apply(scope: Scope) -> Value:
            arrays, depends = [], 0
            for part in parts:
                value = part(scope)
                arrays.append(value.array)
                depends |= value.depends
            return Value(function(*arrays), depends)

        return self._once(apply) if self._steady.issuperset(parts) else apply

    def _scramble(self, name: str, operands: list[Node]) -> Compiled:
        """For what is not modelled: equal operands give equal results, and no more is known."""

        def mix(*arrays: Array) -> Array:
            mixed = scalar(zlib.crc32(name.encode())).array
            for array in arrays:
                if array.shape[-1] != mixed.shape[-1] != 1:
                    array = array[..., :1]
                mixed = (mixed * 1_000_003 + array * 8_191) % (2**40 - 87)
            return mixed

        mixed = self._apply(mix, *operands)

        def scramble(scope: Scope) -> Value:
            array, depends = mixed(scope)
            return Value(array, depends | (THREAD_DATA if depends & THREAD else INEXACT))

        return scramble


def _same_for_all_threads(value: Value) -> Value:
    doubt = INEXACT if value.depends & THREAD_DATA else 0
    return Value(value.array[..., :1, :], value.depends & ~(THREAD | THREAD_DATA) | doubt)
