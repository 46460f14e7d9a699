"""Finding barriers in a kernel, and writing new ones."""

import tvm
from tvm import tirx

from capdb.backends.barriers import Reach, reach_of
from capdb.facts.vocabulary import Api
from capdb.ir import editing as ed
from capdb.ir import nodes as ir
from capdb.ir.editing import NotApplicableError
from capdb.ir.nodes import Node

_STORAGE_BARRIERS = {
    Api.WEBGPU: ("storageBarrier",),
    # TVM cannot print a bare name, so the flag is written as the start of a cast.
    Api.OPENCL: ("barrier", "CLK_GLOBAL_MEM_FENCE | (uint)"),
    Api.METAL: ("threadgroup_barrier", "mem_flags::mem_device | mem_flags"),
}


def has_barrier(stmt: Node) -> bool:
    calls = ir.find_all(stmt, tvm.ir.Call)
    return any(
        reach_of(call, Api.WEBGPU) > Reach.SUBGROUP or ir.op_name(call) == "tvm_thread_allreduce"
        for call in calls
    )


def storage_barrier(api: Api) -> Node:
    if api == Api.CUDA:
        return ed.barrier()
    if api not in _STORAGE_BARRIERS:
        raise NotApplicableError(
            "TVM's SPIR-V generator has no barrier that covers storage buffers"
        )
    name, *flags = _STORAGE_BARRIERS[api]
    arguments = (tirx.call_extern("uint32", flag, 0) for flag in flags)
    return tirx.Evaluate(tirx.call_extern("int32", name, *arguments))
