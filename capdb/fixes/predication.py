"""Lifts chosen statements out of conditions that differ between threads, so barriers fit there."""

from collections.abc import Callable

from tvm import tirx

from capdb.fixes.definition import NotApplicableError
from capdb.fixes.dependence import Dependence
from capdb.ir import editing as ed
from capdb.ir import nodes as ir
from capdb.ir.explicit import ExplicitKernel
from capdb.ir.jumps import deciding_jumps, may_leave
from capdb.ir.nodes import Node


def lift(
    kernel: ExplicitKernel,
    holds_chosen: Callable[[Node], bool],
    emit: Callable[[Node, Node | None], Node],
) -> ExplicitKernel:
    """Every thread reaches what `emit` makes of each chosen statement.

    `emit` also gets the condition under which a thread used to reach it, or None. A vectorized
    loop counts as one statement.
    """
    depends = Dependence(kernel)

    def visit(stmt: Node, active: Node | None) -> Node:
        if isinstance(stmt, tirx.AllocBuffer | tirx.DeclBuffer):
            return stmt
        if isinstance(stmt, tirx.Bind) and active is not None:
            zero = tirx.const(0, str(ir.dtype_of(stmt.var)))
            return tirx.Bind(stmt.var, tirx.if_then_else(active, stmt.value, zero))
        if not holds_chosen(stmt):
            if may_leave(stmt) and (active is not None or depends(*deciding_jumps(stmt))):
                raise NotApplicableError("some threads leave a loop or the kernel early")
            return ed.when(active, stmt)
        if not ir.children(stmt) or getattr(stmt, "kind", None) == tirx.ForKind.VECTORIZED:
            return emit(stmt, active)
        varies = depends(*ir.own_expressions(stmt))
        if isinstance(stmt, tirx.IfThenElse) and (varies or active is not None):
            return branch(stmt, active)
        if varies or (active is not None and isinstance(stmt, tirx.While)):
            raise NotApplicableError("its threads run a loop for different numbers of rounds")
        if isinstance(stmt, tirx.IfThenElse):
            stmt = ed.replace(stmt, condition=ed.same_for_all_threads(stmt.condition))
        return ed.with_children(stmt, lambda child: visit(child, active))

    def branch(stmt: Node, active: Node | None) -> Node:
        # The cases may change what the condition reads, so it is kept.
        taken = ed.new_buffer("taken", "int32")
        case = tirx.if_then_else(stmt.condition, 1, 2)
        choice = case if active is None else tirx.if_then_else(active, case, 0)
        cases = (
            visit(each, tirx.EQ(ed.load(taken), ed.cast("int32", number)))
            for number, each in enumerate(ir.children(stmt), 1)
        )
        return ed.sequence(tirx.AllocBuffer(taken), ed.store(taken, choice), *cases)

    return kernel.with_body(visit(kernel.body, None)) if holds_chosen(kernel.body) else kernel
