"""The TVM target for a device, as a plain dict, so that it can be had without importing TVM."""

import re
from collections.abc import Sequence
from typing import Any

from capdb.database.device import Device
from capdb.facts.vocabulary import Api

_VULKAN_FEATURES = {
    "supports_float16": "float16",
    "supports_float64": "float64",
    "supports_int8": "int8",
    "supports_int16": "int16",
    "supports_int64": "int64",
    "supports_8bit_buffer": "int8-storage",
    "supports_16bit_buffer": "int16-storage",
    # TVM refuses 8-bit buffers without this, and Vulkan makes it a precondition of them.
    "supports_storage_buffer_storage_class": "int8-storage",
    "supports_integer_dot_product": "dp4a",
}
_LIMITS_BY_API = {
    Api.METAL: {"max_function_args": "buffer_slots"},
    Api.VULKAN: {
        "max_block_size_x": "block_x",
        "max_block_size_y": "block_y",
        "max_block_size_z": "block_z",
        "max_storage_buffer_range": "binding_bytes",
        "max_per_stage_descriptor_storage_buffer": "storage_buffers",
    },
}


def target_config(device: Device) -> dict[str, Any]:
    config: dict[str, Any] = {"kind": device.api.value, **device.target_extras}
    if threads := device.limit("threads_per_block"):
        # Schedules put all of a block's threads on x, so that axis may be the tighter limit.
        usable = min(threads.value, (device.limit("block_x") or threads).value)
        config["max_num_threads"] = usable
        if device.api != Api.WEBGPU:
            # TVM's attention kernels take the larger of the two.
            config["max_threads_per_block"] = usable
    limits = {"max_shared_memory_per_block": "shared_bytes", **_LIMITS_BY_API.get(device.api, {})}
    for attribute, name in limits.items():
        if limit := device.limit(name):
            config[attribute] = limit.value
    config["thread_warp_size"] = _shuffle_width(device)
    if device.api == Api.WEBGPU:
        # TVM takes this flag to mean subgroups of exactly 32.
        config["supports_subgroups"] = config["thread_warp_size"] == 32
        config["thread_warp_size"] = 32 if config["supports_subgroups"] else 1
    if device.api == Api.VULKAN:
        config |= {name: device.supports(feature) for name, feature in _VULKAN_FEATURES.items()}
    return config


def strictest_target_config(devices: Sequence[Device]) -> dict[str, Any]:
    """For devices of one API: the least of each limit, and only the features that all have."""
    configs = [target_config(device) for device in devices]
    if len(configs) == 1:
        return configs[0]
    merged: dict[str, Any] = {}
    for key in dict.fromkeys(key for config in configs for key in config):
        values = [config[key] for config in configs if key in config]
        if key == "thread_warp_size" and len(set(values)) > 1:
            merged[key] = 1
        elif key == "arch":
            merged[key] = min(values, key=lambda arch: int(re.sub(r"\D", "", arch) or 0))
        elif isinstance(values[0], int):
            merged[key] = min(values)
        elif values == [values[0]] * len(configs):
            merged[key] = values[0]
    return merged


def _shuffle_width(device: Device) -> int:
    """With 1, TVM reduces through shared memory, which is right at any subgroup size."""
    least, most = device.limit("subgroup_min"), device.limit("subgroup_max")
    if least and most and least.value == most.value and device.supports("shuffle"):
        return least.value
    return 1
