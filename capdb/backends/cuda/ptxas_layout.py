"""Where nvcc and ptxas put a kernel's static shared arrays, as seen with nvcc 13.

Arrays lie in the order declared, each at its alignment, and the last is not padded. An array that
is only indexed by a few constants is broken up, and just the elements that are read stay.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from capdb.facts.formulas import Size, round_up, total

MOST_SPLIT_ELEMENTS = 16
_FIRST_TO_SPLIT_IN_PLACE = 100


class SharedArray(NamedTuple):
    size: Size
    alignment: int
    element_bytes: int = 0
    kept: Sequence[int] | None = None
    """If it is broken up, the indices of the elements that stay."""
    is_of_vectors: bool = False


def splits_in_place(architecture: str) -> bool:
    """From sm_100 on, the elements stay where their array was. Before, they follow all arrays."""
    number = re.search(r"\d+", architecture)
    return number is not None and int(number[0]) >= _FIRST_TO_SPLIT_IN_PLACE


def laid_out(arrays: Sequence[SharedArray], in_place: bool) -> Size:
    """The bytes that they take together."""
    end: Size = 0
    for array in arrays if in_place else sorted(arrays, key=lambda each: each.kept is not None):
        for alignment, size in _pieces(array, in_place):
            end = total(round_up(end, max(alignment, 1)), size)
    return end


def _pieces(array: SharedArray, in_place: bool) -> Iterator[tuple[int, Size]]:
    if array.kept is None:
        yield array.alignment, array.size
    for index in array.kept or ():
        # The older compiler gives a number at an odd index the whole array's alignment.
        as_array = index == 0 or (index % 2 and not (in_place or array.is_of_vectors))
        natural = array.element_bytes * (index & -index)
        yield array.alignment if as_array else min(natural, array.alignment), array.element_bytes
