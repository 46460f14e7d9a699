"""How LLVM lays out a block's shared memory (LDS) and a thread's stack frame (scratch)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from capdb.backends.backend import Allocation
from capdb.backends.lazy import Node, tirx
from capdb.facts import Buffer
from capdb.facts.dtypes import parse_dtype
from capdb.facts.formulas import Size, product, total

if TYPE_CHECKING:
    from capdb.ir.outline import Outline

_MOST_ALIGNMENT = 16
_RESERVED_IN_A_FRAME = 4
_MOST_BYTES_IN_REGISTERS = 64


class _Array(NamedTuple):
    alignment: int
    size: int
    element: int


def _power_of_two(at_least: int) -> int:
    return 1 << (at_least - 1).bit_length()


def _element_bytes(buffer: Buffer) -> int:
    dtype = parse_dtype(buffer.dtype)
    return _power_of_two(-(-(1 if dtype.scalar == "bool" else dtype.bits) * dtype.lanes // 8))


def as_declared(buffer: Buffer) -> Buffer:
    dtype = parse_dtype(buffer.dtype)
    if dtype.bits * dtype.lanes == 8 * _element_bytes(buffer):
        return buffer
    return replace(buffer, size=product(*buffer.shape, _element_bytes(buffer)))


def _kept(allocations: Sequence[Allocation]) -> list[Buffer]:
    """LLVM drops an array that is only written, or only read. It may shrink others."""
    return [
        buffer
        for memory, buffer in allocations
        if memory.escapes or (memory.loads and memory.stores)
    ]


def _loads_that_matter(outline: "Outline") -> Iterator[Node]:
    for statement in outline.statements:
        is_store = type(statement.node) is tirx.BufferStore
        target = outline.memory(statement.node.buffer) if is_store else None
        if not (target and target.is_private) or target.loads or target.escapes or statement.calls:
            yield from statement.loads


def _arrays(buffers: Sequence[Buffer]) -> Iterator[_Array]:
    """With TVM's alignments. Its generator refuses an array of no constant size."""
    for buffer in buffers:
        if isinstance(size := buffer.size, int):
            element = _element_bytes(buffer)
            by_size = min(_power_of_two(size + 1) // 2, _MOST_ALIGNMENT)
            yield _Array(element if size % (4 * element) else by_size or 1, size, element)


def lds_bytes(allocations: Sequence[Allocation], outline: "Outline", _architecture: str) -> Size:
    """LLVM aligns each array to suit its size, and places next the one that needs least padding."""
    read = {outline.memory(load.source) for load in _loads_that_matter(outline)}
    buffers, end = _kept([a for a in allocations if a.memory.escapes or a.memory in read]), 0
    arrays = [
        each._replace(alignment=max(each.alignment, min(_power_of_two(each.size), _MOST_ALIGNMENT)))
        for each in _arrays(buffers)
    ]
    waiting = sorted(arrays, reverse=True)
    while waiting:
        waiting.remove(array := min(waiting, key=lambda each: -end % each.alignment))
        end += -end % array.alignment + array.size
    end += -end % max((each.element for each in arrays), default=1)
    return total(end, *(each.size for each in buffers if not isinstance(each.size, int)))


def stack_frame(allocations: Sequence[Allocation]) -> list[Buffer]:
    """Spilled registers come on top, and only LLVM can count those."""
    buffers = _kept(allocations)
    arrays = [each for each in _arrays(buffers) if each.size > _MOST_BYTES_IN_REGISTERS]
    end = _RESERVED_IN_A_FRAME
    for array in arrays:
        end += -end % array.alignment + array.size
    padding = end - sum(each.size for each in arrays)
    return buffers + [Buffer("LLVM's padding", "uint8", (padding,), padding)] * bool(arrays)
