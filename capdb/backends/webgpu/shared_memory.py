"""Counts a lowered kernel's arrays as WGSL declares them."""

from collections.abc import Sequence
from dataclasses import replace

from capdb.backends.backend import Allocation
from capdb.backends.layouts import with_three_lanes_as_four
from capdb.facts import Buffer
from capdb.facts.dtypes import parse_dtype
from capdb.facts.formulas import UNBOUNDED, Size, interval, product, round_up, total, variables

VARIABLE_ALIGNMENT = 16


def as_declared(buffer: Buffer) -> Buffer:
    dtype = parse_dtype(buffer.dtype)
    buffer = buffer if isinstance(buffer.size, int) else _at_its_largest(buffer)
    if dtype.scalar == "bool":
        return replace(buffer, size=product(*buffer.shape, 4 * dtype.lanes))
    return with_three_lanes_as_four(buffer)


def _at_its_largest(buffer: Buffer) -> Buffer:
    """TVM declares an array for the most that its shape can be, whatever the caller's bounds."""
    anything = dict.fromkeys(variables(buffer.size), (0, UNBOUNDED))
    size = interval(buffer.size, anything)[1]
    if size >= 2**31:
        return buffer
    return replace(buffer, shape=tuple(interval(n, anything)[1] for n in buffer.shape), size=size)


def static_bytes(allocations: Sequence[Allocation], *_: object) -> Size:
    used = (buffer for each, buffer in allocations if each.loads or each.stores or each.escapes)
    return total(*(round_up(buffer.size, VARIABLE_ALIGNMENT) for buffer in used))
