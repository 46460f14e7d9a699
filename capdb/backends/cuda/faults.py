"""Finds what TVM writes without complaint, but nvcc does not accept."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import tvm
from tvm import tirx

from capdb.backends.c_family.names import check_names
from capdb.facts import Hazard
from capdb.facts.vocabulary import Api
from capdb.ir import nodes as ir
from capdb.ir.nodes import Node

_KERNEL = re.compile(r'^extern "C" __(?:global|device)__ [^;\n]*\{$', re.M)
# A search that starts with \b is slow, so the patterns for all of the code look behind instead.
_MAKER = re.compile(
    r"make_(?<!\wmake_)(?:u?(?:char|short|int|long|longlong)|float|double)([1-4]?)\("
)
_KERNEL_NAME = re.compile(r"extern (?<!.extern ).* void (?:__launch_bounds__\S+ )?([^\s(]+)\(")
_BRACKET_OR_COMMA = re.compile(r"[(),]")
_COPY = re.compile(r"^ *(\w+) \w+ = (?:(make_ushort)[234]\(|(\w+);)", re.M)
ELEMENTWISE = (
    tirx.Add, tirx.Sub, tirx.Mul, tirx.Div, tirx.Mod, tirx.Min, tirx.Max, tirx.LT, tirx.LE, tirx.GT,
    tirx.GE, tirx.EQ, tirx.NE,
)  # fmt: skip
_HEADERS = {"__float2half_rn": "cuda_fp16.h", "__float2bfloat16_rn": "cuda_bf16.h"}
_CAST_AS_VECTORS = ("float16", "bfloat16", "float32")


def is_tiny_float(dtype: ir.Dtype) -> bool:
    return not dtype.is_integer and dtype.bits <= 8


def check_cuda_source(source: str, final: Node, lanes: int) -> list[Hazard]:
    """`final` is the module that the source was made from, and `lanes` its widest vector's."""
    opening = _KERNEL.search(source)
    start = opening.start() if opening else 0
    header, code = source[:start], source[start:]
    details = [
        *_in_kernel_names(code),
        *check_names(code, Api.CUDA),
        *_in_constants(code),
        *_in_calls(header, code),
    ]
    if lanes > 1:
        details += _in_vectors(code, lanes)
    if "(volatile __nv_fp" in code:
        details.append("reduces fp8 or narrower across threads, which CUDA has no operator for")
    if lanes > 1 or "__nv_fp" in code:
        for function in final.functions.values():
            details += _in_operations(
                function.body, "cuda_fp8.h" in header or "__nv_fp" in code, lanes
            )
    return [Hazard("invalid_source", detail) for detail in dict.fromkeys(details)]


def _in_kernel_names(code: str) -> Iterator[str]:
    for name in _KERNEL_NAME.findall(code):
        if not (name.isascii() and name.isidentifier()):
            yield f"is named {name}, which CUDA C++ does not allow for a kernel"


def _in_constants(code: str) -> Iterator[str]:
    if ("inf" in code or "nan" in code) and re.search(r"[(-](?:inf|nan)f?(?:/\*|\))", code):
        yield "has an infinity or a NaN of a narrow float, which TVM cannot write for CUDA"


def _in_calls(header: str, code: str) -> Iterator[str]:
    for converter, needed in _HEADERS.items():
        if converter in code and needed not in header:
            yield f"calls {converter} for a constant, but TVM leaves out {needed}"
    for name in dict.fromkeys(re.findall(r"(make___nv_(?<!\wmake___nv_)\w+)\(", code)):
        if not re.search(rf"__nv_\w+ {name}\(", header):
            yield f"calls {name}, which TVM leaves undefined"


def _in_vectors(code: str, lanes: int) -> Iterator[str]:
    for maker in _MAKER.finditer(code):
        if not maker[1] or (lanes > 4 and _argument_count(code, maker.end()) != int(maker[1])):
            yield f"builds a vector with {maker[0][:-1]}, which CUDA does not have for its lanes"
    if "ushort" in code:
        conditions = set(re.findall(r"\bushort[234] (\w+)", code))
        if not conditions.isdisjoint(re.findall(r"\bif \((\w+)\) \{", code)):
            yield "branches on a vector of conditions, which CUDA cannot do"
        for kind, made, copied in _COPY.findall(code):
            if (made or copied in conditions) and not kind.startswith("ushort"):
                yield "selects between vectors by a condition that TVM gives the wrong type"


def _argument_count(code: str, start: int) -> int:
    count, depth = 1, 0
    for token in _BRACKET_OR_COMMA.finditer(code, start):
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        count += token[0] == "," and depth == 0
        if depth < 0:
            break
    return count


def _in_operations(body: Node, has_tiny_floats: bool, lanes: int) -> list[str]:
    details: list[str] = []

    def invert(expr: Node) -> None:
        dtype = ir.element_dtype(expr)
        if dtype.lanes > 1 and dtype.scalar != "bool" and (dtype.bits, dtype.lanes) != (8, 4):
            details.append(f"applies ~ to {dtype}, which CUDA has no operator for")

    def compute(expr: Node) -> None:
        dtype = ir.element_dtype(expr if isinstance(expr, tirx.Select) else expr.a)
        if is_tiny_float(dtype) and (dtype.lanes > 1 or not isinstance(expr, tirx.Select)):
            details.append(f"computes in {dtype.scalar}, which CUDA can only store and convert")

    def convert(cast: Node) -> None:
        old, new = ir.element_dtype(cast.value), ir.element_dtype(cast)
        for one, other in ((old, new), (new, old)):
            as_vector = one.lanes <= 4 and other.scalar in _CAST_AS_VECTORS
            is_known = as_vector or (one.lanes == 1 and not is_tiny_float(other))
            if is_tiny_float(one) and not is_known:
                details.append(f"converts {old} to {new}, which CUDA has no operator for")

    def shuffle(call: Node) -> None:
        dtype = ir.dtype_of(call)
        if "shfl" in ir.op_name(call) and dtype and is_tiny_float(dtype):
            details.append(f"shuffles {dtype}, which CUDA can only store and convert")

    def pick(lanes: Node) -> None:
        dtype = ir.element_dtype(lanes.vectors[0])
        if dtype.lanes > 1 and dtype.scalar.startswith("float8_") and len(lanes.indices) == 1:
            details.append(f"picks a lane of {dtype}, which TVM cannot write for CUDA")

    def wide(expr: Node) -> None:
        dtype = ir.element_dtype(expr)
        if dtype.lanes > 4 and dtype.bits == 64:
            details.append(f"uses {dtype}, which TVM has no CUDA type for")
        elif dtype.lanes > 4 and dtype.bits == 8 and isinstance(expr, tvm.ir.TensorLoad):
            index = expr.indices[-1]
            if not ir.is_run(index) and ir.element_dtype(index).lanes > 1:
                details.append(f"gathers {dtype}, which TVM cannot write for CUDA")

    callbacks: list[tuple[Any, Callable[[Node], object]]] = [(tirx.BitwiseNot, invert)]
    if has_tiny_floats:
        callbacks += [((*ELEMENTWISE, tirx.Select), compute), (tirx.Cast, convert)]
        callbacks += [(tvm.ir.Call, shuffle), (tirx.Shuffle, pick)]
    if lanes > 4:
        callbacks.append(((tvm.ir.TensorLoad, tirx.Broadcast), wide))
    ir.walk(body, *callbacks)
    return details
