"""TVM's attention kernels, generated again with smaller tiles."""

from collections.abc import Iterator
from itertools import product

import tvm
import tvm_ffi
from tvm import s_tir, tirx

from capdb.fixes import attention_templates as templates
from capdb.fixes.attention_templates import Rope, Shape, Tile
from capdb.fixes.definition import Fix, NotApplicableError, Problem
from capdb.ir import editing as ed
from capdb.ir import nodes as ir
from capdb.ir.nodes import Node

_RULES = ("shared-memory", "threads-per-block", "block-dimension")
_NOT_A_TEMPLATE = "it is not one of TVM's attention kernels, exactly as TVM generates them"
_POWERS_OF_TWO = (128, 64, 32, 16, 8, 4, 2, 1)


def retile_attention(function: Node, problem: Problem) -> Node:
    """First generates the function as it is, to prove that its arguments were recovered."""
    shape, rope = _shape_of(function), _rope_of(function)
    smaller = _smaller_decodes if shape.kind == "decode" else _smaller_prefills
    candidates = (
        ed.replace(each, attrs=function.attrs) for each in smaller(function, shape, rope, problem)
    )
    fitting = problem.first_that_fits(candidates, *_RULES)
    if fitting is None:
        raise NotApplicableError("not even its smallest tile fits")
    return fitting


def _shape_of(function: Node) -> Shape:
    buffers = {str(p.name).lower(): p for p in function.params if isinstance(p.ty, tirx.BufferType)}
    dims = {name: [ir.constant(n) or 0 for n in each.ty.shape] for name, each in buffers.items()}
    if not (
        {"q", "output", "lse"} <= dims.keys()
        and dims.keys() & {"pages", "k"}
        and len(dims["q"]) == 3
    ):
        raise NotApplicableError(_NOT_A_TEMPLATE)
    if "k" in dims:
        kind, kv_heads, page_size = "tree" if "mask" in dims else "ragged", dims["k"][1], 16
    elif len(dims["pages"]) == 3:
        kind, kv_heads, page_size = "mla", 1, dims["pages"][1]
    else:
        kind = "paged-tree" if "tree_order" in dims else "paged" if "q_indptr" in dims else "decode"
        kv_heads, page_size = dims["pages"][2:4]
    dtype, sliding = str(ir.element_dtype(buffers["q"])), len(dims.get("length_info", ())) == 2
    _, query_heads, key_width = dims["q"]
    return Shape(
        kind, kv_heads, query_heads, key_width, dims["output"][2], dtype, page_size, sliding
    )


def _rope_of(function: Node) -> Rope | None:
    """RoPE's scaling is baked into the body, so its formula is lifted from there."""
    expr = next(iter(ir.find_all(function.body, tirx.Let)), None)
    if expr is None:
        return None
    bindings = []
    while isinstance(expr, tirx.Let):
        bindings.append((expr.var, expr.value))
        expr = expr.body
    params = {str(param.name): param for param in function.params}
    try:
        total = expr.value if isinstance(expr, tirx.Cast) else expr
        cosine, sine, scale, theta = (
            total.a.a,
            total.b.a,
            params["rope_scale"],
            params["rope_theta"],
        )
        index = ir.find_all(total.a.b, tvm.ir.TensorLoad)[0].indices[-1]
    except (AttributeError, KeyError, IndexError):
        raise NotApplicableError(_NOT_A_TEMPLATE) from None

    def rope(
        position: Node, at: Node, _: int, new_theta: Node, __: str
    ) -> tuple[Node, Node, dict[Node, Node]]:
        fresh = {ir.identity(var): tirx.Var(var.name, var.ty) for var, _ in bindings}

        def replace(node: Node, mutator: Node) -> Node:
            if isinstance(node, tirx.Mul) and node.b.same_as(scale):
                return position
            if tvm_ffi.structural_equal(node, index):
                return at
            if isinstance(node, tirx.Var):
                return new_theta if node.same_as(theta) else fresh.get(ir.identity(node), node)
            return mutator.default_mutate(node)

        def moved(node: Node) -> Node:
            return tvm_ffi.structural_mutate(node, [(tvm.ir.Expr, replace)])

        return (
            moved(cosine),
            moved(sine),
            {moved(var): moved(value) for var, value in reversed(bindings)},
        )

    return rope


def _extents(function: Node) -> dict[str | None, int]:
    return {
        ir.thread_tag(loop): ir.constant(loop.extent) or 0
        for loop in reversed(ir.find_all(function.body, tirx.For))
    }


def _is_same(generated: Node, function: Node) -> bool:
    return bool(tvm_ffi.structural_equal(ed.replace(generated, attrs=function.attrs), function))


def _windows(function: Node, shape: Shape) -> list[int]:
    """The sliding window's size is a constant in the mask."""
    if not (shape.sliding and shape.kind == "paged"):
        return [shape.window]
    numbers = [
        int(each.value) for each in ir.find_all(ir.find_all(function.body, tirx.Max), tirx.IntImm)
    ]
    return sorted({shape.window, *numbers} - {0, 1}, reverse=True)[:4]


def _smaller_prefills(
    function: Node, shape: Shape, rope: Rope | None, problem: Problem
) -> Iterator[Node]:
    blocks = ir.find_all(function.body, s_tir.SBlock)
    scores = [each for block in blocks for each in block.alloc_buffers if each.name == "S_smem"]
    extents = _extents(function)
    if not scores or not {"blockIdx.x", "threadIdx.x", "threadIdx.y"} <= extents.keys():
        raise NotApplicableError(_NOT_A_TEMPLATE)
    queries, keys = map(int, scores[0].ty.shape)
    widest = max(
        int(each.extent)
        for each in ir.find_all(function.body, tirx.For)
        if each.kind == tirx.ForKind.VECTORIZED
    )
    for vector, window in product(dict.fromkeys((widest, 2, 4, 8)), _windows(function, shape)):
        old = Tile(
            extents["blockIdx.x"],
            vector,
            extents["threadIdx.x"],
            extents["threadIdx.y"],
            queries,
            keys,
        )
        shape = shape._replace(window=window)
        if (
            vector >= widest
            and templates.is_legal(shape, old)
            and _is_same(templates.prefill(shape, old, rope), function)
        ):
            break
    else:
        raise NotApplicableError(_NOT_A_TEMPLATE)
    return (templates.prefill(shape, tile, rope) for tile in _tiles(shape, old, problem))


def _tiles(shape: Shape, old: Tile, problem: Problem) -> list[Tile]:
    """Those that may fit: the most threads first, and then the largest."""
    most = min(old.lanes * old.warps, problem.limit("threads_per_block") or 2**31)
    vector = min(old.load_vector, problem.limit("vector_lanes") or old.load_vector)
    tiles = (
        Tile(old.blocks, vector, min(threads, 32), -(-threads // 32), queries, keys)
        for threads, queries, keys in product(_POWERS_OF_TWO, repeat=3)
        if threads <= most and queries <= old.queries and keys <= old.keys
    )
    room = problem.limit("shared_bytes") or 2**63
    fitting = [
        each
        for each in tiles
        if templates.is_legal(shape, each) and templates.shared_bytes(shape, each) <= room
    ]
    return sorted(
        fitting,
        key=lambda t: (t.lanes * t.warps, t.queries * t.keys, min(t.queries, t.keys)),
        reverse=True,
    )


def _smaller_decodes(function: Node, shape: Shape, rope: Rope | None, _: Problem) -> Iterator[Node]:
    extents = _extents(function)
    x, y, z = (extents.get(f"threadIdx.{axis}", 1) for axis in "xyz")
    if not any(
        _is_same(templates.decode(shape, x * y * z, adreno, rope), function)
        for adreno in (False, True)
    ):
        raise NotApplicableError(_NOT_A_TEMPLATE)
    group = shape.query_heads // shape.kv_heads
    # TVM halves the heads in a block until they fit, and loses some if that does not divide them.
    heads = [y] + [
        group >> n for n in range(1, group.bit_length()) if group % 2**n == 0 and group >> n < y
    ]
    for rows in sorted({y * n for n in _POWERS_OF_TWO if n <= z} | set(heads), reverse=True):
        yield templates.decode(
            shape, x * rows, rows < y * z and x * rows <= 256 and group == 1, rope
        )


FIXES = (
    Fix(
        "retile-attention",
        "Generates TVM's paged, ragged, sliding-window, tree, MLA or decode attention "
        "again, with the largest tile that fits.",
        retile_attention,
        after=("use-dynamic-shared", "cap-unrolling"),
    ),
)
