"""Judges the device functions that a kernel calls, on the APIs other than WebGPU."""

import re
from collections.abc import Iterator

import tvm

from capdb.backends.barriers import is_foreign_barrier, reach_of
from capdb.backends.c_family.functions import HALF_FUNCTIONS, spellings, unknown_call
from capdb.backends.c_family.overloads import check_arguments
from capdb.backends.cuda.atomics import check_atomic
from capdb.facts import Hazard
from capdb.facts.vocabulary import Api
from capdb.ir import nodes as ir
from capdb.ir.nodes import Node
from capdb.ir.outline import Outline
from capdb.measure.analyses.instructions import feature_of

_FENCE_FLAGS = {Api.OPENCL: ("CLK_",), Api.METAL: ("mem_flags",)}
_SPIRV_HAS = (
    "call_spirv_pure_glsl450", "reinterpret", "large_uint_imm", "tvm_storage_sync", "popcount",
    "if_then_else", "address_of", "buffer_data", "tvm_thread_invariant", "matrix_sync",
    "tvm_fill_fragment", "tvm_mma_sync",
)  # fmt: skip
_GLSL_HAS = (
    "acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "ceil", "clz", "cos", "cosh", "erf",
    "exp", "exp2", "fabs", "floor", "log", "log2", "nearbyint", "pow", "round", "sin", "sinh",
    "sqrt", "tan", "tanh", "trunc",
)  # fmt: skip


def check_calls(final: Node, outline: Outline, api: Api) -> Iterator[Hazard]:
    """`final` is the module after LowerIntrin, and `outline` the kernel before it."""
    by_author = {ir.extern_name(call) for each in outline.statements for call in each.calls}
    brings_code = any(
        getattr(each.node, "attr_key", "") == "pragma_import_c" for each in outline.statements
    )
    calls = (call for f in final.functions.values() for call in ir.find_all(f.body, tvm.ir.Call))
    distinct = {(ir.extern_name(c) or ir.op_name(c), _signature(c)): c for c in calls}
    for (name, _), call in distinct.items():
        atomic_type = _atomic_type(call)
        if api == Api.CUDA and atomic_type and (hazard := check_atomic(name, atomic_type)):
            yield hazard
        if api == Api.OPENCL and re.match("atomic[A-Z]", name) and not brings_code:
            yield Hazard(
                "invalid_source", f"calls {name}, a name from CUDA that {api} does not have"
            )
        if api == Api.CUDA and name not in by_author and _lacks_half_form(name, call):
            yield Hazard("invalid_source", f"calls {name}, which CUDA does not have")
        is_authors = ir.extern_name(call) is not None and name in by_author
        needs_overload = is_authors and not brings_code
        if needs_overload and (hazard := check_arguments(name, _argument_dtypes(call), api)):
            yield hazard
        if name.startswith(_FENCE_FLAGS.get(api, ())):
            continue
        if is_foreign_barrier(name, api) and not brings_code:
            yield Hazard("invalid_source", f"calls {name}, a barrier that {api} does not have")
        if feature_of(call) or reach_of(call, api) or (brings_code and name in by_author):
            continue
        # The wheel lacks TVM's SPIR-V rules for these, and falls back on C's names.
        is_glsl = not {name, name.removesuffix("f")}.isdisjoint(_GLSL_HAS) and name not in by_author
        if api == Api.VULKAN and not (is_glsl or name.endswith(_SPIRV_HAS)):
            yield Hazard(
                "invalid_source", f"calls {name}, which TVM's SPIR-V generator does not have"
            )
        elif api != Api.VULKAN and ir.extern_name(call):
            yield from _check_extern(name, api, name in by_author)


def _signature(call: Node) -> tuple[ir.Dtype | None, ...]:
    return tuple(map(ir.dtype_of, (call, *ir.items(call.args)))) if ir.extern_name(call) else ()


def _argument_dtypes(call: Node) -> list[ir.Dtype]:
    return [ir.element_dtype(each) for each in ir.items(call.args)[1:]]


def _atomic_type(call: Node) -> str | None:
    if not (ir.extern_name(call) or "").startswith("atomic") or len(call.args) < 3:
        return None
    dtype = ir.dtype_of(call.args[1]) or ir.dtype_of(call.args[-1])
    return str(dtype) if dtype else None


def _lacks_half_form(name: str, call: Node) -> bool:
    dtype = ir.dtype_of(call)
    is_half = dtype is not None and dtype.scalar in ("float16", "bfloat16")
    is_made_up = bool(ir.extern_name(call)) and name[:1] == "h" and name[1:] not in HALF_FUNCTIONS
    return is_half and is_made_up


def _check_extern(name: str, api: Api, by_author: bool) -> Iterator[Hazard]:
    if name not in spellings(api) and (by_author or api != Api.CUDA):
        yield unknown_call(name, api)
