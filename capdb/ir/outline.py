"""An index of one kernel's statements, built in a single walk and shared by the analyses."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import tvm
from tvm import tirx

from capdb.facts import Location
from capdb.ir import nodes as ir
from capdb.ir.nodes import Node


@dataclass(eq=False)
class Memory:
    """An allocation or a parameter, whichever views the kernel reaches it through."""

    var: Node
    name: str
    scope: str
    is_param: bool
    loads: list[Node] = field(default_factory=list)
    stores: list[Node] = field(default_factory=list)
    escapes: bool = False
    """Its address is handed to an intrinsic, which may do anything with it."""

    @property
    def is_shared(self) -> bool:
        return self.scope.startswith("shared") and not self.is_param

    @property
    def is_private(self) -> bool:
        return not (self.is_param or self.is_shared)


@dataclass(eq=False)
class Statement:
    node: Node
    inner: list["Statement"]
    loads: list[Node]
    """Those in its own expressions, not in the statements inside it. Likewise `calls`."""
    calls: list[Node]

    def descendants(self) -> Iterator["Statement"]:
        """This statement and all inside it."""
        pending = [self]
        while pending:
            statement = pending.pop()
            yield statement
            pending += reversed(statement.inner)

    @property
    def location(self) -> Location | None:
        return ir.location_of(self.node) or ir.first_location(self.node)


class Outline:
    def __init__(self, kernel: Node) -> None:
        self.function = kernel
        self.memories: list[Memory] = []
        self.axes: dict[str, list[Node]] = {}
        """The statements that bind each of threadIdx.x, blockIdx.y and so on."""
        self.offsets: dict[int, list[Node]] = {}
        """Of each view, in bytes from the start of its memory."""
        self._by_view: dict[int, Memory] = {}
        self._contents = _contents_by_statement(kernel.body)
        for param in filter(ir.is_memory, kernel.params):
            self._add(Memory(param, ir.name_of(param), ir.scope_of(param), is_param=True))
        self.root = self._index(kernel.body)
        self.statements = list(self.root.descendants())

    def memory(self, view: Node) -> Memory | None:
        return self._by_view.get(ir.identity(view))

    def _add(self, memory: Memory) -> None:
        self.memories.append(memory)
        self._by_view[ir.identity(memory.var)] = memory

    def _index(self, stmt: Node) -> Statement:
        loads, calls = self._contents.get(ir.identity(stmt), ([], []))
        if type(stmt) is tirx.AllocBuffer:
            self._add(Memory(stmt.buffer, ir.name_of(stmt.buffer), ir.scope_of(stmt.buffer), False))
        elif type(stmt) is tirx.DeclBuffer:
            self._add_view(stmt.buffer, stmt.data)
            loads, calls = [], []
        elif type(stmt) is tirx.Bind and ir.is_memory(stmt.var):
            self._add_view(stmt.var, stmt.value)
        elif type(stmt) is tirx.BufferStore and (memory := self.memory(stmt.buffer)):
            memory.stores.append(stmt)
        elif tag := ir.thread_tag(stmt):
            self.axes.setdefault(tag, []).append(stmt)
        for load in loads:
            if memory := self.memory(load.source):
                memory.loads.append(load)
        for call in calls:
            if ir.op_name(call) in ("buffer_data", "address_of"):
                origin, _ = ir.pointer_origin(call)
                if origin is not None and (memory := self.memory(origin)):
                    memory.escapes = True
        return Statement(stmt, [self._index(child) for child in ir.children(stmt)], loads, calls)

    def _add_view(self, view: Node, pointer: Node) -> None:
        origin, offsets = ir.pointer_origin(pointer)
        if origin is not None and (memory := self.memory(origin)):
            self._by_view[ir.identity(view)] = memory
            self.offsets[ir.identity(view)] = self.offsets.get(ir.identity(origin), []) + offsets


def _contents_by_statement(body: Node) -> dict[int, tuple[list[Node], list[Node]]]:
    # A statement's own expressions are walked before any statement inside it.
    contents: dict[int, tuple[list[Node], list[Node]]] = {}
    loads: list[Node] = []
    calls: list[Node] = []

    def enter(stmt: Node) -> None:
        nonlocal loads, calls
        loads, calls = contents[ir.identity(stmt)] = [], []

    ir.walk(
        body,
        (tvm.ir.TensorLoad, lambda load: loads.append(load)),
        (tvm.ir.Call, lambda call: calls.append(call)),
        (tirx.Stmt, enter),
    )
    return contents
