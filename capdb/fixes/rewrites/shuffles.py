"""Shuffles on devices that lack them, or whose subgroups have another size."""

import tvm
from tvm import tirx

from capdb.fixes.definition import Fix, NotApplicableError, Problem
from capdb.fixes.predication import lift
from capdb.ir import editing as ed
from capdb.ir import nodes as ir
from capdb.ir.explicit import ExplicitKernel, map_kernels, to_explicit
from capdb.ir.nodes import Node

_SHUFFLES = tuple(f"tvm_warp_shuffle{kind}" for kind in ("", "_up", "_down", "_xor"))


def replace_shuffles(function: Node, _: Problem) -> Node:
    # Reductions become shuffles only where the function's own target asks for subgroups.
    plain = function.without_attr("target")
    if ed.calls_named(plain.body, *_SHUFFLES):
        return map_kernels(to_explicit(plain), _through_shared_memory)
    if "target" not in function.attrs:
        raise NotApplicableError("it has none of TVM's shuffles")
    return plain


def _through_shared_memory(kernel: ExplicitKernel) -> ExplicitKernel:
    thread, count = kernel.thread_index, kernel.thread_count

    def emit(stmt: Node, active: Node | None) -> Node:
        if ir.children(stmt):
            raise NotApplicableError("it shuffles inside a vectorized loop")
        before: list[Node] = []

        def exchange(call: Node) -> Node:
            if ir.op_name(call) not in _SHUFFLES:
                return call
            _, value, operand, width, _ = call.args
            slots = ed.new_buffer("exchange", ir.dtype_of(value), [count], "shared")
            received = ed.new_buffer("received", ir.dtype_of(value))
            source = tirx.min(
                _source(ir.op_name(call), thread, ed.cast("int32", operand), int(width)), count - 1
            )
            before.extend([tirx.AllocBuffer(slots), tirx.AllocBuffer(received), ed.barrier()])
            before.extend([ed.when(active, ed.store(slots, value, thread)), ed.barrier()])
            before.extend([ed.store(received, ed.load(slots, source)), ed.barrier()])
            return ed.load(received)

        stmt = ed.rewrite(stmt, (tvm.ir.Call, exchange))
        return ed.sequence(*before, stmt if isinstance(stmt, tirx.Bind) else ed.when(active, stmt))

    return lift(kernel, lambda stmt: bool(ed.calls_named(stmt, *_SHUFFLES)), emit)


def _source(name: str, thread: Node, operand: Node, width: int) -> Node:
    """As on CUDA, a lane that would read past its group keeps its own value."""
    lane = thread % width
    wanted = {"up": lane - operand, "down": lane + operand, "xor": lane ^ operand}
    other = wanted.get(name.rpartition("_")[2], operand % width)
    return tirx.Select(tirx.all(other >= 0, other < width), thread - lane + other, thread)


FIXES = (
    Fix(
        "replace-shuffles",
        "Exchanges values through shared memory instead.",
        replace_shuffles,
        after=("drop-staging",),
    ),
)
