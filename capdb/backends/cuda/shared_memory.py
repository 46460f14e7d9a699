"""Which of a lowered kernel's static shared arrays nvcc keeps, drops or breaks up."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from capdb.backends.backend import Allocation
from capdb.backends.cuda.ptxas_layout import (
    MOST_SPLIT_ELEMENTS,
    SharedArray,
    laid_out,
    splits_in_place,
)
from capdb.backends.lazy import ir, tirx
from capdb.facts.formulas import Size

if TYPE_CHECKING:
    from capdb.ir.outline import Memory, Outline, Statement


def static_bytes(allocations: Sequence[Allocation], outline: "Outline", architecture: str) -> Size:
    arrays = list(_kept_by_nvcc(allocations, outline)) if allocations else []
    return laid_out(arrays, splits_in_place(architecture))


def _kept_by_nvcc(allocations: Sequence[Allocation], outline: "Outline") -> Iterator[SharedArray]:
    """It drops the arrays that are never read."""
    statements = {
        ir.identity(each.node.buffer): each.node
        for each in outline.statements
        if type(each.node) is tirx.AllocBuffer
    }
    read = _read_to_some_effect(outline)
    for memory, buffer in allocations:
        annotations = statements[ir.identity(memory.var)].annotations
        alignment = int(annotations.get("buffer_data_alignment", memory.var.ty.data_alignment))
        volatile = "tirx.volatile" in annotations
        if memory.escapes or memory in read or (volatile and (memory.loads or memory.stores)):
            kept = None if memory.escapes or volatile else _constant_offsets(memory)
            dtype = ir.element_dtype(memory.var)
            size = dtype.bits * dtype.lanes // 8
            yield SharedArray(buffer.size, alignment, size, kept, dtype.lanes > 1)


def _read_to_some_effect(outline: "Outline") -> "set[Memory | None]":
    return {
        outline.memory(load.source)
        for statement in outline.statements
        if statement.loads and not _is_in_vain(statement, outline)
        for load in statement.loads
    }


def _is_in_vain(statement: "Statement", outline: "Outline") -> bool:
    """A store to a private array that nothing reads. Narrow floats are assembly, which stays."""
    node = statement.node
    target = outline.memory(node.buffer) if type(node) is tirx.BufferStore else None
    if not (target and target.is_private) or target.loads or target.escapes or statement.calls:
        return False
    dtypes = map(ir.element_dtype, (*statement.loads, *ir.find_all(node, tirx.Cast)))
    return all(dtype.is_integer or dtype.bits >= 32 for dtype in dtypes)


def _constant_offsets(memory: "Memory") -> list[int] | None:
    """The elements that are read, if no access has a variable index."""
    dtype = ir.element_dtype(memory.var)
    accesses = [(load, load.source) for load in memory.loads]
    accesses += [(store, store.buffer) for store in memory.stores]
    for access, view in accesses:
        if ir.constant(access.indices[-1]) is None or ir.element_dtype(view) != dtype:
            return None
    if len({int(each.indices[-1].value) for each, _ in accesses}) > MOST_SPLIT_ELEMENTS:
        return None
    return sorted({int(load.indices[-1].value) for load in memory.loads})
