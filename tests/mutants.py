"""Breaks scheduled operators, and holds `out-of-bounds` to a run of each with NumPy.

`PYTHONPATH=tests:examples python -m mutants FIRST COUNT` prints the figures.
"""

import random
import sys
from collections import Counter
from functools import cache

import numpy as np
import tvm
from tvm import te, tirx, topi
from tvm.s_tir import dlight

import capdb
from capdb.execute.serial import execute
from capdb.facts.formulas import interval
from capdb.ir import editing as ed
from capdb.ir import nodes as ir
from capdb.ir.explicit import to_explicit
from capdb.ir.numpy_evaluation import OutOfRangeError
from capdb.ir.sizes import SizeReader

DEVICE, SIZES = "adreno-740-opencl", (1, 7, 37)
WEIGHTS = te.placeholder((24, 40), "float32", "w")
OPERATORS = {
    "softmax": topi.nn.softmax,
    "transpose": topi.transpose,
    "row sums": lambda x: topi.sum(x, axis=1),
    "column maxima": lambda x: topi.max(x, axis=0),
    "pad": lambda x: topi.nn.pad(x, [1, 2], [2, 1]),
    "concatenate": lambda x: topi.concatenate([x, x], axis=1),
    "flip": lambda x: topi.flip(x, axis=1),
    "product": lambda x: topi.nn.matmul(x, WEIGHTS),
}


@cache
def scheduled(name, is_symbolic):
    x = te.placeholder((tirx.Var("n", "int32") if is_symbolic else 37, 24), "float32", "x")
    tensors = [x, *[WEIGHTS] * (name == "product"), OPERATORS[name](x)]
    module = tvm.IRModule({"main": te.create_prim_func(tensors)})
    gpu = dlight.gpu
    rules = gpu.Matmul(), gpu.Reduction(), gpu.GeneralReduction(), gpu.Transpose(), gpu.Fallback()
    with capdb.get_device(DEVICE).target():
        return to_explicit(dlight.ApplyDefaultSchedule(*rules)(module)["main"])


def _changes(node, rng):
    if isinstance(node, tirx.IfThenElse):
        return node.then_case
    if isinstance(node, tirx.LT):
        return tirx.LE(node.a, node.b)
    if isinstance(node, tirx.For):
        is_vector = node.kind == tirx.ForKind.VECTORIZED
        return node if is_vector else ed.replace(node, extent=node.extent + 1)
    indices = list(node.indices)
    if indices:
        indices[rng.randrange(len(indices))] += rng.choice([-1, 1])
    if isinstance(node, tirx.BufferStore):
        return tirx.BufferStore(node.buffer, node.value, indices)
    return ed.load(node.source, *indices)


def mutant(seed):
    """Drops a guard, loosens a comparison, lengthens a loop or shifts an index."""
    rng = random.Random(seed)
    function = scheduled(rng.choice(list(OPERATORS)), rng.random() < 0.5)
    kinds = (tirx.IfThenElse, tirx.LT, tirx.For, tirx.BufferStore, tvm.ir.TensorLoad)
    count, seen = len(ir.find_all(function.body, *kinds)), iter(range(10**6))
    chosen = rng.randrange(count)
    return ed.rewrite(function, (kinds, lambda x: _changes(x, rng) if next(seen) == chosen else x))


def goes_outside(function, n):
    reader = SizeReader(function.params)
    shapes = [
        [interval(reader.read(each), {"n": (n, n)})[0] for each in param.ty.shape]
        for param in function.params
    ]
    try:
        execute(function, [np.ones(shape, "float32") for shape in shapes])
    except OutOfRangeError:
        return True
    return False


def outcome(seed):
    function = mutant(seed)
    report = capdb.check(function, DEVICE, bounds={"n": SIZES[-1]}, cache=False)
    found = [each for each in report.findings if each.rule == "out-of-bounds"]
    errors = [each for each in found if each.severity == "error"]
    if not report.analyzed:
        return "not analyzed"
    if errors:
        is_real = all(goes_outside(function, each.witness.get("n", SIZES[-1])) for each in errors)
        return "caught" if is_real else "false error"
    if any(goes_outside(function, n) for n in SIZES):
        return found[0].severity.value if found else "missed"
    return f"sound, but {found[0].severity}" if found else "sound"


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    outcomes = {seed: outcome(seed) for seed in range(first, first + count)}
    print(dict(Counter(outcomes.values())))
    print({seed: each for seed, each in outcomes.items() if each not in ("caught", "sound")})
