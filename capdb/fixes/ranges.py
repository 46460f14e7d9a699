"""Proves that the int64 values which a function stores or tests fit int32."""

from collections.abc import Mapping

import tvm
from tvm import tirx

from capdb.ir import editing as ed
from capdb.ir import nodes as ir
from capdb.ir.nodes import Node

_LEAST, _GREATEST = -(2**31), 2**31 - 1
_MOST_ROUNDS = 6
Range = tuple[int, int]


def find_unproven_int64(function: Node, bounds: Mapping[str, int]) -> str | None:
    """Takes the explicit form, and names a value that may not fit. Indices are taken to fit,
    since no buffer that these devices can bind has 2**31 elements."""
    prover = _Prover(function, bounds)
    for _ in range(_MOST_ROUNDS):
        before = dict(prover.stored)
        if unproven := prover.visit(function.body):
            return unproven
        if before == prover.stored:
            return None
    return "a value that grows from one round of a loop to the next"


def _is_int64(expr: Node) -> bool:
    return not ir.is_memory(expr) and ir.element_dtype(expr).scalar == "int64"


class _Prover:
    def __init__(self, function: Node, bounds: Mapping[str, int]) -> None:
        self.stored: dict[int, Range] = {}
        self._ranges: dict[int, Range] = {}
        for param in function.params:
            for var in ir.find_all(param.ty, tirx.Var):
                self._ranges[ir.identity(var)] = (
                    0,
                    min(bounds.get(str(var.name), _GREATEST), _GREATEST),
                )
        self._from_data = set(map(ir.identity, function.params)) - self._ranges.keys()

    def visit(self, stmt: Node) -> str | None:
        if not isinstance(stmt, tirx.BufferStore) and (unproven := self._in_control_flow(stmt)):
            return unproven
        if isinstance(stmt, tirx.For) or ir.thread_tag(stmt):
            is_loop = isinstance(stmt, tirx.For)
            var = stmt.loop_var if is_loop else ir.thread_var(stmt)
            low, high = self._range(stmt.min) if is_loop else (0, 0)
            extent = self._range(stmt.extent if is_loop else stmt.value)[1]
            self._ranges[ir.identity(var)] = low, max(min(high + extent - 1, _GREATEST), low)
        elif isinstance(stmt, tirx.Bind) and _is_int64(stmt.var):
            self._ranges[ir.identity(stmt.var)] = self._range(stmt.value)
        elif isinstance(stmt, tirx.BufferStore):
            if unproven := self._first_too_large(stmt.value):
                return f"{unproven}, stored in {ir.name_of(stmt.buffer)},"
            self._note_store(stmt.buffer, stmt.value)
        elif isinstance(stmt, tirx.AttrStmt) and stmt.attr_key == "reduce_scope":
            self._reduce(stmt)
        return next(filter(None, map(self.visit, ir.children(stmt))), None)

    def _in_control_flow(self, stmt: Node) -> str | None:
        """Conditions on positions alone fit as indices do; those on data have to be proven."""
        if isinstance(stmt, tirx.Bind | tirx.IfThenElse | tirx.While | tirx.For):
            for expr in ir.own_expressions(stmt):
                names = set(map(ir.identity, ir.find_all(expr, tirx.Var)))
                if ir.find_all(expr, tvm.ir.TensorLoad) or names & self._from_data:
                    if isinstance(stmt, tirx.Bind):
                        self._from_data.add(ir.identity(stmt.var))
                    if unproven := self._first_too_large(expr):
                        return unproven
        return None

    def _note_store(self, buffer: Node, value: Node) -> None:
        if _is_int64(value):
            self.stored[ir.identity(buffer)] = _union(
                self._range(value), self.stored.get(ir.identity(buffer))
            )

    def _reduce(self, scope: Node) -> None:
        reducer = scope.node
        for call in ed.calls_named(scope.body, "tvm_thread_allreduce"):
            count = int(call.args[0].value)
            for i, result in enumerate(call.args[count + 2 : 2 * count + 2]):
                self._note_store(result.source, call.args[1 + i])
                self._note_store(result.source, reducer.identity_element[i])
                operands = [(reducer.lhs[i], result), (reducer.rhs[i], result)]
                self._note_store(result.source, ed.substitute(reducer.result[i], operands))

    def _first_too_large(self, value: Node) -> str | None:
        found: list[str] = []

        def visit(expr: Node) -> object:
            if isinstance(expr.ty, tvm.ir.PrimType) and _is_int64(expr):
                low, high = self._range(expr)
                if low < _LEAST or high > _GREATEST:
                    found.append(" ".join(str(expr).split())[-80:])
            return ir.SKIP if found or isinstance(expr, tvm.ir.TensorLoad) else None

        ir.walk(value, (tvm.ir.Expr, visit))
        return next(iter(found), None)

    def _range(self, expr: Node) -> Range:
        if isinstance(expr, tirx.Select):
            return _union(self._range(expr.true_value), self._range(expr.false_value))
        analyzer = tvm.sym.Analyzer()

        def bounded(node: Node, known: Range | None) -> Node:
            if known is None:
                return node
            var = tirx.Var("value", str(ir.element_dtype(node)))
            analyzer.update(var, tvm.sym.ConstIntBound(*known))
            return var

        def read(load: Node) -> Node:
            # A buffer that nothing has been stored in yet adds nothing to the range.
            return (
                bounded(load, self.stored.get(ir.identity(load.source), (0, 0)))
                if _is_int64(load)
                else load
            )

        def use(var: Node) -> Node:
            return bounded(var, self._ranges.get(ir.identity(var)))

        bound = analyzer.const_int_bound(
            ed.rewrite(expr, (tvm.ir.TensorLoad, read), (tirx.Var, use))
        )
        return int(bound.min_value), int(bound.max_value)


def _union(a: Range, b: Range | None) -> Range:
    return a if b is None else (min(a[0], b[0]), max(a[1], b[1]))
