"""Expands only some rounds of an unrolled loop, where the others can show nothing new.

Most of a scheduled matrix product is one statement, repeated hundreds of times with other constants
in its indices. While the indices are linear in the loop variables, the corners of the loop nest
hold their extremes, and one step along each loop shows their alignment.

The result computes something else. It is fit for measuring alone, and only while nothing is found
in it: otherwise the function is measured again, in full.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from math import prod

import tvm
from tvm import tirx

from capdb.ir import nodes as ir
from capdb.ir.explicit import apply_passes
from capdb.ir.nodes import Node
from capdb.ir.outline import Outline
from capdb.measure.analyses.unrolling import EXPLICIT

_FLOATS = ("float16", "float32")
_ARITHMETIC = (tirx.Add, tirx.Sub, tirx.Mul, tirx.Min, tirx.Max)
_INDEX_ARITHMETIC = (tirx.Add, tirx.Sub, tirx.Mul, tirx.FloorDiv, tirx.FloorMod)


class NeedsAllRoundsError(Exception):
    """A round that was left out might change a fact."""


@dataclass(frozen=True)
class SampledLoops:
    function: Node
    """Its other loops are still to be expanded by UnrollLoop."""
    shared_reads: frozenset[str]
    """The shared arrays that rounds which were left out would read."""


def sample_loops(function: Node) -> SampledLoops | None:
    """Takes a function that is about to be unrolled with TVM's default settings."""
    marked = _with_loops_marked(function)
    if marked is None:
        return None
    samples: dict[int, Node] = {}
    shared_reads: set[str] = set()
    for kernel in ir.kernel_regions(marked.body):
        for loops, store, read in _Nests(kernel).plain_nests():
            rounds = _telling_rounds([int(loop.extent.value) for loop in loops])
            if 2 * len(rounds) <= prod(int(loop.extent.value) for loop in loops):
                stores = [_in_round(store, loops, each) for each in rounds]
                samples[ir.identity(loops[0])] = tirx.SeqStmt(stores)
                shared_reads |= {ir.name_of(each) for each in read if ir.scope_of(each) == "shared"}
    if not samples:
        return None
    body = ir.rewrite(
        marked.body, (tirx.For, lambda loop: samples.get(ir.identity(loop), loop)), order="pre"
    )
    return SampledLoops(marked.with_body(body, marked.span), frozenset(shared_reads))


def require_variable_indices(outline: Outline, shared_reads: frozenset[str]) -> None:
    """Of an array with constant indices alone, nvcc keeps just the elements that are read."""
    for memory in outline.memories:
        accesses = (*memory.stores, *memory.loads) if memory.name in shared_reads else ()
        if accesses and all(ir.constant(each.indices[-1]) is not None for each in accesses):
            raise NeedsAllRoundsError


def _with_loops_marked(function: Node) -> Node | None:
    """TVM decides which loops to unroll, and is kept from expanding them."""
    attributes = ir.find_all(function.body, tirx.AttrStmt)
    if any(each.attr_key == EXPLICIT and ir.constant(each.value) != 1 for each in attributes):
        return None  # Loops that stay marked could not be told from those to expand.
    body = ir.rewrite(
        function.body,
        (tirx.AttrStmt, lambda each: each.body if each.attr_key == EXPLICIT else each),
    )
    held_back = tirx.AttrStmt(0, EXPLICIT, tirx.IntImm("int32", 0), body)
    return apply_passes(function.with_body(held_back, function.span), tirx.transform.UnrollLoop())


def _telling_rounds(extents: list[int]) -> list[tuple[int, ...]]:
    corners = product(*((0, extent - 1) for extent in extents))
    steps = (
        tuple(int(axis == moved) for axis in range(len(extents)))
        for moved, extent in enumerate(extents)
        if extent > 1
    )
    return sorted({*corners, *steps})


def _in_round(store: Node, loops: list[Node], offsets: tuple[int, ...]) -> Node:
    values = {
        ir.identity(loop.loop_var): tirx.IntImm(loop.loop_var.ty, int(loop.min.value) + offset)
        for loop, offset in zip(loops, offsets, strict=True)
    }
    return ir.rewrite(store, (tirx.Var, lambda var: values.get(ir.identity(var), var)))


def _is_unrolled(stmt: Node) -> bool:
    return (
        type(stmt) is tirx.For
        and stmt.kind == tirx.ForKind.UNROLLED
        and stmt.step is None
        and ir.constant(stmt.min) is not None
        and (ir.constant(stmt.extent) or 0) > 0
    )


@dataclass
class _Nests:
    root: Node
    _arrays: set[int] = field(default_factory=set)
    _counters: set[int] = field(default_factory=set)
    """Thread indices and loop variables. TVM moves arithmetic on any others to the host."""

    def plain_nests(self) -> Iterator[tuple[list[Node], Node, list[Node]]]:
        """Each nest of unrolled loops around one plain store, and the arrays that it reads."""
        inner: set[int] = set()
        for stmt in ir.find_all(self.root, tirx.For, tirx.AttrStmt, tirx.AllocBuffer):
            if type(stmt) is tirx.AllocBuffer:
                is_float = ir.element_dtype(stmt.buffer).scalar in _FLOATS
                if is_float and ir.scope_of(stmt.buffer) in ("local", "shared"):
                    self._arrays.add(ir.identity(stmt.buffer))
            elif type(stmt) is tirx.For:
                self._counters.add(ir.identity(stmt.loop_var))
            elif ir.thread_tag(stmt):
                self._counters.add(ir.identity(ir.thread_var(stmt)))
            if _is_unrolled(stmt) and ir.identity(stmt) not in inner:
                loops = [stmt]
                while _is_unrolled(store := loops[-1].body):
                    loops.append(store)
                inner.update(map(ir.identity, loops))
                if (read := self._arrays_read(store, loops)) is not None:
                    yield loops, store, read

    def _arrays_read(self, store: Node, loops: list[Node]) -> list[Node] | None:
        """None unless it computes a private float from arrays that it reads at one place each."""
        if type(store) is not tirx.BufferStore or ir.scope_of(store.buffer) != "local":
            return None
        loads, pending = [], [store.value]
        while pending:
            kind = type(expr := pending.pop())
            if kind is tvm.ir.TensorLoad:
                loads.append(expr)
            elif kind in _ARITHMETIC:
                pending += [expr.a, expr.b]
            elif kind in (tirx.Cast, tirx.Broadcast):
                pending.append(expr.value)
            elif kind is not tirx.FloatImm:
                return None
            if ir.element_dtype(expr).scalar not in _FLOATS:
                return None
        read = [load.source for load in loads]
        varying = {ir.identity(loop.loop_var) for loop in loops}
        is_plain = (
            len(set(map(ir.identity, read))) == len(read)
            and self._arrays.issuperset(map(ir.identity, (store.buffer, *read)))
            and all(
                self._degree(index, varying) <= 1
                for access in (store, *loads)
                for index in access.indices
            )
        )
        return read if is_plain else None

    def _degree(self, index: Node, varying: set[int]) -> int:
        """0 if it is the same in all rounds, 1 if it is linear in them, and otherwise more."""
        kind = type(index)
        if kind is tirx.IntImm:
            return 0
        if kind is tirx.Var:
            key = ir.identity(index)
            return 1 if key in varying else 0 if key in self._counters else 2
        if kind is tirx.Cast and type(index.value) is tirx.Var:
            is_wide = ir.element_dtype(index).scalar in ("int32", "int64")
            return self._degree(index.value, varying) if is_wide else 2
        if kind is tirx.Ramp:
            return max(self._degree(index.base, varying), 2 * self._degree(index.stride, varying))
        if kind not in _INDEX_ARITHMETIC:
            return 2
        degree = max(self._degree(index.a, varying), self._degree(index.b, varying))
        is_scaled = kind is tirx.Mul and tirx.IntImm in (type(index.a), type(index.b))
        return degree if is_scaled or kind in (tirx.Add, tirx.Sub) else 2 * degree
