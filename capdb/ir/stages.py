"""Tells how far TVM has already lowered a function, since lowering twice changes its memory."""

from collections.abc import Iterable
from enum import Enum, auto

import tvm
from tvm import s_tir, tirx

from capdb.ir import nodes as ir
from capdb.ir.nodes import Node

_PACKED_FUNCTION, _KERNEL = 1, 2


class Stage(Enum):
    SCHEDULED = auto()
    NATIVE = auto()
    """Written in native tirx, which has a pipeline of its own."""
    COMPACTED = auto()
    FLATTENED = auto()
    SYNCHRONIZED = auto()
    """Barriers and reduction scratch are in place."""
    SPLIT = auto()
    """Its kernels are functions of their own, which it still calls directly."""

    @property
    def is_unrolled(self) -> bool:
        return self in (Stage.SYNCHRONIZED, Stage.SPLIT)


def is_kernel(function: Node) -> bool:
    return bool(function.attrs.get("calling_conv", 0) == _KERNEL)


def is_packed(function: Node) -> bool:
    return bool(function.attrs.get("calling_conv", 0) == _PACKED_FUNCTION)


def stage_of(function: Node, callees: Iterable[Node]) -> Stage:
    if any(callee.attrs.get("tirx.is_global_func") for callee in callees):
        return Stage.SPLIT
    native = (tirx.ScopeIdDefStmt, tirx.TilePrimitiveCall)
    found = ir.find_all(
        function.body, s_tir.SBlock, tirx.AttrStmt, tirx.AllocBuffer, tirx.BufferStore, *native
    )
    attributes = {node.attr_key for node in found if type(node) is tirx.AttrStmt}
    blocks = [node for node in found if type(node) is s_tir.SBlock]
    if "tirx.device_entry" in attributes or any(isinstance(node, native) for node in found):
        return Stage.NATIVE
    if any(len(block.iter_vars) or block.init is not None for block in blocks):
        return Stage.SCHEDULED
    if not blocks and "reduce_scope" in attributes and not _reduces_across_threads(function):
        return Stage.SYNCHRONIZED
    if not blocks and _is_flat(function, found):
        return Stage.FLATTENED
    allocated = [node.buffer for node in found if type(node) is tirx.AllocBuffer]
    allocated += [buffer for block in blocks for buffer in block.alloc_buffers]
    target = function.attrs.get("target")
    # Compacting pads rows by giving a buffer strides; compacting again would drop the padding.
    if target is not None and target.host and any(len(b.ty.strides) > 1 for b in allocated):
        return Stage.COMPACTED
    return Stage.SCHEDULED


def _reduces_across_threads(function: Node) -> bool:
    calls = ir.find_all(function.body, tvm.ir.Call)
    return any(ir.op_name(call) == "tvm_thread_allreduce" for call in calls)


def _is_flat(function: Node, found: list[Node]) -> bool:
    """Flattening reaches each parameter through a view of one dimension, which people do not."""
    params = {ir.identity(p) for p in function.params if type(p.ty) is tirx.BufferType}
    stored = [node.buffer for node in found if type(node) is tirx.BufferStore]
    accessed = stored + [load.source for load in ir.find_all(function.body, tvm.ir.TensorLoad)]
    loops = ir.find_all(function.body, tirx.For)
    return (
        bool(params and stored)
        and all(len(b.ty.shape) == 1 and ir.identity(b) not in params for b in accessed)
        and not any(map(ir.thread_tag, loops))
    )
