"""Compares the numbers that a real NVIDIA GPU computes with those of a serial execution.

    python -m campaign.results_on_cuda export FIRST COUNT cases.pickle
    python3 replay_on_gpu.py cases.pickle results.pickle     (on the machine with the GPU)
    python -m campaign.results_on_cuda compare cases.pickle results.pickle

Every third seed is built for sm_86, where TVM emulates fp8, and the others for sm_90.
"""

import copy
import pickle
import sys
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np

import capdb
from campaign.cases import family_of, make_case
from campaign.compilers import build
from capdb.execute.arguments import make_arguments
from capdb.execute.differences import first_difference
from capdb.execute.runtimes import kernel_sources, run_serially
from capdb.execute.serial import execute
from capdb.measure.lowerings import Lowering
from capdb.support.workers import Budget, run_jobs
from corpus.judges import exported

_ABOUT_LIMITS = ("launch", "shared", "private", "arguments", "names")
_MOST_BYTES = 2**16


def _functions(seed):
    module = exported(make_case("cuda", seed))
    return {var.name_hint: each for var, each in module.functions_items()}


def _device(seed):
    return "sm_90" if seed % 3 else "sm_86"


def _verdict(function, device):
    """None for a kernel that capdb expects not to compile or launch."""
    findings = capdb.check(function, device, {"n": 64}, cache=False).findings
    if all(each.severity == "error" and "wrong" in each.message for each in findings):
        return "error" if findings else "passed"
    return None


def _recorded(function, device):
    """The launches, the bytes of each buffer before them, and the expected arguments after."""
    arguments = make_arguments(function, {"n": 64}, 50, seed=0)
    arrays = [each for each in arguments if isinstance(each, np.ndarray)]
    if sum(each.nbytes for each in arrays) > _MOST_BYTES:
        return None
    expected = copy.deepcopy(arguments)
    run_serially(function, expected, strict=True)
    launches = []

    def slot_of(value):
        for slot, array in enumerate(arrays):
            if np.shares_memory(array, value):
                return slot
        arrays.append(value)
        return len(arrays) - 1

    def record(name, values, axes):
        launches.append((name, [slot_of(v) if v.ndim else v.tobytes() for v in values], axes))

    execute(
        kernel_sources(function, Lowering.for_device(capdb.get_device(device)))[0],
        arguments,
        record,
    )
    return {
        "source": build(function, device)[0],
        "launches": launches,
        "buffers": [each.tobytes() for each in arrays],
        "expected": pickle.dumps(expected),
    }


def _export(seed):
    cases = {}
    try:
        for name, function in _functions(seed).items():
            function = function.with_attr("global_symbol", "main")
            verdict = _verdict(function, _device(seed))
            if verdict and (case := _recorded(function, _device(seed))) and case["source"]:
                cases[seed, name] = case
    except Exception:  # TVM takes it for no program, or it does something undefined.
        pass
    return cases


def export(first, count, path):
    seeds = range(int(first), int(first) + int(count))
    jobs = [partial(_export, seed) for seed in seeds if family_of(seed) not in _ABOUT_LIMITS]
    found = (each for _, each in run_jobs(jobs, Budget(seconds=10)) if isinstance(each, dict))
    Path(path).write_bytes(pickle.dumps({k: v for each in found for k, v in each.items()}))


def _difference(function, expected, buffers):
    contents = iter(buffers)
    actual = [
        np.frombuffer(next(contents), each.dtype).reshape(each.shape)
        if isinstance(each, np.ndarray)
        else each
        for each in expected
    ]
    return first_difference(function, expected, actual)


def compare(cases_path, results_path):
    cases, results = (pickle.loads(Path(each).read_bytes()) for each in (cases_path, results_path))
    counts = Counter()
    for (seed, name), result in sorted(results.items()):
        function, case = _functions(seed)[name], cases[seed, name]
        verdict = _verdict(function, _device(seed)) or "error"
        wrong = result
        if not isinstance(result, str):
            wrong = _difference(function, pickle.loads(case["expected"]), result)
        outcome = f"{verdict}, and {'wrong' if wrong else 'right'}"
        counts[outcome] += 1
        if (verdict == "passed") == bool(wrong):
            print(f"{outcome}: {seed} {family_of(seed)} {name} {_device(seed)} | {wrong}")
    print(*(f"{outcome:20} {count:6,}" for outcome, count in sorted(counts.items())), sep="\n")


if __name__ == "__main__":
    {"export": export, "compare": compare}[sys.argv[1]](*sys.argv[2:])
