"""The types of OpenCL C, Metal and CUDA, as TVM's dtypes."""

import re
from typing import NamedTuple

from capdb.facts.vocabulary import Api

_SCALARS = {
    "bool": ("bool", 1), "char": ("int8", 1), "uchar": ("uint8", 1), "short": ("int16", 2),
    "ushort": ("uint16", 2), "int": ("int32", 4), "uint": ("uint32", 4), "long": ("int64", 8),
    "ulong": ("uint64", 8), "longlong": ("int64", 8), "ulonglong": ("uint64", 8),
    "half": ("float16", 2), "float": ("float32", 4), "double": ("float64", 8),
    "bfloat": ("bfloat16", 2), "nv_bfloat16": ("bfloat16", 2),
    **{f"{u}int{n}_t": (f"{u}int{n}", n // 8) for u in ("", "u") for n in (8, 16, 32, 64)},
}  # fmt: skip
_SPELLED = re.compile(rf"(packed_|__)?({'|'.join(_SCALARS)})(2|3|4|8|16)?")
_NARROW_FLOAT = re.compile(r"__nv_fp([468])(?:x(2|4|8|16))?_(e\dm\d)")
_NARROW_SUFFIXES = {"e4m3": "fn", "e8m0": "fnu", "e2m3": "fn", "e3m2": "fn", "e2m1": "fn"}


class CType(NamedTuple):
    scalar: str
    lanes: int
    size: int
    alignment: int

    @property
    def dtype(self) -> str:
        return self.scalar if self.lanes == 1 else f"{self.scalar}x{self.lanes}"


def c_type(written: str, api: Api) -> CType | None:
    name = written.replace("unsigned ", "u").replace("signed ", "").replace("long long", "longlong")
    if narrow := _NARROW_FLOAT.fullmatch(name):
        bits, lanes, form = int(narrow[1]), int(narrow[2] or 1), narrow[3]
        size = max(lanes // 2, 1) if bits == 4 else lanes
        return CType(f"float{bits}_{form}{_NARROW_SUFFIXES.get(form, '')}", lanes, size, size)
    spelled = _SPELLED.fullmatch("uint" if name == "unsigned" else name)
    if spelled is None:
        return None
    (scalar, size), lanes = _SCALARS[spelled[2]], int(spelled[3] or 1)
    if lanes == 3 and (api == Api.CUDA or spelled[1]):
        return CType(scalar, lanes, 3 * size, size)
    size *= 4 if lanes == 3 else lanes
    return CType(scalar, lanes, size, min(size, 16) if api == Api.CUDA else size)
