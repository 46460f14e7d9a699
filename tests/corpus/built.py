"""Builds each case with TVM, and compares the facts in the built code with those of its IR.

Run it as `python -m corpus.built`, with tests and examples on PYTHONPATH.
"""

import sys
from collections import Counter

from tvm import tirx

import capdb
from capdb.engine.judging import judge
from capdb.engine.rule_files import list_rules
from capdb.ir.generated_source import source_only
from capdb.measure.devices import measure
from capdb.measure.lower.lowerer import Lowering
from capdb.readers.built import library_of
from corpus import CASES
from corpus.judges import exported
from templates import CUDA, WEBGPU

DEVICES = ("chrome-webgpu-no-f16", "adreno-750-opencl", "apple7", "sm_86")


def build(module, device):
    """Under the target that capdb lowers for, which leaves the limits to others."""
    target = Lowering.for_device(capdb.get_device(device)).target().with_host("llvm")
    with source_only():
        return tirx.build(exported(module), target, pipeline="default")


def facts(kernel):
    return {
        "function": kernel.function,
        "block": kernel.block,
        "threads": kernel.threads,
        "static_shared": kernel.static_shared,
        "shared_bytes": kernel.shared_bytes,
        "private_bytes": kernel.private_bytes,
        "buffer_count": kernel.buffer_count,
        "scalar_count": kernel.scalar_count,
        # Source casts a bool to the integer that stores it, where IR only stores it.
        "types": {use.feature.removesuffix("-storage") for use in kernel.types},
        "stored": {use.feature for use in kernel.types if use.feature.endswith("-storage")},
        "features": {use.feature for use in kernel.features},
        "assumed_subgroup": kernel.assumed_subgroup,
    }


def differences(measured, read):
    """Where a kernel that was read states another fact than the one that was measured."""
    ours, theirs = facts(read), facts(measured)
    ours["block"] = tuple(a or b for a, b in zip(read.block, measured.block, strict=True))
    untold = {"threads", "shared_bytes"} if read.api == "cuda" else {"threads"}
    return {
        name: (theirs[name], value)
        for name, value in ours.items()
        if value != theirs[name] and not (value is None and name in untold)
    }


def compare(module, device_id):
    """The differences by kernel, or None if TVM does not build it to any kernel."""
    try:
        library = library_of(build(module, device_id))
    except Exception:
        return None
    device = capdb.get_device(device_id)
    sides = measure(exported(module), [device]), {device.id: library.functions_for(device)}
    reports = [judge(side, [device], list_rules(), {}) for side in sides]
    measured, read = ({k.name: k for k in report.kernels} for report in reports)
    if measured.keys() != read.keys():
        return {"kernels": (sorted(measured), sorted(read))}
    found = {name: differences(kernel, read[name]) for name, kernel in measured.items()}
    untold = {f.rule for f in reports[1].findings if f.message.startswith("built code")}
    errors = [{(f.rule, f.kernel) for f in report.errors} for report in reports]
    missed = {each for each in errors[0] - errors[1] if each[0] not in untold}
    found |= {"errors missed": missed, "errors added": errors[1] - errors[0]}
    doubts = [{f.rule for f in r.findings if f.severity != "error"} - untold for r in reports]
    found["doubts added"] = doubts[1] - doubts[0]
    return {name: each for name, each in found.items() if each}


def main(names):
    counts = Counter()
    for name in names or CASES:
        for device in DEVICES:
            found = compare(CASES[name](CUDA if device == "sm_86" else WEBGPU), device)
            counts[device, "not built" if found is None else "differ" if found else "equal"] += 1
            if found:
                print(name, device, found, flush=True)
    print(*sorted(counts.items()), sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
