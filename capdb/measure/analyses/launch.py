"""A kernel's block, its grid and its scalar arguments."""

from dataclasses import replace

from tvm import tirx

from capdb.backends.backend import Layout
from capdb.backends.layouts import packed_bytes
from capdb.facts import Hazard, KernelFacts
from capdb.ir import nodes as ir
from capdb.ir.launches import HostBuffer
from capdb.ir.nodes import Node
from capdb.ir.outline import Outline
from capdb.measure.analyses.kernel_source import KernelSource

_AXES = "xyz"
_POINTER_BYTES = 8


def with_launch(facts: KernelFacts, source: KernelSource) -> KernelFacts:
    outline = source.outline
    for param, argument in zip(outline.function.params, source.launch.arguments, strict=False):
        if not isinstance(argument, HostBuffer | None):
            source.sizes.bind(param, argument)
    shapes = (each.var.ty.shape for each in outline.memories if not each.is_param)
    has_variable_array = any(ir.constant(extent) is None for shape in shapes for extent in shape)
    for statement in outline.statements:
        node = statement.node
        if type(node) is tirx.Bind and (has_variable_array or _may_be_an_extent(outline, node)):
            source.sizes.bind(node.var, source.sizes.read(node.value))
    extents = {tag: source.sizes.read(first.value) for tag, (first, *_) in outline.axes.items()}
    hazards = [
        Hazard("empty_block" if "thread" in tag else "empty_grid", f"{tag} has the extent {extent}")
        for tag, extent in extents.items()
        if isinstance(extent, int) and extent < 1
    ]
    hazards += [
        Hazard("variable_block", f"{tag} has the extent {extent}")
        for tag, extent in extents.items()
        if tag.startswith("threadIdx") and not isinstance(extent, int)
    ]
    largest = {tag: source.launch.largest(extent) for tag, extent in extents.items()}
    x, y, z = (largest.get(f"threadIdx.{axis}", 1) for axis in _AXES)
    grid_x, grid_y, grid_z = (largest.get(f"blockIdx.{axis}") for axis in _AXES)
    return replace(
        facts,
        location=source.location or outline.root.location,
        block_extents=(x, y, z),
        grid_extents=(grid_x, grid_y, grid_z),
        scalar_count=sum(not ir.is_memory(param) for param in outline.function.params),
        scalar_bytes=_scalar_bytes(outline.function.params, source.backend.layout),
        hazards=tuple(hazards),
    )


def _scalar_bytes(params: list[Node], layout: Layout) -> int:
    """With any gaps that keep the parameters aligned."""
    sizes = [
        _POINTER_BYTES if ir.is_memory(p) else max(ir.element_dtype(p).bits // 8, 1) for p in params
    ]
    return packed_bytes(sizes, layout) - _POINTER_BYTES * sum(map(ir.is_memory, params))


def _may_be_an_extent(outline: Outline, bind: Node) -> bool:
    """Common subexpressions of the extents are bound at the top, before any thread is."""
    return any(bind is each.node for each in (outline.root, *outline.root.inner))
