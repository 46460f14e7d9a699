"""Code that means the right thing, but that the device's language does not accept as written."""

import math
import re
from collections.abc import Iterator
from functools import partial

import tvm
from tvm import tirx

from capdb.backends.c_family import names as c_names
from capdb.backends.c_family.faults import as_float32, is_misread_by_nvcc
from capdb.backends.cuda import faults as cuda_source
from capdb.backends.other_terms import in_other_terms
from capdb.facts.vocabulary import Api
from capdb.fixes.definition import Fix, Problem
from capdb.ir import editing as ed
from capdb.ir import nodes as ir
from capdb.ir.explicit import map_kernels, to_explicit
from capdb.ir.jumps import may_return, without_returns
from capdb.ir.literals import with_hidden_literals
from capdb.ir.nodes import Node
from capdb.ir.numpy_evaluation import numpy_type
from capdb.languages import wgsl
from capdb.languages.known_names import known_names

# Not sums: true + true is 2 in C, false in LLVM and true in NumPy.
_ON_BOOL = (tirx.BitwiseXor, tirx.Min, tirx.Max, tirx.LT, tirx.LE, tirx.GT, tirx.GE, tirx.Mul)
_OVERFLOWING = (tirx.Add, tirx.Sub, tirx.Mul, tirx.LShift, tirx.BitwiseNot)
_SELECTING = (tirx.Select, tirx.FloorDiv, tirx.FloorMod)
_C_WORDS = re.compile(
    r"(make_)?(u?(char|short|int|long|longlong)|half|float|double)\d*(_t)?|(thread|block)Idx"
)


def respell(function: Node, problem: Problem) -> Node:
    """Goes no further than it must: the later steps cost speed or change the function's form."""
    candidates = []
    for candidate in _ever_plainer(function, problem.api):
        errors = [each for each in problem.errors_in(candidate) if "respell" in each.fixes]
        candidates.append((len(errors), candidate))
        if not errors:
            break
    return min(candidates, key=lambda each: each[0])[1]


def _ever_plainer(function: Node, api: Api) -> Iterator[Node]:
    function = _renamed(function, api)
    if api != Api.CUDA and may_return(function.body) and ir.has_threads(function):
        function = map_kernels(to_explicit(function), without_returns)
    function = ed.rewrite(function, (tirx.Evaluate, _without_assumption))
    if api != Api.WEBGPU:
        function = _without_assertions_in_kernels(function)
    if api == Api.CUDA:
        function = ed.rewrite(function, (tirx.FloatImm, _rounded))
    function = ed.rewrite(function, (tvm.ir.Call, lambda call: in_other_terms(call, api)))
    if api == Api.WEBGPU:
        function = ed.rewrite(
            function,
            (tvm.ir.Call, _with_wgsl_pointer),
            (tirx.Mod, _float_remainder),
            (_ON_BOOL, _via_integers),
        )
    elif api == Api.CUDA:
        function = ed.rewrite(
            function,
            (cuda_source.ELEMENTWISE, _tiny_floats_in_float32),
            (tirx.Cast, _through_float32),
        )
    elif api == Api.OPENCL:
        function = ed.rewrite(function, (_SELECTING, _narrow_in_32_bits))
    yield function
    loops = ir.find_all(function.body, tirx.For)
    vectorized = [loop for loop in loops if loop.kind == tirx.ForKind.VECTORIZED]
    choosing = [
        loop for loop in vectorized if ir.find_all(loop.body, tirx.And, tirx.Or, tirx.Select)
    ]
    if choosing:
        yield _serial(function, choosing)
    if len(vectorized) > len(choosing):
        yield _serial(function, vectorized)
    if api in (Api.CUDA, Api.OPENCL) and ir.has_threads(function):
        yield with_hidden_literals(function, _is_unwritable_in_c)
        yield with_hidden_literals(_serial(function, vectorized), _is_unwritable_in_c)


def _renamed(function: Node, api: Api) -> Node:
    renamed: dict[int, Node] = {}
    kernel = f"{function.attrs.get('global_symbol', '')}_kernel"

    def rename(var: Node) -> Node:
        if not (_is_taken(var, api) or var.name == kernel):
            return var
        name = re.sub(r"\W", "_", var.name).strip("_")
        return renamed.setdefault(ir.identity(var), tirx.Var(f"my_{name}", var.ty, var.span))

    return ed.rewrite(function, (tirx.Var, rename))


def _is_taken(var: Node, api: Api) -> bool:
    # TVM replaces these characters itself, and adds a suffix to the names of most pointers.
    name = re.sub(r"[.:-]", "_", var.name) or "v"
    if ir.is_memory(var) and (api in (Api.CUDA, Api.OPENCL) or ir.scope_of(var) == "global"):
        name += "_ptr"
    if api == Api.WEBGPU:
        return not wgsl.is_valid_name(name) or name in known_names("wgsl_functions")
    is_function = not known_names("c_functions").isdisjoint({name, name.removesuffix("f")})
    is_used = is_function or _C_WORDS.fullmatch(name)
    return api != Api.VULKAN and bool(is_used or not c_names.is_valid_name(name, api))


def _without_assumption(stmt: Node) -> Node:
    return tirx.Evaluate(0) if ed.calls_named(stmt, "assume") else stmt


def _without_assertions_in_kernels(function: Node) -> Node:
    """As TVM itself does for WebGPU and Vulkan. The host's stay."""
    kernels = list(ir.kernel_regions(function.body))
    inside = set(map(ir.identity, ir.find_all(kernels, tirx.AssertStmt)))
    return ed.rewrite(
        function, (tirx.AssertStmt, lambda s: tirx.Evaluate(0) if ir.identity(s) in inside else s)
    )


def _rounded(literal: Node) -> Node:
    """A literal keeps all of its digits, and a cast that is put around it would bring them out."""
    dtype = ir.element_dtype(literal)
    if dtype.scalar.startswith("float8_") and math.isfinite(literal.value):
        return tirx.FloatImm(literal.ty, float(numpy_type(dtype).type(literal.value)))
    if not is_misread_by_nvcc(literal.value) or dtype.bits == 64:
        return literal
    return tirx.FloatImm(literal.ty, as_float32(literal.value))


def _with_wgsl_pointer(call: Node) -> Node:
    def as_pointer(inner: Node) -> Node:
        return ed.wgsl_pointer(inner.args[0]) if ir.op_name(inner) == "address_of" else inner

    is_load = ir.extern_name(call) == "workgroupUniformLoad"
    return ed.rewrite(call, (tvm.ir.Call, as_pointer)) if is_load else call


def _float_remainder(expr: Node) -> Node:
    if ir.element_dtype(expr).is_integer:
        return expr
    return in_other_terms(ed.call("fmod", ir.dtype_of(expr), expr.a, expr.b), Api.WEBGPU)


def _via_integers(expr: Node) -> Node:
    if str(ir.dtype_of(expr.a)) != "bool":
        return expr
    result = type(expr)(ed.cast("int32", expr.a), ed.cast("int32", expr.b))
    return result if str(ir.dtype_of(result)) == "bool" else tirx.NE(result, ed.cast("int32", 0))


def _narrow_in_32_bits(expr: Node) -> Node:
    """TVM writes each of these with `select`."""
    dtype = ir.element_dtype(expr)
    if not dtype.is_promoted:
        return expr
    wide = partial(tirx.Cast, "int32")
    if isinstance(expr, tirx.Select):
        result = tirx.Select(expr.condition, wide(expr.true_value), wide(expr.false_value))
    else:
        result = type(expr)(wide(expr.a), wide(expr.b))
    return tirx.Cast(dtype.scalar, result)


def _tiny_floats_in_float32(expr: Node) -> Node:
    dtype = ir.element_dtype(expr.a)
    if not cuda_source.is_tiny_float(dtype) or dtype.lanes > 1:
        return expr
    result = type(expr)(ed.cast("float32", expr.a), ed.cast("float32", expr.b))
    return ed.cast(ir.dtype_of(expr), result)


def _through_float32(cast: Node) -> Node:
    old, new = ir.element_dtype(cast.value), ir.element_dtype(cast)
    if old.lanes > 1 or not (cuda_source.is_tiny_float(old) and cuda_source.is_tiny_float(new)):
        return cast
    return ed.cast(new, ed.cast("float32", cast.value))


def _is_unwritable_in_c(literal: Node) -> bool:
    dtype = ir.element_dtype(literal)
    if dtype.scalar == "float32":
        return is_misread_by_nvcc(literal.value)
    is_narrow = not dtype.is_integer and dtype.bits <= 16 and dtype.scalar != "float16"
    return is_narrow and not math.isfinite(literal.value)


def _serial(function: Node, loops: list[Node]) -> Node:
    chosen = {ir.identity(loop.loop_var) for loop in loops}

    def change(loop: Node) -> Node:
        is_chosen = ir.identity(loop.loop_var) in chosen
        if not is_chosen:
            return loop
        return ed.replace(loop, kind=tirx.ForKind.SERIAL, body=_still_wrapping(loop.body))

    return ed.rewrite(function, (tirx.For, change))


def _still_wrapping(body: Node) -> Node:
    """A vector of narrow integers wraps in OpenCL and Metal, but one lane is worked out as int."""

    def wrapped(expr: Node) -> Node:
        dtype = ir.element_dtype(expr)
        if not dtype.is_promoted:
            return expr
        operands = (expr.a,) if isinstance(expr, tirx.BitwiseNot) else (expr.a, expr.b)
        return tirx.Cast(dtype.scalar, type(expr)(*(tirx.Cast("uint32", x) for x in operands)))

    return ed.rewrite(body, (_OVERFLOWING, wrapped))


def split_vectors(function: Node, problem: Problem) -> Node:
    most = problem.limit("vector_lanes") or 4

    def split(loop: Node) -> Node:
        lanes = ir.constant(loop.extent) or 0
        if loop.kind != tirx.ForKind.VECTORIZED or lanes <= most:
            return loop
        width = max(n for n in (1, 2, 4, 8, 16) if n <= most and lanes % n == 0)
        lane = tirx.Var("lane", loop.loop_var.ty)

        def part(number: Node) -> Node:
            body = ed.substitute(loop.body, [(loop.loop_var, loop.min + number * width + lane)])
            kind = tirx.ForKind.VECTORIZED if width > 1 else tirx.ForKind.SERIAL
            body = body if width > 1 else _still_wrapping(body)
            return tirx.For(lane, ed.as_type_of(lane, 0), ed.as_type_of(lane, width), kind, body)

        return ed.loop("part", ed.as_type_of(lane, lanes // width), part)

    return ed.rewrite(function, (tirx.For, split))


FIXES = (
    Fix(
        "respell",
        "Renames reserved words, writes missing functions and operations in other terms, and "
        "stops vectorizing what TVM cannot write as vectors.",
        respell,
        after=("widen-types",),
    ),
    Fix(
        "split-vectors",
        "Splits vectorized loops that are too wide.",
        split_vectors,
        after=("retile-attention",),
    ),
)
