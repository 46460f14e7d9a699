"""TVM's ROCm target and generator, as they work on a machine with no ROCm."""

import os
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from capdb.backends.lazy import Node, ir, tvm
from capdb.errors import UsageError

_THREADS_WITHOUT_A_GPU = 256
"""TVM compiles every kernel for this many, unless the machine that builds it has an AMD GPU."""
_SHIPPED = re.compile(r"gfx(90[068a]|942|950|103[012]|110[012]|120[01])")
"""For these, a look-up need not import TVM to ask LLVM."""
_STOP = Path(__file__).with_name("stop.ll")
_STOPPED = re.compile(r"Only PHI nodes may.*\n\s*%capdb_stop.*")
_lock = threading.RLock()


def adjust_target(config: dict[str, Any]) -> dict[str, Any]:
    """With no processor TVM probes the machine, and with an unknown one LLVM aborts the process."""
    config = dict(config)
    arch = config["mcpu"] = str(config.pop("arch", ""))
    if not (_SHIPPED.fullmatch(arch) or arch in _processors()):
        cause = f"the LLVM in TVM has no processor {arch!r}" if arch else "none is stated"
        raise UsageError(f"a ROCm descriptor needs a target.arch such as gfx942; {cause}")
    threads = min(config.get("max_num_threads", _THREADS_WITHOUT_A_GPU), _THREADS_WITHOUT_A_GPU)
    return config | {"max_num_threads": threads, "max_threads_per_block": threads}


def _processors() -> list[str]:
    target = tvm.target.Target({"kind": "llvm", "mtriple": "amdgcn-amd-amdhsa", "mcpu": "gfx900"})
    return [name for name in tvm.target.codegen.llvm_get_cpu_archlist(target) if name[:3] == "gfx"]


def create_target(config: dict[str, Any]) -> Node:
    make = tvm.target.Target
    with _without_warnings():
        return make(config)


@contextmanager
def _without_warnings() -> Iterator[None]:
    """TVM warns from C++ each time that it finds no ROCm, and has no switch for that."""
    with _lock, Path(os.devnull).open("w") as nowhere:
        stderr = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(stderr, 2)
            os.close(stderr)


@contextmanager
def replacing(callback: str, function: Callable[..., object]) -> Iterator[None]:
    """One of those through which TVM reaches ROCm's libraries and linker."""
    name = f"tvm_callback_rocm_{callback}"
    with _lock:
        original = tvm.get_global_func(name)
        tvm.register_global_func(name, function, override=True)
        try:
            yield
        finally:
            tvm.register_global_func(name, original, override=True)


def generate(module: Node, target: Node) -> str:
    """The module as JSON, if TVM's generator and LLVM's verifier accept it.

    It stops before machine code, which is slow, and where a refusal ends the process.
    """
    from capdb.ir.failures import TvmError, calling_tvm

    params = (param for function in module.functions.values() for param in function.params)
    if any(str(ir.dtype_of(each)).startswith("bfloat") for each in params):
        # TVM's build stops at the host's code first. Its generator would crash.
        raise TvmError("it has no LLVM type for a parameter of bfloat16")
    build = tvm.get_global_func("target.build.rocm")
    with replacing("bitcode_path", lambda: [str(_STOP)]), calling_tvm(), _without_warnings():
        try:
            build(module, target)
        except Exception as error:
            complaints, is_stopped = _STOPPED.subn("", str(error))
            if not is_stopped:
                raise
            if complaints.partition("\n")[2].strip():
                raise RuntimeError(complaints) from None
    return str(tvm.ir.save_json(module))
