"""Writes out reductions across threads, so that a fix can change the threads."""

import tvm
from tvm import tirx

from capdb.ir import editing as ed
from capdb.ir import nodes as ir
from capdb.ir.explicit import ExplicitKernel
from capdb.ir.nodes import Node


def expand_reductions(kernel: ExplicitKernel) -> ExplicitKernel:
    def expand(attribute: Node) -> Node:
        if attribute.attr_key != "reduce_scope":
            return attribute

        def evaluate(stmt: Node) -> Node:
            is_call = isinstance(stmt.value, tvm.ir.Call)
            if is_call and ir.op_name(stmt.value) == "tvm_thread_allreduce":
                return _tree(kernel, attribute.node, list(stmt.value.args))
            return stmt

        return ed.rewrite(attribute.body, (tirx.Evaluate, evaluate))

    return kernel.with_body(ed.rewrite(kernel.body, (tirx.AttrStmt, expand)))


def place_of(result: Node) -> Node:
    """The element that takes a reduction's result. TVM wraps that of a bool in a cast."""
    return result.value if isinstance(result, tirx.Cast) else result


def _tree(kernel: ExplicitKernel, reducer: Node, arguments: list[Node]) -> Node:
    """Halves the threads that hold a partial result, in shared memory, until one is left."""
    count = int(arguments[0].value)
    values, condition = arguments[1 : count + 1], arguments[count + 1]
    results = arguments[count + 2 : 2 * count + 2]
    reduced = {ir.identity(var) for var in arguments[2 * count + 2 :]}
    across = [axis for axis in kernel.threads if ir.identity(axis[0]) in reduced]
    apart = [axis for axis in kernel.threads if ir.identity(axis[0]) not in reduced]
    lane, group = (
        ed.flat_index([v for v, _ in a], [n for _, n in a], "int32") for a in (across, apart)
    )
    width = int(ed.size_of((extent for _, extent in across), "int32"))
    shape = (kernel.thread_count // width, width)
    partial = [ed.new_buffer("partial", ir.dtype_of(value), shape, "shared") for value in values]
    statements = [*map(tirx.AllocBuffer, partial), ed.barrier()]
    for buffer, value, identity in zip(partial, values, reducer.identity_element, strict=True):
        statements.append(
            ed.store(buffer, tirx.if_then_else(condition, value, identity), group, lane)
        )
    while width > 1:
        half = (width + 1) // 2
        operands = [
            (var, ed.load(b, group, lane)) for var, b in zip(reducer.lhs, partial, strict=True)
        ]
        operands += [
            (v, ed.load(b, group, lane + half)) for v, b in zip(reducer.rhs, partial, strict=True)
        ]
        combined = [ed.new_buffer("combined", ir.dtype_of(value)) for value in values]
        computing = (
            ed.store(c, ed.substitute(r, operands))
            for c, r in zip(combined, reducer.result, strict=True)
        )
        write_back = (
            ed.store(b, ed.load(c), group, lane) for b, c in zip(partial, combined, strict=True)
        )
        # TVM would want a barrier between these reads and writes, and can put none in a condition.
        statements += [ed.barrier(), *map(tirx.AllocBuffer, combined)]
        statements.append(ed.when(lane < width - half, ed.sequence(*computing)))
        statements += [ed.barrier(), ed.when(lane < width - half, ed.sequence(*write_back))]
        width = half
    statements.append(ed.barrier())
    for result, buffer in zip(results, partial, strict=True):
        place = place_of(result)
        statements.append(ed.store(place.source, ed.load(buffer, group, 0), *place.indices))
    return ed.sequence(*statements)
