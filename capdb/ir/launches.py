"""Reads a host function: the kernels that it launches, and what it does to buffers itself."""

from dataclasses import dataclass, field, replace

import tvm
from tvm import tirx

from capdb.facts import Buffer, Location
from capdb.facts.formulas import Formula, Size, combine, product, variables
from capdb.ir import nodes as ir
from capdb.ir.nodes import Node
from capdb.ir.sizes import SizeReader

_DYNAMIC_SHARED = "tirx.use_dyn_shared_memory"
_PACKED_CALLS = ("tvm_call_packed", "tvm_call_cpacked", "call_extern")


@dataclass(frozen=True)
class HostBuffer:
    buffer: Buffer
    scope: str
    is_param: bool


@dataclass(frozen=True)
class Launch:
    kernel: str
    arguments: tuple["HostBuffer | Size | None", ...] = ()
    dynamic_shared: "Size | None" = None
    loops: tuple[tuple[str, Size, Size], ...] = ()
    """The host loops around the launch, outermost first, as (variable, start, count)."""
    condition: Size = 1

    def largest(self, size: Size) -> Size:
        """The most that a size comes to over the host's loops, where the launch happens at all."""
        if isinstance(size, int):
            return size
        if not isinstance(self.condition, int):
            size = combine("select", self.condition, size, 0)
        for name, start, count in reversed(self.loops):
            if name in variables(size):
                size = Formula("peak", (start, count, size), name)
        return size


@dataclass
class Host:
    sizes: SizeReader
    launches: list[Launch] = field(default_factory=list)
    touched: dict[str, Location | None] = field(default_factory=dict)
    """Device buffers that the host code itself reads or writes."""
    library_calls: list[str] = field(default_factory=list)


def read_host(function: Node, declared: dict[str, Buffer]) -> Host:
    reader = _HostReader(function, declared)
    reader.visit(function.body, Launch(""))
    return reader.host


class _HostReader:
    def __init__(self, function: Node, declared: dict[str, Buffer]) -> None:
        self._declared = declared
        self._sizes = SizeReader(function.params)
        self.host = Host(self._sizes)
        self._buffers = {
            ir.identity(param): HostBuffer(self._sizes.buffer(param), ir.scope_of(param), True)
            for param in function.params
            if type(param.ty) is tirx.BufferType
        }
        self._pointers = {ir.identity(p) for p in function.params if ir.is_memory(p)}

    def visit(self, stmt: Node, context: Launch) -> None:
        self._note_accesses(stmt)
        if type(stmt) is tirx.For:
            counter = self._sizes.fresh(f"{stmt.loop_var.name}#loop")
            self._sizes.bind(stmt.loop_var, counter)
            loop = (counter.name, self._sizes.read(stmt.min), self._sizes.read(stmt.extent))
            self.visit(stmt.body, replace(context, loops=(*context.loops, loop)))
        elif type(stmt) is tirx.IfThenElse:
            test = self._sizes.read(stmt.condition)
            for case, holds in zip(ir.children(stmt), (test, combine("eq", test, 0)), strict=False):
                condition = (
                    holds if context.condition == 1 else combine("min", context.condition, holds)
                )
                self.visit(case, replace(context, condition=condition))
        elif type(stmt) is tirx.AllocBuffer:
            self._allocate(stmt.buffer)
        elif type(stmt) is tirx.DeclBuffer:
            self._alias(stmt.buffer, stmt.data)
        elif type(stmt) in (tirx.Bind, tirx.Evaluate):
            self._evaluate(stmt, context)
        else:
            for child in ir.children(stmt):
                self.visit(child, context)

    def _allocate(self, var: Node) -> None:
        buffer = with_declared_shape(self._sizes.buffer(var), self._declared)
        self._buffers[ir.identity(var)] = HostBuffer(buffer, ir.scope_of(var), False)

    def _alias(self, var: Node, pointer: Node) -> None:
        origin, _ = ir.pointer_origin(pointer)
        if origin is not None and (known := self._buffers.get(ir.identity(origin))):
            self._buffers[ir.identity(var)] = known
        elif type(var.ty) is tirx.BufferType and origin is not None:
            # A bare pointer has no shape, so the first view of it is all that is known.
            is_param = ir.identity(origin) in self._pointers
            view = HostBuffer(self._sizes.buffer(var), ir.scope_of(var), is_param)
            self._buffers[ir.identity(var)] = self._buffers[ir.identity(origin)] = view

    def _evaluate(self, stmt: Node, context: Launch) -> None:
        value = stmt.value
        name = ir.op_name(value) if type(value) is tvm.ir.Call else ""
        if name == "call_ffi_kernel":
            self._launch(value, context)
        elif name in _PACKED_CALLS:
            self.host.library_calls += ir.string_args(value)[:1]
        elif type(stmt) is tirx.Bind and ir.is_memory(stmt.var):
            self._alias(stmt.var, value)
        elif type(stmt) is tirx.Bind:
            size = self._sizes.read(value)
            # After MakePackedAPI, shape variables are read from the arguments at run time.
            if not (isinstance(size, Formula) and size.op == "opaque" and self._unpacks(value)):
                self._sizes.bind(stmt.var, size)

    def _unpacks(self, value: Node) -> bool:
        loads = ir.find_all(value, tvm.ir.TensorLoad)
        return not any(self._on_device(load.source) for load in loads)

    def _on_device(self, var: Node) -> bool:
        known = self._buffers.get(ir.identity(var))
        return known is not None and known.is_param

    def _launch(self, call: Node, context: Launch) -> None:
        kernel, *values = call.args
        has_dynamic = _DYNAMIC_SHARED in call.attrs.launch_params
        arguments = tuple(map(self._argument, values))
        dynamic = self._sizes.read(values[-1]) if has_dynamic else None
        self.host.launches.append(
            replace(context, kernel=str(kernel.value), arguments=arguments, dynamic_shared=dynamic)
        )

    def _argument(self, value: Node) -> "HostBuffer | Size | None":
        if not ir.is_memory(value):
            return self._sizes.read(value)
        origin, _ = ir.pointer_origin(value)
        return None if origin is None else self._buffers.get(ir.identity(origin))

    def _note_accesses(self, stmt: Node) -> None:
        accessed = [stmt.buffer] if type(stmt) is tirx.BufferStore else []
        for expr in ir.own_expressions(stmt):
            accessed += [load.source for load, _ in ir.guarded_nodes(expr, tvm.ir.TensorLoad)]
        for var in accessed:
            known = self._buffers.get(ir.identity(var))
            if known and (known.is_param or known.scope != "local"):
                self.host.touched.setdefault(known.buffer.name, ir.location_of(stmt))


def with_declared_shape(flat: Buffer, declared: dict[str, Buffer]) -> Buffer:
    """Gives a flattened allocation the shape that its author wrote, where that still describes it.

    Flattening multiplies in int32, so a shape of (65536, 65536) comes out as 0 elements.
    """
    before = declared.get(flat.name)
    if before is None or not isinstance(before.size, int):
        return flat
    elements = product(*before.shape)
    overflowed = isinstance(elements, int) and elements >= 2**31 and before.dtype == flat.dtype
    if before.size == flat.size or overflowed:
        return before
    return replace(flat, location=flat.location or before.location)
