"""What each way of writing a barrier comes to."""

from functools import cache

from capdb.backends import all_backends
from capdb.backends.backend import Backend, Reach
from capdb.backends.lazy import Node, ir

_ON_EVERY_API = dict.fromkeys(("shared", "shared.dyn", "warp"), Reach.SHARED)
_PARTIAL_BARRIERS = ("ptx.bar", "ptx.mbarrier", "cuda.mbarrier", "cuda.warpgroup_sync")


@cache
def named_barriers() -> dict[str, Reach]:
    """Of all languages. One of another is reported itself, and races would only echo that."""
    return {name: reach for b in all_backends() for name, reach in b.barriers.by_name.items()}


def reach_of(call: Node, backend: Backend | None) -> Reach:
    """With no backend, as its author meant it."""
    name = ir.extern_name(call) or ir.op_name(call)
    if name == "tvm_storage_sync":
        scopes = backend.barriers.by_scope if backend else _ON_EVERY_API
        return scopes.get(ir.string_args(call)[0], Reach.NOTHING)
    return named_barriers().get(name, Reach.NOTHING)


def is_partial_barrier(call: Node) -> bool:
    """Named barriers and mbarriers order only the threads that take part in them."""
    return ir.op_name(call).startswith(_PARTIAL_BARRIERS)
