"""Constants that a compiler refuses, though the same values are fine at run time."""

import math

from tvm import tirx

from capdb.fixes.definition import Fix, Problem
from capdb.ir.literals import with_hidden_literals
from capdb.ir.nodes import Node


def hide_constants(function: Node, _: Problem) -> Node:
    return with_hidden_literals(function, _is_unwritable)


def _is_unwritable(literal: Node) -> bool:
    if isinstance(literal, tirx.FloatImm):
        return not math.isfinite(literal.value)
    return bool(literal.value == -(2**31))


FIXES = (
    Fix(
        "hide-constants",
        "Works out constant expressions, and builds infinities, NaNs and the least int32 from "
        "their bits at run time.",
        hide_constants,
        after=("narrow-unproven", "respell", "split-vectors"),
    ),
)
