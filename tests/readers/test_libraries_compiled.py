"""Libraries that hold compiled kernels: cubins, PTX, fatbins, SPIR-V and Metal's bitcode."""

import struct
import subprocess

import pytest
import tvm

import built_files
import capdb
import kernels
from built_files import blob_of, mapped, record, sized, u64, wasm
from capdb.drivers.nvcc import find_nvcc
from capdb.readers.built import read_library
from kernels import only, rules

CUDA = """
extern "C" __global__ void __launch_bounds__(96) main_kernel(float* A) {
  __shared__ __align__(64) float s[33];
  __shared__ __align__(64) float t[70];
  s[threadIdx.x] = A[0];
  t[threadIdx.x] = A[1];
  __syncthreads();
  A[threadIdx.x] = s[32 - threadIdx.x] + t[5 + threadIdx.x];
}
"""


def library(write, kind, code_format, code, layout="current"):
    records = mapped({"main_kernel": record(1, old=layout != "current")})
    pieces = sized(code) if kind == "cuda" else mapped({"main_kernel": code})
    return write("model.wasm", wasm(blob_of(kind, sized(code_format) + records + pieces, layout)))


@pytest.mark.parametrize(
    ("code_format", "flags", "loads_on", "does_not"),
    [
        ("cubin", ["-arch=sm_86"], ["sm_86", "sm_89"], ["sm_80", "sm_87", "sm_90"]),
        ("cubin", ["-arch=sm_90a"], ["sm_90"], ["sm_100"]),
        ("ptx", ["-arch=sm_86"], ["sm_86", "sm_120"], ["sm_80"]),
        ("fatbin", ["-arch=sm_80"], ["sm_80", "sm_120"], ["sm_75"]),
    ],
)
def test_compiled_cuda(nvcc, write, code_format, flags, loads_on, does_not):
    source = write("main.cu", CUDA)
    output = source.with_name("out")
    subprocess.run([find_nvcc(), f"-{code_format}", *flags, source, "-o", output], check=True)
    path = library(write, "cuda", code_format, output.read_bytes())
    report = capdb.check(path, loads_on + does_not)
    # 33 floats, padded to 64 bytes, and 70 floats.
    assert {(k.block, k.shared_bytes) for k in report.kernels} == {((96, 1, 1), 192 + 280)}
    assert [(f.device, f.rule) for f in report.errors] == [
        (device, "unsupported-feature") for device in does_not
    ]
    assert not read_library(path).sources


def test_cuda_source_is_counted_as_ptxas_counts(nvcc, write):
    slots = """
        C = T.alloc_buffer((9,), "float32", scope="shared")
        unread = T.alloc_buffer((64,), "float32", scope="shared")
        S = T.alloc_buffer((65,), "float32", scope="shared")
        S[tx] = A[tx]
        unread[tx] = A[tx]
        if tx == 0:
            for i in T.unroll(9):
                C[i] = A[i]
        B[tx] = S[64 - tx] + C[0] + C[3] + C[8]
    """
    module = tvm.IRModule({"slots": kernels.kernel(slots), "arrays": kernels.shared(7, 1, 33, 5)})
    text = built_files.source(module, "cuda")
    found = read_library(write("a.cu", text)).kernels
    assert {k.name: k.shared_bytes for k in found} == nvcc(text, "sm_86").shared_bytes


def spirv(threads, floats, capabilities):
    """By the specification's numbers: one kernel with a buffer of halves and a shared array."""
    name = struct.unpack("<3I", b"main_kernel\0")
    instructions = [
        *((17, each) for each in (1, *capabilities)),
        (15, 5, 1, *name), (16, 1, 17, threads, 2, 1),
        (22, 2, 32), (22, 3, 16), (21, 4, 32, 0), (43, 4, 5, floats),
        (28, 6, 2, 5), (30, 7, 6), (32, 8, 4, 7), (59, 8, 9, 4),
        (29, 10, 3), (30, 11, 10), (32, 12, 12, 11), (59, 12, 13, 12),
        (19, 14), (33, 15, 14), (54, 14, 1, 0, 15), (248, 16), (253,), (56,),
    ]  # fmt: skip
    words = [0x07230203, 0x10300, 0, 17, 0]
    for op, *operands in instructions:
        words += [len(operands) + 1 << 16 | op, *operands]
    return bytes(4) + u64(len(words)) + struct.pack(f"<{len(words)}I", *words)


@pytest.mark.parametrize("layout", ["oldest", "current"])
def test_spirv(write, layout):
    shader = spirv(1024, 8193, capabilities=(9, 4433, 11))
    path = library(
        write, "vulkan", "vulkan", sized(shader) if layout == "current" else shader, layout
    )
    report = capdb.check(path, "adreno-740-vulkan")
    (found,) = report.kernels
    assert (found.block, found.shared_bytes) == ((1024, 2, 1), 32772)
    assert [buffer.dtype for buffer in found.buffers] == ["float16"]
    assert {use.feature for use in found.types} == {"float16", "float16-storage", "int64"}
    assert rules(report, "error") == {"shared-memory", "threads-per-block", "unsupported-dtype"}


METAL_BITCODE = """
target triple = "x86_64-unknown-linux-gnu"
@_ZZ11main_kernelE4tile = internal addrspace(3) global [8190 x float] undef
@_ZZ11main_kernelE4sums = internal addrspace(3) global [5 x <2 x half>] undef
@table = constant [99 x float] zeroinitializer
declare float @air.simd_shuffle_down.f32(float, i16)
define void @main_kernel() {
  ret void
}
"""


def test_metallib(write):
    """TVM's own LLVM writes the bitcode."""
    text = write("kernel.ll", METAL_BITCODE)
    tvm.runtime.load_module(str(text)).write_to_file(str(text.with_suffix(".bc")))
    code = text.with_suffix(".bc").read_bytes()
    metallib = b"MTLB" + bytes(12) + u64(24 + len(code)) + code
    report = capdb.check(library(write, "metal", "metallib", sized(metallib)), "apple7")
    shared = only(report, "shared-memory")
    assert (shared.severity, shared.used) == ("error", 8190 * 4 + 5 * 4)
    assert [buffer.name for buffer in shared.buffers] == ["tile", "sums"]
    assert [use.feature for use in report.kernels[0].features] == ["shuffle"]
    assert only(report, "unsupported-dtype").severity == "unknown"


def test_a_module_of_another_kind_is_unknown(write):
    body = mapped({"main_kernel": record(1, old=False)})
    body = sized("cuda") + body + sized(CUDA)
    modules = sized("_lib") + sized("tensorrt") + sized("engine") + sized("cuda") + sized(body)
    path = write("model.wasm", wasm(sized(u64(4, 0, 2, 2, 2) + u64(2, 1, 2) + modules)))
    [found] = [each for each in capdb.check(path, "sm_86").findings if each.kernel is None]
    assert (found.rule, found.severity) == ("unsupported-feature", "unknown")
    assert found.message.startswith("the library also holds tensorrt code")


def test_code_that_cannot_be_read_is_unknown(write):
    path = library(write, "metal", "metallib", sized(b"MTLB" + bytes(12) + u64(24)))
    report = capdb.check(path, "apple7")
    assert (report.kernels[0].buffer_count, report.kernels[0].shared_bytes) == (1, None)
    assert {"shared-memory", "unsupported-feature"} <= rules(report, "unknown")
