"""Built modules in memory, read through the blob that exporting them would write."""

import sys
from collections.abc import Iterator
from typing import Any

from capdb.errors import InputError
from capdb.languages.binary import UnreadableError
from capdb.readers.built.library import Library


def library_of(obj: object) -> Library | None:
    """None unless `obj` is what tvm.compile, relax.build or tirx.build return, or a part of it."""
    # Whoever holds a built module has imported TVM already.
    tvm, ffi = sys.modules.get("tvm"), sys.modules.get("tvm_ffi")
    if tvm is None or ffi is None:
        return None
    module = obj.mod if isinstance(obj, tvm.runtime.Executable) else obj
    if not isinstance(module, ffi.Module):
        return None
    from capdb.readers.built.assembly import from_images

    pack = tvm.get_global_func("runtime.ModulePackImportsToTensor")
    try:
        return from_images((pack(part).numpy().tobytes() for part in _exportable(module)), None)
    except UnreadableError as error:
        raise InputError(f"the built module: {error}") from None


def _exportable(module: Any) -> Iterator[Any]:
    """A library that has been loaded cannot be saved again, but the modules it imports can."""
    if module.is_binary_serializable() or module.is_compilation_exportable():
        yield module
    else:
        for imported in module.imports:
            yield from _exportable(imported)
