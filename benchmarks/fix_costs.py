"""Exports CUDA source and launch plans, before and after a fix, for time_on_gpu.py.

It needs TVM, and no GPU.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial, reduce
from pathlib import Path
from typing import Any

import numpy as np
import tvm
from tvm import relax, tirx

import capdb
from capdb.execute.serial import execute
from capdb.ir import nodes as ir
from capdb.ir.generated_source import source_only
from capdb.ir.nodes import Node
from capdb.ir.numpy_evaluation import Array

sys.path.insert(0, str(Path(__file__).parents[1] / "examples"))
sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import templates

GPU = "sm_90"
TARGET = capdb.get_device(GPU).target()
HEADS = (8, 32)
"""Of keys and of queries, as in Llama 3 8B."""
PAGE_SIZE = 16


@dataclass(frozen=True)
class Case:
    fix: str
    kernel: str
    limits: Mapping[str, int]
    """Where the device that it is fixed for is tighter than the GPU."""
    make: Callable[[], Node]
    values: Mapping[str, Any] = field(default_factory=dict)
    """By parameter: scalars, and the contents of buffers that cannot be random."""
    shapes: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """By parameter, for the other buffers of symbolic shape."""


def attention(
    fix: str, kind: str, width: int, dtype: str, limits: Mapping[str, int], batch: int, keys: int
) -> Case:
    queries, pages = 1 if kind == "decode" else keys, keys // PAGE_SIZE
    starts, tokens = np.arange(batch + 1), batch * queries
    values = {
        "q_indptr": starts * queries,
        "kv_indptr": starts * keys,
        **dict.fromkeys(("page_indptr", "page_table_indptr"), starts * pages),
        **dict.fromkeys(
            ("page_values", "page_table_values"),
            np.random.default_rng(0).permutation(batch * pages),
        ),
        "length_info": [PAGE_SIZE] * batch,
        "k_rope_pos_offset": [0] * batch,
        "q_rope_position": np.tile(np.arange(keys - queries, keys), batch),
        "causal": 1,
        "rotary_mode": 0,
        "rope_scale": 1.0,
        "rope_theta": 10000.0,
        "sm_scale": width**-0.5,
    }
    shapes = {
        **dict.fromkeys(("q", "Q", "output"), (tokens, HEADS[1], width)),
        **dict.fromkeys(("k", "v"), (batch * keys, HEADS[0], width)),
        "pages": (batch * pages, 2, HEADS[0], PAGE_SIZE, width),
        "lse": (tokens, HEADS[1]),
    }
    make = partial(getattr(templates, kind), width, dtype, TARGET, heads=HEADS)
    name = {"prefill": "paged prefill", "ragged": "ragged prefill", "decode": "decode"}[kind]
    kernel = f"{name}, {dtype}, heads of {width}, {batch} x {keys} tokens"
    return Case(fix, kernel, limits, make, values, shapes)


def operator(apply: Callable[..., Node], *inputs: tuple[Any, ...]) -> Callable[[], Node]:
    """The one function that TVM's default GPU pipeline makes of a Relax operator."""

    def make() -> Node:
        module = templates.scheduled(apply, *inputs, target=TARGET)
        (function,) = (f for f in module.functions.values() if isinstance(f, tirx.PrimFunc))
        return function

    return make


def cases() -> list[Case]:
    op, retile = relax.op, partial(attention, "retile-attention")
    threads, no_z, buffers = {"threads_per_block": 256}, {"grid_z": 1}, {"storage_buffers": 8}
    shared_16k, shared_32k = ({"shared_bytes": n, "shared_opt_in_bytes": n} for n in (2**14, 2**15))
    states = dict.fromkeys(("V", "V_other"), (4096, 32, 128))
    states |= dict.fromkeys(("S", "S_other"), (4096, 32))
    square, half = (4096, 4096), "float16"
    return [
        retile("prefill", 128, half, shared_16k, 4, 1024),
        retile("prefill", 256, half, shared_16k, 4, 1024),
        retile("prefill", 128, "float32", shared_16k, 4, 1024),
        retile("prefill", 256, "float32", shared_32k, 4, 1024),
        retile("ragged", 128, half, shared_16k, 4, 1024),
        retile("decode", 128, half, threads, 1, 2048),
        retile("decode", 128, half, threads, 64, 2048),
        Case(
            "fold-threads",
            "merge of attention states, float16, 4096 x 32 x 128",
            threads,
            partial(templates.merge, 128, half, TARGET, heads=32),
            shapes=states,
        ),
        Case("fold-threads", "add, 4096 x 4096", threads, operator(op.add, square, square)),
        Case(
            "fold-threads",
            "softmax, 4096 x 4096",
            {"threads_per_block": 128},
            operator(op.nn.softmax, square),
        ),
        Case("fold-threads", "sum of rows, 4096 x 4096", threads, operator(sum_rows, square)),
        Case(
            "fold-grid",
            "batched matrix product, 32 x 512 x 512 x 512",
            {"grid_y": 1},
            operator(op.matmul, (32, 512, 512), (32, 512, 512)),
        ),
        Case("fold-grid", "argsort, 8 x 32000", no_z, operator(op.argsort, (8, 32000))),
        Case("fold-grid", "argsort, 1 x 128256", no_z, operator(op.argsort, (1, 128256))),
        attention("pack-buffers", "prefill", 128, half, buffers, 4, 1024),
        attention("pack-buffers", "decode", 128, half, buffers, 1, 2048),
        attention("pack-buffers", "decode", 128, half, buffers, 64, 2048),
        Case(
            "pack-buffers",
            "sum of 12 tensors, 1024 x 4096",
            buffers,
            operator(add_all, *[(1024, 4096)] * 12),
        ),
    ]


def sum_rows(x: Node) -> Node:
    return relax.op.sum(x, axis=-1)


def add_all(*terms: Node) -> Node:
    return reduce(relax.op.add, terms)


def fixed(function: Node, case: Case) -> tuple[Node, list[str]]:
    """The function after the case's fix and no other, and what that changed."""
    descriptor = {
        "id": "tighter",
        "extends": GPU,
        "sources": {"benchmark": {"title": "Made up for a benchmark", "basis": "inferred"}},
        "limits": dict(case.limits),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tighter.yaml")
        path.write_text(json.dumps(descriptor))
        result = capdb.fix(function, path)
    assert {step.fix for step in result.steps} == {case.fix}, (result.steps, result.declined)
    assert result.report.ok, result.report
    return result.module, [effect for step in result.steps for effect in step.effects]


def build(function: Node) -> tuple[Node, str]:
    """The host function while it still takes buffers, and the source, both from one real build."""
    hosts = []

    @tvm.instrument.pass_instrument
    class KeepHost:
        def run_before_pass(self, module: tvm.IRModule, info: Any) -> None:
            if info.name.endswith("MakePackedAPI"):
                hosts.append(module["main"])

    module = tvm.IRModule({"main": function.with_attr("global_symbol", "main")})
    with source_only(), tvm.transform.PassContext(instruments=[KeepHost()]):
        (kernels,) = tirx.build(module, TARGET).imports
    return hosts[0], str(kernels.inspect_source())


def arguments_for(function: Node, case: Case) -> list[Array]:
    arguments = []
    for param in function.params:
        name, dtype = str(param.name), str(ir.dtype_of(param))
        if name in case.values:
            arguments.append(np.array(case.values[name], dtype))
        else:
            shape = case.shapes.get(name) or tuple(map(int, param.ty.shape))
            arguments.append(np.zeros(shape, dtype))
    return arguments


def plan(function: Node, arguments: list[Array]) -> dict[str, Any]:
    """Follows the host code. Buffers are numbered as the arguments are, and then scratch."""
    host, source = build(function)
    arrays, launches = list(arguments), []

    def describe(value: Array) -> dict[str, Any]:
        if not value.ndim:
            return {"dtype": str(value.dtype), "value": value.item()}
        if not any(np.may_share_memory(value, each) for each in arrays):
            arrays.append(value)
        return {"buffer": [np.may_share_memory(value, each) for each in arrays].index(True)}

    def launch(name: str, values: list[Array], axes: dict[str, int]) -> None:
        launches.append(
            {
                "kernel": name,
                "grid": [axes.get(f"blockIdx.{axis}", 1) for axis in "xyz"],
                "block": [axes.get(f"threadIdx.{axis}", 1) for axis in "xyz"],
                "shared_bytes": axes.get("tirx.use_dyn_shared_memory", 0),
                "arguments": [describe(np.asarray(each)) for each in values],
            }
        )

    execute(host, arguments, launch)
    scratch = [each.nbytes for each in arrays[len(arguments) :]]
    return {"source": source, "scratch_bytes": scratch, "launches": launches}


def export(case: Case) -> dict[str, Any]:
    before = case.make()
    assert capdb.check(before, GPU).ok, "the original does not fit the GPU"
    after, effects = fixed(before, case)
    arguments = arguments_for(before, case)
    return {
        "fix": case.fix,
        "kernel": case.kernel,
        "effects": effects,
        "arguments": [
            {
                "dtype": str(each.dtype),
                "shape": each.shape,
                "values": each.tolist() if str(param.name) in case.values else None,
            }
            for param, each in zip(before.params, arguments, strict=True)
        ],
        "before": plan(before, arguments),
        "after": plan(after, arguments),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for number, case in enumerate(cases()):
        exported = export(case)
        (folder / f"{number:02}-{case.fix}.json").write_text(json.dumps(exported))
        print(f"{case.fix}: {case.kernel}: {', '.join(exported['effects'])}", flush=True)


if __name__ == "__main__":
    main()
