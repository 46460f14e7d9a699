"""The operations whose result differs from one GPU language to the next."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

_DIVISIONS = ("Div", "Mod", "FloorDiv", "FloorMod")


def undefined_in(
    operation: str, operands: Sequence[NDArray[Any]], result: NDArray[Any]
) -> Iterator[tuple[str, NDArray[Any]]]:
    """What may be undefined about it, and for which threads it is."""
    if not operation:
        return
    last, is_integer = operands[-1], result.dtype.kind in "iu"
    if operation in ("LShift", "RShift"):
        yield "shifts by more bits than there are", (last < 0) | (last >= 8 * result.itemsize)
    elif operation in _DIVISIONS and is_integer:
        yield "divides an integer by zero", last == 0
    elif operation == "Cast" and is_integer and last.dtype.kind not in "biu":
        limits, number = np.iinfo(result.dtype), last.astype(np.float64)
        fits = (number > limits.min - 1) & (number < limits.max + 1)
        yield f"converts a float that does not fit to {result.dtype}", ~fits
    elif operation in ("Min", "Max") and result.dtype.kind not in "biu":
        yield "takes the least or greatest of a NaN", np.isnan(operands[0]) | np.isnan(last)
    elif operation == "pow":
        # C has a result for whole exponents, and WGSL has none.
        yield "raises a number that is not positive to a power", operands[0] <= 0
    if result.dtype.kind not in "biu" and operation not in ("Cast", "Min", "Max"):
        # WGSL may give anything in place of a NaN or an overflow.
        were_finite = np.logical_and.reduce(np.broadcast_arrays(*map(np.isfinite, operands)))
        yield "computes an infinity or a NaN", were_finite & ~np.isfinite(result)
