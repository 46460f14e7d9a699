"""Lists the functions that a kernel calls, for the faults that concern them."""

from collections.abc import Iterator, Sequence

import tvm

from capdb.backends import Backend
from capdb.backends.barriers import reach_of
from capdb.backends.fault import Call
from capdb.ir import nodes as ir
from capdb.ir.nodes import Node
from capdb.ir.outline import Outline
from capdb.measure.analyses.instructions import feature_of


def distinct_calls(bodies: Sequence[Node], outline: Outline, backend: Backend) -> Iterator[Call]:
    """`bodies` are from after LowerIntrin, and `outline` is of the kernel before it."""
    by_author = {ir.extern_name(call) for each in outline.statements for call in each.calls}
    brings_code = any(
        getattr(each.node, "attr_key", "") == "pragma_import_c" for each in outline.statements
    )
    calls = ir.find_all(bodies, tvm.ir.Call)
    distinct = {(ir.extern_name(c) or ir.op_name(c), _signature(c)): c for c in calls}
    for (name, signature), call in distinct.items():
        yield Call(
            name,
            is_extern=bool(signature),
            is_instruction=bool(feature_of(call) or reach_of(call, backend)),
            is_defined=brings_code and name in by_author,
            by_author=name in by_author,
            dtype=ir.dtype_of(call),
            arguments=tuple(map(ir.element_dtype, list(call.args)[1:])) if signature else (),
            memory_dtype=_atomic_type(call),
        )


def _signature(call: Node) -> tuple[ir.Dtype | None, ...]:
    return tuple(map(ir.dtype_of, (call, *call.args))) if ir.extern_name(call) else ()


def _atomic_type(call: Node) -> str | None:
    if not (ir.extern_name(call) or "").startswith("atomic") or len(call.args) < 3:
        return None
    dtype = ir.dtype_of(call.args[1]) or ir.dtype_of(call.args[-1])
    return str(dtype) if dtype else None
