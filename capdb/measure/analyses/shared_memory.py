"""Adds up a kernel's shared memory the way that each API's compiler does."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tvm import tirx

from capdb.backends.cuda.ptxas_layout import MOST_SPLIT_ELEMENTS, SharedArray, laid_out
from capdb.facts import Buffer
from capdb.facts.formulas import UNBOUNDED, Size, interval, product, round_up, total, variables
from capdb.facts.vocabulary import Api
from capdb.ir import nodes as ir
from capdb.ir.outline import Memory, Outline, Statement

_WGSL_VARIABLE_ALIGNMENT = 16
_WORST_ALIGNMENT = 16
CUDA_ARRAY_ALIGNMENT = 64


class Allocation(NamedTuple):
    memory: Memory
    buffer: Buffer
    """With the size that its elements take on the API."""


def sized_for(api: Api, buffer: Buffer) -> Buffer:
    dtype = ir.parse_dtype(buffer.dtype)
    if api == Api.WEBGPU and not isinstance(buffer.size, int):
        buffer = _at_its_largest(buffer)
    elements = product(*buffer.shape)
    if api == Api.WEBGPU and dtype.scalar == "bool":
        return replace(buffer, size=product(elements, 4 * dtype.lanes))
    if dtype.lanes == 3 and api in (Api.WEBGPU, Api.OPENCL, Api.VULKAN):
        return replace(buffer, size=product(elements, 4 * dtype.bits // 8))
    return buffer


def _at_its_largest(buffer: Buffer) -> Buffer:
    """TVM declares an array for the most that its shape can be, whatever the caller's bounds."""
    anything = dict.fromkeys(variables(buffer.size), (0, UNBOUNDED))
    size = interval(buffer.size, anything)[1]
    if size >= 2**31:
        return buffer
    return replace(buffer, shape=tuple(interval(n, anything)[1] for n in buffer.shape), size=size)


def static_bytes_on_cuda(allocations: list[Allocation], outline: Outline) -> dict[bool, Size]:
    """By whether the architecture splits arrays in place."""
    arrays = list(_kept_by_nvcc(allocations, outline)) if allocations else []
    return {in_place: laid_out(arrays, in_place) for in_place in (False, True)}


def static_bytes(api: Api, allocations: list[Allocation]) -> Size:
    """For the other APIs."""
    if api == Api.WEBGPU:
        used = [each for each in allocations if _is_used(each.memory)]
        return total(*(round_up(each.buffer.size, _WGSL_VARIABLE_ALIGNMENT) for each in used))
    return total(*(each.buffer.size for each in allocations))


def padded_bytes(api: Api, allocations: list[Allocation]) -> "Size | None":
    """An upper bound for the APIs whose drivers choose the layout."""
    if api in (Api.CUDA, Api.WEBGPU):
        return None
    sizes = []
    for _, buffer in allocations:
        dtype = ir.parse_dtype(buffer.dtype)
        element = max(dtype.bits * dtype.lanes // 8, 1)
        size = buffer.size
        if api == Api.VULKAN:
            # TVM's SPIR-V generator rounds each array up to four elements; a bool takes four bytes.
            size = (
                round_up(product(size, 4), 16)
                if dtype.scalar == "bool"
                else round_up(size, 4 * element)
            )
        sizes.append(round_up(size, max(_WORST_ALIGNMENT, element)))
    return total(*sizes)


def _is_used(memory: Memory) -> bool:
    return bool(memory.loads or memory.stores or memory.escapes)


def _kept_by_nvcc(allocations: list[Allocation], outline: Outline) -> Iterator[SharedArray]:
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


def _read_to_some_effect(outline: Outline) -> set[Memory | None]:
    return {
        outline.memory(load.source)
        for statement in outline.statements
        if statement.loads and not _is_in_vain(statement, outline)
        for load in statement.loads
    }


def _is_in_vain(statement: Statement, outline: Outline) -> bool:
    """A store to a private array that nothing reads. Narrow floats are assembly, which stays."""
    node = statement.node
    target = outline.memory(node.buffer) if type(node) is tirx.BufferStore else None
    if not (target and target.is_private) or target.loads or target.escapes or statement.calls:
        return False
    dtypes = map(ir.element_dtype, (*statement.loads, *ir.find_all(node, tirx.Cast)))
    return all(dtype.is_integer or dtype.bits >= 32 for dtype in dtypes)


def _constant_offsets(memory: Memory) -> list[int] | None:
    """The elements that are read, if no access has a variable index."""
    dtype = ir.element_dtype(memory.var)
    accesses = [(load, load.source) for load in memory.loads]
    accesses += [(store, store.buffer) for store in memory.stores]
    for access, view in accesses:
        if ir.constant(ir.last(access.indices)) is None or ir.element_dtype(view) != dtype:
            return None
    if len({int(ir.last(each.indices).value) for each, _ in accesses}) > MOST_SPLIT_ELEMENTS:
        return None
    return sorted({int(ir.last(load.indices).value) for load in memory.loads})
