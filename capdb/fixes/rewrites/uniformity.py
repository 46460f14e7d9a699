"""Barriers under conditions that WGSL cannot prove uniform."""

import tvm
from tvm import tirx

from capdb.fixes.barriers import has_barrier
from capdb.fixes.definition import Fix, NotApplicableError, Problem
from capdb.fixes.predication import lift
from capdb.ir import editing as ed
from capdb.ir import nodes as ir
from capdb.ir.explicit import ExplicitKernel, map_kernels, to_explicit
from capdb.ir.jumps import may_leave
from capdb.ir.nodes import Node
from capdb.ir.reductions import expand_reductions


def uniform_barriers(function: Node, _: Problem) -> Node:
    return map_kernels(to_explicit(function), _fix_kernel)


def _fix_kernel(kernel: ExplicitKernel) -> ExplicitKernel:
    if not has_barrier(kernel.body):
        return kernel
    lifted = lift(expand_reductions(kernel), has_barrier, lambda barrier, _: barrier)
    slot = ed.new_buffer("agreed", "int32", scope="shared")
    bound = {ir.identity(each.var) for each in ir.find_all(lifted.body, tirx.Bind)}

    def is_doubtful(expr: Node) -> bool:
        by_name = any(ir.identity(var) in bound for var in ir.find_all(expr, tirx.Var))
        return by_name or bool(ir.find_all(expr, tvm.ir.TensorLoad))

    def agree(holder: Node, value: Node) -> Node:
        """One thread publishes the value, and all read it back in the way that WGSL trusts."""
        mine = ed.new_buffer("mine", "int32")
        publish = ed.when(
            tirx.EQ(kernel.thread_index, ed.cast("int32", 0)), ed.store(slot, ed.load(mine))
        )
        read = tirx.call_extern("int32", "workgroupUniformLoad", ed.wgsl_pointer(ed.load(slot)))
        return ed.sequence(
            tirx.AllocBuffer(mine),
            ed.store(mine, value),
            ed.barrier(),
            publish,
            ed.barrier(),
            ed.store(holder, read),
            ed.barrier(),
        )

    def visit(stmt: Node) -> Node:
        if not ir.children(stmt) or not has_barrier(stmt):
            return stmt
        stmt = ed.with_children(stmt, visit)
        if not any(map(is_doubtful, ir.own_expressions(stmt))):
            return stmt
        holder = ed.new_buffer("uniform_value", "int32")
        if isinstance(stmt, tirx.For):
            if is_doubtful(stmt.min):
                raise NotApplicableError("a loop with a barrier starts at a value read from memory")
            first, stmt = (
                agree(holder, stmt.extent),
                ed.replace(stmt, extent=ed.as_type_of(stmt.loop_var, ed.load(holder))),
            )
            return ed.sequence(tirx.AllocBuffer(holder), first, stmt)
        test = ed.rewrite(stmt.condition, (tvm.ir.Call, _without_promise))
        stmt = ed.replace(stmt, condition=ed.same_for_all_threads(ed.load(holder) > 0))
        if isinstance(stmt, tirx.While):
            if may_leave(stmt.body, breaks=False):
                raise NotApplicableError("a loop with a barrier skips the end of some rounds")
            stmt = ed.replace(stmt, body=ed.sequence(stmt.body, agree(holder, test)))
        return ed.sequence(tirx.AllocBuffer(holder), agree(holder, test), stmt)

    return lifted.with_body(tirx.AllocBuffer(slot), visit(lifted.body))


def _without_promise(call: Node) -> Node:
    return call.args[0] if ir.op_name(call) == "tvm_thread_invariant" else call


FIXES = (
    Fix(
        "uniform-barriers",
        "Lifts barriers out of conditions that differ by thread, and reads the others "
        "with `workgroupUniformLoad`.",
        uniform_barriers,
        after=("order-accesses",),
    ),
)
