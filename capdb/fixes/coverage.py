"""Whether a block's loops run over all of its axes, as a schedule's do."""

import math

import numpy as np
from tvm import tirx

from capdb.ir import nodes as ir
from capdb.ir.nodes import Node
from capdb.ir.numpy_evaluation import NumpyEvaluator

_SAMPLE_SIZE = 331
"""For each shape variable: off every tile's multiple, and more than one tile."""


def covers(
    realize: Node, loops: list[Node], places: list[tuple[Node, Node]], summed: Node | None
) -> bool:
    """Whether each index in `places` takes all values below its extent, and no term comes twice."""
    evaluate = NumpyEvaluator()
    for var in ir.find_all([*loops[:1], *(extent for _, extent in places)], tirx.Var):
        evaluate.values[ir.identity(var)] = np.array(_SAMPLE_SIZE)
    rounds = {
        ir.identity(each.loop_var): evaluate(each.min) + np.arange(int(evaluate(each.extent)))
        for each in loops
    }
    axes = (ir.identity(axis.var) for axis in realize.block.iter_vars)
    bindings = dict(zip(axes, realize.iter_values, strict=True))

    def loops_in(expr: Node) -> set[int]:
        return rounds.keys() & set(map(ir.identity, ir.find_all(expr, tirx.Var)))

    def visits(index: Node, extent: Node) -> np.ndarray:
        """How often its own loops bring the index to each value."""
        binding, size = bindings.get(ir.identity(index), index), int(evaluate(extent))
        own = loops_in(binding)
        evaluate.values |= zip(own, np.ix_(*(rounds[key] for key in own)), strict=True)
        return np.bincount(evaluate(binding).ravel().clip(-1, size) + 1, minlength=size + 2)[1:-1]

    counts = [visits(index, extent) for index, extent in places]
    if summed is not None:
        repeating = rounds.keys() - loops_in(realize.iter_values)
        counts.append(visits(summed.var, summed.dom.extent) == 1)
        if any(len(rounds[key]) > 1 for key in repeating):
            return False
    moving = loops_in([bindings.get(ir.identity(index), index) for index, _ in places])
    elements = math.prod(map(len, counts[: len(places)]))
    return all(map(np.all, counts)) and math.prod(len(rounds[key]) for key in moving) >= elements
