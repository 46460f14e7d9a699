"""CUDA kernels at the limits that only a launch checks, and what a real GPU made of them.

`python -m campaign.launches cases.json` exports them for on_gpu.py, which writes launches.json.
"""

import json
import sys
from functools import partial
from pathlib import Path

import tvm

import kernels
from campaign.compilers import build
from capdb.ir import nodes as ir

RECORD = Path(__file__).with_name("launches.json")
_STATIC, _OPT_IN, _PARAMETERS, _PRIVATE = 49152, 232448, 32764, 524288


def _grid(**axes):
    """Every block writes one of a few elements, so that a huge grid needs no huge buffer."""
    axes = {var: f"T.int64({extent})" for var, extent in axes.items()}
    return kernels.kernel(f"B[({' + '.join(axes)}) % 64] = 1.0", **axes)


def _shared(static, dynamic):
    sizes = {"shared": static // 4, "shared.dyn": dynamic // 4}
    sizes = {scope: size for scope, size in sizes.items() if size}
    return kernels.shared(*sizes.values(), scope=tuple(sizes))


def _parameters(*dtypes):
    names = [f"s{i}" for i in range(len(dtypes))]
    params = ", ".join(f"{name}: T.{dtype}" for name, dtype in zip(names, dtypes, strict=True))
    body = "\n".join(f'B[{i}] = T.Cast("float32", {name})' for i, name in enumerate(names))
    return kernels.kernel(body, f"{kernels.buffers(size=len(names), names='B')}, {params}", tx=1)


_BLOCKS = (
    (1024, 1, 1), (1025, 1, 1), (1, 1024, 1), (1, 1025, 1), (1, 1, 64), (1, 1, 65), (32, 32, 1),
    (33, 32, 1), (16, 1, 64), (17, 1, 64), (8, 8, 16), (8, 8, 17), (2, 512, 1), (5, 205, 1),
)  # fmt: skip
_SHARED = (
    *((_STATIC + more, 0) for more in (0, 4)),
    *((0, limit + more) for limit in (_STATIC, _OPT_IN) for more in (-4, 0, 4)),
    *((static, limit - static + more)
      for static in (64, 16384, _STATIC - 64) for limit in (_STATIC, _OPT_IN) for more in (0, 4)),
    *((20, _OPT_IN - room) for room in (20, 32, 60, 64)),
    *((20, _STATIC - room) for room in (20, 32, 60, 64)),
    (16384, _STATIC - 4), (16384, _STATIC), (_STATIC, _STATIC), (_STATIC + 4, _STATIC),
)  # fmt: skip
CASES = {
    **{f"block-{x}-{y}-{z}": partial(kernels.launch, tz=z, ty=y, tx=x) for x, y, z in _BLOCKS},
    **{
        f"grid-{axis}-{n}": partial(_grid, **{f"b{axis}": n})
        for axis in "yz"
        for n in (65535, 65536)
    },
    **{f"grid-x-{n}": partial(_grid, bx=n) for n in (65536, 2**31 - 1)},
    **{f"shared-{s}-dynamic-{d}": partial(_shared, s, d) for s, d in _SHARED},
    "parameters-4104": partial(_parameters, *["int64"] * 512),
    f"parameters-{_PARAMETERS}": partial(_parameters, *["int64"] * 4094, "int32"),
    f"parameters-{_PARAMETERS + 4}": partial(_parameters, *["int64"] * 4095),
    **{
        f"private-{n}": partial(kernels.private, n // 4)
        for n in (65536, 131072, 262144, 393216, _PRIVATE - 1024, _PRIVATE, _PRIVATE + 4)
    },
}


def exported(name):
    calls = []

    @tvm.instrument.pass_instrument
    class CatchLaunches:
        def run_before_pass(self, module, info):
            if info.name.endswith("MakePackedAPI"):
                calls.extend(ir.find_all(module["main"].body, tvm.ir.Call))

    with tvm.transform.PassContext(instruments=[CatchLaunches()]):
        source, refusal = build(CASES[name](), "sm_90")
    assert source, refusal
    (call,) = [each for each in calls if ir.op_name(each) == "call_ffi_kernel"]
    tags, values = [str(tag) for tag in call.attrs.launch_params], list(call.args)[1:]
    extents = dict(zip(tags, map(int, values[-len(tags) :]), strict=True))
    return {
        "name": name,
        "source": source,
        "arguments": [
            None if ir.is_memory(v) else str(ir.dtype_of(v)) for v in values[: -len(tags)]
        ],
        "buffer_bytes": 65536,
        "grid": [extents.get(f"blockIdx.{axis}", 1) for axis in "xyz"],
        "block": [extents.get(f"threadIdx.{axis}", 1) for axis in "xyz"],
        "dynamic_shared": extents.get("tirx.use_dyn_shared_memory", 0),
    }


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(json.dumps([exported(name) for name in CASES]))
