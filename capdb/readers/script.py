"""Reads TVMScript, printed or hand-written. That runs the file, as importing it would."""

import __future__

import ast
import inspect
import io
import linecache
import re
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from types import ModuleType

from capdb.errors import InputError
from capdb.ir.failures import explain_error
from capdb.ir.nodes import Node
from capdb.readers.objects import as_module

# What `script()` assumes, and prints as comments.
_PRELUDE = """
from typing import TypeVar
import tvm
from tvm.script import ir as I, relax as R, tirx as T
from tvm.tirx.layout import Axis
"""
_COMMENTED_IMPORT = re.compile(r"^# (from (?:tvm|typing)[\w.]* import [\w, ]+)$", re.MULTILINE)
_OLD_SPELLING = re.compile(r"tvm\.script import tir\b|tvm\.script\.tir\b|\bT\.block\(")
_MODULE_NAME = "__capdb_script__"
_one_at_a_time = threading.RLock()


class _Captured(io.BytesIO):
    """A script may hand standard error to a subprocess, or to `faulthandler`."""

    def fileno(self) -> int:
        return 2


def read_script(path: Path, text: str) -> dict[str, Node]:
    try:
        tree = ast.parse(text, str(path))
    except SyntaxError as error:
        raise InputError(f"{path}:{error.lineno}: not valid Python: {error.msg}") from None
    except (RecursionError, MemoryError):
        raise InputError(f"{path}: nested too deeply for Python to read") from None
    namespace = _run(path, text, tree)
    values = {id(value): (name, value) for name, value in reversed(namespace.items())}
    modules = {name: as_module(value, name) for name, value in reversed(values.values())}
    return {name: module for name, module in modules.items() if module is not None}


def _run(path: Path, text: str, tree: ast.Module) -> dict[str, object]:
    is_printed = not any(isinstance(node, ast.Import | ast.ImportFrom) for node in tree.body)
    # A printed signature may use a variable before it is declared, which only TVM's parser allows.
    flags = __future__.annotations.compiler_flag if is_printed else 0
    captured = _Captured()
    diagnostics = io.TextIOWrapper(captured, "utf-8", "backslashreplace", write_through=True)
    try:
        with (
            _as_imported(path, text) as module,
            redirect_stdout(sys.stderr),
            redirect_stderr(diagnostics),
        ):
            exec(_PRELUDE + "\n".join(_COMMENTED_IMPORT.findall(text) * is_printed), vars(module))
            exec(compile(tree, str(path), "exec", flags, dont_inherit=True), vars(module))
    except SystemExit as error:
        raise InputError(
            f"{_place(path, error)}: the script exits before it can be checked"
        ) from None
    except (Exception, GeneratorExit) as error:
        printed = captured.getvalue().decode(errors="replace")
        raise InputError(_explain(path, text, error, printed)) from None
    sys.stderr.write(captured.getvalue().decode(errors="replace"))
    return dict(vars(module))


@contextmanager
def _as_imported(path: Path, text: str) -> Iterator[ModuleType]:
    """TVM's decorators look up their own source, and the script may import its neighbours."""
    module = ModuleType(_MODULE_NAME)
    module.__file__ = str(path)
    folder = path.resolve().parent
    # TVM's parser inspects the stack for each function, and `inspect` would search all modules
    # for each frame that has no file.
    for frozen in ("importlib._bootstrap", "importlib._bootstrap_external", "runpy"):
        vars(inspect)["modulesbyfile"].setdefault(f"<frozen {frozen}>", frozen)
    with _one_at_a_time:
        imported_before, arguments = set(sys.modules), sys.argv
        sys.modules[_MODULE_NAME], sys.argv = module, [str(path)]
        sys.path.insert(0, str(folder))
        linecache.cache[str(path)] = (len(text), None, text.splitlines(keepends=True), str(path))
        try:
            yield module
        finally:
            sys.argv = arguments
            sys.path.remove(str(folder))
            linecache.cache.pop(str(path), None)
            # Another script's neighbour may have the same name, and this one may be edited.
            for name in set(sys.modules) - imported_before:
                if _is_neighbour(name, folder):
                    del sys.modules[name]
            sys.modules.pop(_MODULE_NAME, None)


def _is_neighbour(module_name: str, folder: Path) -> bool:
    top = module_name.partition(".")[0]
    file = getattr(sys.modules[module_name], "__file__", None)
    own = (folder / f"{top}.py", folder / top)
    return (
        top != "capdb" and file is not None and any(Path(file).is_relative_to(each) for each in own)
    )


def _place(path: Path, error: BaseException) -> str:
    lines = [
        frame.lineno
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename == str(path)
    ]
    return f"{path}:{lines[-1]}" if lines else str(path)


def _explain(path: Path, text: str, error: BaseException, diagnostics: str) -> str:
    report = re.sub(r"\x1b\[[\d;]*m", "", f"{diagnostics}\n{error}")
    parsed = re.search(r"error: (.*?)\n\s*--> (.*?):(\d+)", report, re.DOTALL)
    if parsed:
        place, cause = f"{parsed[2]}:{parsed[3]}", explain_error(Exception(parsed[1]))
    else:
        place, cause = _place(path, error), f"{type(error).__name__}: {explain_error(error)}"
    if _OLD_SPELLING.search(text):
        cause += (
            "; this is the TVMScript of an older TVM (tir is now tirx, and T.block is T.sblock)"
        )
    elif "metadata[" in text or "already defined" in cause:
        cause += "; TVM cannot parse all that it prints, so save the module with tvm.ir.save_json"
    return f"{place}: cannot load it: {cause}"
