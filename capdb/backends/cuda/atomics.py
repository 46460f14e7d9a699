"""The types that each of CUDA's atomic functions takes, as nvcc and NVRTC 13 answer."""

from collections.abc import Iterator, Sequence

from capdb.backends.backend import Backend
from capdb.backends.fault import Call, Case, Effect, Example, Form, fault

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


@fault(
    "cuda-atomic-overload", Effect.REFUSED, Form.CALLS,
    Example("sm_90", 'T.call_extern("float32", "atomicMax", T.address_of(B[0]), A[i])'),
)  # fmt: skip
def atomic_overload(calls: Sequence[Call], _: Backend) -> Iterator[str | Case]:
    """An atomic function is called on a type that CUDA has no overload for."""
    for call in calls:
        name, dtype = call.name, call.memory_dtype
        stem = name.removesuffix("_block").removesuffix("_system")
        if dtype is None or dtype in _TAKES.get(stem, (dtype,)) or call.is_defined:
            continue
        if dtype in _WIDE_FROM_SM_90:
            yield Case(f"{name} on {dtype}", is_doubt=True)
        elif dtype in _TAKES_IN_NVRTC.get(stem, ()):
            yield Case(f"{name} on {dtype}, which NVRTC takes and nvcc refuses", is_doubt=True)
        else:
            yield f"calls {name} on {dtype}, for which CUDA has no overload"
