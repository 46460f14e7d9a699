"""Tells whether a script's kernels follow from its text and its neighbours' alone.

No tracing sees all that Python can read: the clock, a file's mere existence, what C code opens.
So a script counts as predictable only if all that it uses is on a short list.
"""

import ast
import re
import sys
import traceback
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Any

from capdb.support.store import digest

_PURE_MODULES = (
    "__future__", "collections", "copy", "dataclasses", "enum", "functools", "itertools", "math",
    "numpy", "textwrap", "typing", "tvm.DataType", "tvm.IRModule", "tvm.ir", "tvm.relax",
    "tvm.s_tir", "tvm.script", "tvm.target", "tvm.te", "tvm.tirx", "tvm.topi", "tvm.transform",
)  # fmt: skip
_IMPURE_BUILTINS = frozenset((
    "__builtins__", "__import__", "breakpoint", "compile", "eval", "exec", "getattr", "globals",
    "hash", "help", "id", "input", "locals", "open", "vars",
))  # fmt: skip
# Ways from a listed module to the world outside, by the name of an attribute.
_IMPURE_NAME = re.compile(
    r"""\* | __\w+ | MetaSchedule\w* | tvm | os | sys | environ | time | datetime64 | random
    | empty(_like)? | lib | ctypeslib | testing | fromfile | fromregex | genfromtxt | loadtxt
    | memmap | runtime | contrib | support | from_device | detect_target\w* | meta_schedule
    | get_pipeline | onnx | torch | from_source | parse | register\w* | get_global_func | build
    | get_type_hints""",
    re.VERBOSE,
)
_HARMLESS_DUNDERS = ("__name__", "__init__", "__doc__")
_REACHING_OUT = ("subprocess.", "os.system", "os.exec", "os.posix_spawn", "socket.")
_MOST_FILES_IN_A_PACKAGE = 200


@dataclass
class ScriptInputs:
    """What a script that is about to run depends on."""

    neighbours: dict[str, str] = field(default_factory=dict)
    """By imported name, `neighbour_digest`."""
    is_predictable: bool = True


def neighbour_digest(folder: Path, name: str) -> str:
    """Empty if the script's folder has nothing to import under this name."""
    return _digest_of(_neighbour_files(folder, name))


def looks_pure(text: str) -> bool:
    """For code that imports only from TVM. It parses the text only if a word gives it cause."""
    words = set(re.findall(r"\w+", re.sub(r"(?m)^ *(#|from tvm\.script import).*", "", text)))
    if not any(
        word in _IMPURE_BUILTINS or word == "import" or _is_impure_name(word) for word in words
    ):
        return True
    try:
        return _is_pure(ast.parse(text), _PURE_MODULES)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False


def watch_script(text: str, folder: Path) -> ScriptInputs:
    """Call it in a worker that is about to run the script: it changes the process for good."""
    inputs, sources = ScriptInputs(), {}
    pending: list[str | bytes] = [text]
    while pending:
        try:
            tree = ast.parse(pending.pop())
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return ScriptInputs(is_predictable=False)
        for name in {full.partition(".")[0] for _, full in _imports(tree)} - {""}:
            if name not in inputs.neighbours:
                files = _neighbour_files(folder, name)
                inputs.neighbours[name] = _digest_of(files)
                inputs.is_predictable &= all(path.endswith(".py") for path in files)
                pending += (code for path, code in files.items() if path.endswith(".py"))
                sources.update(files)
        own = [name for name in inputs.neighbours if _is_imported_from(folder, name)]
        inputs.is_predictable &= _is_pure(tree, (*_PURE_MODULES, *own, ""))
    _import_from(sources, own)
    # TVM's parser reads the source of each caller, and a command's launcher has no suffix.
    callers = {frame.f_code.co_filename for frame, _ in traceback.walk_stack(None)}

    def is_code(file: str) -> bool:
        return file.endswith((".py", ".pyc")) or file in callers

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        is_data = event == "open" and not is_code(str(arguments[0]))
        if is_data or event.startswith(_REACHING_OUT):
            inputs.is_predictable = False

    if inputs.is_predictable:
        sys.addaudithook(audit)
    return inputs


def _neighbour_files(folder: Path, name: str) -> dict[str, bytes]:
    paths = [path for path in folder.glob(f"{name}.*") if path.suffix in (".py", ".so", ".pyd")]
    for path in (folder / name).rglob("*.*") if name.isidentifier() else ():
        paths += [path] * (path.suffix in (".py", ".so", ".pyd"))
        if len(paths) > _MOST_FILES_IN_A_PACKAGE:
            return {"too many": b""}
    try:
        return {str(path): path.read_bytes() for path in sorted(paths)}
    except OSError:
        return {"unreadable": b""}


def _digest_of(files: dict[str, bytes]) -> str:
    return digest(*files, *files.values()) if files else ""


def _import_from(sources: dict[str, bytes], names: list[str]) -> None:
    """Python would reuse a module that is loaded, or bytecode of the same size and second."""
    for loaded in [each for each in sys.modules if each.partition(".")[0] in names]:
        del sys.modules[loaded]
    usual = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> Any:
        if loader.path in sources:
            return loader.source_to_code(sources[loader.path], loader.path)
        return usual(loader, name)

    setattr(SourceFileLoader, "get_code", get_code)  # noqa: B010


def _is_imported_from(folder: Path, name: str) -> bool:
    is_taken = name in {"capdb", "tvm", "tvm_ffi", "numpy", *sys.stdlib_module_names}
    return not is_taken and any(
        (folder / f).is_file() for f in (f"{name}.py", f"{name}/__init__.py")
    )


def _imports(tree: ast.AST) -> Iterator[tuple[str, str]]:
    """The name that each import binds, and the dotted name that it imports."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.asname or "", alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            yield from ((each.asname or each.name, f"{module}.{each.name}") for each in node.names)


def _is_pure(tree: ast.AST, allowed: tuple[str, ...]) -> bool:
    def is_allowed(dotted: str) -> bool:
        listed = any(f"{dotted}.".startswith(f"{module}.") for module in allowed)
        return listed and not any(map(_is_impure_name, dotted.split(".")[1:]))

    modules = {"tvm": "tvm"}
    for bound, dotted in _imports(tree):
        modules[bound or dotted.partition(".")[0]] = dotted if bound else dotted.partition(".")[0]
        if dotted != "tvm" and not is_allowed(dotted):
            return False
    with_attribute = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            with_attribute.add(node.value)
            is_of_tvm = isinstance(node.value, ast.Name) and modules.get(node.value.id) == "tvm"
            if _is_impure_name(node.attr) or (is_of_tvm and not is_allowed(f"tvm.{node.attr}")):
                return False
        elif isinstance(node, ast.Name):
            is_handed_on = modules.get(node.id) == "tvm" and node not in with_attribute
            if is_handed_on or node.id in _IMPURE_BUILTINS:
                return False
    return True


def _is_impure_name(name: str) -> bool:
    return name not in _HARMLESS_DUNDERS and bool(_IMPURE_NAME.fullmatch(name))
