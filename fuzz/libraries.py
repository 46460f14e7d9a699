"""Fuzzes the readers of containers, blobs and compiled kernels, with atheris.

    python fuzz/libraries.py FOLDER -max_total_time=600

An empty FOLDER is first filled with seeds that TVM builds.
"""

from pathlib import Path

import atheris
from startup import fuzz

with atheris.instrument_imports(include=["capdb"]):
    from capdb.backends.cuda import cubin, fatbin, ptx
    from capdb.backends.metal import metallib
    from capdb.backends.vulkan import spirv
    from capdb.languages.binary import UnreadableError
    from capdb.languages.containers import images
    from capdb.readers.built.assembly import from_images

import capdb
from capdb.engine.evaluation import evaluate

DEVICES = [
    capdb.get_device(n) for n in ("webgpu-default", "8gen2", "apple7", "sm_86", "adreno-740-vulkan")
]
RULES = capdb.list_rules()
# An input's first byte says where it enters, since few mutations get past all the outer layers.
CONTAINER, BLOB = 0, 1
CODE_READERS = (cubin, fatbin, metallib, ptx, spirv)


def read(data: bytes) -> None:
    entry, content = data[0] % (2 + len(CODE_READERS)) if data else 0, data[1:]
    try:
        if entry > BLOB:
            CODE_READERS[entry - 2].read(content)
            return
        library = from_images(images(content) if entry == CONTAINER else [content], None)
    except UnreadableError:
        return
    for device in DEVICES:
        if device.api in library.apis:
            evaluate(library.functions_for(device), device, RULES, {})


def write_seeds(folder: Path) -> None:
    import built_files
    import kernels

    function = kernels.shared(100, 7)
    for api in built_files.TARGETS:
        model = built_files.model(function, [("weight", ["n", 8], "float16")], api)
        (folder / f"{api}.blob").write_bytes(bytes([BLOB]) + built_files.blob(model))
    built = built_files.build(function, "opencl")
    (folder / "wasm").write_bytes(bytes([CONTAINER]) + built_files.wasm(built_files.blob(built)))
    for triple in ("aarch64-linux-android", "arm64-apple-ios14.0", "x86_64-pc-windows-msvc"):
        path = folder / f"{triple}.tar"
        host = {"kind": "llvm", "mtriple": triple}
        built_files.build(function, "opencl", host).export_library(str(path))
        member = min(images(path.read_bytes()), key=len)  # The blob's, not the host code's.
        (folder / triple).write_bytes(bytes([CONTAINER]) + member)
        path.write_bytes(bytes([CONTAINER]) + built_files.tar({"devc.o": member}, "w"))


if __name__ == "__main__":
    fuzz(read, write_seeds)
