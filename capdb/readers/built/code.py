"""Reads kernels from code, one module for each language. Each is imported when it is met."""

import re
from importlib import import_module

from capdb.backends.built import Code, Shader
from capdb.facts.vocabulary import Api
from capdb.languages.binary import MOST_SOURCE_BYTES, damaged, decode, too_large

_SOURCE_READERS = {Api.WEBGPU: "wgsl", Api.OPENCL: "opencl", Api.METAL: "metal", Api.CUDA: "cuda"}
_SOURCE_FORMATS = ("wgsl", "cl", "metal", "cuda", "cu")
_BINARY_READERS = {
    (Api.VULKAN, b"\x03\x02\x23\x07"): "spirv",
    (Api.CUDA, b"\x7fELF"): "cubin",
    (Api.CUDA, b"\x50\xed\x55\xba"): "fatbin",
    (Api.METAL, b"MTLB"): "metallib",
}
_GENERATED = {
    Api.WEBGPU: r"packGridDimX|// Function: \w+\n//-{40}",
    Api.OPENCL: r"(?m)^// Function: \w+\n(?:#|\n|__kernel |__inline )",
    Api.METAL: r"__TVMArgUnion",
    Api.CUDA: r"TVM_ENABLE_L2_PREFETCH|#define uchar unsigned char\s+#define ushort",
}


def is_generated(api: Api, text: str) -> bool:
    return re.search(_GENERATED[api], text) is not None


def read_source(api: Api, text: str, file: str | None) -> list[Shader]:
    """`file` is None for source inside a library, whose lines nobody can open."""
    shaders: list[Shader] = import_module(f"capdb.backends.{api}.reader").read(text, file)
    return shaders


def read_code(api: Api, code_format: str, code: bytes) -> Code:
    """The code in a library. Its first bytes count for more than the format that TVM names."""
    reader = _BINARY_READERS.get((api, code[:4]))
    if reader is None and len(code) > MOST_SOURCE_BYTES:
        raise too_large("its source has", MOST_SOURCE_BYTES)
    if reader or (api, code_format) == (Api.CUDA, "ptx"):
        found: Code = import_module(f"capdb.backends.{api}.{reader or 'ptx'}").read(code)
        return found
    if api in _SOURCE_READERS and code_format in _SOURCE_FORMATS:
        return Code(read_source(api, decode(code, "the source"), None))
    if api == Api.OPENCL:  # Such as an FPGA's xclbin.
        return Code([], is_opaque=True)
    raise damaged(f"the code is not in the format {code_format!r}")
