"""Replays the launches that results_on_cuda exports. It needs nvcc, CuPy and a GPU, but no TVM."""

import multiprocessing
import pickle
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cupy
import numpy as np
from on_gpu import compile_for_gpu

_MOST_SECONDS = 10
_ROOM_FOR_OVERRUNS = 2**16


def replay(case, cubin):
    module = cupy.cuda.Module()
    module.load_file(str(cubin))
    padded = (np.frombuffer(each + bytes(_ROOM_FOR_OVERRUNS), np.uint8) for each in case["buffers"])
    buffers = list(map(cupy.asarray, padded))
    for name, values, axes in case["launches"]:
        arguments = [
            buffers[each] if isinstance(each, int) else np.frombuffer(each, f"u{len(each)}")[0]
            for each in values
        ]
        grid, block = (
            tuple(axes.get(f"{kind}.{axis}", 1) for axis in "xyz")
            for kind in ("blockIdx", "threadIdx")
        )
        dynamic = axes.get("tirx.use_dyn_shared_memory", 0)
        module.get_function(name)(grid, block, tuple(arguments), shared_mem=dynamic)
    pairs = zip(buffers, case["buffers"], strict=True)
    return [after.get().tobytes()[: len(before)] for after, before in pairs]


def _attempt(case, cubin):
    try:
        return replay(case, cubin)
    except Exception as error:
        return str(error)


def _in_child(children, case, cubin):
    """A fault spoils a process's context, and a hang never ends, so either costs the child."""
    if not children:
        children.append(multiprocessing.get_context("spawn").Pool(1))
    try:
        result = children[0].apply_async(_attempt, (case, cubin)).get(_MOST_SECONDS)
    except multiprocessing.TimeoutError:
        result = "it hangs"
    if isinstance(result, str):
        children.pop().terminate()
    return result


def main(exported, output, seconds="inf"):
    """After `seconds`, it writes the results that it has."""
    cases, results, children = pickle.loads(Path(exported).read_bytes()), {}, []
    arch, end = f"sm_{cupy.cuda.Device().compute_capability}", time.monotonic() + float(seconds)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(16) as threads:
        named = [case | {"name": number} for number, case in enumerate(cases.values())]
        compiled = threads.map(lambda case: compile_for_gpu(case, folder, arch), named)
        for (key, case), (cubin, refusal) in zip(cases.items(), compiled, strict=True):
            results[key] = refusal or _in_child(children, case, cubin)
            if time.monotonic() > end:
                threads.shutdown(cancel_futures=True)
                break
    Path(output).write_bytes(pickle.dumps(results))
    print(f"{len(results)} of {len(cases)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
