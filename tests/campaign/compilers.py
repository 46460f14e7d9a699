"""What TVM alone builds of a module, and what a real compiler says of that."""

import hashlib
import re
from contextlib import closing

from tvm import tirx
from tvm.support import nvcc as tvm_nvcc

import capdb
from campaign.isolation import Child, CrashError
from capdb.drivers.llvm_amdgpu import compile_for_amd
from capdb.drivers.nvcc import compile_cuda
from capdb.ir.call_graph import callees
from corpus.judges import LIMITS, UNLIMITED_WEBGPU, exported, generated, returning_at_once, shaders

ARCHITECTURES = ("sm_75", "sm_80", "sm_86", "sm_89", "sm_90", "sm_100", "sm_120")
PROCESSORS = ("gfx906", "gfx90a", "gfx942", "gfx950", "gfx1030", "gfx1100", "gfx1201")
_QUICK_TO_COMPILE = 6000


def devices_of(api, seed):
    if api == "rocm":
        return (PROCESSORS[seed % len(PROCESSORS)],)
    return tuple(LIMITS) if api == "webgpu" else (ARCHITECTURES[seed % len(ARCHITECTURES)],)


def build(module, device):
    """(source, None), or (None, why TVM refuses it). For ROCm, LLVM's answer is the source."""
    target = UNLIMITED_WEBGPU if device in LIMITS else {"kind": "cuda", "arch": device}
    try:
        if device.startswith("gfx"):
            return built_by_llvm(module, device), None
        return generated(module, {**target, "host": {"kind": "c"}}), None
    except Exception as error:
        return None, f"TVM: {' '.join(str(error).split())[:300]}"


def built_by_llvm(module, device, host="llvm"):
    """Through TVM's own build. LLVM may end the process."""
    target = capdb.get_device(device).target().with_host(host)
    if not any(map(callees, exported(module).functions.values())):  # A callee must stay private.
        module = exported(module)

    def device_code():
        if not (imports := tirx.build(module, target).imports):
            raise ValueError("it builds with no kernel")
        return imports[0]

    return compile_for_amd(device_code)


def llvm_answer(module, device):
    """The refusal or None, and the figures of each kernel. It asks in a process of its own."""
    with closing(Child()) as child:
        try:
            compiled, unbuilt = child.call(build, module, device)
        except CrashError:
            return "LLVM ends the process", {}
    if unbuilt or compiled.undefined:
        return unbuilt or f"undefined: {compiled.undefined}", {}
    return None, compiled.kernels


class Compilers:
    """Asks about each source once. `verdicts` is a Journal."""

    def __init__(self, verdicts, chromium=None, use_nvrtc=False):
        self._verdicts, self.chromium = verdicts, chromium
        self._ask_cuda = _ask_nvrtc if use_nvrtc else _ask_nvcc

    def ask(self, source, device):
        """The refusal or None, and the static shared bytes of each kernel if they are stated."""
        if device.startswith("gfx"):
            sizes = {
                name: each["group_segment_fixed_size"] for name, each in source.kernels.items()
            }
            return source.undefined and f"undefined: {source.undefined}", sizes
        if device not in LIMITS:
            return self._once(source, device, lambda: self._ask_cuda(source, device))
        for name, shader in sorted(shaders(source).items()):
            if refusal := self._ask_chromium(shader, name, device):
                return refusal, {}
        return None, {}

    def _ask_chromium(self, shader, name, device):
        is_slow = len(shader) > _QUICK_TO_COMPILE or re.search(r"var \w+ : .*, \d{4,}>", shader)
        code = returning_at_once(shader, name) if is_slow else shader
        return self._once(
            shader, device, lambda: self.chromium.compile(code, name, LIMITS[device]).message[:600]
        )

    def _once(self, source, device, ask):
        return self._verdicts.get(f"{device} {hashlib.sha256(source.encode()).hexdigest()}", ask)


def _ask_nvcc(source, arch):
    verdict = compile_cuda(source, arch)
    return None if verdict.accepted else verdict.message or "nvcc failed", verdict.shared_bytes


def _ask_nvrtc(source, arch):
    """Compiles as TVM does by default. Needs cuda-bindings, nvidia-cuda-nvrtc and CUDA_PATH."""
    try:
        tvm_nvcc.compile_cuda(source, "cubin", arch, compiler="nvrtc")
    except RuntimeError as error:
        if "NVRTC compilation failed" not in str(error):
            raise  # A missing part of the toolkit is no verdict.
        errors = (line for line in str(error).splitlines() if re.search(r"\berror\b", line))
        return next(errors, "NVRTC failed"), {}
    return None, {}
