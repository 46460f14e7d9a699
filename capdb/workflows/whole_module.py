"""Reads all of a file's functions into one IRModule of this process, without risking it."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from capdb.errors import InputError
from capdb.measure.checked_files import in_worker
from capdb.readers import is_json, no_kernel_error, parse_modules, read_source
from capdb.support.tvm_version import import_tvm
from capdb.support.workers import Budget, enter_stage


def read_one_module(path: Path) -> Any:
    """A worker loads it first, so a crash, a hang or an exit there becomes an InputError."""
    text = read_source(path)
    saved = in_worker(path, partial(_try_out, path, text), Budget(), None)
    if saved is not None:
        # This fails if the module uses an operator that only the script registers.
        with suppress(Exception):
            return import_tvm().ir.load_json(saved)
    return _as_one(path, parse_modules(path, text))


def _try_out(path: Path, text: str) -> str | None:
    """The module as JSON, unless the file is that already."""
    from capdb.measure.schedule.file import reporting_malformed
    from capdb.measure.schedule.module import read_callers

    enter_stage("loading it")
    module = _as_one(path, parse_modules(path, text))
    with reporting_malformed(path):
        read_callers(module, True)
        module.script()
        return None if is_json(path, text) else str(import_tvm().ir.save_json(module))


def _as_one(path: Path, by_holder: dict[str, Any]) -> Any:
    modules = list(by_holder.values())
    if not modules:
        raise no_kernel_error(path)
    if len(modules) == 1:
        return modules[0]
    names = [var.name_hint for module in modules for var in module.get_global_vars()]
    if repeated := next((name for name in names if names.count(name) > 1), None):
        raise InputError(
            f"{path}: several functions are called {repeated}; "
            "a fixed module needs one name for each"
        )
    return type(modules[0])({var: f for module in modules for var, f in module.functions_items()})
