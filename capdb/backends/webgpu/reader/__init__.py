"""Reads the kernels in WGSL, and counts what they use as Chromium does."""

import re
from dataclasses import replace

from capdb.backends.built import Shader, argument, new_kernel, type_uses, with_checked
from capdb.backends.webgpu.reader.declarations import Declaration, attribute, read_modules
from capdb.backends.webgpu.reader.faults import find_faults
from capdb.backends.webgpu.reader.module import Module
from capdb.backends.webgpu.reader.uniformity import with_uniformity
from capdb.facts import Buffer, KernelFacts, Use
from capdb.facts.formulas import round_up, total, unstated
from capdb.facts.vocabulary import Api
from capdb.languages.binary import UnreadableError
from capdb.languages.text import Places, split_list, without_comments

_VARIABLE_ALIGNMENT = 16
_GRID_ARGUMENT = "packGridDimX"
_LANES_THAT_TVM_ASSUMES = 32
_LOCAL = re.compile(r"var(?<!\wvar)(?:\s*<\s*function\s*>\s*|\s+)(\w+)\s*([:=][^;]*)")
_EXTENSIONS = ("f16", "subgroups")


def read(text: str, file: str | None) -> list[Shader]:
    code = without_comments(text, is_wgsl=True)
    places = Places(code, file)
    shaders, start = [], 0
    for module in map(Module, read_modules(code)):
        if not module.entry_points:
            continue
        end = module.declarations[-1].end
        source = text[start:end].lstrip("\n") + "\n"
        faults = list(find_faults(module.declarations, module.extensions, places))
        for entry in module.entry_points:
            kernel = _kernel(entry, module, places)
            shaders.append(Shader(replace(kernel, hazards=(*faults, *kernel.hazards)), source))
        start = end
    return shaders


def _kernel(entry: Declaration, module: Module, places: Places) -> KernelFacts:
    types, used = module.types, module.statically_used(entry)
    variables = [each for each in used if each.keyword == "var"]
    is_generated = any(_GRID_ARGUMENT in each.body for each in used if each.keyword == "struct")

    def buffer(name: str, written: str, at: int) -> Buffer:
        layout = types.layout(written)
        return Buffer(name, layout.dtype, layout.shape, layout.size, places.of(at))

    def in_space(space: str) -> list[Buffer]:
        return [buffer(v.name, _type_of(v.rest), v.start) for v in variables if v.space == space]

    # tvmjs lays out every binding; a layout that the browser derives has only those in use.
    lays_out_all = is_generated and len(module.entry_points) == 1
    bindings = [
        argument(
            each.name.removesuffix("_ptr"), types.layout(each.type).dtype, places.of(each.start)
        )
        for each in (module.declarations if lays_out_all else variables)
        if each.space == "storage"
    ]
    locals_ = [
        buffer(local[1], written, function.end - len(function.body) + local.start())
        for function in used
        for local in _LOCAL.finditer(function.body)
        if (written := _type_of(local[2])) and types.layout(written).shape
    ]
    scalars = [
        member
        for each in variables
        if each.space == "uniform"
        for member in [found[2] for found in types.members(each.type)] or [each.name]
        if not member.startswith(_GRID_ARGUMENT)
    ]
    sizes = split_list(attribute(entry.attributes, "workgroup_size") or "", "(", ")")
    if not 1 <= len(sizes) <= 3:
        cause = f"not WGSL: {entry.name} needs a @workgroup_size of one to three numbers"
        raise UnreadableError(cause, places.line(entry.start))
    x, y, z, *_ = (*map(types.number, sizes), 1, 1)
    shared = in_space("workgroup")
    kernel = replace(
        with_checked(
            new_kernel(entry.name, Api.WEBGPU, places.of(entry.start)),
            "types",
            "features",
            "private",
            "barriers",
        ),
        block_extents=(x, y, z),
        # tvmjs keeps z to itself, for folding a large x.
        grid_extents=(unstated(), unstated(), None),
        shared_buffers=tuple(shared),
        static_shared=total(*(round_up(each.size, _VARIABLE_ALIGNMENT) for each in shared)),
        private_buffers=(*in_space("private"), *locals_),
        buffers=tuple(bindings),
        scalar_count=len(scalars),
        scalar_bytes=4 * len(scalars),
    )
    return with_uniformity(_with_needs(kernel, module, used, is_generated), entry, used, places)


def _type_of(declaration: str) -> str:
    """From what follows a variable's name: its stated type, or else the one that constructs it."""
    stated, _, value = declaration.partition("=")
    return stated.strip().removeprefix(":").strip() or value.partition("(")[0].strip()


def _with_needs(
    kernel: KernelFacts, module: Module, used: list[Declaration], is_generated: bool
) -> KernelFacts:
    extensions = module.extensions
    called = sorted({name for each in used for name in each.words.called})
    across_lanes = [name for name in called if name.startswith(("subgroup", "quad"))]
    features = [Use("dp4a", name) for name in called if name.startswith("dot4")][:1]
    features += [Use(name, f"enable {name}") for name in extensions if name not in _EXTENSIONS]
    if across_lanes or "subgroups" in extensions:
        features.append(Use("shuffle", next(iter(across_lanes), "enable subgroups")))
    assumes_lanes = is_generated and any("Shuffle" in name for name in across_lanes)
    # The built-in indices, which are in the parameters, are vectors too.
    vectors = (lanes for lanes in (4, 3, 2) if any(_has_vector(each, lanes) for each in used))
    return replace(
        kernel,
        types=type_uses(kernel, module.special_dtypes),
        features=tuple(features),
        assumed_subgroup=_LANES_THAT_TVM_ASSUMES if assumes_lanes else None,
        vector_lanes=next(vectors, 1),
    )


def _has_vector(declaration: Declaration, lanes: int) -> bool:
    return f"vec{lanes}" in (declaration.body or declaration.rest)
