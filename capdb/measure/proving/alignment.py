"""Vector stores that start out of line. TVM checks where its vector loads start, but not these."""

from collections.abc import Iterator

import tvm
from tvm import tirx

from capdb.facts import Doubt, Obligation
from capdb.ir import nodes as ir
from capdb.ir.nodes import Node
from capdb.measure.proving import terms as t
from capdb.measure.proving.expressions import Trace
from capdb.measure.proving.paths import Walk
from capdb.measure.proving.questions import Questions
from capdb.measure.proving.terms import Origin

_WIDEST_STORE = 16


def find_misaligned_stores(vectorized: Node) -> list[list[Obligation]]:
    """By kernel, or nothing if each store is plainly aligned."""
    if not any(map(_doubtful_step, ir.find_all(vectorized.body, tirx.BufferStore))):
        return []
    walk = Walk(vectorized)
    questions = Questions(walk.reader.unknowns)
    return [list(_in_kernel(kernel, walk, questions)) for kernel in walk.kernels]


def _doubtful_step(store: Node) -> int | None:
    """The number of elements that its start must be a multiple of, unless it plainly is."""
    if not len(store.indices) or not ir.is_run(index := store.indices[-1]):
        return None
    lanes, dtype = ir.element_dtype(index).lanes, ir.element_dtype(store.buffer)
    if lanes & (lanes - 1) or dtype.lanes > 1 or ir.scope_of(store.buffer) == "local":
        return None
    step = min(lanes, 8 * _WIDEST_STORE // max(dtype.bits, 8))
    known = tvm.sym.Analyzer().modular_set(index.base)
    return step if known.coeff % step or known.base % step else None


def _in_kernel(kernel: Trace, walk: Walk, questions: Questions) -> Iterator[Obligation]:
    zero = t.constant(0)
    for access in kernel.accesses:
        step = access.verb == "writes" and _doubtful_step(access.node)
        if not step:
            continue
        lanes = ir.element_dtype(access.node.indices[-1]).lanes
        offset = t.arithmetic("mod", access.position, t.constant(step))
        failure = [*access.path, t.equal(kernel.lanes[lanes], zero), t.less(zero, offset)]
        if questions.is_possible(failure):
            size = max(ir.element_dtype(access.buffer).bits // 8, 1)
            needs_data = bool(questions.unknowns.among(access.position.symbols, Origin.DATA))
            draft = Obligation(
                "aligned",
                walk.name_of(access.buffer),
                f"stores {lanes * size} bytes at $subject[$w0], which is not aligned to "
                f"{step * size} bytes" + ", for some arguments or data" * needs_data,
                doubt=Doubt.MAY_BE_HARMLESS if needs_data else None,
                location=walk.place_of(access),
            )
            yield questions.keep(draft, failure, access.path, access.position.text)
