"""Finding barriers in a kernel, and writing new ones."""

import tvm
from tvm import tirx

from capdb.backends import Backend
from capdb.backends.backend import Reach
from capdb.backends.barriers import reach_of
from capdb.ir import editing as ed
from capdb.ir import nodes as ir
from capdb.ir.editing import NotApplicableError
from capdb.ir.nodes import Node


def has_barrier(stmt: Node) -> bool:
    calls = ir.find_all(stmt, tvm.ir.Call)
    return any(
        reach_of(call, None) > Reach.SUBGROUP or ir.op_name(call) == "tvm_thread_allreduce"
        for call in calls
    )


def covers_storage(backend: Backend) -> bool:
    """Whether TVM's own barrier does."""
    return backend.barriers.by_scope["shared"] == Reach.ALL


def storage_barrier(backend: Backend) -> Node:
    if covers_storage(backend):
        return ed.barrier()
    if backend.barriers.storage_fence is None:
        language = backend.generator.language
        raise NotApplicableError(
            f"TVM's {language} generator has no barrier that covers storage buffers"
        )
    name, *flags = backend.barriers.storage_fence
    arguments = (tirx.call_extern("uint32", flag, 0) for flag in flags)
    return tirx.Evaluate(tirx.call_extern("int32", name, *arguments))
