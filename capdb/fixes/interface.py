"""Changes to what callers pass and get, and the conversion of arrays to match."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import tvm
from numpy.typing import ArrayLike, NDArray
from tvm import relax, tirx

from capdb.errors import UsageError
from capdb.facts.changes import InterfaceChange
from capdb.ir import nodes as ir
from capdb.ir.nodes import Node


def convert_array(array: ArrayLike, dtype: str, name: str = "the array") -> NDArray[Any]:
    """The array in another type. Raises UsageError if a value would not survive, rounding aside."""
    source = array.numpy() if isinstance(array, tvm.runtime.Tensor) else np.asarray(array)
    with np.errstate(all="ignore"):
        converted = source.astype(dtype)
        if np.issubdtype(converted.dtype, np.floating):
            lost = np.isfinite(source.astype(np.float64)) & ~np.isfinite(converted)
        else:
            lost = converted != source
    if lost.any():
        at = tuple(int(index) for index in np.argwhere(lost)[0])
        raise UsageError(f"{name} holds {source[at]} at {list(at)}, which does not fit {dtype}")
    return converted


def dtypes_in(name: str, kind: Node) -> Iterator[tuple[str, str]]:
    """The name and dtype of each tensor, buffer or scalar in a parameter's type."""
    if isinstance(kind, tvm.ir.TupleType):
        for index, field in enumerate(kind.fields):
            yield from dtypes_in(f"{name}[{index}]", field)
    elif isinstance(kind, relax.TensorType | tirx.BufferType | tvm.ir.PrimType):
        yield name, dtype_name(kind)


def dtype_name(kind: Node) -> str:
    dtype = kind.dtype
    return str(dtype.dtype if isinstance(dtype, tvm.ir.PrimType) else dtype)


def find_changes(before: Node, after: Node) -> list[InterfaceChange]:
    changes = []
    for var, old in sorted(before.functions_items(), key=lambda item: item[0].name_hint):
        name = str(var.name_hint)
        if hasattr(old, "params") and ir.identity(new := after[name]) != ir.identity(old):
            pairs = zip(_signature(old), _signature(new), strict=True)
            changes += [InterfaceChange(name, a[0], a[1], b[1]) for a, b in pairs if a[1] != b[1]]
    return changes


def _signature(function: Node) -> list[tuple[str, str]]:
    parts = [each for param in function.params for each in dtypes_in(str(param.name), param.ty)]
    return parts + (
        list(dtypes_in("return", function.ret_ty)) if isinstance(function, relax.Function) else []
    )


def convert_argument(value: Any, name: str, kind: Node) -> Any:
    if isinstance(kind, tvm.ir.TupleType):
        if len(value) != len(kind.fields):
            raise UsageError(f"{name} takes {len(kind.fields)} values, not {len(value)}")
        fields = enumerate(zip(value, kind.fields, strict=True))
        return [
            convert_argument(item, f"{name}[{index}]", field) for index, (item, field) in fields
        ]
    if isinstance(kind, relax.TensorType | tirx.BufferType):
        return convert_array(value, dtype_name(kind), name)
    return (
        convert_array(value, dtype_name(kind), name).item()
        if isinstance(kind, tvm.ir.PrimType)
        else value
    )
