"""Unrolling that breaks a driver's compiler."""

from tvm import tirx

from capdb.fixes.definition import Fix, Problem
from capdb.ir import editing as ed
from capdb.ir.nodes import Node

_PRAGMA = "pragma_auto_unroll_max_step"


def cap_unrolling(function: Node, problem: Problem) -> Node:
    cap = min(finding.limit or 0 for finding in problem.findings)

    def cap_loop(loop: Node) -> Node:
        if int(loop.annotations.get(_PRAGMA, 0)) <= cap:
            return loop
        return ed.replace(loop, annotations={**loop.annotations, _PRAGMA: cap})

    def cap_attribute(attribute: Node) -> Node:
        if attribute.attr_key != _PRAGMA or int(attribute.value) <= cap:
            return attribute
        return ed.replace(attribute, value=tirx.IntImm("int32", cap))

    return ed.rewrite(function, (tirx.For, cap_loop), (tirx.AttrStmt, cap_attribute))


FIXES = (
    Fix(
        "cap-unrolling",
        "Lowers the unroll pragma to the value known to work.",
        cap_unrolling,
        after=("reschedule-matmul",),
    ),
)
