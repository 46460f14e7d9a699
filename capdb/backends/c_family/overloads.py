"""Judges the arguments with which a kernel's author calls a function of C.

TVM passes on what the author wrote, and a compiler may find no overload, or several.
"""

from collections.abc import Sequence

from capdb.backends.c_family.functions import spellings
from capdb.backends.fault import Case
from capdb.facts.dtypes import Dtype
from capdb.facts.vocabulary import Api

_OF_TWO = ("atan2", "copysign", "dot", "fmax", "fmin", "fmod", "hypot", "ldexp", "max", "min")
_COUNTS = dict.fromkeys((*_OF_TWO, "nextafter", "pow"), 2)
_COUNTS |= dict.fromkeys(("clamp", "fma", "mad", "select"), 3)
_OF_INTEGERS = ("abs", "clz", "popcount")
_OF_ANY_NUMBER = ("clamp", "max", "min")
_HALVES = ("float16", "bfloat16")
_FLOATS = (*_HALVES, "float32", "float64")


def check_arguments(name: str, dtypes: Sequence[Dtype], api: Api) -> Case | None:
    function = spellings(api).get(name)
    if function is None or function == "barrier":
        return None
    count = _COUNTS.get(function, 1)
    if count == 1 and len(dtypes) != 1:
        return Case(f"calls {name} with {len(dtypes)} arguments, not one")
    if len(dtypes) == count and _has_overload(name, function, dtypes, api):
        return None
    return Case(f"{name} on {' and '.join(map(str, dtypes)) or 'nothing'}", is_doubt=True)


def _has_overload(name: str, function: str, dtypes: Sequence[Dtype], api: Api) -> bool:
    first, last = dtypes[0], dtypes[-1]
    if name.endswith(f"{function}f"):
        return all(each.is_integer or each.scalar in _FLOATS for each in dtypes)  # No overloads.
    # nvcc finds several overloads that a half converts to.
    is_float = first.scalar in _FLOATS and not (api == Api.CUDA and first.scalar in _HALVES)
    if function == "ldexp":
        return is_float and last == Dtype("int32", 32, first.lanes)
    if function == "select":
        if api == Api.METAL:
            return first == dtypes[1] and last.scalar == "bool"
        is_as_wide = (last.bits, last.lanes) == (first.bits, first.lanes)
        return first == dtypes[1] and last.is_integer and is_as_wide
    if len(set(dtypes)) > 1 or (first.scalar == "bool" and api != Api.CUDA):
        return False
    if function in _OF_INTEGERS:
        is_ambiguous = api == Api.CUDA and name == "abs" and first.scalar in ("uint32", "uint64")
        return first.is_integer and not is_ambiguous
    if function in _OF_ANY_NUMBER:
        return first.is_integer or first.scalar in _FLOATS
    return first.scalar in _HALVES if name == f"h{function}" else is_float
