"""Grids that are too long in y or z."""

from dataclasses import replace

from tvm import tirx

from capdb.backends import backend_for
from capdb.fixes.definition import Fix, Problem
from capdb.fixes.moving import require_countable
from capdb.ir import editing as ed
from capdb.ir import nodes as ir
from capdb.ir.explicit import ExplicitKernel, map_kernels, to_explicit
from capdb.ir.nodes import Node

_LARGEST_UNSPREAD_X = 65535


def fold_grid(function: Node, problem: Problem) -> Node:
    failing = {axis for axis in "yz" if _fails_along(axis, problem)}
    is_spread = any(fault.kind == "padded_grid" for fault in backend_for(problem.api).faults)

    def is_too_long(kernel: ExplicitKernel, axis: str) -> bool:
        if f"blockIdx.{axis}" not in kernel.axes or axis not in failing:
            return False
        extent, limit = (
            ir.constant(kernel.axes[f"blockIdx.{axis}"][1]),
            problem.limit(f"grid_{axis}"),
        )
        return extent is None or limit is None or extent > limit

    def fold(kernel: ExplicitKernel) -> ExplicitKernel:
        tags = [f"blockIdx.{axis}" for axis in "zy" if is_too_long(kernel, axis)]
        return _fold_into_x(kernel, tags, is_spread) if tags else kernel

    return map_kernels(to_explicit(function), fold)


def _fails_along(axis: str, problem: Problem) -> bool:
    """Whether a finding is about this axis: it has the axis's limit, and a kernel may pass that."""
    limits = {entry.value for d in problem.devices if (entry := d.limit(f"grid_{axis}"))}
    at = "xyz".index(axis)
    return any(
        finding.limit in limits
        and kernel.grid_extents[at] is not None
        and kernel.grid[at] in (None, finding.used)
        for finding in problem.findings
        for kernel in problem.kernels
        if kernel.name == finding.kernel
    )


def _fold_into_x(kernel: ExplicitKernel, tags: list[str], is_spread: bool) -> ExplicitKernel:
    folded = [kernel.axes[tag] for tag in (*tags, "blockIdx.x") if tag in kernel.axes]
    extents = [extent for _, extent in folded]
    dtype = ed.index_type(*extents)
    require_countable(extents, dtype, "blocks")
    block, count = tirx.Var("block", dtype), ed.size_of(extents, dtype)
    body = ed.substitute(
        kernel.body, zip((var for var, _ in folded), ed.split_index(block, extents), strict=True)
    )
    if is_spread and (ir.constant(count) or 2**63) > _LARGEST_UNSPREAD_X:
        # When tvmjs spreads x over z, it may run one block too many. TVM would simplify a guard
        # away unless the grid itself is one block too long.
        body, count = ed.when(ed.same_for_all_threads(block < count), body), count + 1
    others = {tag: axis for tag, axis in kernel.axes.items() if tag not in (*tags, "blockIdx.x")}
    return replace(kernel, axes={"blockIdx.x": (block, count), **others}, body=body)


FIXES = (Fix("fold-grid", "Folds y or z of the grid into x.", fold_grid, after=("fold-threads",)),)
