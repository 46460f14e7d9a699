"""Recovers the matrix product that dlight scheduled.

Every block says what an element of its buffer is. Putting those definitions into one another, from
the outputs back, removes all staging and padding and leaves the sum with its epilogue.
"""

from collections.abc import Callable
from typing import NamedTuple

import tvm
import tvm_ffi
from tvm import s_tir, te, tirx

from capdb.fixes.coverage import covers
from capdb.fixes.definition import NotApplicableError
from capdb.ir import editing as ed
from capdb.ir import nodes as ir
from capdb.ir.nodes import Node

_NOT_A_MATMUL = "it is not a matrix product as dlight schedules them"
_LOADS = ("tvm_load_matrix_sync", "simdgroup_load", "tvm_store_matrix_sync", "simdgroup_store")
_FILLS = ("tvm_fill_fragment", "make_filled_simdgroup_matrix")
_PRODUCTS = ("tvm_mma_sync", "simdgroup_multiply_accumulate")


class _Definition(NamedTuple):
    element: Callable[..., Node]
    """From indices to the element, or for a sum, from indices and the summed index to a term."""
    terms: Node | None = None


def recover_matmul(function: Node) -> Node:
    if not function.attrs.get("tirx.is_scheduled") or ir.find_all(
        function.body, tirx.IfThenElse, tirx.While, tirx.Bind
    ):
        raise NotApplicableError(_NOT_A_MATMUL)
    reader = _Reader(function)
    reader.visit(function.body, [], [])
    if sum(each.terms is not None for each in reader.definitions.values()) != 1:
        raise NotApplicableError(_NOT_A_MATMUL)
    tensors = {
        ir.identity(param): te.placeholder(
            list(param.ty.shape), str(ir.element_dtype(param)), param.name
        )
        for param in function.params
        if ir.is_memory(param) and ir.identity(param) not in reader.definitions
    }
    arguments = [
        _output(param, reader.definitions, tensors)
        if ir.identity(param) in reader.definitions
        else tensors.get(ir.identity(param), param)
        for param in function.params
    ]
    return ed.replace(te.create_prim_func(arguments), attrs=function.attrs)


class _Reader:
    def __init__(self, function: Node) -> None:
        self.definitions: dict[int, _Definition] = {}
        self._params = set(map(ir.identity, function.params))
        self._analyzer = tvm.sym.Analyzer()
        self._zeroed: set[int] = set()
        self._transposed: set[int] = set()

    def visit(self, stmt: Node, blocks: list[Node], loops: list[Node]) -> None:
        if isinstance(stmt, tirx.For):
            loops = [*loops, stmt]
            self._analyzer.bind(stmt.loop_var, tvm.ir.Range.from_min_extent(stmt.min, stmt.extent))
        if isinstance(stmt, s_tir.SBlockRealize):
            blocks = [*blocks, stmt]
        if isinstance(stmt, tirx.BufferStore) and len(blocks) == 2:
            self._store(stmt, blocks[-1], loops)
        elif isinstance(stmt, tirx.Evaluate) and len(blocks) > 1:
            self._tile(stmt.value, blocks)
        elif not ir.children(stmt):
            raise NotApplicableError(_NOT_A_MATMUL)
        for child in ir.children(stmt):
            self.visit(child, blocks, loops)

    def _define(self, buffer: Node, definition: _Definition) -> None:
        key = ir.identity(buffer)
        if key in self.definitions or (definition.terms is not None) != (key in self._zeroed):
            raise NotApplicableError(_NOT_A_MATMUL)
        self.definitions[key] = definition

    def _store(self, store: Node, realize: Node, loops: list[Node]) -> None:
        axes = list(realize.block.iter_vars)
        summed = [axis for axis in axes if axis.iter_type == tirx.IterVar.CommReduce]
        places = [(index, at) for at, index in enumerate(store.indices) if ir.constant(index) != 0]
        if (
            len(summed) > 1
            or realize.block.init is not None
            or not all(isinstance(i, tirx.Var) for i, _ in places)
        ):
            raise NotApplicableError(_NOT_A_MATMUL)
        self._require_full_coverage(store, realize, bool(summed))
        value, key = store.value, ir.identity(store.buffer)
        if summed or key in self._params:
            whole = list(zip(store.indices, store.buffer.ty.shape, strict=True))
            if not covers(realize, loops, whole * (key in self._params), next(iter(summed), None)):
                raise NotApplicableError("its loops leave out or repeat a part of the product")
        if (
            isinstance(value, tirx.IntImm | tirx.FloatImm)
            and value.value == 0
            and key not in self._params
            and key not in self.definitions
        ):
            self._zeroed.add(key)
            return
        if summed:
            if not (
                isinstance(value, tirx.Add)
                and getattr(value.a, "source", value).same_as(store.buffer)
                and tvm_ffi.structural_equal(value.a.indices, store.indices)
            ):
                raise NotApplicableError(_NOT_A_MATMUL)
            value, places = value.b, [*places, (summed[0].var, len(store.indices))]
        used = {ir.identity(var) for var, _ in places}
        units = [(axis.var, 0) for axis in axes if ir.identity(axis.var) not in used]
        overwrites = any(
            ir.constant(a.dom.extent) != 1 for a in axes if ir.identity(a.var) not in used
        )
        if overwrites or len(used) < len(places):
            raise NotApplicableError(_NOT_A_MATMUL)

        def element(*indices: Node) -> Node:
            return ed.substitute(value, [*((var, indices[at]) for var, at in places), *units])

        self._define(store.buffer, _Definition(element, summed[0].dom.extent if summed else None))

    def _require_full_coverage(self, store: Node, realize: Node, is_sum: bool) -> None:
        """A predicate may only keep a block inside its buffer, as the output's shape does."""
        if ir.constant(realize.predicate) or not (
            is_sum or ir.identity(store.buffer) in self._params
        ):
            return
        bindings = list(
            zip((axis.var for axis in realize.block.iter_vars), realize.iter_values, strict=True)
        )
        inside = [
            ed.substitute(i, bindings) < n
            for i, n in zip(store.indices, store.buffer.ty.shape, strict=True)
        ]
        with self._analyzer.constraint_scope(self._analyzer.simplify(tirx.all(*inside))):
            if not self._analyzer.can_prove(realize.predicate):
                raise NotApplicableError(
                    "one of its blocks has a predicate that is more than padding"
                )

    def _tile(self, call: Node, blocks: list[Node]) -> None:
        name = ir.op_name(call) if isinstance(call, tvm.ir.Call) else ""
        block = blocks[-1].block
        written = block.writes[0].source
        read = [each.source for each in block.reads if not each.source.same_as(written)]
        if name.endswith(_FILLS):
            self._zeroed.add(ir.identity(written))
        elif name.endswith(_LOADS):
            flag = call.args[-1]
            if ir.constant(flag):  # Metal transposes as it loads.
                self._define(
                    written, _Definition(lambda *at: ed.load(read[0], *at[:-2], at[-1], at[-2]))
                )
                return
            if ir.string_args(call) == ["col_major"]:  # CUDA transposes as it multiplies.
                self._transposed.add(ir.identity(written))
            self._define(written, _Definition(lambda *at: ed.load(read[0], *at)))
        elif name.endswith(_PRODUCTS) and ir.identity(read[0]) not in self._transposed:
            (a, b), dtype = read, ir.element_dtype(written)

            def term(*at: Node) -> Node:
                *batch, i, j, k = at
                right = (j, k) if ir.identity(b) in self._transposed else (k, j)
                return ed.cast(dtype, ed.load(a, *batch, i, k)) * ed.cast(
                    dtype, ed.load(b, *batch, *right)
                )

            self._define(written, _Definition(term, a.ty.shape[-1]))
        else:
            raise NotApplicableError(_NOT_A_MATMUL)


def _output(param: Node, definitions: dict[int, _Definition], tensors: dict[int, Node]) -> Node:
    shape = list(param.ty.shape)

    def expand(
        expr: Node, total: Callable[[Node], Node] | None, axes: list[tuple[Node, Node]]
    ) -> Node:
        def inline(load: Node) -> Node:
            key = ir.identity(load.source)
            if key in tensors:
                return load
            if key not in definitions or (definitions[key].terms is not None and total is None):
                raise NotApplicableError(_NOT_A_MATMUL)
            if total is not None and definitions[key].terms is not None:
                return total(load)
            return expand(definitions[key].element(*load.indices), total, [])

        expanded = ed.rewrite(expr, (tvm.ir.TensorLoad, inline))
        return _onto_tensors(_simplify(expanded, axes), tensors) if axes else expanded

    def element(*at: Node) -> Node:
        at = tuple(getattr(each, "var", each) for each in at)

        def total(load: Node) -> Node:
            definition = definitions[ir.identity(load.source)]
            terms = _without_padding(
                lambda k: expand(definition.element(*load.indices, k), None, []), definition.terms
            )
            k = te.reduce_axis((ed.as_type_of(terms, 0), terms), "k")

            def summed(*inner: Node) -> Node:
                inner = tuple(getattr(each, "var", each) for each in inner)
                indices = [
                    ed.substitute(index, zip(at, inner, strict=True)) for index in load.indices
                ]
                axes = [*zip(inner, shape, strict=True), (k.var, terms)]
                return te.sum(expand(definition.element(*indices, k.var), None, axes), k)

            return te.compute(shape, summed, "product")[at]

        return expand(ed.load(param, *at), total, list(zip(at, shape, strict=True)))

    return te.compute(shape, element, param.name)


def _without_padding(term: Callable[[Node], Node], count: Node) -> Node:
    """Ends a sum where its terms become 0. dlight would stage the inputs past their ends."""
    k = tirx.Var("k", str(ir.dtype_of(count)))
    body = term(k)
    for end in (test.b for test in ir.find_all(body, tirx.LT) if test.a.same_as(k)):
        analyzer = tvm.sym.Analyzer()
        with analyzer.constraint_scope(k >= end):
            rest = analyzer.simplify(body)
        if getattr(rest, "value", None) == 0 and analyzer.can_prove(end <= count):
            return end
    return count


def _simplify(expr: Node, axes: list[tuple[Node, Node]]) -> Node:
    """Removes the tests for padding that no index in range can fail."""
    analyzer = tvm.sym.Analyzer()
    for var, extent in axes:
        if ir.constant(extent) != 1:
            analyzer.bind(
                var, tvm.ir.Range.from_min_extent(ed.as_type_of(var, 0), ed.as_type_of(var, extent))
            )

    def decide(call: Node) -> Node:
        return (
            call.args[1]
            if ir.op_name(call) == "if_then_else" and analyzer.can_prove(call.args[0])
            else call
        )

    return ed.rewrite(expr, (tvm.ir.Call, decide))


def _onto_tensors(expr: Node, tensors: dict[int, Node]) -> Node:
    def read(load: Node) -> Node:
        tensor = tensors.get(ir.identity(load.source))
        return load if tensor is None else tensor(*load.indices)

    return ed.rewrite(expr, (tvm.ir.TensorLoad, read))
