"""Fuzzes the readers of WGSL, OpenCL C, Metal and CUDA source, with atheris.

    python fuzz/shaders.py FOLDER -max_total_time=600

An empty FOLDER is first filled with source that TVM generates.
"""

from pathlib import Path

import atheris
from startup import fuzz

with atheris.instrument_imports(include=["capdb"]):
    from capdb.backends.cuda import reader as cuda  # noqa: F401
    from capdb.backends.metal import reader as metal  # noqa: F401
    from capdb.backends.opencl import reader as opencl  # noqa: F401
    from capdb.backends.webgpu import reader as wgsl  # noqa: F401
    from capdb.languages.binary import UnreadableError
    from capdb.readers.built.assembly import from_source

import capdb
from capdb.engine.evaluation import evaluate

# An input's first byte chooses one, and with it the language.
DEVICES = [capdb.get_device(name) for name in ("webgpu-default", "8gen2", "apple7", "sm_86")]
RULES = capdb.list_rules()
SEED_CASES = (
    "barrier-before-uneven-break",
    "barrier-under-local-set-last-round",
    "shared-constant-slots",
    "shared-float16",
    "vector-and",
    "value-log-of-zero",
    "value-shuffle",
    "name-exp",
    "scalar-int64",
)


def read(data: bytes) -> None:
    device = DEVICES[data[0] % len(DEVICES) if data else 0]
    try:
        library = from_source(device.api, data[1:].decode(errors="replace"), "source")
    except UnreadableError:
        return
    evaluate(library.functions_for(device), device, RULES, {})


def write_seeds(folder: Path) -> None:
    from test_generated_source import BY_HAND, SHARED, VERDICT_CASES, shader

    import built_files
    from corpus import CASES

    seeds = [(0, source) for source in VERDICT_CASES.values()]
    seeds += [(0, shader(body, declarations)) for declarations, body in SHARED.values()]
    seeds += [(index, source) for source, _ in BY_HAND.values() for index in (1, 2, 3)]
    for index, device in enumerate(DEVICES):
        cases = (CASES[name](None) for name in SEED_CASES)
        for case in cases:
            try:
                seeds.append((index, built_files.source(case, device.api)))
            except Exception as error:
                print(f"no seed for {device.api}: {str(error)[:80]}")
    for number, (index, source) in enumerate(seeds):
        (folder / f"seed-{number}").write_bytes(bytes([index]) + source.encode())


if __name__ == "__main__":
    fuzz(read, write_seeds)
