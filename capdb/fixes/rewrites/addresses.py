"""Indices that wrap, and vectors that are stored out of line."""

import tvm
from tvm import tirx

from capdb.backends import backend_for
from capdb.fixes.definition import Fix, NotApplicableError, Problem
from capdb.ir import editing as ed
from capdb.ir import nodes as ir
from capdb.ir.explicit import to_explicit
from capdb.ir.nodes import Node


def scalarize_stores(function: Node, problem: Problem) -> Node:
    names = problem.used("misaligned-access")

    def scalarized(loop: Node) -> Node:
        stores = ir.find_all(loop.body, tirx.BufferStore)
        is_at_fault = any(ir.name_of(each.buffer) in names for each in stores)
        if loop.kind != tirx.ForKind.VECTORIZED or not is_at_fault:
            return loop
        return ed.replace(loop, kind=tirx.ForKind.UNROLLED, body=ed.still_wrapping(loop.body))

    return ed.rewrite(function, (tirx.For, scalarized))


def widen_indices(function: Node, problem: Problem) -> Node:
    if backend_for(problem.api).generator.narrows_indices:
        raise NotApplicableError("TVM narrows every index to int32 on this API")

    def widened(access: Node) -> Node:
        is_load = isinstance(access, tvm.ir.TensorLoad)
        buffer = access.source if is_load else access.buffer
        if ir.scope_of(buffer) != "global":
            return access
        indices = list(map(_in_int64, access.indices))
        return ed.load(buffer, *indices) if is_load else ed.store(buffer, access.value, *indices)

    return ed.rewrite(to_explicit(function), ((tvm.ir.TensorLoad, tirx.BufferStore), widened))


def _in_int64(index: Node) -> Node:
    if isinstance(index, tirx.Add | tirx.Sub | tirx.Mul) and str(ir.dtype_of(index)) == "int32":
        return type(index)(_in_int64(index.a), _in_int64(index.b))
    return ed.cast(ir.element_dtype(index)._replace(scalar="int64", bits=64), index)


FIXES = (
    Fix(
        "scalarize-stores",
        "Stores a vector that is not aligned lane by lane.",
        scalarize_stores,
        after=("split-vectors",),
    ),
    Fix(
        "widen-indices",
        "Works out indices in int64, on APIs that have it.",
        widen_indices,
        after=("retile-attention",),
    ),
)
