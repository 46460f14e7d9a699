"""Finds what TVM writes for OpenCL without complaint, but that fails there or goes wrong."""

from collections.abc import Iterator

import tvm
from tvm import tirx

from capdb.backends.c_family.names import check_names, is_valid_name
from capdb.facts import Hazard
from capdb.facts.vocabulary import Api
from capdb.ir import nodes as ir
from capdb.ir.nodes import Node

# C works these out in int, whatever the narrower type of their operands.
_PROMOTED = (
    tirx.Add, tirx.Sub, tirx.Mul, tirx.Div, tirx.Mod, tirx.LShift, tirx.RShift, tirx.BitwiseAnd,
    tirx.BitwiseOr, tirx.BitwiseXor, tirx.BitwiseNot,
)  # fmt: skip
# TVM writes these as vectors of uint that hold 1. A comparison gives a vector of int that holds -1.
_HOLD_ONES = (tirx.Broadcast, tirx.Cast)
_ORDERING = (tirx.LT, tirx.LE, tirx.GT, tirx.GE)


def check_opencl_source(source: str, kernel: Node, lanes: int) -> list[Hazard]:
    """`kernel` is what the source was made from, and `lanes` its widest vector's."""
    details = [*check_names(source[max(source.find("__kernel"), 0) :], Api.OPENCL)]
    if not is_valid_name(name := str(kernel.attrs.get("global_symbol", "unnamed")), Api.OPENCL):
        details.append(f"is named {name}, which OpenCL C does not allow for a kernel")
    for param in kernel.params:
        if not ir.is_memory(param) and ir.element_dtype(param).scalar == "bool":
            details.append(f"takes {param.name} as a bool, which no OpenCL kernel can")
    if "select(" in source:
        details += _in_narrow_selections(kernel)
    if lanes > 1:
        details += [
            *_in_conditions(kernel),
            *_in_vector_statements(kernel),
            *_in_vectors_of_bool(kernel),
        ]
    return [Hazard("invalid_source", detail) for detail in dict.fromkeys(details)]


def _in_narrow_selections(kernel: Node) -> Iterator[str]:
    for select in ir.find_all(kernel.body, tirx.Select):
        dtype = ir.element_dtype(select)
        is_computed = any(type(x) in _PROMOTED for x in (select.true_value, select.false_value))
        if dtype.is_promoted and is_computed:
            yield f"selects between results of type {dtype}, which OpenCL finds ambiguous"


def _in_conditions(kernel: Node) -> Iterator[str]:
    """`select` looks at the top bit of each lane alone."""
    for expr in ir.find_all(kernel.body, tirx.Select, tirx.Cast):
        test = expr.condition if type(expr) is tirx.Select else expr.value
        dtype = ir.element_dtype(test)
        if dtype.lanes == 1:
            continue
        if dtype.scalar != "bool":
            if ir.element_dtype(expr).scalar == "bool" and not dtype.is_integer:
                yield "converts a vector of floats to bool, which makes 0.5 false on OpenCL"
        elif type(expr) is tirx.Select:
            if type(test) in _HOLD_ONES:
                yield "selects between vectors by a condition that OpenCL takes for false"
        elif type(test) is tirx.Cast:
            yield "converts a vector to bool and back, which keeps the wrong numbers on OpenCL"
        elif type(test) is not tirx.Broadcast:
            yield "converts a vector of conditions to numbers, which makes true -1 on OpenCL"


def _in_vectors_of_bool(kernel: Node) -> Iterator[str]:
    for expr in ir.find_all(kernel.body, *_ORDERING, tirx.EQ, tirx.NE):
        dtype = ir.element_dtype(expr.a)
        holding_ones = sum(type(each) in _HOLD_ONES for each in (expr.a, expr.b))
        is_wrong = holding_ones == 1 or (holding_ones == 0 and type(expr) in _ORDERING)
        if dtype.scalar == "bool" and dtype.lanes > 1 and is_wrong:
            yield "compares vectors of conditions, which TVM gives the wrong types for OpenCL"


def _in_vector_statements(kernel: Node) -> Iterator[str]:
    for node in ir.find_all(kernel.body, tirx.Bind, tirx.Let, tvm.ir.Call):
        if type(node) is tvm.ir.Call:
            if ir.op_name(node) == "if_then_else" and ir.element_dtype(node.args[0]).lanes > 1:
                yield "branches on a vector of conditions, which OpenCL cannot do"
            continue
        dtype = ir.element_dtype(node.var)
        if dtype.scalar == "bool" and dtype.lanes > 1 and type(node.value) not in _HOLD_ONES:
            yield "keeps a vector of conditions in a variable of a type that OpenCL refuses"
