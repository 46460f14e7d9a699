"""Ways to count bytes that several APIs share."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from capdb.backends.backend import Allocation, Layout, as_allocated
from capdb.facts import Buffer
from capdb.facts.dtypes import parse_dtype
from capdb.facts.formulas import Size, product, round_up, total

WORST_ALIGNMENT = 16


def element_bytes(buffer: Buffer) -> int:
    dtype = parse_dtype(buffer.dtype)
    return max(dtype.bits * dtype.lanes // 8, 1)


def with_three_lanes_as_four(buffer: Buffer) -> Buffer:
    dtype = parse_dtype(buffer.dtype)
    if dtype.lanes != 3:
        return buffer
    return replace(buffer, size=product(*buffer.shape, 4 * dtype.bits // 8))


def at_worst_alignment(buffer: Buffer) -> Size:
    return round_up(buffer.size, max(WORST_ALIGNMENT, element_bytes(buffer)))


def _back_to_back(allocations: Sequence[Allocation], *_: object) -> Size:
    return total(*(each.buffer.size for each in allocations))


LEFT_TO_THE_DRIVER = Layout(
    as_declared=with_three_lanes_as_four,
    static_shared=_back_to_back,
    padded=at_worst_alignment,
    private=as_allocated,
    variants=(),
    dynamic_alignment=None,
    packs_three_lanes=False,
    aligns_scalars=False,
)


def packed_bytes(sizes: Iterable[int], layout: Layout) -> int:
    """Of a kernel's arguments of these sizes."""
    end = 0
    for size in sizes:
        end += size + (-end % size if layout.aligns_scalars else 0)
    return end
