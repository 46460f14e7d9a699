"""TVM's CompactBufferAllocation, spared what it would leave as it is.

It is the slowest pass of a build, since it solves every condition and bounds every access. So
scalars, values that read nothing to compact, and whole kernels are set aside while it runs.
"""

from collections.abc import Iterator

import tvm
import tvm_ffi
from tvm import s_tir, tirx

from capdb.ir import nodes as ir
from capdb.ir.explicit import apply_passes
from capdb.ir.nodes import Node

_STAND_IN = "capdb.set_aside"
_HUGE = 2**30


def compact_buffers() -> Node:
    return tirx.transform.prim_func_pass(
        lambda function, *_: _compact(function), 0, "s_tir.CompactBufferAllocation"
    )


def _compact(function: Node) -> Node:
    allocated = _allocations(function.body)
    scalars = _scalars(allocated, function.body)
    others = set(map(ir.identity, allocated)) - scalars
    if not others and not _may_overflow(function.body):
        return function
    kernels = list(ir.kernel_regions(function.body))
    if len(kernels) > 1 and (idle := list(_idle_kernels(kernels, others))):
        result = _compact_without_kernels(function, scalars, idle)
        if result is not None:
            return result
    aside = _Aside(function, scalars, [])
    return aside.put_back(_by_tvm(aside.rest))


def _by_tvm(function: Node) -> Node:
    return apply_passes(function, s_tir.transform.CompactBufferAllocation())


def _allocations(stmt: Node) -> list[Node]:
    return [
        buffer
        for each in ir.find_all(stmt, tirx.AllocBuffer, s_tir.SBlock)
        for buffer in ([each.buffer] if type(each) is tirx.AllocBuffer else each.alloc_buffers)
    ]


def _scalars(allocated: list[Node], body: Node) -> set[int]:
    """Buffers of one element, which are used, and only with the index that the pass would give."""
    index_types = {
        ir.identity(each): ir.dtype_of(shape[0])
        for each in allocated
        if len(shape := each.ty.shape) == 1 and ir.constant(shape[0]) == 1 and not each.ty.strides
    }
    used, misused = set(), set()
    for access in ir.find_all(body, tirx.BufferStore, tvm.ir.TensorLoad) if index_types else ():
        key = ir.identity(access.buffer if type(access) is tirx.BufferStore else access.source)
        if key in index_types:
            used.add(key)
            index = access.indices[-1]
            if ir.constant(index) != 0 or ir.dtype_of(index) != index_types[key]:
                misused.add(key)
    return used - misused


def _idle_kernels(kernels: list[Node], to_compact: set[int]) -> Iterator[Node]:
    """Those with nothing of their own to compact, that write only what earlier ones wrote."""
    unwritten = set(to_compact)
    for kernel in kernels:
        written = {ir.identity(each.buffer) for each in ir.find_all(kernel, tirx.BufferStore)}
        if (
            unwritten.isdisjoint(written)
            and to_compact.isdisjoint(map(ir.identity, _allocations(kernel)))
            and not _may_overflow(kernel)
        ):
            yield kernel
        unwritten -= written


def _may_overflow(part: Node) -> bool:
    """The pass itself fails on some such constants, and then so does the build."""
    return any(abs(each.value) >= _HUGE for each in ir.find_all(part, tirx.IntImm))


def _compact_without_kernels(function: Node, scalars: set[int], kernels: list[Node]) -> Node | None:
    """None unless the other kernels already use all of each buffer that the host allocates.

    More accesses can only widen a buffer's region, and the pass never widens it past its shape.
    """
    aside = _Aside(function, scalars, kernels)
    try:
        compacted = _by_tvm(aside.rest)
    except Exception:  # Only the kernels that were set aside use one of the buffers.
        return None
    body = aside.rest.body
    of_kernels = {ir.identity(b) for each in ir.kernel_regions(body) for b in _allocations(each)}
    originals = {}
    for old, new in zip(_allocations(body), _allocations(compacted.body), strict=True):
        if ir.identity(old) not in of_kernels:
            if new.same_as(old) or not tvm_ffi.structural_equal(old.ty, new.ty):
                return None
            originals[ir.identity(new)] = old
    body = ir.rewrite(compacted.body, (tirx.Var, lambda var: originals.get(ir.identity(var), var)))
    return aside.put_back(function.with_body(body, function.span))


class _Aside:
    """`rest` is the function with a numbered stand-in for each part that is set aside."""

    def __init__(self, function: Node, scalars: set[int], kernels: list[Node]) -> None:
        self._parts: list[Node] = []
        self._scalars = scalars
        self._kernels = set(map(ir.identity, kernels))
        self._left_alone = scalars | set(map(ir.identity, function.params))
        body = ir.rewrite(
            function.body,
            ((tirx.For, tirx.AttrStmt, tirx.AllocBuffer), self._without_statement),
            (s_tir.SBlock, self._without_scalars),
            (tirx.BufferStore, self._without_value),
            order="pre",
        )
        self.rest = function.with_body(body, function.span)

    def put_back(self, compacted: Node) -> Node:
        if not self._parts:
            return compacted
        body = ir.rewrite(
            compacted.body,
            ((tirx.Evaluate, tvm.ir.Call), self._with_part),
            (s_tir.SBlock, self._with_scalars),
        )
        return compacted.with_body(body, compacted.span)

    def _label(self, part: Node) -> str:
        self._parts.append(part)
        return f"{_STAND_IN}{len(self._parts) - 1}"

    def _part(self, label: str) -> Node:
        return self._parts[int(label.removeprefix(_STAND_IN))]

    def _without_statement(self, stmt: Node) -> Node:
        is_scalar = type(stmt) is tirx.AllocBuffer and ir.identity(stmt.buffer) in self._scalars
        if is_scalar or ir.identity(stmt) in self._kernels:
            return tirx.Evaluate(tvm.ir.StringImm(self._label(stmt)))
        return stmt

    def _without_value(self, store: Node) -> Node:
        calls = ir.find_all(value := store.value, tvm.ir.Call)
        if not any(ir.op_name(call) == "if_then_else" for call in calls):
            return store
        sources = (load.source for load in ir.find_all(value, tvm.ir.TensorLoad))
        if not self._left_alone.issuperset(map(ir.identity, sources)) or any(
            ir.is_memory(argument) for call in calls for argument in call.args
        ):
            return store
        if _may_overflow(value):
            return store
        stand_in = tirx.call_pure_extern(str(ir.dtype_of(value)), self._label(value))
        return ir.replace(store, value=stand_in)

    def _with_part(self, node: Node) -> Node:
        if type(node) is tirx.Evaluate:
            label = str(node.value.value) if type(node.value) is tvm.ir.StringImm else None
        else:
            label = ir.extern_name(node)
        return self._part(label) if label and label.startswith(_STAND_IN) else node

    def _without_scalars(self, block: Node) -> Node:
        buffers = list(block.alloc_buffers)
        others = [each for each in buffers if ir.identity(each) not in self._scalars]
        if len(others) == len(buffers):
            return block
        return ir.replace(block, alloc_buffers=others, name_hint=self._label(block))

    def _with_scalars(self, block: Node) -> Node:
        if not block.name_hint.startswith(_STAND_IN):
            return block
        original, compacted = self._part(block.name_hint), iter(block.alloc_buffers)
        buffers = [
            each if ir.identity(each) in self._scalars else next(compacted)
            for each in original.alloc_buffers
        ]
        return ir.replace(block, alloc_buffers=buffers, name_hint=original.name_hint)
