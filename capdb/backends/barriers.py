"""What each way of writing a barrier comes to on each API."""

from enum import IntEnum

from capdb.facts.vocabulary import Api
from capdb.ir import nodes as ir
from capdb.ir.nodes import Node


class Reach(IntEnum):
    """The accesses that a barrier orders."""

    NOTHING = 0
    SUBGROUP = 1
    SHARED = 2
    STORAGE = 4
    ALL = SHARED | STORAGE


_BY_SCOPE = {
    Api.CUDA: {"shared": Reach.ALL, "shared.dyn": Reach.ALL, "global": Reach.ALL},
    Api.METAL: {"shared": Reach.SHARED, "warp": Reach.SUBGROUP},
    Api.OPENCL: {"shared": Reach.SHARED, "warp": Reach.SHARED},
    Api.VULKAN: {"shared": Reach.SHARED, "warp": Reach.SHARED},
    Api.WEBGPU: {"shared": Reach.SHARED, "warp": Reach.SHARED},
}
_BY_NAME = {
    "workgroupBarrier": Reach.SHARED,
    "workgroupUniformLoad": Reach.SHARED,
    "storageBarrier": Reach.STORAGE,
    "__syncthreads": Reach.ALL,
    "__syncwarp": Reach.SUBGROUP,
    "simdgroup_barrier": Reach.SUBGROUP,
    "sub_group_barrier": Reach.SUBGROUP,
    "cuda.cta_sync": Reach.ALL,
    "cuda.cluster_sync": Reach.ALL,
    "cuda.grid_sync": Reach.ALL,
    "cuda.syncthreads_and": Reach.ALL,
    "cuda.syncthreads_or": Reach.ALL,
    "cuda.cta_reduce": Reach.ALL,
    "cuda.warp_sync": Reach.SUBGROUP,
}
_LANGUAGE_OF = {
    "workgroupBarrier": Api.WEBGPU,
    "workgroupUniformLoad": Api.WEBGPU,
    "storageBarrier": Api.WEBGPU,
    "__syncthreads": Api.CUDA,
    "__syncwarp": Api.CUDA,
    "simdgroup_barrier": Api.METAL,
    "threadgroup_barrier": Api.METAL,
    "sub_group_barrier": Api.OPENCL,
    "work_group_barrier": Api.OPENCL,
    "barrier": Api.OPENCL,
}
_CALLS_WITH_FENCE_FLAGS = ("barrier", "work_group_barrier", "threadgroup_barrier")
_PARTIAL_BARRIERS = ("ptx.bar", "ptx.mbarrier", "cuda.mbarrier", "cuda.warpgroup_sync")


def reach_of(call: Node, api: Api) -> Reach:
    name = ir.extern_name(call) or ir.op_name(call)
    if name == "tvm_storage_sync":
        scope = ir.string_args(call)[0]
        # Dynamic shared memory is reported itself; races from its dropped barriers would echo that.
        if scope == "shared.dyn" and api != Api.CUDA:
            return Reach.SHARED
        return _BY_SCOPE[api].get(scope, Reach.NOTHING)
    if name in _CALLS_WITH_FENCE_FLAGS:
        return Reach.ALL
    return _BY_NAME.get(name, Reach.NOTHING)


def is_foreign_barrier(name: str, api: Api) -> bool:
    return _LANGUAGE_OF.get(name, api) != api


def is_partial_barrier(call: Node) -> bool:
    """Named barriers and mbarriers order only the threads that take part in them."""
    return ir.op_name(call).startswith(_PARTIAL_BARRIERS)
