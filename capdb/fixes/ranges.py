"""Proves which values of a function fit int32, with TVM's analyzer.

The analyzer takes integers never to wrap. So it is given terms, in which a value that may have
wrapped, or that is read from memory, is a new variable with a range.
"""

import math
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import tvm
from tvm import tirx

from capdb.fixes.expressions import (
    COMPARISONS,
    DIVISIONS,
    WRAPPING,
    escaping_buffers,
    is_64_bit,
    is_choice,
    named_values,
    operands,
)
from capdb.ir import nodes as ir
from capdb.ir.nodes import Node

Range = tuple[int, int]
INT32: Range = (-(2**31), 2**31 - 1)

_ARITHMETIC = (*WRAPPING, *DIVISIONS, tirx.Min, tirx.Max)
# The analyzer's bounds saturate near the ends of int64.
_TRUSTED: Range = (-(2**61), 2**61)
# A device that lacks int64 has 32-bit offsets into its buffers.
_MOST_BUFFER_BYTES = 2**32 - 1
_ROUNDS_BEFORE_WIDENING = 4
_LARGEST_TERM = 100
_SOLVER_STEPS, _MOST_SOLVER_FAILURES = 50_000, 16


class _Term(NamedTuple):
    expr: Node
    range: Range
    is_data: bool = False
    """It depends on more than positions and shapes, so the solver would learn nothing."""


class Ranges:
    """Takes the flattened explicit form. A node's range holds wherever the node is evaluated."""

    def __init__(self, function: Node, bounds: Mapping[str, int]) -> None:
        self._function, self._bounds = function, bounds
        self._stored: dict[int, Range] = {}
        allocated = [each.buffer for each in ir.find_all(function.body, tirx.AllocBuffer)]
        escaping = escaping_buffers(function.body)
        self._tracked = {ir.identity(each) for each in allocated if is_64_bit(each)} - escaping
        self._names = named_values(function.body) - escaping
        rounds = 0
        while growing := self._visit_function():
            rounds += 1
            if rounds >= _ROUNDS_BEFORE_WIDENING:
                self._tracked -= growing

    def of(self, node: Node) -> Range:
        """For a buffer, the range of what it holds."""
        known = self._stored if ir.identity(node) in self._tracked else self._ranges
        return known.get(ir.identity(node), _range_of_type(node))

    def fits(self, node: Node) -> bool:
        return ir.element_dtype(node).scalar == "int64" and _within(self.of(node), INT32)

    def _visit_function(self) -> set[int]:
        """Returns the buffers whose ranges grew."""
        before = dict(self._stored)
        self._ranges: dict[int, Range] = {}
        self._vars: dict[int, _Term] = {}
        self._analyzer, self._solver_failures = tvm.sym.Analyzer(), 0
        if self._analyzer.is_z3_enabled:
            self._analyzer.set_z3_rlimit(_SOLVER_STEPS)
        with self._assuming(*self._facts_of_params()):
            self._visit(self._function.body)
        return {key for key, now in self._stored.items() if before.get(key) != now}

    def _facts_of_params(self) -> list[Node]:
        params = self._function.params
        types = [param.ty for param in params]
        most = {ir.identity(var): INT32[1] for var in ir.find_all(types, tirx.Var)}
        sizes = []
        for param in params:
            if isinstance(param.ty, tirx.BufferType):
                elements = min(_MOST_BUFFER_BYTES * 8 // ir.element_dtype(param).bits, INT32[1])
                most |= {ir.identity(extent): elements for extent in param.ty.shape}
                sizes.append((param.ty.shape, elements))
        for var in ir.find_all([*params, *types], tirx.Var):
            if _is_integer(var) and ir.identity(var) not in self._vars:
                limits = (most.get(ir.identity(var)), self._bounds.get(str(var.name)))
                known = [each for each in limits if each is not None]
                term = self._new((0, min(known)) if known else var)
                self._define(var, term._replace(is_data=False))
        one = tirx.IntImm("int64", 1)
        return [
            math.prod((self._term(extent).expr for extent in shape), start=one) <= elements
            for shape, elements in sizes
            if len(shape) > 1 and not all(isinstance(each, tirx.IntImm) for each in shape)
        ]

    @contextmanager
    def _assuming(self, *facts: Node) -> Iterator[None]:
        with ExitStack() as stack:
            for fact in facts:
                stack.enter_context(self._analyzer.constraint_scope(fact))
            yield

    def _visit(self, stmt: Node) -> None:
        if isinstance(stmt, tirx.IfThenElse):
            condition = self._condition(stmt.condition)
            for case, fact in zip(ir.children(stmt), (condition, ~condition), strict=False):
                with self._assuming(fact):
                    self._visit(case)
            return
        facts = []
        if isinstance(stmt, tirx.For):
            facts = self._count(stmt.loop_var, self._term(stmt.min), self._term(stmt.extent))
        elif isinstance(stmt, tirx.AttrStmt) and isinstance(stmt.node, tirx.IterVar):
            zero, extent = _Term(tirx.IntImm("int64", 0), (0, 0)), self._term(stmt.value)
            # No longer axis can be launched.
            extent = extent._replace(range=(0, min(extent.range[1], INT32[1])))
            facts = self._count(stmt.node.var, zero, extent)
        elif isinstance(stmt, tirx.Bind):
            self._bind(stmt.var, self._term(stmt.value))
        elif isinstance(stmt, tirx.BufferStore):
            self._visit_indices(stmt.indices)
            value, key = self._term(stmt.value), ir.identity(stmt.buffer)
            if key in self._names:
                self._bind(stmt.buffer, value)
            if key in self._tracked:
                self._stored[key] = _union(value.range, self._stored.get(key, value.range))
        else:
            for expr in ir.own_expressions(stmt):
                self._term(expr)
        with self._assuming(*facts):
            for child in ir.children(stmt):
                self._visit(child)

    def _count(self, var: Node, start: _Term, extent: _Term) -> list[Node]:
        # The counter ends one past its last value.
        low, end = start.range[0], max(start.range[1] + extent.range[1], start.range[0] + 1)
        counter = self._new((low, end - 1))._replace(is_data=False)
        self._define(var, counter)
        self._note(var, (low, end))
        if not _within((low, end), _TRUSTED):
            return []
        return [start.expr <= counter.expr, counter.expr < start.expr + extent.expr]

    def _bind(self, var: Node, term: _Term) -> None:
        # Otherwise a chain of names would make terms that double in size with each.
        is_kept = not term.is_data and len(ir.find_all(term.expr, tvm.ir.Expr)) <= _LARGEST_TERM
        self._define(var, term if is_kept else self._new(term.range))

    def _define(self, var: Node, term: _Term) -> None:
        self._vars[ir.identity(var)] = term
        self._note(var, term.range)

    def _note(self, node: Node, found: Range) -> None:
        key = ir.identity(node)
        self._ranges[key] = _union(found, self._ranges.get(key, found))

    def _new(self, limits: Range | Node) -> _Term:
        low, high = limits if isinstance(limits, tuple) else _range_of_type(limits)
        var = tirx.Var("value", "int64")
        if _within((low, high), _TRUSTED):
            ends = (tirx.IntImm("int64", each) for each in (low, high + 1))
            self._analyzer.bind(var, tvm.ir.Range(*ends))
        return _Term(var, (low, high), is_data=True)

    def _condition(self, expr: Node) -> Node:
        if isinstance(expr, tirx.And | tirx.Or):
            return type(expr)(self._condition(expr.a), self._condition(expr.b))
        if isinstance(expr, COMPARISONS) and _is_integer(expr.a):
            a, b = self._term(expr.a), self._term(expr.b)
            if ir.element_dtype(expr.a).scalar != "uint64":
                return type(expr)(a.expr, b.expr)
        self._term(expr)
        return tirx.Var("condition", "bool")

    def _visit_indices(self, indices: list[Node]) -> None:
        """An index is within its buffer, so the sums and products that end in it need no proof."""
        for index in indices:
            if isinstance(index, (*WRAPPING, tirx.Ramp, tirx.Broadcast)):
                self._visit_indices(operands(index))
            else:
                self._term(index)

    def _term(self, expr: Node) -> _Term:
        term = self._unwrapped(expr)
        if term is None or not _is_integer(expr) or not _within(term.range, _range_of_type(expr)):
            term = self._new(expr)
        self._note(expr, term.range)
        return term

    def _unwrapped(self, expr: Node) -> _Term | None:
        """The value that it would have in a type with no ends."""
        if isinstance(expr, tirx.IntImm):
            only = int(expr.value), int(expr.value)
            is_trusted = _within(only, _TRUSTED)
            return _Term(tirx.IntImm("int64", only[0]), only) if is_trusted else self._new(only)
        if isinstance(expr, tirx.Var):
            return self._named(expr)
        if isinstance(expr, tvm.ir.TensorLoad):
            self._visit_indices(expr.indices)
            if (key := ir.identity(expr.source)) in self._names:
                return self._named(expr.source)
            # Before its first store, a buffer holds nothing that is defined.
            return self._new(self._stored.get(key, (0, 0))) if key in self._tracked else None
        if isinstance(expr, tirx.Let):
            self._bind(expr.var, self._term(expr.value))
            return self._term(expr.body)
        terms = [self._term(each) for each in operands(expr)]
        if not _is_integer(expr):
            return None
        if is_choice(expr):
            return self._new(_union(terms[1].range, terms[2].range))
        if isinstance(expr, tirx.Cast):
            return terms[0] if _is_integer(expr.value) else None
        if isinstance(expr, _ARITHMETIC):
            return self._arithmetic(expr, *terms)
        return self._bitwise(expr, terms)

    def _named(self, var: Node) -> _Term | None:
        """The conditions around its use may have narrowed its range."""
        term = self._vars.get(ir.identity(var))
        if term is None or not _within(term.range, _TRUSTED):
            return term
        low, high = self._bound(term.expr)
        low, high = max(low, term.range[0]), min(high, term.range[1])
        return term._replace(range=(low, high)) if low <= high else term

    def _arithmetic(self, expr: Node, a: _Term, b: _Term) -> _Term | None:
        if isinstance(expr, DIVISIONS) and b.range == (0, 0):
            return None
        if ir.element_dtype(expr).scalar == "uint64":
            return None
        term = type(expr)(a.expr, b.expr)
        found, is_data = self._bound(term), a.is_data or b.is_data
        if not _within(found, INT32) and not is_data and self._solver_proves_fit(term):
            found = max(found[0], INT32[0]), min(found[1], INT32[1])
        is_known = _within(found, _TRUSTED) and found[0] <= found[1]
        return _Term(term, found, is_data) if is_known else None

    def _bitwise(self, expr: Node, terms: list[_Term]) -> _Term | None:
        lows, highs = [each.range[0] for each in terms], [each.range[1] for each in terms]
        if isinstance(expr, tirx.LShift | tirx.RShift):
            if not _within(terms[1].range, (0, ir.element_dtype(expr).bits - 1)):
                # A longer shift is undefined, and a shift right only brings a value nearer to 0.
                nearer = _union(terms[0].range, (0, 0))
                return self._new(nearer) if isinstance(expr, tirx.RShift) else None
            shift = int.__lshift__ if isinstance(expr, tirx.LShift) else int.__rshift__
            ends = [shift(value, by) for value in terms[0].range for by in terms[1].range]
            return self._new((min(ends), max(ends)))
        if isinstance(expr, tirx.BitwiseAnd) and max(lows) >= 0:
            return self._new((0, min(each.range[1] for each in terms if each.range[0] >= 0)))
        if isinstance(expr, tirx.BitwiseAnd | tirx.BitwiseOr | tirx.BitwiseXor):
            size = 2 ** max(max(~min(lows), 0), *highs).bit_length()
            return self._new((0 if min(lows) >= 0 else -size, size - 1))
        return self._new((~highs[0], ~lows[0])) if isinstance(expr, tirx.BitwiseNot) else None

    def _bound(self, term: Node) -> Range:
        bound = self._analyzer.const_int_bound(term)
        return int(bound.min_value), int(bound.max_value)

    def _solver_proves_fit(self, term: Node) -> bool:
        if self._solver_failures >= _MOST_SOLVER_FAILURES:
            return False
        low, high = (tirx.IntImm("int64", each) for each in INT32)
        strength = tvm.sym.ProofStrength.SYMBOLIC_BOUND
        is_proven = all(self._analyzer.can_prove(x, strength) for x in (term <= high, low <= term))
        self._solver_failures += not is_proven
        return is_proven


def _is_integer(expr: Node) -> bool:
    dtype = ir.dtype_of(expr)
    return dtype is not None and dtype.is_integer and dtype.lanes == 1 and not ir.is_memory(expr)


def _range_of_type(node: Node) -> Range:
    dtype = ir.element_dtype(node)
    if dtype.scalar.startswith("int"):
        return -(2 ** (dtype.bits - 1)), 2 ** (dtype.bits - 1) - 1
    return 0, 1 if dtype.scalar == "bool" else 2**dtype.bits - 1


def _within(inner: Range, outer: Range) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _union(a: Range, b: Range) -> Range:
    return min(a[0], b[0]), max(a[1], b[1])
