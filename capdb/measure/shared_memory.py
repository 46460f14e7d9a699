"""Adds up a kernel's shared memory the way that each API's compiler does."""

from dataclasses import replace
from typing import NamedTuple

from tvm import tirx

from capdb.facts import Buffer
from capdb.measure import ir
from capdb.measure.outline import Memory, Outline, Statement
from capdb.symbolic import UNBOUNDED, Size, interval, product, round_up, total, variables
from capdb.vocabulary import Api

_WGSL_VARIABLE_ALIGNMENT = 16
_WORST_ALIGNMENT = 16
_MOST_SPLIT_ELEMENTS = 16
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


def static_bytes(api: Api, allocations: list[Allocation], outline: Outline) -> Size:
    if api == Api.CUDA:
        return _as_ptxas(allocations, outline)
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


def _as_ptxas(allocations: list[Allocation], outline: Outline) -> Size:
    """Arrays lie in the order declared, each at TVM's alignment, and the last is not padded.

    Before that, nvcc drops arrays that are never read. It breaks up small ones that are only
    indexed by constants, and puts the elements that are read after all the arrays.
    """
    statements = {
        ir.identity(each.node.buffer): each.node
        for each in outline.statements
        if type(each.node) is tirx.AllocBuffer
    }
    read = _read_to_some_effect(outline) if allocations else set()
    arrays: list[tuple[int, Size]] = []
    elements: list[tuple[int, Size]] = []
    for memory, buffer in allocations:
        annotations = statements[ir.identity(memory.var)].annotations
        alignment = int(annotations.get("buffer_data_alignment", memory.var.ty.data_alignment))
        volatile = "tirx.volatile" in annotations
        if not (memory.escapes or memory in read or (volatile and (memory.loads or memory.stores))):
            continue
        offsets = None if memory.escapes or volatile else _constant_offsets(memory)
        if offsets is None:
            arrays.append((alignment, buffer.size))
            continue
        size = ir.element_dtype(memory.var).bits // 8
        for index in offsets:
            # An element at an odd index is given the whole array's alignment.
            natural = size * (index & -index)
            elements.append((min(natural, alignment) if natural > size else alignment, size))
    end: Size = 0
    for alignment, size_in_bytes in arrays + elements:
        end = total(round_up(end, max(alignment, 1)), size_in_bytes)
    return end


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
    if (
        dtype.lanes > 1
        or len({int(ir.last(a.indices).value) for a, _ in accesses}) > _MOST_SPLIT_ELEMENTS
    ):
        return None
    return sorted({int(ir.last(load.indices).value) for load in memory.loads})
