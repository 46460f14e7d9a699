"""Brings an input's IR into this process without risking it: a worker loads a file first."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from capdb.errors import InputError
from capdb.readers.inputs import Input, Modules, NoKernelError, repeated_names
from capdb.support.tvm_version import import_tvm
from capdb.support.workers import Budget, enter_stage, exclusive, run_jobs


@dataclass(frozen=True)
class Loaded:
    given: Input
    modules: Modules
    is_in_pieces: bool = False
    """It is a printed module that TVM cannot parse whole, and only its PrimFuncs are here."""
    left_as_text: tuple[str, ...] = ()
    """The names of all else that such a module holds."""

    def as_one(self) -> Any:
        if repeated := repeated_names(self.modules):
            raise InputError(
                f"{self.given}: several functions are called {min(repeated)}; "
                "a fixed module needs one name for each"
            )
        return _merged(list(self.modules.values()))


def load(given: Input, budget: Budget) -> Loaded:
    """A crash, a hang or an exit while loading becomes an InputError."""
    from capdb.measure.checked_files import in_worker

    if not given.path:
        with exclusive:
            return Loaded(given, given.modules())
    if given.library:
        raise InputError(f"{given}: already compiled; this needs a TVMScript or save_json file")
    printed = given.printed
    try:
        return Loaded(given, load_whole(given, budget))
    except InputError:
        saved = printed and in_worker(given, partial(_save_pieces, given, budget), budget)
        if not (printed and saved):
            raise
    module = _merged(list(map(import_tvm().ir.load_json, saved)))
    left = (name for name in printed.names if name not in module)
    return Loaded(given, {printed.holder: module}, True, tuple(left))


def load_whole(given: Input, budget: Budget) -> Modules:
    from capdb.measure.checked_files import in_worker

    given.content  # noqa: B018 (a pipe can be read only once, so not by the worker)
    if saved := in_worker(given, partial(_save_whole, given, budget), budget):
        # This fails if the module uses an operator that only the script registers.
        with suppress(Exception):
            return {holder: import_tvm().ir.load_json(text) for holder, text in saved.items()}
    return given.modules()


def _save_whole(given: Input, budget: Budget) -> dict[str, str] | None:
    """Each module as JSON; or None, if the parent has to load the file itself."""
    from capdb.measure.schedule.file import load_modules, placing_blame
    from capdb.measure.schedule.module import read_callers

    with placing_blame(given, budget):
        modules, has_changed_tvm = load_modules(given)
        if not any(len(module.functions) for module in modules.values()):
            raise NoKernelError.of(given.file)
        for module in modules.values():  # What would crash the parent, crashes here.
            read_callers(module, True)
            if given.format.is_raw_ir:
                module.script()
    if not (has_changed_tvm or given.format.is_raw_ir):
        with suppress(Exception):  # It holds an object that TVM cannot save.
            return {holder: str(import_tvm().ir.save_json(m)) for holder, m in modules.items()}
    return None


def _save_pieces(given: Input, budget: Budget) -> list[str]:
    """The PrimFuncs that can be read. Measuring the file tells of the others."""
    from capdb.measure.schedule.file import placing_blame
    from capdb.readers.script import read_piece

    def save(piece: Any) -> str | None:
        with suppress(InputError), placing_blame(given, budget):
            return str(import_tvm().ir.save_json(read_piece(piece)))
        return None

    enter_stage("loading it")
    pieces = given.printed.kernel_pieces() if given.printed else []
    results = dict(run_jobs([partial(save, piece) for piece in pieces], budget))
    return [each for _, each in sorted(results.items()) if isinstance(each, str)]


def _merged(modules: list[Any]) -> Any:
    if len(modules) == 1:
        return modules[0]
    return type(modules[0])({var: f for module in modules for var, f in module.functions_items()})
