"""Makes up seeded arguments for a function."""

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
import tvm
from tvm import tirx

from capdb.execute import kv_cache
from capdb.facts.formulas import Size, display_name, interval, variables
from capdb.ir import nodes as ir
from capdb.ir.nodes import Node
from capdb.ir.numpy_evaluation import Array, CannotRunError, numpy_type
from capdb.ir.sizes import SizeReader

# Odd, and unlike each other, so that a mistaken edge or a swapped axis shows.
_SIZES = (7, 37, 5, 11, 3)
_ROW_LENGTH = 601
"""For the last axis: more than one block of TVM's scans and sorts."""
_NEED_POSITIVE = ("log", "log2", "log10", "log1p", "sqrt", "rsqrt", "pow")
Resize = Callable[[int, int | None], int]
"""From a shape variable's ordinary size and its bound, to another size."""


def steers_accesses(function: Node) -> bool:
    """Whether it takes integers, which may be indices or lengths that have to be valid."""
    written = {ir.identity(each.buffer) for each in ir.find_all(function.body, tirx.BufferStore)}
    dtypes = (ir.dtype_of(param) for param in function.params if ir.identity(param) not in written)
    return any(dtype and dtype.is_integer and dtype.bits >= 32 for dtype in dtypes)


class Layout(NamedTuple):
    shapes: list[tuple[int, ...] | None]
    """By parameter; None for a scalar."""
    given: dict[str, Any]
    """The values that are not free to choose, by parameter: sizes, and valid page tables."""

    @property
    def elements(self) -> int:
        return sum(math.prod(shape) for shape in self.shapes if shape)


def lay_out(function: Node, bounds: Mapping[str, int], resize: Resize | None = None) -> Layout:
    if any(isinstance(param.ty, tvm.ir.PointerType) for param in function.params):
        raise CannotRunError("it takes bare pointers, whose sizes are not known")
    reader = SizeReader(function.params)
    shapes = [
        tuple(map(reader.read, p.ty.shape)) if ir.is_memory(p) else None for p in function.params
    ]
    known = kv_cache.known_arguments([str(param.name) for param in function.params], shapes)
    sizes = _choose_sizes([shape for shape in shapes if shape], bounds, known.sizes, resize)
    concrete = [
        None if shape is None else tuple(interval(extent, sizes)[0] for extent in shape)
        for shape in shapes
    ]
    scalars = {str(param.name) for param in function.params if not ir.is_memory(param)}
    return Layout(
        concrete, {name: sizes[name][0] for name in scalars & sizes.keys()} | known.values
    )


def make_arguments(
    function: Node,
    bounds: Mapping[str, int],
    index_range: int | None,
    seed: int,
    resize: Resize | None = None,
) -> list[Any]:
    """Integers stay below `index_range`; if that is None, below the least leading dimension."""
    (concrete, given), random = lay_out(function, bounds, resize), np.random.default_rng(seed)
    leading = [
        shape[0]
        for p, shape in zip(function.params, concrete, strict=True)
        if shape and not ir.element_dtype(p).is_integer
    ]
    calls = {ir.op_name(call) for call in ir.find_all(function.body, tvm.ir.Call)}
    is_kv_cache = any(isinstance(value, list) for value in given.values())
    positive = not (is_kv_cache or calls.isdisjoint(_NEED_POSITIVE))
    arguments = []
    for param, shape in zip(function.params, concrete, strict=True):
        dtype, name = numpy_type(ir.dtype_of(param)), str(param.name)
        if name in given:
            value = np.array(given[name]).astype(dtype)
        else:
            value = _random(
                random, name, shape or (), dtype, index_range or min(leading, default=100), positive
            )
        arguments.append(value if shape is not None else value.item())
    return arguments


def _choose_sizes(
    shapes: list[tuple[Size, ...]],
    bounds: Mapping[str, int],
    known: dict[str, int],
    resize: Resize | None,
) -> dict[str, tuple[int, int]]:
    chosen = dict(known)
    names = dict.fromkeys(
        name for shape in shapes for extent in shape for name in sorted(variables(extent))
    )
    leading = {name for shape in shapes for extent in shape[:-1] for name in variables(extent)}
    for number, name in enumerate(names):
        size = _SIZES[number % len(_SIZES)] if name in leading else _ROW_LENGTH
        bound = bounds.get(display_name(name))
        size = resize(size, bound) if resize else size
        chosen.setdefault(name, size if bound is None else min(size, bound))
    return {name: (size, size) for name, size in chosen.items()}


def _random(
    random: np.random.Generator,
    name: str,
    shape: tuple[int, ...],
    dtype: np.dtype[Any],
    index_range: int,
    positive: bool,
) -> Array:
    if dtype.kind == "b":
        return np.asarray(random.random(shape) < 0.5)
    if dtype.kind in "iu" and dtype.itemsize < 4:
        return np.asarray(
            random.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, shape, dtype, True)
        )
    if dtype.kind in "iu":
        # Distinct as far as can be, so that a scatter does not collide.
        count = int(np.prod(shape))
        spread = random.permutation(max(count, min(index_range, 2**16)))[:count] % index_range
        return (spread if shape else np.array(min(3, index_range - 1))).reshape(shape).astype(dtype)
    values = random.uniform(
        0.1 if positive or name.startswith(("prob", "uniform")) else -1, 1, shape
    )
    if name.startswith("prob") and shape:
        values /= np.sum(values, axis=-1, keepdims=True)
    return np.asarray(values).astype(dtype)
