"""Accepts the objects that hold kernels."""

import tvm
from tvm import relax, s_tir, tirx

from capdb.ir.nodes import Node


def as_module(value: object, name: str = "main") -> Node | None:
    """The value as an IRModule, or None if it is no IR. A lone function goes by its own symbol."""
    if isinstance(value, tvm.IRModule):
        return value
    if isinstance(value, s_tir.Schedule):
        return value.mod
    if isinstance(value, tirx.PrimFunc | relax.Function):
        return tvm.IRModule({str(value.attrs.get("global_symbol", name)): value})
    return None
