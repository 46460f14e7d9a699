"""Runs a function on wgpu or on OpenCL: TVM's own kernels, launched by following its host code."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np
import tvm
from tvm import tirx

from capdb.database.catalog import get_device
from capdb.drivers.opencl import OpenClKernel, open_opencl
from capdb.drivers.wgpu_runtime import WgslKernel, open_wgpu
from capdb.errors import MissingToolError
from capdb.execute.latitude import Latitude
from capdb.execute.serial import Launcher, execute
from capdb.ir import nodes as ir
from capdb.ir.editing import NotApplicableError
from capdb.ir.explicit import to_explicit, with_allocations_in_kernels
from capdb.ir.failures import TvmError, explain_error
from capdb.ir.nodes import Node
from capdb.ir.numpy_evaluation import Array, CannotRunError
from capdb.ir.stages import is_kernel
from capdb.measure.lower.function import measure_function
from capdb.measure.lower.source import kernel_source, lower_function
from capdb.measure.lowerings import Lowering

SERIAL = "serial execution"
# llvmpipe takes minutes to compile larger arrays, and PoCL keeps them all on one stack.
_STILL_RUN = ("float_overflow", "undefined_square")
_MOST_PRIVATE_BYTES = 8192
# It ends longer loops early, without a word.
_MOST_ROUNDS_ON_LLVMPIPE = 65535
_Prepared = tuple[Node, Launcher]
"""A host function, and what launches its kernels."""


def run(function: Node, arguments: Sequence[Any], serial: bool = False) -> str:
    """Changes the arrays in place, and names what ran it: a real runtime if one can."""
    if not serial and (runtime := run_on_a_runtime(function, arguments)):
        return runtime
    run_serially(function, arguments)
    return SERIAL


def run_on_a_runtime(function: Node, arguments: Sequence[Any]) -> str | None:
    for name, runner in RUNTIMES.items():
        try:
            runner(function, arguments)
        except (CannotRunError, MissingToolError, TvmError):
            continue
        return name
    return None


def run_serially(
    function: Node,
    arguments: Sequence[Any],
    strict: bool = False,
    latitude: Latitude | None = None,
    steps: float = math.inf,
) -> None:
    execute(_serial_form(function), arguments, None, strict, latitude, steps)


@lru_cache(2)
def _serial_form(function: Node) -> Node:
    try:
        # A "local" buffer is meant to be each thread's own, wherever it is allocated.
        return with_allocations_in_kernels(to_explicit(function))
    except NotApplicableError as reason:
        raise CannotRunError(str(reason)) from None


def kernel_sources(function: Node, lowering: Lowering) -> tuple[Node, dict[str, str]]:
    """The host function, and each kernel's source."""
    module = lower_function("main", {tvm.ir.GlobalVar("main"): function}, lowering)
    kernels = [str(var.name_hint) for var, each in module.functions_items() if is_kernel(each)]
    sources = {name: str(kernel_source(module, name, lowering)) for name in kernels}
    return module["main"], sources


def _require_fit(
    function: Node, lowering: Lowering, has: set[str], threads: int, shared: int
) -> None:
    """Raises CannotRunError unless the function is valid, race-free and within these limits."""
    (facts,) = measure_function("main", {tvm.ir.GlobalVar("main"): function}, [lowering])
    for kernel in facts.kernels:
        needs = {use.feature.removesuffix("-storage") for use in (*kernel.types, *kernel.features)}
        hazards = [each for each in kernel.hazards if each.kind != "unchecked_accesses"]
        too_large = (kernel.threads or 0) > threads or (kernel.shared_bytes or 0) > shared
        too_large |= (kernel.private_bytes or 0) > _MOST_PRIVATE_BYTES
        races = any(race.certain or race.other_barrier for race in kernel.races)
        wraps = any(
            each.kind == "in_range" and not (each.shapes or each.doubt)
            for each in kernel.obligations or ()
        )
        if hazards or too_large or needs - has or races or wraps:
            raise CannotRunError
    if any(each.kind not in _STILL_RUN for each in facts.hazards) or not facts.kernels:
        raise CannotRunError


def _for_wgpu(function: Node) -> _Prepared:
    device, lowering = open_wgpu(), Lowering.for_device(get_device("webgpu-default"))
    limits, has = device.limits, {"float16"} if "shader-f16" in device.features else set()
    threads, shared = (
        limits["max-compute-invocations-per-workgroup"],
        limits["max-compute-workgroup-storage-size"],
    )
    loops = ir.find_all(function.body, tirx.For)
    rounds = (ir.constant(loop.extent) or 0 for loop in loops if not ir.thread_tag(loop))
    if max(rounds, default=0) > _MOST_ROUNDS_ON_LLVMPIPE:
        raise CannotRunError
    _require_fit(function, lowering, has, threads, shared)
    host, sources = kernel_sources(function, lowering)

    def launcher() -> Launcher:
        kernels = {name: WgslKernel(source, name) for name, source in sources.items()}

        def launch(name: str, values: list[Array], axes: dict[str, int]) -> None:
            scalars = [
                np.dtype(f"{each.dtype.kind}4").type(each) for each in values if not each.ndim
            ]
            grid = (axes.get("blockIdx.x", 1), axes.get("blockIdx.y", 1))
            kernels[name].launch([each for each in values if each.ndim], scalars, grid)

        return launch

    return host, _in_driver(launcher)()


def _for_opencl(function: Node) -> _Prepared:
    (device,) = open_opencl().devices
    lowering = Lowering('{"kind": "opencl", "thread_warp_size": 1}')
    has = {"int8", "int16", "int64", "atomics", "atomics-float32"}
    has |= {f"float{bits}" for bits in (16, 64) if f"cl_khr_fp{bits}" in device.extensions}
    _require_fit(function, lowering, has, device.max_work_group_size, device.local_mem_size)
    host, sources = kernel_sources(function, lowering)

    def launcher() -> Launcher:
        kernels = {name: OpenClKernel(source, name) for name, source in sources.items()}

        def launch(name: str, values: list[Array], axes: dict[str, int]) -> None:
            grid, block = (
                [axes.get(f"{kind}.{axis}", 1) for axis in "xyz"]
                for kind in ("blockIdx", "threadIdx")
            )
            kernels[name].launch(values, grid, block)

        return launch

    return host, _in_driver(launcher)()


@lru_cache(4)
def _once(prepare: Callable[[Node], _Prepared], function: Node) -> _Prepared | Exception:
    """Compiling takes far longer than running, and a function runs on many arguments."""
    try:
        return prepare(function)
    except (CannotRunError, TvmError) as refusal:
        return refusal


def _follow_host(
    prepare: Callable[[Node], _Prepared], function: Node, arguments: Sequence[Any]
) -> None:
    if isinstance(prepared := _once(prepare, function), Exception):
        raise prepared
    host, launcher = prepared
    # Work on copies, so that a runtime that gives up halfway leaves the arguments for the next.
    copies = [np.copy(each) if isinstance(each, np.ndarray) else each for each in arguments]
    execute(host, copies, _in_driver(launcher))
    for original, copy in zip(arguments, copies, strict=True):
        if isinstance(original, np.ndarray):
            original[...] = copy


def _in_driver(call: Callable[..., Any]) -> Callable[..., Any]:
    """Drivers have exceptions of their own, and each means that this runtime cannot run it."""

    def guarded(*arguments: Any) -> Any:
        try:
            return call(*arguments)
        except Exception as error:
            raise CannotRunError(explain_error(error)) from error

    return guarded


RUNTIMES = {"wgpu": partial(_follow_host, _for_wgpu), "OpenCL": partial(_follow_host, _for_opencl)}
