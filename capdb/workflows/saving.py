"""Saves a module so that it loads again."""

import tempfile
from pathlib import Path
from typing import Any

from capdb.errors import InputError, UsageError
from capdb.support.files import write_atomically
from capdb.support.tvm_version import import_tvm
from capdb.workflows.whole_module import read_one_module


def save_module(module: Any, path: Path) -> None:
    """Writes `save_json`'s format to a .json file, and TVMScript to any other, atomically."""
    tvm = import_tvm()
    is_json = path.suffix.lower() == ".json"
    text = tvm.ir.save_json(module) if is_json else module.script(show_meta=True) + "\n"
    try:
        is_readable = is_json or _loads_again(text, module)
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror}") from None
    if not is_readable:
        raise UsageError(
            f"{path}: TVM cannot parse this module back from TVMScript; write it to a .json file"
        )
    write_atomically(path, text)


def _loads_again(script: str, module: Any) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, "module.py")
        draft.write_text(script, encoding="utf-8")
        try:
            loaded = read_one_module(draft)
        except InputError:
            return False
    names = [sorted(var.name_hint for var in each.get_global_vars()) for each in (loaded, module)]
    return bool(names[0] == names[1])
