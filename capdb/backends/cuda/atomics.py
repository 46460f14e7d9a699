"""The types that each of CUDA's atomic functions takes, as nvcc and NVRTC 13 answer."""

from capdb.facts import Hazard

_WORDS = ("int32", "uint32")
_FLOATS = ("float16", "bfloat16", "float32", "float64", "float16x2", "bfloat16x2")
_TAKES = {
    **{f"atomic{name}": _WORDS for name in ("Sub", "Min", "Max", "And", "Or", "Xor")},
    "atomicAdd": (*_WORDS, *_FLOATS),
    "atomicExch": (*_WORDS, "float32"),
    "atomicCAS": (*_WORDS, "uint16"),
    "atomicInc": ("uint32",),
    "atomicDec": ("uint32",),
}
# TVM's 64-bit integers are long long for NVRTC, its default, but long for nvcc, which refuses them.
_TAKES_IN_NVRTC = {
    **{f"atomic{name}": ("int64", "uint64") for name in ("Min", "Max", "And", "Or", "Xor")},
    **{f"atomic{name}": ("uint64",) for name in ("Add", "Exch", "CAS")},
}
_WIDE_FROM_SM_90 = ("float32x2", "float32x4", "int32x4", "uint32x4")


def check_atomic(name: str, dtype: str) -> Hazard | None:
    """`dtype` is that of the memory that it works on."""
    stem = name.removesuffix("_block").removesuffix("_system")
    taken = _TAKES.get(stem)
    if taken is None or dtype in taken:
        return None
    if dtype in _WIDE_FROM_SM_90:
        return Hazard("unrecognized_call", f"{name} on {dtype}")
    if dtype in _TAKES_IN_NVRTC.get(stem, ()):
        return Hazard("unrecognized_call", f"{name} on {dtype}, which NVRTC takes and nvcc refuses")
    return Hazard("invalid_source", f"calls {name} on {dtype}, for which CUDA has no overload")
