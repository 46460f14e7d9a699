"""Which functions of a module call which."""

import tvm

from capdb.ir import nodes as ir
from capdb.ir.nodes import Node


def callees(function: Node) -> list[str]:
    """The names of the functions that it calls, and of the kernels that it launches."""
    names = []
    for call in ir.find_all(function.body, tvm.ir.Call):
        if isinstance(call.op, tvm.ir.GlobalVar):
            names.append(ir.op_name(call))
        elif ir.op_name(call) == "call_ffi_kernel":
            names += ir.string_args(call)[:1]
    return names


def with_callees(module: Node, name: str) -> dict[Node, Node]:
    found: dict[str, Node] = {}
    pending = [name]
    known = {var.name_hint for var in module.get_global_vars()}
    while pending:
        if (current := pending.pop()) in known and current not in found:
            found[current] = module[current]
            pending += callees(found[current])
    return {module.get_global_var(each): function for each, function in found.items()}
