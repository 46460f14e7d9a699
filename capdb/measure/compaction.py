"""TVM's CompactBufferAllocation, spared the kernels that it would leave as they are.

It is the slowest pass of a build, since it solves every condition and bounds every access.
"""

from collections.abc import Iterator

import tvm
import tvm_ffi
from tvm import s_tir, tirx

from capdb.measure import ir
from capdb.measure.ir import Node

_STAND_IN = "capdb.set_aside"


def compact_buffers() -> Node:
    return tirx.transform.prim_func_pass(
        lambda function, *_: _compact(function), 0, "s_tir.CompactBufferAllocation"
    )


def _compact(function: Node) -> Node:
    allocated = _allocations(function.body)
    if not allocated:
        return function
    kernels = list(ir.kernel_regions(function.body))
    if len(kernels) > 1 and (settled := list(_settled_kernels(kernels, allocated))):
        result = _compact_without(function, settled)
        if result is not None:
            return result
    return _by_tvm(function)


def _by_tvm(function: Node) -> Node:
    return s_tir.transform.CompactBufferAllocation()(tvm.IRModule({"main": function}))["main"]


def _allocations(stmt: Node) -> list[Node]:
    return [
        buffer
        for each in ir.find_all(stmt, tirx.AllocBuffer, s_tir.SBlock)
        for buffer in ([each.buffer] if type(each) is tirx.AllocBuffer else each.alloc_buffers)
    ]


def _settled_kernels(kernels: list[Node], allocated: list[Node]) -> Iterator[Node]:
    """Those with nothing of their own to compact, that write only what earlier ones wrote."""
    unwritten = set(map(ir.identity, allocated))
    for kernel in kernels:
        own = _allocations(kernel)
        unwritten -= set(map(ir.identity, own))
        written = {ir.identity(each.buffer) for each in ir.find_all(kernel, tirx.BufferStore)}
        if written.isdisjoint(unwritten) and _are_scalars(own, kernel):
            yield kernel
        unwritten -= written


def _are_scalars(buffers: list[Node], kernel: Node) -> bool:
    if not all(len(each.ty.shape) == 1 and ir.constant(each.ty.shape[0]) == 1 for each in buffers):
        return False
    types = {ir.identity(each): ir.dtype_of(each.ty.shape[0]) for each in buffers}
    used = set()
    for access in ir.find_all(kernel, tirx.BufferStore, tvm.ir.TensorLoad) if buffers else ():
        key = ir.identity(access.buffer if type(access) is tirx.BufferStore else access.source)
        if key in types:
            used.add(key)
            index = ir.last(access.indices)
            if ir.constant(index) != 0 or ir.dtype_of(index) != types[key]:
                return False
    return len(used) == len(types) and not any(len(each.ty.strides) for each in buffers)


def _compact_without(function: Node, kernels: list[Node]) -> Node | None:
    """None unless the other kernels already use all of each buffer that the host allocates.

    More accesses can only widen a buffer's region, and the pass never widens it past its shape.
    """
    stand_ins = {
        ir.identity(kernel): tirx.Evaluate(tvm.ir.StringImm(f"{_STAND_IN}{number}"))
        for number, kernel in enumerate(kernels)
    }
    body = ir.rewrite(
        function.body,
        ((tirx.For, tirx.AttrStmt), lambda stmt: stand_ins.get(ir.identity(stmt), stmt)),
        order="pre",
    )
    try:
        compacted = _by_tvm(function.with_body(body, function.span)).body
    except Exception:  # Only the kernels that were set aside use one of the buffers.
        return None
    of_kernels = {ir.identity(b) for each in ir.kernel_regions(body) for b in _allocations(each)}
    originals = {}
    for old, new in zip(_allocations(body), _allocations(compacted), strict=True):
        if ir.identity(old) not in of_kernels:
            if new.same_as(old) or not tvm_ffi.structural_equal(old.ty, new.ty):
                return None
            originals[ir.identity(new)] = old

    def put_back(stmt: Node) -> Node:
        text = str(stmt.value.value) if type(stmt.value) is tvm.ir.StringImm else ""
        return kernels[int(text.removeprefix(_STAND_IN))] if text.startswith(_STAND_IN) else stmt

    whole = ir.rewrite(
        compacted,
        (tirx.Var, lambda var: originals.get(ir.identity(var), var)),
        (tirx.Evaluate, put_back),
    )
    return function.with_body(whole, function.span)
