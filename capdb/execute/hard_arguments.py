"""Values on which a wrong rewrite shows, and the parameters that may take them."""

import math
from collections.abc import Callable
from typing import Any

import ml_dtypes
import numpy as np
import tvm
import tvm_ffi
from tvm import tirx

from capdb.ir import editing as ed
from capdb.ir import nodes as ir
from capdb.ir.nodes import Node
from capdb.ir.numpy_evaluation import Array

Values = Callable[[np.random.Generator, np.dtype[Any], int], Array]
"""Makes so many values for a type."""

_MOST_DISTINCT = 65521
"""Larger buffers repeat their values. It is prime, so that rows still differ."""
_FLOAT16_EDGES = (65504.0, 65519.0, 65520.0, 65536.0, 2049.0, 2.0**-14, 2.0**-24, 2.0**-26)


def small(random: np.random.Generator, dtype: np.dtype[Any], count: int) -> Array:
    """Of both signs, with many zeros, whole numbers and halves."""
    if dtype.kind in "iu":
        values = random.integers(-40 * (dtype.kind == "i"), 40, count)
    else:
        halves = random.integers(-8, 9, count) / 2
        values = np.where(random.random(count) < 0.5, halves, random.uniform(-4, 4, count))
    return np.where(random.random(count) < 0.125, 0, values)


def large(random: np.random.Generator, dtype: np.dtype[Any], count: int) -> Array:
    """Integers of every length, and floats on both sides of float16's range."""
    if dtype.kind in "iu":
        limits = np.iinfo(dtype)
        lengths = random.integers(0, limits.bits, count, dtype)
        return np.asarray(random.integers(limits.min, limits.max, count, dtype, True) >> lengths)
    most = min(20, math.log2(ml_dtypes.finfo(dtype).max) / 2)
    return np.asarray(random.choice((-1, 1), count) * 2 ** random.uniform(-most / 2, most, count))


def extreme(random: np.random.Generator, dtype: np.dtype[Any], count: int) -> Array:
    """The ends of the type and of narrower ones, among small values."""
    if dtype.kind in "iu":
        limits = np.iinfo(dtype)
        powers = (sign * 2**n for n in (0, 7, 8, 15, 16, 24, 31, 32, 63, 64) for sign in (1, -1))
        near = (power + step for power in powers for step in (-2, -1, 0, 1))
        fitting = {n for n in near if limits.min <= n <= limits.max}
        ends = np.array(sorted(fitting, key=abs, reverse=True), dtype)
    else:
        floats = ml_dtypes.finfo(dtype)
        most, least = float(floats.max), float(floats.smallest_normal)
        sizes = [n for n in (most, most / 2, least, 2.0**31, *_FLOAT16_EDGES) if least <= n <= most]
        ends = np.array([sign * n for n in sizes for sign in (1, -1)])
    others = small(random, dtype, count // 2).astype(ends.dtype)
    return random.permutation(np.concatenate([np.resize(ends, count - others.size), others]))


def harden(
    argument: Any, dtype: np.dtype[Any], values: Values, specials: list[float], seed: int
) -> Any:
    """Like the argument, with other values. A float also takes the `specials`."""
    if dtype.kind == "b":
        return argument
    random, count = np.random.default_rng(seed), min(np.size(argument), _MOST_DISTINCT)
    made = values(random, dtype, count)
    if specials and dtype.kind not in "iu":
        made = np.where(random.random(count) < 0.125, random.choice(specials, count), made)
    hard = np.resize(made.astype(dtype), np.shape(argument))
    return hard if isinstance(argument, np.ndarray) else hard.item()


def tested_for(function: Node) -> list[float]:
    """NaN and the infinities, if it tests for them. Others need not handle them."""
    body, tests = function.body, ir.find_all(function.body, tirx.EQ, tirx.NE)
    floats = [each for each in tests if "float" in ir.element_dtype(each.a).scalar]
    nan = ed.calls_named(body, "isnan", "isfinite") or any(
        tvm_ffi.structural_equal(each.a, each.b) for each in floats
    )
    infinity = ed.calls_named(body, "isinf", "isfinite") or any(
        math.isinf(each.value) for each in ir.find_all(floats, tirx.FloatImm)
    )
    return [math.nan] * bool(nan) + [math.inf, -math.inf] * bool(infinity)


def steering(function: Node) -> tuple[set[int], set[int]]:
    """The positions of the parameters that say where it reads; where it writes or how it loops."""
    body = function.body
    stores = ir.find_all(body, tirx.BufferStore)
    flows = [(each.buffer, each.value) for each in stores]
    flows += [(each.var, each.value) for each in ir.find_all(body, tirx.Bind, tirx.Let)]
    flows += [(each.buffer, each.data) for each in ir.find_all(body, tirx.DeclBuffer)]
    for realize in ir.find_all(body, tvm.s_tir.SBlockRealize):
        flows += zip((a.var for a in realize.block.iter_vars), realize.iter_values, strict=True)
    sources = [(ir.identity(target), _variables(value)) for target, value in flows]

    def reaching(expressions: list[Node]) -> set[int]:
        found, count = _variables(expressions), -1
        while count != (count := len(found)):
            found = found.union(*(read for target, read in sources if target in found))
        return {at for at, param in enumerate(function.params) if ir.identity(param) in found}

    loops = [ir.own_expressions(each) for each in ir.find_all(body, tirx.For, tirx.While)]
    loops += [[each.value] for each in ir.find_all(body, tirx.AttrStmt) if ir.thread_tag(each)]
    return (
        reaching([each.indices for each in ir.find_all(body, tvm.ir.TensorLoad)]),
        reaching([*loops, *(each.indices for each in stores)]),
    )


def _variables(root: Node) -> set[int]:
    return set(map(ir.identity, ir.find_all(root, tirx.Var)))
