"""Faults that show in the text of what TVM writes for CUDA, Metal and OpenCL."""

import re
import struct
from collections.abc import Iterator

from capdb.facts import Hazard
from capdb.facts.vocabulary import Api

_TINY_LITERAL = re.compile(r"(0x1(?:\.[0-9a-f]{1,13})?p-[1-9]\d{2,3})f")
_LEAST_NORMAL_FLOAT32 = 2.0**-126
_ADDRESS_OF_A_CONSTANT = re.compile(r"\*\)\(&\(-?(?:\d|CUDART_|INFINITY\)|NAN\))")
_NOT_OPENCL = [
    (re.compile(pattern), detail)
    for pattern, detail in (
        (
            r"\bv(?:load|store)(?!(?:[2348]|16)\()(\d+)\(",
            "uses vectors of {} lanes, which OpenCL does not have",
        ),
        (
            r"\b(u?(?:char|short|int|long)\d+|(?:half|float|double)\d+)\(",
            "builds a vector with {}(...), which is no OpenCL",
        ),
        (r"\(0x000000ff << 8\) &", "gathers a vector of bytes, which TVM packs wrongly for OpenCL"),
        (r"__global \w+ (\w+)\[\d+\];", "allocates {} as global memory inside a kernel"),
    )
]


def as_float32(value: float) -> float:
    return float(struct.unpack("f", struct.pack("f", value))[0])


def is_misread_by_nvcc(value: float) -> bool:
    """TVM writes all of a double's digits, and nvcc 13 fails to round those of a subnormal."""
    return 0 < abs(value) < _LEAST_NORMAL_FLOAT32 and as_float32(value) != value


def check_c_source(code: str, api: Api) -> Iterator[Hazard]:
    if "TVMFFIErrorSetRaised" in code:
        detail = f"holds an assertion, which TVM writes with a function that {api} does not have"
        yield Hazard("invalid_source", detail)
    if _ADDRESS_OF_A_CONSTANT.search(code):
        detail = "reinterprets a constant, which TVM writes as taking its address"
        yield Hazard("invalid_source", detail)
    for pattern, detail in _NOT_OPENCL if api == Api.OPENCL else ():
        if found := pattern.search(code):
            yield Hazard("invalid_source", detail.format(*found.groups()))
    if api == Api.CUDA and "p-" in code:
        for value in dict.fromkeys(map(float.fromhex, _TINY_LITERAL.findall(code))):
            if is_misread_by_nvcc(value):
                detail = f"has the float32 constant {value:g}, for which nvcc takes a wrong number"
                yield Hazard("invalid_source", detail)
