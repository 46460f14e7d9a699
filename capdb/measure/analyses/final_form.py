"""What shows of a kernel only after TVM's last passes, and in the source that it generates."""

from collections.abc import Iterable
from dataclasses import replace

from tvm import tirx

from capdb.backends.c_family.faults import check_c_source
from capdb.backends.common_faults import miswritten_vectors
from capdb.backends.cuda.faults import check_cuda_source
from capdb.backends.metal.faults import check_metal_source
from capdb.backends.opencl.faults import check_opencl_source
from capdb.facts import Buffer, Hazard, KernelFacts
from capdb.facts.vocabulary import Api
from capdb.ir import nodes as ir
from capdb.ir.failures import explain_error
from capdb.ir.generated_source import generate_source
from capdb.ir.nodes import Node
from capdb.ir.outline import Outline
from capdb.languages import wgsl
from capdb.measure.analyses.dtypes import TypeUsage, in_literals_alone
from capdb.measure.analyses.external_calls import check_calls


def with_final_form(
    facts: KernelFacts, legalized: Node, outline: Outline, target: Node, declared: Iterable[Buffer]
) -> KernelFacts:
    """`legalized` is the module after `legalize_storage`, and `outline` is of that kernel."""
    api, hazards = facts.api, list(facts.hazards)
    final = shader = legalized
    narrowed, text = True, None
    try:
        final = shader = tirx.transform.LowerIntrin()(legalized)
        if api in (Api.WEBGPU, Api.METAL, Api.VULKAN):
            shader = tirx.transform.PointerValueTypeRewrite()(final)
        if api == Api.WEBGPU:
            narrowed = False
            shader, narrowed = tirx.transform.ForceNarrowIndexToInt32()(shader), True
        text = generate_source(final, target)
    except Exception as error:
        hazards.append(Hazard("generator_refusal", explain_error(error)))
        if final is legalized:
            # Nothing was narrowed yet, so its types would be judged too harshly.
            return replace(facts, hazards=tuple(hazards))
    if api != Api.WEBGPU:
        hazards += dict.fromkeys(check_calls(final, outline, api))
    written_as = {b.name: ir.parse_dtype(b.dtype).scalar for b in (*facts.buffers, *declared)}
    usages = [TypeUsage(f, api, written_as, narrowed) for f in shader.functions.values()]
    lanes = max(usage.vector_lanes for usage in usages)
    literals = [usage.non_finite for usage in usages if usage.non_finite]
    types = tuple(use for usage in usages for use in usage.uses())
    if text is not None and api == Api.WEBGPU:
        types += tuple(in_literals_alone(text, types))
        # The source says which constants are really written, and the IR where they come from.
        located = {each.detail: each for each in literals}
        literals = [located.get(each.detail, each) for each in wgsl.check_source(text)]
    elif text is not None and api == Api.CUDA:
        hazards += check_cuda_source(text, final, lanes)
    elif text is not None and api == Api.METAL:
        hazards += check_metal_source(text)
    elif text is not None and api == Api.OPENCL:
        hazards += check_opencl_source(text, final[facts.name], lanes)
    if text is not None and api != Api.WEBGPU:
        hazards += check_c_source(text, api)
        hazards += dict.fromkeys(miswritten_vectors(final[facts.name]) if lanes > 1 else ())
    return replace(
        facts,
        types=types,
        vector_lanes=lanes,
        hazards=(*hazards, *literals),
    )
