"""Builds a module with TVM alone and asks a real compiler. Nothing of capdb's measuring is used."""

import re

import tvm
from tvm import tirx

import capdb
from capdb.drivers.nvcc import compile_cuda
from capdb.ir.generated_source import source_only
from templates import CUDA

LIMITS = {
    "chrome-webgpu-no-f16": {
        "maxComputeWorkgroupStorageSize": 32768,
        "maxStorageBuffersPerShaderStage": 10,
    },
    "webgpu-default": {},
}
# With no limit in the target, it is Chromium that judges shared memory, and not TVM.
UNLIMITED_WEBGPU = {"kind": "webgpu", "max_shared_memory_per_block": 2**30}
# In characters. SwiftShader spends minutes on a 91,000-character matrix product of dlight's.
_SLOW_TO_COMPILE = 10_000


def exported(module):
    """The module's PrimFuncs, each under its own name, as Relax hands them to tirx.build."""
    if isinstance(module, tirx.PrimFunc):
        module = tvm.IRModule({str(module.attrs.get("global_symbol", "main")): module})
    return tvm.IRModule(
        {
            var: function.with_attr("global_symbol", var.name_hint)
            for var, function in module.functions_items()
            if isinstance(function, tirx.PrimFunc)
        }
    )


def generated(module, target):
    with source_only():
        built = tirx.build(exported(module), target)
    if not built.imports:
        raise ValueError("it builds with no kernel")
    return built.imports[0].inspect_source()


def opencl_source(module):
    return generated(module, {"kind": "opencl", "host": {"kind": "c"}})


def shaders(source):
    """TVM's WGSL, by kernel."""
    parts = re.split(r"^// Function: (\w+)\n(?=//-+\n// Function)", source, flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def _first_line(message):
    return str(message).strip().split("\n")[0].split(" The function is")[0][:160]


def chromium_refusal(chromium, module, device):
    """Why TVM or Chromium refuses the module, or None."""
    try:
        sources = shaders(generated(module, UNLIMITED_WEBGPU))
    except Exception as error:
        return f"TVM: {_first_line(error)}"
    verdicts = (
        chromium.compile(source, name, LIMITS[device]) for name, source in sorted(sources.items())
    )
    return next((_first_line(each.message) for each in verdicts if not each.accepted), None)


def returning_at_once(source, name):
    """Chromium still validates all of the shader, but SwiftShader has no code to generate."""
    opening = rf"(fn {name}\(.*?\) \{{\n)"
    return re.sub(opening, r"\1  if (true) { return; }\n", source, count=1, flags=re.DOTALL)


def compiled_refusals(chromium, module, device):
    """Builds a Relax module with tvm.compile, and gives each kernel's refusal, or None."""
    built = tvm.compile(module, capdb.get_device(device).target())
    pending, sources = [built.mod], {}
    while pending:
        part = pending.pop()
        pending.extend(part.imports)
        if part.kind == "webgpu":
            sources |= shaders(part.inspect_source())
    for name, code in sources.items():
        if len(code) > _SLOW_TO_COMPILE:
            sources[name] = returning_at_once(code, name)
    verdicts = {
        name: chromium.compile(code, name, LIMITS[device]) for name, code in sources.items()
    }
    return {name: None if each.accepted else each.message for name, each in verdicts.items()}


def ask_chromium(chromium, module):
    """For each device, the refusal if any, and Chromium's count of each kernel's shared bytes."""
    refusals = {device: chromium_refusal(chromium, module, device) for device in LIMITS}
    builds = not any(str(each).startswith("TVM: ") for each in refusals.values())
    sources = shaders(generated(module, UNLIMITED_WEBGPU)) if builds else {}
    counts = {
        name: chromium.workgroup_bytes(source, name) for name, source in sorted(sources.items())
    }
    counts = {name: count for name, count in counts.items() if count is not None}
    return {device: {"refusal": refusals[device], "shared_bytes": counts} for device in LIMITS}


def ask_nvcc(module):
    try:
        source = generated(module, CUDA)
    except Exception as error:
        return {"sm_86": {"refusal": f"TVM: {_first_line(error)}", "shared_bytes": {}}}
    verdict = compile_cuda(source, "sm_86")
    refusal = None if verdict.accepted else _first_line(verdict.message)
    return {
        "sm_86": {"refusal": refusal, "shared_bytes": dict(sorted(verdict.shared_bytes.items()))}
    }
