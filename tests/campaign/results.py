"""Runs the kernels that capdb passes, and compares their numbers with a serial execution.

wgpu on llvmpipe runs the WGSL, and PoCL the OpenCL C. Kernels that do something undefined with
their arguments are left out.
"""

import copy

import capdb
from campaign.agreement import case
from campaign.cases import InvalidCaseError
from campaign.isolation import CrashError
from capdb.drivers.opencl import compile_opencl
from capdb.execute.arguments import make_arguments
from capdb.execute.differences import first_difference
from capdb.execute.runtimes import RUNTIMES, run_serially
from capdb.ir.numpy_evaluation import CannotRunError
from corpus.judges import opencl_source

DISAGREEMENTS = ("passed, and wrong", "passed, and refused")
_DEVICES = {"wgpu": "chrome-webgpu-f16", "OpenCL": "adreno-750-opencl"}


def difference(function, runtime):
    """None if it is right. Raises CannotRunError if that cannot be told."""
    arguments = make_arguments(function, {"n": 64}, 50, seed=0)
    expected, actual = copy.deepcopy(arguments), copy.deepcopy(arguments)
    run_serially(function, expected, strict=True)
    RUNTIMES[runtime](function, actual)
    return first_difference(function, expected, actual)


def _refusal_by_pocl(function):
    try:
        source = opencl_source(function)
    except ValueError:  # TVM found that it does nothing.
        return None
    # PoCL has no float16.
    return None if "cl_khr_fp16" in source else compile_opencl(source).message


def _outcome(api, seed, runtime):
    function = case(api, seed)
    if not hasattr(function, "params"):
        return None
    if capdb.check(function, _DEVICES[runtime], {"n": 64}, cache=False).findings:
        return None
    if runtime == "OpenCL" and (refusal := _refusal_by_pocl(function)):
        return "passed, and refused", refusal
    try:
        wrong = difference(function, runtime)
    except CannotRunError:
        return None
    return f"passed, and {'wrong' if wrong else 'right'}", wrong


def compare(api, seed, compilers, call):
    outcomes = {}
    for runtime in _DEVICES:
        try:
            outcomes[runtime] = call(_outcome, api, seed, runtime)
        except (InvalidCaseError, CrashError):
            continue
    return {runtime: each for runtime, each in outcomes.items() if each}
