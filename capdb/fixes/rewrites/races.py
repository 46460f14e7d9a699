"""Threads that rely on lockstep, and buffers that they share by accident."""

import tvm
from tvm import tirx

from capdb.backends import backend_for
from capdb.facts import Race
from capdb.fixes.barriers import storage_barrier
from capdb.fixes.definition import Fix, NotApplicableError, Problem
from capdb.fixes.dependence import Dependence
from capdb.fixes.predication import lift
from capdb.ir import editing as ed
from capdb.ir import nodes as ir
from capdb.ir.explicit import (
    ExplicitKernel,
    allocations,
    kernels_of,
    map_kernels,
    to_explicit,
    with_allocations_in_kernels,
)
from capdb.ir.nodes import Node

_OWN_SCOPES = ("local", "shared", "shared.dyn")


def move_allocations(function: Node, _: Problem) -> Node:
    explicit = to_explicit(function)
    moved = with_allocations_in_kernels(explicit)
    if moved.same_as(explicit):
        raise NotApplicableError(
            "the host allocates no local or shared buffer for one kernel alone"
        )
    for loop in _host_loops(explicit.body):
        own = set(map(ir.identity, allocations(loop, *_OWN_SCOPES)))
        for buffer in allocations(explicit.body, *_OWN_SCOPES):
            if ir.identity(buffer) not in own and _is_read_first(buffer, loop):
                name = ir.name_of(buffer)
                raise NotApplicableError(f"{name} may hold a value from an earlier launch")
    return moved


def _host_loops(stmt: Node) -> list[Node]:
    if isinstance(stmt, tirx.For | tirx.While):
        return [stmt, *_host_loops(stmt.body)]
    inside = () if ir.thread_tag(stmt) else ir.children(stmt)
    return [loop for child in inside for loop in _host_loops(child)]


def _is_read_first(buffer: Node, root: Node) -> bool:
    for stmt in ir.find_all(root, tirx.Stmt):
        loads = ir.find_all(ir.own_expressions(stmt), tvm.ir.TensorLoad)
        is_read = any(load.source.same_as(buffer) for load in loads)
        if is_read or (isinstance(stmt, tirx.BufferStore) and stmt.buffer.same_as(buffer)):
            return is_read and not isinstance(stmt, tirx.Evaluate)  # A reduction names its result.
    return False


def order_accesses(function: Node, problem: Problem) -> Node:
    """Gives the result that a block in perfect lockstep would."""
    explicit = to_explicit(function)
    failing = {finding.kernel for finding in problem.findings}
    facts = list({kernel.name: kernel for kernel in problem.kernels}.values())
    races = [[race for race in each.races if each.name in failing] for each in facts]
    if len(races) != len(list(kernels_of(explicit.body))):
        races = [[race for each in races for race in each]] * len(list(kernels_of(explicit.body)))
    pending = iter(races)
    return map_kernels(explicit, lambda kernel: _order(kernel, next(pending), problem))


def _order(kernel: ExplicitKernel, races: list[Race], problem: Problem) -> ExplicitKernel:
    if not races:
        return kernel
    shared = allocations(kernel.body, "shared", "shared.dyn")
    names = {race.buffer for race in races}
    # TVM lets shared buffers reuse each other's space and names, so any of them may be meant.
    any_shared = not names.isdisjoint(map(ir.name_of, shared))
    depends = Dependence(kernel)

    def is_racy(buffer: Node) -> bool:
        is_shared = ir.scope_of(buffer).startswith("shared")
        return (
            any_shared
            if is_shared
            else ir.scope_of(buffer) == "global" and ir.name_of(buffer) in names
        )

    def racy_stores(stmt: Node) -> list[Node]:
        return [store for store in ir.find_all(stmt, tirx.BufferStore) if is_racy(store.buffer)]

    for store in racy_stores(kernel.body) if any(race.stores_collide for race in races) else ():
        by_index = depends(*store.indices)
        divides = ir.find_all(
            store.indices, tirx.FloorDiv, tirx.FloorMod, tirx.RShift, tvm.ir.TensorLoad
        )
        if depends(store.value) - by_index or (
            depends(store.value) and any(depends(each) for each in divides)
        ):
            name = ir.name_of(store.buffer)
            raise NotApplicableError(
                f"threads store different values in one slot of {name}, "
                "which takes a reduction or an atomic"
            )

    def emit(stmt: Node, active: Node | None) -> Node:
        stores = ir.find_all(stmt, tirx.BufferStore)
        if len(stores) > 1 or (isinstance(stmt, tirx.For) and ir.find_all(stmt.body, tirx.For)):
            raise NotApplicableError("a vectorized loop holds several stores")
        (store,) = stores
        scope = ir.scope_of(store.buffer)
        fence = (
            storage_barrier(backend_for(problem.api)) if scope == "global" else ed.barrier(scope)
        )
        if not any(is_racy(load.source) for load in ir.find_all(stmt, tvm.ir.TensorLoad)):
            return ed.sequence(fence, ed.when(active, stmt), fence)
        lanes, lane = (
            (stmt.extent, stmt.loop_var - stmt.min) if isinstance(stmt, tirx.For) else (1, 0)
        )
        held = ed.new_buffer("held", ir.dtype_of(store.value), [lanes])
        reading = ed.rewrite(
            stmt, (tirx.BufferStore, lambda each: ed.store(held, each.value, lane))
        )
        writing = ed.rewrite(
            stmt, (tirx.BufferStore, lambda each: ed.replace(each, value=ed.load(held, lane)))
        )
        tests = [each.condition for each in ir.find_all(stmt, tirx.IfThenElse)]
        if any(
            is_racy(load.source)
            for load in ir.find_all([*store.indices, *tests], tvm.ir.TensorLoad)
        ):
            raise NotApplicableError("where it stores depends on the buffer that races")
        return ed.sequence(
            tirx.AllocBuffer(held), ed.when(active, reading), fence, ed.when(active, writing), fence
        )

    return lift(kernel, lambda stmt: bool(racy_stores(stmt)), emit)


FIXES = (
    Fix(
        "move-allocations",
        "Moves local and shared buffers that the host allocates into the kernel that uses them.",
        move_allocations,
        after=("narrow-unproven",),
    ),
    Fix(
        "order-accesses",
        "Reads, then waits at a barrier that covers the buffer, then writes.",
        order_accesses,
        after=("move-allocations", "replace-shuffles"),
    ),
)
