"""Kinds of expression and of local variable, for proving ranges and for emulating int64."""

from collections import Counter
from itertools import pairwise

import tvm
from tvm import tirx

from capdb.ir import nodes as ir
from capdb.ir.nodes import Node

WRAPPING = (tirx.Add, tirx.Sub, tirx.Mul)
"""The low word of each depends on the low words of its operands alone."""
COMPARISONS = (tirx.LT, tirx.LE, tirx.GT, tirx.GE, tirx.EQ, tirx.NE)
DIVISIONS = (tirx.Div, tirx.Mod, tirx.FloorDiv, tirx.FloorMod)


def is_64_bit(expr: Node) -> bool:
    dtype = ir.dtype_of(expr)
    return dtype is not None and dtype.is_integer and dtype.bits == 64


def operands(expr: Node) -> list[Node]:
    if isinstance(expr, tvm.ir.Call):
        return list(expr.args)
    if isinstance(expr, tvm.ir.TensorLoad):
        return list(expr.indices)
    fields = (getattr(expr, field.name) for field in type(expr).__tvm_ffi_type_info__.fields)
    parts = (part for each in fields for part in (each if _is_list(each) else [each]))
    return [part for part in parts if isinstance(part, tvm.ir.Expr)]


def _is_list(field: object) -> bool:
    return isinstance(field, tvm.ir.Array)


def is_choice(expr: Node) -> bool:
    return isinstance(expr, tirx.Select) or (
        isinstance(expr, tvm.ir.Call) and ir.op_name(expr) == "if_then_else"
    )


def named_values(body: Node) -> set[int]:
    """What TVMScript makes of `x = value`: a local scalar, stored once as it is declared."""
    stores = Counter(ir.identity(each.buffer) for each in ir.find_all(body, tirx.BufferStore))
    return {
        ir.identity(first.buffer)
        for sequence in ir.find_all(body, tirx.SeqStmt)
        for first, second in pairwise(sequence.seq)
        if isinstance(first, tirx.AllocBuffer)
        and isinstance(second, tirx.BufferStore)
        and first.buffer.same_as(second.buffer)
        and stores[ir.identity(first.buffer)] == 1
        and ir.scope_of(first.buffer) == "local"
        and [ir.constant(each) for each in first.buffer.ty.shape] == [1]
    }


def escaping_buffers(body: Node) -> set[int]:
    """Those that a pointer may write to, or a call such as a reduction across threads."""
    calls = ir.find_all(body, tvm.ir.Call)
    places = [call for call in calls if ir.is_memory(call)]
    for stmt in ir.find_all(body, tirx.Evaluate):
        places += [each for each in operands(stmt.value) if isinstance(each, tvm.ir.TensorLoad)]
    origins = (ir.pointer_origin(each)[0] for each in places)
    return {ir.identity(each) for each in origins if each is not None}
