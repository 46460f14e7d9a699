"""Which thread axes a value in a kernel truly depends on."""

import tvm
from tvm import tirx

from capdb.fixes.moving import memory_owners
from capdb.ir import nodes as ir
from capdb.ir.explicit import ExplicitKernel
from capdb.ir.jumps import deciding_jumps
from capdb.ir.nodes import Node

Axes = frozenset[str]


class Dependence:
    """A private variable counts as depending on all that is ever stored in it."""

    def __init__(self, kernel: ExplicitKernel) -> None:
        self._known: dict[int, Axes] = {
            ir.identity(var): frozenset([tag])
            for tag, (var, extent) in kernel.axes.items()
            if tag.startswith("threadIdx") and ir.constant(extent) != 1
        }
        self._owner = memory_owners(kernel.body)
        self.all_axes = frozenset[str]().union(*self._known.values())
        before = None
        while before != self._known:
            before = dict(self._known)
            self._visit(kernel.body, frozenset())

    def __call__(self, *expressions: Node) -> Axes:
        found: set[str] = set()

        def read_call(call: Node) -> object:
            name = ir.extern_name(call) or ir.op_name(call)
            if "shuffle" in name or "atomic" in name.lower():
                found.update(self.all_axes)
            return ir.SKIP if name in ("tvm_thread_invariant", "workgroupUniformLoad") else None

        def read_var(var: Node) -> object:
            found.update(self._known.get(self._owner(var), ()))
            return ir.SKIP

        ir.walk(list(expressions), (tvm.ir.Call, read_call), (tirx.Var, read_var))
        return frozenset(found)

    def _add(self, var: Node, axes: Axes) -> None:
        self._known[self._owner(var)] = self._known.get(self._owner(var), frozenset()) | axes

    def _visit(self, stmt: Node, control: Axes) -> None:
        own = self(*ir.own_expressions(stmt))
        if isinstance(stmt, tirx.For | tirx.While):
            own |= self(*deciding_jumps(stmt.body))
        if isinstance(stmt, tirx.Bind):
            self._add(stmt.var, own | control)  # A thread that does not get here has no value.
        elif isinstance(stmt, tirx.For):
            self._add(stmt.loop_var, own)
        elif isinstance(stmt, tirx.BufferStore) and ir.scope_of(stmt.buffer) == "local":
            self._add(stmt.buffer, own | control)
        elif isinstance(stmt, tirx.Evaluate):
            # An intrinsic may write any private variable that it is handed.
            for var in ir.find_all(stmt, tirx.Var):
                if ir.is_memory(var) and ir.scope_of(var) == "local":
                    self._add(var, own | control)
        for child in ir.children(stmt):
            self._visit(child, control | own)
