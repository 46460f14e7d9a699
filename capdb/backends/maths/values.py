"""Where the values of a function as it was written come from, and what is known of their signs."""

from collections.abc import Callable, Iterable
from functools import cached_property

from capdb.backends.lazy import Node, ed, ir, tirx, tvm, tvm_ffi

_NEVER_NEGATIVE = (
    "fabs",
    "abs",
    "exp",
    "exp2",
    "exp10",
    "sqrt",
    "rsqrt",
    "sigmoid",
    "cosh",
    "hypot",
)


def in_kernels(function: Node, *types: type) -> list[Node]:
    return ir.find_all(list(ir.kernel_regions(function.body)), *types)


def replacing(function: Node, nodes: Iterable[Node], change: Callable[[Node], Node]) -> Node:
    """`change` gets each of the nodes, with those inside it already replaced."""
    chosen = {ir.identity(node): node for node in nodes}
    if not chosen:
        return function

    def visit(node: Node, mutator: Node) -> Node:
        rebuilt = mutator.default_mutate(node)
        return change(rebuilt) if ir.identity(node) in chosen else rebuilt

    kinds = tuple({type(node) for node in chosen.values()})
    return ed.replace(function, body=tvm_ffi.structural_mutate(function.body, [(kinds, visit)]))


def is_float(expr: Node) -> bool:
    dtype = ir.dtype_of(expr)
    return dtype is not None and "float" in dtype.scalar


def literal(expr: Node) -> float | None:
    """Its value, if it is a number or a float that is cast from one."""
    while type(expr) is tirx.Broadcast or (type(expr) is tirx.Cast and is_float(expr)):
        expr = expr.value
    return float(expr.value) if type(expr) in (tirx.FloatImm, tirx.IntImm) else None


def like(expr: Node, value: float, scalar: str | None = None) -> Node:
    """A constant with the lanes of `expr`, and by default its type."""
    dtype = ir.element_dtype(expr)
    number = tirx.const(value, scalar or dtype.scalar)
    return number if dtype.lanes == 1 else tirx.Broadcast(number, dtype.lanes)


def function_called(expr: Node) -> str | None:
    """TIR's name for it, also where it is called by the language's own."""
    if type(expr) is not tvm.ir.Call:
        return None
    return name.removesuffix("f") if (name := ir.extern_name(expr)) else ir.op_name(expr)


def operands(call: Node) -> list[Node]:
    return list(call.args)[bool(ir.extern_name(call)) :]


def is_same(a: Node, b: Node) -> bool:
    return bool(tvm_ffi.structural_equal(a, b))


class Values:
    def __init__(self, function: Node) -> None:
        self._function = function

    def sources(self, expr: Node) -> list[Node]:
        """All that a variable, or an element of the function's own buffer, may have been given."""
        holder = expr.source if type(expr) is tvm.ir.TensorLoad else expr
        return self._given.get(ir.identity(holder), [])

    @cached_property
    def _given(self) -> dict[int, list[Node]]:
        body = self._function.body
        given: dict[int, list[Node]] = {}
        for node in ir.find_all(body, tirx.Bind, tirx.Let, tirx.BufferStore):
            holder = node.buffer if type(node) is tirx.BufferStore else node.var
            given.setdefault(ir.identity(holder), []).append(node.value)
        for realize in ir.find_all(body, tvm.s_tir.SBlockRealize):
            for axis, value in zip(realize.block.iter_vars, realize.iter_values, strict=True):
                given[ir.identity(axis.var)] = [value]
        # These are also written by the caller, through a view, or by a call.
        open_to_others = list(self._function.params)
        for view in ir.find_all(body, tirx.DeclBuffer, tvm.s_tir.MatchBufferRegion):
            origin = view.data if type(view) is tirx.DeclBuffer else view.source.source
            open_to_others += [view.buffer, *ir.find_all(origin, tirx.Var)]
        open_to_others += ir.find_all(
            [each.value for each in ir.find_all(body, tirx.Evaluate)], tirx.Var
        )
        for holder in filter(ir.is_memory, open_to_others):
            given.pop(ir.identity(holder), None)
        return given

    @cached_property
    def _counters(self) -> set[int]:
        """The variables that count up from zero or more: of loops, threads and shapes."""
        counters = [p.ty.shape for p in self._function.params if type(p.ty) is tirx.BufferType]
        counters = [size for shape in counters for size in shape]
        for stmt in ir.find_all(self._function.body, tirx.For, tirx.AttrStmt):
            if type(stmt) is tirx.For and ir.constant(stmt.min) is not None:
                counters += [stmt.loop_var] * (stmt.min.value >= 0)
            elif type(stmt) is tirx.AttrStmt and ir.thread_tag(stmt):
                counters.append(ir.thread_var(stmt))
        return set(map(ir.identity, counters))

    def may_be_negative(self, expr: Node) -> bool:
        pending, seen = [expr], {}
        while pending:
            if ir.identity(each := pending.pop()) not in seen:
                seen[ir.identity(each)] = each
                if (deciding := self._sign_follows(each)) is None:
                    return True
                pending += deciding
        return False

    def _sign_follows(self, expr: Node) -> list[Node] | None:
        """It is not negative unless one of these is. None if it may be, whatever they are."""
        kind, name = type(expr), function_called(expr)
        if (value := literal(expr)) is not None:
            return None if value < 0 else []
        is_unsigned = ir.element_dtype(expr).scalar.startswith(("uint", "bool"))
        if is_unsigned or name in _NEVER_NEGATIVE or ir.identity(expr) in self._counters:
            return []
        if kind is tirx.Mul and is_float(expr) and is_same(expr.a, expr.b):
            return []
        if kind is tirx.Max:
            floors = [each for each in (expr.a, expr.b) if literal(each) is not None]
            return [] if any(map(_is_not_negative, floors)) else [expr.a, expr.b]
        if kind in (tirx.Add, tirx.Mul, tirx.Div, tirx.FloorDiv, tirx.FloorMod, tirx.Min):
            return [expr.a, expr.b]
        if kind is tirx.Broadcast or (kind is tirx.Cast and is_float(expr)):
            return [expr.value]
        if kind is tirx.Select:
            return [expr.true_value, expr.false_value]
        if name == "if_then_else":
            return operands(expr)[1:]
        if name == "pow":
            exponent = literal(operands(expr)[1])
            return [] if exponent is not None and exponent % 2 != 1 else operands(expr)[:1]
        return self.sources(expr) or None


def _is_not_negative(number: Node) -> bool:
    return (literal(number) or 0) >= 0
