"""Measures one kernel, in the form that it has once it is split from its host function."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

import tvm_ffi
from tvm import tirx

from capdb.backends.barriers import reach_of
from capdb.backends.common_faults import (
    aliased_bindings,
    has_unguarded_extra_block,
    ignored_views,
    misread_float8,
)
from capdb.backends.cuda.ptxas_layout import splits_in_place
from capdb.facts import Buffer, Hazard, KernelFacts, Location, Race, Unrolling
from capdb.facts.formulas import Size, interval, substitute, total, variables
from capdb.facts.vocabulary import Api
from capdb.ir import nodes as ir
from capdb.ir.launches import HostBuffer, Launch, with_declared_shape
from capdb.ir.nodes import Node
from capdb.ir.outline import Outline
from capdb.ir.sizes import SizeReader
from capdb.measure.analyses import shared_memory
from capdb.measure.analyses.final_form import with_final_form
from capdb.measure.analyses.instructions import assumed_subgroup, find_features
from capdb.measure.analyses.races import find_races
from capdb.measure.analyses.shared_memory import Allocation
from capdb.measure.analyses.uniformity import find_nonuniform_barriers
from capdb.measure.shortcuts.abridging import require_variable_indices
from capdb.measure.shortcuts.across_lowerings import AcrossLowerings, legalize

_AXES = "xyz"
_POINTER_BYTES = 8


@dataclass(frozen=True)
class KernelSource:
    """A kernel, and what its host function says about it."""

    name: str
    function: str
    module: Node
    """The kernel, and the device functions that it calls."""
    target: Node
    launch: Launch
    sizes: SizeReader
    declared: dict[str, Buffer] = field(default_factory=dict)
    unrolling: Unrolling | None = None
    location: Location | None = None
    across: AcrossLowerings | None = None
    sampled_reads: frozenset[str] = frozenset()
    """The shared arrays that are read in loops which were abridged."""

    @property
    def api(self) -> Api:
        return Api(self.target.kind.name)


def measure_kernel(source: KernelSource) -> KernelFacts:
    legalize_kernel = source.across.legalize if source.across else legalize
    legalized, outline = legalize_kernel(source.module, source.name)
    require_variable_indices(outline, source.sampled_reads)
    facts = _with_memory(_with_launch(source, outline), source, outline)
    helpers = [Outline(f) for var, f in legalized.functions_items() if var.name_hint != source.name]
    features = tuple(use for each in (outline, *helpers) for use in find_features(each))
    hazards = [*facts.hazards, *find_nonuniform_barriers(outline, source.api)]
    if source.api == Api.WEBGPU:
        hazards += [*aliased_bindings(outline, source.launch), *ignored_views(outline)]
        if (blocks := facts.grid[0]) and has_unguarded_extra_block(outline, blocks):
            detail = f"launches {blocks:,} blocks along blockIdx.x, which tvmjs rounds up"
            hazards.append(Hazard("padded_grid", detail))
    else:
        found = (each for f in source.module.functions.values() for each in misread_float8(f))
        hazards += dict.fromkeys(found)
    x, y, z = (_sample(extent, 64) for extent in facts.block_extents)
    races, unchecked = _races(source, outline, (x, y, z))
    facts = replace(
        facts,
        features=features,
        assumed_subgroup=assumed_subgroup(outline, features),
        races=tuple(races),
        unrolling=source.unrolling,
        hazards=(*hazards, *unchecked),
    )
    return with_final_form(facts, legalized, outline, source.target, source.declared.values())


def _races(
    source: KernelSource, outline: Outline, block: tuple[int, int, int]
) -> tuple[list[Race], list[Hazard]]:
    function, arguments = outline.function, _scalar_arguments(source, outline)
    find = partial(find_races, outline, source.api, block, arguments, source.sampled_reads)
    if source.across is None:
        return find()
    form = tvm_ffi.structural_hash([function.params, function.body], map_free_vars=True)
    # What its barriers cover is all that the API adds.
    reaches = [reach_of(call, source.api) for each in outline.statements for call in each.calls]
    key = source.name, form, block, tuple(arguments.values()), tuple(reaches)
    if key not in source.across.races:
        source.across.races[key] = find()
    return source.across.races[key]


def _with_launch(source: KernelSource, outline: Outline) -> KernelFacts:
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
    return KernelFacts(
        name=source.name,
        function=source.function,
        api=source.api,
        location=source.location or outline.root.location,
        block_extents=(x, y, z),
        grid_extents=(grid_x, grid_y, grid_z),
        scalar_count=sum(not ir.is_memory(param) for param in outline.function.params),
        scalar_bytes=_scalar_bytes(outline.function.params, source.api),
        hazards=tuple(hazards),
    )


def _scalar_bytes(params: list[Node], api: Api) -> int:
    """On CUDA, with the gaps that keep each parameter aligned."""
    end = pointers = 0
    for param in params:
        size = _POINTER_BYTES if ir.is_memory(param) else max(ir.element_dtype(param).bits // 8, 1)
        end += size + (-end % size if api == Api.CUDA else 0)
        pointers += size * ir.is_memory(param)
    return end - pointers


def _may_be_an_extent(outline: Outline, bind: Node) -> bool:
    """Common subexpressions of the extents are bound at the top, before any thread is."""
    return any(bind is each.node for each in (outline.root, *outline.root.inner))


def _with_memory(facts: KernelFacts, source: KernelSource, outline: Outline) -> KernelFacts:
    def allocation(memory: Node) -> Allocation:
        buffer = with_declared_shape(source.sizes.buffer(memory.var), source.declared)
        buffer = shared_memory.sized_for(source.api, buffer)
        return Allocation(memory, replace(buffer, size=source.launch.largest(buffer.size)))

    allocations = [allocation(memory) for memory in outline.memories if not memory.is_param]
    # Other generators write shared.dyn as an ordinary array, if at all.
    is_dynamic = {"shared": False, "shared.dyn": source.api == Api.CUDA}
    static = [each for each in allocations if is_dynamic.get(each.memory.scope) is False]
    dynamic = [each.buffer for each in allocations if is_dynamic.get(each.memory.scope)]
    arguments = list(_buffer_arguments(source, outline))
    stray = [
        each.buffer for each in arguments if each.scope.startswith("shared") and not each.is_param
    ]
    dynamic_size = source.launch.dynamic_shared
    if not dynamic or dynamic_size is None or (isinstance(dynamic_size, int) and dynamic_size <= 0):
        dynamic_size = total(*(buffer.size for buffer in dynamic))
    hazards = [Hazard("stray_shared_buffer", each.name, each.location) for each in stray]
    hazards += [
        Hazard("stray_private_buffer", each.buffer.name, each.buffer.location)
        for each in arguments
        if each.scope == "local" and not each.is_param
    ]
    hazards += [
        Hazard(
            "negative_shape", f"{buffer.name} has the shape {list(buffer.shape)}", buffer.location
        )
        for buffer in (*(each.buffer for each in arguments), *(each.buffer for each in allocations))
        if any(isinstance(extent, int) and extent < 0 for extent in buffer.shape)
    ]
    static_size = _static_bytes(source, static, outline)
    return replace(
        facts,
        shared_buffers=(*(each.buffer for each in static), *dynamic, *stray),
        static_shared=total(static_size, *(buffer.size for buffer in stray)),
        dynamic_shared=source.launch.largest(dynamic_size),
        padded_shared=shared_memory.padded_bytes(source.api, static),
        private_buffers=tuple(each.buffer for each in allocations if each.memory.scope == "local"),
        buffers=tuple(each.buffer for each in arguments),
        hazards=tuple(dict.fromkeys((*facts.hazards, *hazards))),
    )


def _static_bytes(source: KernelSource, static: list[Allocation], outline: Outline) -> Size:
    if source.api != Api.CUDA:
        return shared_memory.static_bytes(source.api, static)
    sizes = shared_memory.static_bytes_on_cuda(static, outline)
    if source.across and sizes[False] != sizes[True]:
        source.across.depends_on_cuda_layout = True
    return sizes[splits_in_place(str(source.target.attrs.get("arch", "")))]


def _buffer_arguments(source: KernelSource, outline: Outline) -> Iterator[HostBuffer]:
    given = dict(
        zip(map(ir.identity, outline.function.params), source.launch.arguments, strict=False)
    )
    views = [each.node.buffer for each in outline.statements if type(each.node) is tirx.DeclBuffer]
    for memory in (memory for memory in outline.memories if memory.is_param):
        argument = given.get(ir.identity(memory.var))
        if not isinstance(argument, HostBuffer):
            view = next((view for view in views if outline.memory(view) is memory), None)
            if view is None:
                unknown = source.sizes.fresh(f"bytes_of_{memory.name}")
                buffer = Buffer(memory.name, str(ir.element_dtype(memory.var)), (), unknown)
            else:
                buffer = source.sizes.buffer(view, memory.name)
            argument = HostBuffer(buffer, memory.scope, is_param=True)
        size = source.launch.largest(argument.buffer.size)
        yield replace(argument, buffer=replace(argument.buffer, size=size))


def _sample(size: Size, value: int) -> int:
    return interval(size, dict.fromkeys(variables(size), (value, value)))[0]


def _scalar_arguments(source: KernelSource, outline: Outline) -> dict[int, Size]:
    """What the host passes, in the first round of its loops."""
    starts = {name: start for name, start, _ in source.launch.loops}
    return {
        ir.identity(param): substitute(argument, starts)
        for param, argument in zip(outline.function.params, source.launch.arguments, strict=False)
        if not isinstance(argument, HostBuffer | None)
    }
