"""What TVM builds and every compiler accepts, but that fails or goes wrong when it is launched."""

from collections.abc import Iterable, Iterator

import tvm
from tvm import tirx

from capdb.facts import Hazard
from capdb.facts.vocabulary import Api
from capdb.ir import nodes as ir
from capdb.ir.launches import HostBuffer, Launch
from capdb.ir.nodes import Node
from capdb.ir.outline import Outline

_MOST_BLOCKS_IN_X = 65535
_WGSL_NUMBERS = ("float16", "float32", "int32", "uint32")


def dropped_returns(kernels: Iterable[Node], api: Api) -> Iterator[Hazard]:
    """Takes the statements that become kernels, before TVM splits them from the host's."""
    for found in ir.find_all(list(kernels), tirx.Return)[:1] if api != Api.CUDA else ():
        detail = f"returns from inside a kernel; TVM drops that for {api}, and the threads go on"
        yield Hazard("invalid_source", detail, ir.location_of(found))


def unpassable_scalars(function: Node) -> Iterator[Hazard]:
    """This one is not silent, but it stops TVM in the host's half of the build."""
    for param in function.params:
        dtype = None if ir.is_memory(param) else ir.dtype_of(param)
        if dtype and dtype.scalar.startswith(("bfloat", "float8_", "float6_", "float4_")):
            detail = (
                f"takes the scalar {param.name} as {dtype}, which TVM cannot pass to a function"
            )
            yield Hazard("invalid_source", detail, ir.location_of(param))


def undefined_variables(host: Node) -> Iterator[Hazard]:
    """Likewise. The vectorizer leaves one where it falls back on a loop after a `let`."""
    given = [*host.params, *ir.find_all([param.ty for param in host.params], tirx.Var)]
    for var in tirx.analysis.undefined_vars(host.body, given):
        if not ir.is_memory(var):
            yield Hazard(
                "invalid_source", f"uses {var.name}, which is undefined once it is lowered"
            )


def stranded_variables(vectorized: Node) -> Iterator[Hazard]:
    """Where the vectorizer falls back on a loop for a `let` alone, the last lane's value stays."""
    for loop in ir.find_all(vectorized.body, tirx.For):
        if type(bind := loop.body) is tirx.Bind and ir.constant(loop.extent) != 1:
            mentions = ir.find_all(vectorized.body, tirx.Var)
            if sum(each.same_as(bind.var) for each in mentions) > 1:
                detail = (
                    f"binds {bind.var.name} in a vectorized loop, whose lanes get the wrong one"
                )
                yield Hazard("invalid_source", detail, ir.location_of(bind))


def aliased_bindings(outline: Outline, launch: Launch) -> Iterator[Hazard]:
    """WebGPU refuses to dispatch where a buffer that is written is also bound a second time."""
    first: dict[int, Node] = {}
    for param, argument in zip(outline.function.params, launch.arguments, strict=False):
        if isinstance(argument, HostBuffer):
            other = first.setdefault(id(argument), param)
            pair = [memory for each in (other, param) if (memory := outline.memory(each))]
            if other is not param and any(each.stores or each.escapes for each in pair):
                names = " and ".join(each.name for each in pair)
                detail = f"binds one buffer as both {names} and writes it, which WebGPU refuses"
                yield Hazard("invalid_source", detail)


def ignored_views(outline: Outline) -> Iterator[Hazard]:
    """WGSL has no pointer casts, so TVM reads the elements as the type that they have."""
    views = (each.node.buffer for each in outline.statements if type(each.node) is tirx.DeclBuffer)
    for view in views:
        memory = outline.memory(view)
        if memory is None or memory.scope == "shared.dyn":
            continue
        held, seen = ir.element_dtype(memory.var).scalar, ir.element_dtype(view).scalar
        if held != seen and held in _WGSL_NUMBERS and seen in _WGSL_NUMBERS:
            accessed = [*(e.source for e in memory.loads), *(e.buffer for e in memory.stores)]
            if any(view.same_as(each) for each in accessed):
                detail = f"views the {held} of {memory.name} as {seen}, which TVM ignores for WGSL"
                yield Hazard("invalid_source", detail, ir.location_of(view))


def miswritten_vectors(final: Node) -> Iterator[Hazard]:
    """For CUDA, Metal and OpenCL, TVM reaches a vector through a pointer of the vector's type."""
    for access in ir.find_all(final.body, tirx.BufferStore, tvm.ir.TensorLoad):
        is_store = type(access) is tirx.BufferStore
        value = ir.element_dtype(access.value if is_store else access)
        if value.lanes == 1:
            continue
        buffer = access.buffer if is_store else access.source
        held = ir.element_dtype(buffer)
        if value.scalar == "bool" and (ir.is_run(ir.last(access.indices)) or held.lanes > 1):
            detail = f"takes vectors of bool to or from {ir.name_of(buffer)}, at the wrong width"
            yield Hazard("invalid_source", detail, ir.location_of(access))
        elif value.bits != held.bits:
            detail = (
                f"stores {value} in the {held.scalar} of {ir.name_of(buffer)}, at the wrong width"
            )
            yield Hazard("invalid_source", detail, ir.location_of(access))


def misread_float8(kernel: Node) -> Iterator[Hazard]:
    """Takes the kernel before its fp8 becomes bytes.

    TVM's emulation takes zero and subnormals for normal numbers. It also drops the sign by
    shifting it out of a byte, which C widens first.
    """
    for shift in ir.find_all(kernel.body, tirx.LShift):
        if type(shift.a) is tvm.ir.Call and ir.op_name(shift.a) == "reinterpret":
            dtype = ir.element_dtype(shift.a.args[0])
            if dtype.scalar.startswith("float8_") and ir.constant(_one_lane(shift.b)) == 1:
                yield Hazard("misread_float8", dtype.scalar)


def _one_lane(expr: Node) -> Node:
    return expr.value if type(expr) is tirx.Broadcast else expr


def has_unguarded_extra_block(outline: Outline, blocks: int) -> bool:
    """tvmjs pads a long grid as it halves it, and TVM's guard lets the first extra block run."""
    halved, rows = blocks, 1
    while halved > _MOST_BLOCKS_IN_X:
        halved, rows = (halved + 1) // 2, rows * 2
    if halved * rows == blocks:
        return False
    by_block = {ir.identity(ir.thread_var(each)) for each in outline.axes["blockIdx.x"]}

    def depends(expr: Node) -> bool:
        return any(ir.identity(var) in by_block for var in ir.find_all(expr, tirx.Var))

    for node in (each.node for each in outline.statements):
        if type(node) is tirx.Bind and depends(node.value):
            by_block.add(ir.identity(node.var))
        elif type(node) is tirx.IfThenElse and depends(node.condition):
            return False
    return True
