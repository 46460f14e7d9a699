"""Loads and measures one file. It runs in a worker, since a file can crash TVM, or be a script."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from capdb.errors import CapdbError, InputError
from capdb.facts.relabelling import qualified
from capdb.ir.failures import explain_error
from capdb.ir.nodes import Node
from capdb.measure.cache.records import Record, Records
from capdb.measure.cache.script_inputs import ScriptInputs, watch_script
from capdb.measure.lowerings import Lowering, Measurements
from capdb.measure.schedule.module import measure_module
from capdb.measure.schedule.pieces import UNREADABLE, measure_printed
from capdb.measure.schedule.tasks import Options, is_cacheable
from capdb.readers import is_json, parse_modules
from capdb.readers.printed import PrintedModule
from capdb.support.worker_process import tell_parent
from capdb.support.workers import Budget, enter_stage

# With these, a script changes how TVM lowers a function, and leaves no trace in the function.
_CHANGES_TVM = re.compile(r"register_(intrin_lowering|op_attr|global_func)")


def load_and_measure(
    path: Path,
    text: str,
    lowerings: Sequence[Lowering],
    budget: Budget,
    records: Records | None,
    key: str,
) -> Measurements:
    """Puts the result in the cache under `key`, if nothing but the text decides it."""
    options = Options(records, budget, lambda *progress: tell_parent("progress", progress))
    with reporting_malformed(path):
        measured, inputs = _measure(path, text, lowerings, options)
    if records and inputs.is_predictable:
        for lowering, functions in measured.items():
            if is_cacheable(functions):
                record = Record(tuple(functions), tuple(sorted(inputs.neighbours.items())))
                records.put(record, key, lowering.config)
        records.store.trim()
    return measured


@contextmanager
def reporting_malformed(path: Path) -> Iterator[None]:
    """TVM loads JSON that none of its constructors would accept, and then anything can fail."""
    try:
        yield
    except CapdbError:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {explain_error(error)}"
        raise InputError(f"{path}: its IR is malformed ({cause})") from None


def _measure(
    path: Path, text: str, lowerings: Sequence[Lowering], options: Options
) -> tuple[Measurements, ScriptInputs]:
    enter_stage("loading it")
    if is_json(path, text):
        return _measure_modules(parse_modules(path, text), lowerings, options), ScriptInputs()
    if printed := PrintedModule.split(text):
        return _measure_printed(path, text, printed, lowerings, options)
    return _measure_script(path, text, lowerings, options)


def _measure_script(
    path: Path, text: str, lowerings: Sequence[Lowering], options: Options
) -> tuple[Measurements, ScriptInputs]:
    watched = watch_script(text, path.resolve().parent)
    modules = parse_modules(path, text)
    inputs = replace(watched)  # From here on, it is capdb that opens files.
    if options.records and (_CHANGES_TVM.search(text) or Records.open() != options.records):
        options, inputs.is_predictable = replace(options, records=None), False
    return _measure_modules(modules, lowerings, options), inputs


def _measure_printed(
    path: Path, text: str, printed: PrintedModule, lowerings: Sequence[Lowering], options: Options
) -> tuple[Measurements, ScriptInputs]:
    measured, is_predictable = measure_printed(path, printed, lowerings, options)
    functions = measured[lowerings[0]]
    unread = [f for f in functions if any(h.detail.startswith(UNREADABLE) for h in f.hazards)]
    if unread:
        enter_stage("loading it")
        try:  # It may parse as a whole.
            return _measure_script(path, text, lowerings, options)
        except InputError:
            if len(unread) == len(functions):
                raise  # One message says more than one for each function.
    return measured, ScriptInputs(is_predictable=is_predictable)


def _measure_modules(
    modules: dict[str, Node], lowerings: Sequence[Lowering], options: Options
) -> Measurements:
    enter_stage("reading its functions")
    names = Counter(var.name_hint for each in modules.values() for var in each.get_global_vars())
    measured: Measurements = {lowering: [] for lowering in lowerings}
    for holder, module in modules.items():
        for lowering, functions in measure_module(module, lowerings, False, options).items():
            measured[lowering] += [
                qualified(holder, each) if names[each.name] > 1 else each for each in functions
            ]
    return measured
