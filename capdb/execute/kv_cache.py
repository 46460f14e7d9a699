"""Valid page tables and lengths for TVM's own KV cache kernels, known by their parameters."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from capdb.facts.formulas import Formula, Size

_QUERIES = (3, 18)
"""For each of two sequences. Likewise `_KEYS`."""
_KEYS = (21, 39)
_LARGEST_TILE = 128


class Known(NamedTuple):
    values: dict[str, Any]
    """By parameter."""
    sizes: dict[str, int]
    """By shape variable."""


def known_arguments(names: Sequence[str], shapes: Sequence[tuple[Size, ...] | None]) -> Known:
    shape_of = {name: shape for name, shape in zip(names, shapes, strict=True) if shape is not None}
    if {"lse", "output"} <= shape_of.keys() and any(name.endswith("indptr") for name in shape_of):
        values, leading = _attention(shape_of)
    elif "copy_src_dst_pos" in shape_of:
        values = {
            "copy_length_indptr": [0, 2, 3],
            "copy_src_dst_pos": [[5, 7, 20], [1, 2, 17]],
            "batch_size": 2,
        }
        leading = {"pages": 3}
    elif "tgt_page_id" in names:
        values, leading = {"src_page_id": 2, "tgt_page_id": 0, "copy_length": 3}, {"pages": 3}
    elif "position_map" in shape_of:
        values, leading = (
            {"position_map": [4, 0, 11, 2, 9], "layer_id": 0, "apply_rope": 1},
            {"pages": 3},
        )
    else:
        return Known({}, {})
    values = {name: value for name, value in values.items() if name in names}
    sizes: dict[str, int] = {}
    for name, shape in shape_of.items():
        value, lengths = values.get(name), [leading[name]] if name in leading else []
        while isinstance(value, list):
            lengths.append(len(value))
            value = value[0]
        for extent, length in zip(shape, lengths, strict=False):
            if isinstance(extent, Formula) and extent.op == "add":
                extent, length = extent.args[0], length - 1
            if isinstance(extent, Formula):
                sizes.setdefault(extent.name, length)
    return Known(values, sizes)


def _starts(lengths: Sequence[int]) -> list[int]:
    return list(accumulate(lengths, initial=0))


def _attention(shape_of: dict[str, tuple[Size, ...]]) -> tuple[dict[str, Any], dict[str, int]]:
    page_size = shape_of["pages"][-2] if "pages" in shape_of else 16
    assert isinstance(page_size, int)
    queries = _QUERIES if "q_indptr" in shape_of else (1, 1)
    # A tree that is not paged attends to itself.
    lengths = queries if "mn_indptr" in shape_of else _KEYS
    pages = [-(-keys // page_size) for keys in lengths]
    last_page = [(keys - 1) % page_size + 1 for keys in lengths]
    page_ids = list(range(sum(pages), 0, -1))
    is_sliding = len(shape_of.get("length_info", ())) == 2
    # A chain: each token is the child of the one before.
    tree = [[depth, count] for count in queries for depth in range(count)]
    tree += [[0, 0]] * _LARGEST_TILE  # TVM's kernels read a whole tile, past the tree's end.
    values = {
        **dict.fromkeys(("q_indptr", "mn_indptr", "tree_order_indptr"), _starts(queries)),
        **dict.fromkeys(("page_indptr", "page_table_indptr"), _starts(pages)),
        **dict.fromkeys(("page_values", "page_table_values"), page_ids),
        **dict.fromkeys(("mask", "tree_order"), tree),
        "kv_indptr": _starts(lengths),
        "length_info": [last_page, [2, 1], [1, 0]] if is_sliding else last_page,
        "k_rope_pos_offset": [0, 2],
        "q_rope_position": [
            keys - count + i
            for keys, count in zip(lengths, queries, strict=True)
            for i in range(count)
        ],
        "causal": 1,
        "rotary_mode": 1,
        "rope_scale": 1.0,
        "rope_theta": 10000.0,
        "sm_scale": 0.25,
    }
    return values, {"pages": sum(pages) + 1, "k": sum(lengths), "output": sum(queries)}
