"""Reads the files that hold kernels, one module for each format."""

import re
from pathlib import Path
from typing import Any

from capdb.errors import InputError
from capdb.support.files import decode_text, read_bytes
from capdb.support.tvm_version import import_tvm

_COMPILED = (".so", ".wasm", ".tar", ".dll", ".dylib", ".o", ".wgsl", ".cl", ".cu", ".metal")


def no_kernel_error(path: Path) -> InputError:
    return InputError(
        f"{path}: no kernel in it; it needs a PrimFunc or an IRModule at its top level"
    )


def read_modules(path: Path) -> dict[str, Any]:
    """The file's IRModules, by the name that the file gives them, loaded in this process."""
    return parse_modules(path, read_source(path))


def read_source(path: Path) -> str:
    return decode_text(source_bytes(path), path)


def source_bytes(path: Path) -> bytes:
    if path.is_dir():
        raise InputError(f"{path}: a folder; name the files to check")
    if path.suffix.lower() in _COMPILED and path.exists():
        raise InputError(f"{path}: already compiled; this needs a TVMScript or save_json file")
    return read_bytes(path)


def is_json(path: Path, text: str) -> bool:
    return path.suffix.lower() == ".json" or re.match(r"\s*\{", text) is not None


def parse_modules(path: Path, text: str) -> dict[str, Any]:
    """It runs a script, and can crash on a damaged file."""
    import_tvm()
    if is_json(path, text):
        from capdb.readers.ir_json import read_json

        return {path.stem: read_json(path, text)}
    from capdb.readers.script import read_script

    return read_script(path, text)
