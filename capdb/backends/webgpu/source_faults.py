"""What TVM writes without complaint, but a WGSL compiler does not accept."""

from collections.abc import Iterator, Sequence

from capdb.backends.backend import Backend
from capdb.backends.fault import (
    Effect,
    Example,
    Form,
    fault,
)
from capdb.backends.webgpu import other_terms
from capdb.facts import Hazard
from capdb.languages.wgsl import check_source


def parse(_: str, text: str) -> list[Hazard]:
    return check_source(text)


@fault(
    "wgsl-invalid", Effect.REFUSED, Form.SOURCE,
    Example("webgpu-default", "for loop in range(9):\n    B[i] += A[i + loop]"),
    other_terms.RENAME, other_terms.WGSL_POINTERS, other_terms.EXACT_REMAINDERS,
    other_terms.BOOLS_AS_INTEGERS,
)  # fmt: skip
def _invalid(found: Sequence[Hazard], _: Backend) -> Iterator[str]:
    """The source has a name, a type or a function that WGSL does not take."""
    return (each.detail for each in found if each.kind == "invalid_source")


@fault(
    "wgsl-non-finite-constant", Effect.REFUSED, Form.SOURCE,
    Example("webgpu-default", 'B[i] = T.max(A[i], T.float32("-inf"))'),
    fix="hide-constants", kind="invalid_literal",
)  # fmt: skip
def _non_finite(found: Sequence[Hazard], _: Backend) -> Iterator[str]:
    """WGSL works out constants as it compiles, and has no infinity and no NaN."""
    return (each.detail for each in found if each.kind == "invalid_literal")


FAULTS = (_invalid, _non_finite)
