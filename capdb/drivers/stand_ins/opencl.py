"""A local OpenCL driver, in the place of another."""

import re
from collections.abc import Iterator, Mapping, Sequence

from capdb.database.device import Device
from capdb.drivers.kernel_code import KernelCode
from capdb.drivers.opencl import compile_opencl, open_opencl
from capdb.drivers.stand_ins.answers import Answer, Outcome, StandIn
from capdb.support.supervisor import ToolError

TOOL = "the OpenCL driver"

_PROBE = "__kernel void probe(__global int* out) { out[0] = 1; }\n"
_CPU = 2
"""CL_DEVICE_TYPE_CPU"""
# Each extension, with the descriptors' feature for it, and what shows that source needs it.
_EXTENSIONS = {
    "cl_khr_fp16": ("float16", r"\bcl_khr_fp16\b|\b(?:read|write)_imageh\b"),
    "cl_khr_fp64": ("float64", r"\bcl_khr_fp64\b"),
    "cl_khr_integer_dot_product": ("dp4a", r"\bdot_(?:acc_sat|4x8packed)"),
    "cl_khr_subgroups": ("shuffle", r"\b(?:get_)?sub_group_\w+\("),
    "cl_intel_subgroups": ("shuffle", r"\bintel_sub_group_\w+\("),
}
_OF_A_VENDOR = re.compile(r"\b(?:cl_)?(?:qcom|arm|img|intel)_\w+|\bamd_\w+")


def ask(
    device: Device, kernels: Sequence[KernelCode], bounds: Mapping[str, int]
) -> Iterator[StandIn | Answer]:
    (local,) = open_opencl().devices
    platform = local.platform.name.replace("Portable Computing Language", "PoCL")
    if not (probe := compile_opencl(_PROBE)).accepted:
        raise ToolError(f"{platform} cannot build even an empty kernel: {probe.message}")
    extensions = set(local.extensions.split())
    kind = "a CPU" if local.type & _CPU else "this machine's GPU"
    notes = [
        f"{platform} runs on {kind}, and only builds: it tells whether the OpenCL C is valid, "
        f"and nothing of the limits or the compiler of {device.id}"
    ]
    if device.supports("float16") and "cl_khr_fp16" not in extensions:
        notes.append(f"{platform} cannot match {device.id}: it has no cl_khr_fp16")
    yield StandIn(f"{platform} on {local.name.strip()}", tuple(notes))
    for kernel in kernels:
        verdict = compile_opencl(kernel.source or "")
        # The driver's file of the source is gone, and has another name each time.
        words = re.sub(r"\S*[/\\]\S*\.cl:", "line ", verdict.message)
        needs = _extensions_in(kernel.source or "")
        if verdict.accepted:
            outcome, doubt = Outcome.ACCEPTED, _doubt_of_pass(needs, device, platform)
        else:
            lacking = [name for name in needs if name not in extensions]
            outcome, doubt = Outcome.REFUSED, _doubt_of_refusal(words, lacking, device, platform)
        yield Answer(Outcome.UNKNOWN if doubt else outcome, platform, words, doubt)


def _extensions_in(source: str) -> list[str]:
    code = re.sub(r"//.*", "", source)
    return [name for name, (_, sign) in _EXTENSIONS.items() if re.search(sign, code)]


def _doubt_of_pass(needs: list[str], device: Device, platform: str) -> str:
    for name in needs:
        if not device.supports(_EXTENSIONS[name][0]):
            return f"{platform} has {name}, which {device.id} is not known to have"
    return ""


def _doubt_of_refusal(words: str, lacking: list[str], device: Device, platform: str) -> str:
    entries = [device.feature(_EXTENSIONS[name][0]) for name in lacking]
    if any(entry and not entry.value for entry in entries):
        return ""
    if lacking:
        has = "has" if entries[0] else "may have"
        return f"{platform} lacks {lacking[0]}, which {device.id} {has}"
    if vendors := _OF_A_VENDOR.search(words):
        return f"{vendors[0]} is one vendor's own, and {device.id} may have it"
    return "" if "error:" in words else "this failure may be the local driver's own"
