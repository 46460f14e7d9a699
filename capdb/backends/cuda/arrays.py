"""Finds which of the static shared arrays in CUDA source nvcc keeps, drops or breaks up."""

import re
from typing import NamedTuple

from capdb.backends.c_family.types import c_type
from capdb.backends.cuda.ptxas_layout import MOST_SPLIT_ELEMENTS, SharedArray
from capdb.facts import Buffer
from capdb.facts.vocabulary import Api
from capdb.languages.c import Variable

_CONSTANT = re.compile(r"[0-9]{1,9}")
_BRACKET = re.compile(r"[\[\]]")
_LONGEST_INDEX = 4000


class _Access(NamedTuple):
    offset: str
    is_store: bool


def kept_arrays(arrays: list[tuple[Variable | None, Buffer]], code: str) -> list[SharedArray]:
    kept = []
    for declared, buffer in arrays:
        kind = c_type(declared.type, Api.CUDA) if declared else None
        if declared is None or kind is None:
            kept.append(SharedArray(buffer.size, 1))
            continue
        accesses = _accesses(declared, code)
        if accesses is not None and all(each.is_store for each in accesses):
            continue
        indices = {each.offset for each in accesses or ()}
        read = None
        if 0 < len(indices) <= MOST_SPLIT_ELEMENTS and all(map(_CONSTANT.fullmatch, indices)):
            read = sorted({int(each.offset) for each in accesses or () if not each.is_store})
        alignment = max(declared.alignment or 1, kind.alignment)
        kept.append(SharedArray(buffer.size, alignment, kind.size, read, kind.lanes > 1))
    return kept


def _accesses(declared: Variable, code: str) -> list[_Access] | None:
    """None if the array is volatile, or is used in any other way than by an index."""
    if "volatile" in declared.qualifiers or len(declared.extents) != 1:
        return None
    name = re.escape(declared.name)
    accesses = []
    for use in re.finditer(rf"{name}(?<![\w.]{name})\b", code):
        before = code[max(use.start() - 200, 0) : use.start()].rpartition(";")[2]
        if "__shared__" in before:
            continue
        if _is_vector_store(before):
            accesses.append(_Access("", is_store=True))
            continue
        end = _index_end(code, use.end())
        if end is None or before.endswith(("&", "&(")):
            return None
        index = re.sub(r"^\(u?int64_t\)", "", code[use.end() + 1 : end - 1])
        accesses.append(_Access(index, code.startswith(" = ", end)))
    return accesses


def _is_vector_store(before: str) -> bool:
    """As in `*(float4*)(tile + i) = ...`, where the cast begins the statement."""
    return re.fullmatch(r"\*\(\w+\*\)\(", before.rpartition("\n")[2].strip()) is not None


def _index_end(code: str, at: int) -> int | None:
    depth = 0
    for bracket in (
        _BRACKET.finditer(code, at, at + _LONGEST_INDEX) if code.startswith("[", at) else ()
    ):
        depth += 1 if bracket[0] == "[" else -1
        if depth == 0:
            return bracket.end()
    return None
