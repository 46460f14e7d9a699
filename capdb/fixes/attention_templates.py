"""TVM's attention templates, run with a tile and a RoPE of capdb's choosing.

This is the adapter for their private names. It runs copies of the template functions with other
globals, so TVM itself is never patched.
"""

from collections.abc import Callable
from importlib import import_module
from types import FunctionType
from typing import Any, NamedTuple

import tvm

from capdb.ir.nodes import Node

_common, _prefill, _decode, _tree = (
    import_module(f"tvm.relax.frontend.nn.llm.{name}")
    for name in ("_kernel_common", "_prefill_kernels", "_decode_kernels", "tree_attn")
)
Rope = Callable[[Node, Node, int, Node, str], tuple[Node, Node, dict[Node, Node]]]
"""From position, index, width, theta and dtype to the cosine, the sine and what they bind."""


class Tile(NamedTuple):
    blocks: int
    load_vector: int
    lanes: int
    warps: int
    queries: int
    keys: int


class Shape(NamedTuple):
    kind: str
    """One of paged, ragged, mla, tree, paged-tree and decode."""
    kv_heads: int
    query_heads: int
    key_width: int
    value_width: int
    dtype: str
    page_size: int = 16
    sliding: bool = False
    window: int = 1024


def is_legal(shape: Shape, tile: Tile) -> bool:
    return bool(
        _common._is_prefill_kernel_config_legal(
            tile.queries, shape.key_width, tile.keys, shape.value_width, tile.load_vector,
            tile.lanes, tile.warps, shape.kind == "mla",
        )
    )  # fmt: skip


def shared_bytes(shape: Shape, tile: Tile) -> int:
    """Before padding."""
    return int(
        _common._get_prefill_shared_memory_usage(
            tile.queries, tile.keys, shape.key_width, shape.dtype, d_v=shape.value_width,
            merged_kv=shape.kind == "mla",
        )
    )  # fmt: skip


def _with_globals(function: Any, **changes: object) -> Any:
    copy = FunctionType(
        function.__code__, {**function.__globals__, **changes}, None, function.__defaults__
    )
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy


def _with_rope(template: Any, rope: Rope | None, **changes: object) -> Any:
    if rope:
        changes["_rope"] = _with_globals(_common._rope, switch_rope_freq_func=lambda _: rope)
    return _with_globals(template, **changes)


def prefill(shape: Shape, tile: Tile, rope: Rope | None) -> Node:
    group = shape.query_heads // shape.kv_heads
    config = (
        tile.blocks,
        tile.load_vector,
        group,
        tile.lanes,
        tile.warps,
        tile.queries,
        shape.key_width,
        tile.keys,
    )
    heads, key, value, dtype = shape[1:3], shape.key_width, shape.value_width, shape.dtype
    target = tvm.target.Target("webgpu")  # Only the choice of tile looks at it.
    calls: dict[str, tuple[Any, ...]] = {
        "paged": (
            _prefill._attention_prefill,
            *heads,
            key,
            dtype,
            shape.sliding,
            {},
            target,
            shape.page_size,
            shape.window,
        ),
        "ragged": (_prefill._attention_prefill_ragged, *heads, key, value, dtype, {}, target),
        "mla": (
            _prefill._attention_prefill_mla,
            heads[1],
            value,
            key - value,
            dtype,
            shape.sliding,
            target,
            shape.page_size,
        ),
        "tree": (_tree.tree_attn, *heads, key, dtype, {}, target),
        "paged-tree": (_tree.tree_attn_with_paged_kv_cache, *heads, key, dtype, {}, target),
    }
    template, *arguments = calls[shape.kind]
    return _with_rope(template, rope, _get_prefill_kernel_config=lambda *_, **__: config)(
        *arguments
    )


def decode(shape: Shape, threads: int, for_adreno: bool, rope: Rope | None) -> Node:
    """Adreno's variant stages half as many keys."""
    limits = {"max_num_threads": threads, "max_threads_per_block": threads}
    target = tvm.target.Target(
        {"kind": "opencl", **limits, **({"device": "adreno"} if for_adreno else {})}
    )
    template = _with_rope(_decode._attention_decode, rope)
    return template(*shape[1:4], shape.dtype, shape.sliding, {}, target, shape.page_size)
