"""Sums that overflow float16."""

from capdb.fixes.definition import Fix, Problem
from capdb.fixes.retyping import retype
from capdb.ir import nodes as ir
from capdb.ir.explicit import to_explicit
from capdb.ir.nodes import Node


def sum_in_float32(function: Node, _: Problem) -> Node:
    """All of the kernel's own values, since a sum must stay wide until it has been divided."""
    # A block is strict about where a reduction starts.
    explicit = to_explicit(function) if ir.has_threads(function) else function
    return retype(explicit, {"float16": "float32"}, interface=False, exact=False)


FIXES = (
    Fix(
        "sum-in-float32",
        "Keeps a kernel's sums, and its other float16 values, in float32 until they are stored "
        "to a parameter.",
        sum_in_float32,
        after=("respell",),
    ),
)
