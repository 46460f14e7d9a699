"""The types that each of CUDA's atomic functions takes, as nvcc 13 answers."""

from capdb.facts import Hazard

_WORDS = ("int32", "uint32")
_FLOATS = ("float16", "bfloat16", "float32", "float64", "float16x2", "bfloat16x2")
# None takes TVM's 64-bit integers, which are long where CUDA wants long long.
_TAKES = {
    **{f"atomic{name}": _WORDS for name in ("Sub", "Min", "Max", "And", "Or", "Xor")},
    "atomicAdd": (*_WORDS, *_FLOATS),
    "atomicExch": (*_WORDS, "float32"),
    "atomicCAS": (*_WORDS, "uint16"),
    "atomicInc": ("uint32",),
    "atomicDec": ("uint32",),
}
_WIDE_FROM_SM_90 = ("float32x2", "float32x4", "int32x4", "uint32x4")


def check_atomic(name: str, dtype: str) -> Hazard | None:
    """`dtype` is that of the memory that it works on."""
    taken = _TAKES.get(name.removesuffix("_block").removesuffix("_system"))
    if taken is None or dtype in taken:
        return None
    if dtype in _WIDE_FROM_SM_90:
        return Hazard("unrecognized_call", f"{name} on {dtype}")
    what = "TVM's 64-bit integers" if dtype.endswith("int64") else dtype
    return Hazard("invalid_source", f"calls {name} on {what}, for which CUDA has no overload")
