"""Measures a printed module piece by piece."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from capdb.errors import InputError
from capdb.facts import CallSite, FunctionFacts, Hazard, Location
from capdb.facts.relabelling import relocated
from capdb.ir.nodes import Node
from capdb.measure.cache.script_inputs import looks_pure
from capdb.measure.lowerings import Lowering, Measurements
from capdb.measure.schedule.module import assemble, measure_module, read_callers
from capdb.measure.schedule.tasks import Options, Task, run_tasks
from capdb.readers.printed import Piece, PrintedModule
from capdb.readers.script import read_script
from capdb.support.store import digest

UNREADABLE = "TVM cannot read it"
# Facts of a piece have this for their file, so that they hold wherever the piece stands.
_PIECE = Path("piece-of-a-module.py")
_ANY = Lowering("")


def measure_printed(
    path: Path, printed: PrintedModule, lowerings: Sequence[Lowering], options: Options
) -> tuple[Measurements, bool]:
    """Also tells whether the text alone decides the result."""
    kernels, callers = printed.kernel_pieces(), printed.caller_pieces()
    tasks = [
        Task(p.names[0], lowerings, partial(_measure, p), _content(p), len(p.text)) for p in kernels
    ]
    has_kernels = bool(kernels)
    tasks += [
        Task(p.names[0], [_ANY], partial(_call, p, has_kernels), digest(p.text, str(has_kernels)))
        for p in callers
    ]
    is_predictable = all(looks_pure(piece.text) for piece in (*kernels, *callers))
    results = run_tasks(
        tasks if is_predictable else [replace(t, content=None) for t in tasks], options
    )
    measured: Measurements = {lowering: [] for lowering in lowerings}
    for piece, result in zip(kernels, results, strict=False):
        for lowering, functions in result.items():
            measured[lowering] += _in_file(path, piece, functions)
    said = [
        _in_file(path, piece, _with_open_calls(printed, piece, result[_ANY]))
        for piece, result in zip(callers, results[len(kernels) :], strict=True)
    ]
    merged = _merge([function for functions in said for function in functions])
    return assemble(measured, merged), is_predictable


def _content(piece: Piece) -> str:
    """Its name is left out, if it stands nowhere else, so that equal functions are seen."""
    parts = re.split(rf"\b{piece.names[0]}\b", piece.text)
    is_nameless = len(parts) == 2 and len(piece.names) == 1 and "global_symbol" not in piece.text
    return digest(*parts) if is_nameless else digest(piece.text)


def _measure(piece: Piece, lowerings: Sequence[Lowering]) -> Measurements:
    try:
        return measure_module(_parse(piece), lowerings, False, Options())
    except InputError as error:
        return {lowering: _unreadable(piece, error) for lowering in lowerings}


def _call(piece: Piece, has_kernels: bool, _: Sequence[Lowering]) -> Measurements:
    try:
        return {_ANY: read_callers(_parse(piece), has_kernels)}
    except InputError as error:
        return {_ANY: _unreadable(piece, error)}


def _parse(piece: Piece) -> Node:
    [module] = read_script(_PIECE, piece.text).values()
    return module


def _unreadable(piece: Piece, error: InputError) -> list[FunctionFacts]:
    place = re.match(rf"{_PIECE}(?::(\d+))?: (?:cannot load it: )?", str(error))
    location = Location(str(_PIECE), int(place[1])) if place and place[1] else None
    hazard = Hazard(
        "not_analyzed", f"{UNREADABLE}: {str(error)[place.end() if place else 0 :]}", location
    )
    return [FunctionFacts(name, hazards=(hazard,)) for name in piece.names]


def _with_open_calls(
    printed: PrintedModule, piece: Piece, functions: list[FunctionFacts]
) -> list[FunctionFacts]:
    """A caller that was not read may give any shapes to the functions that it names."""
    called = set(printed.mentions(piece.text)).difference(each.name for each in functions)
    return [*functions, *(FunctionFacts(name, call_sites=(CallSite(),)) for name in sorted(called))]


def _merge(callers: list[FunctionFacts]) -> list[FunctionFacts]:
    merged: dict[str, FunctionFacts] = {}
    for each in callers:
        first = merged.setdefault(each.name, each)
        sites = tuple(dict.fromkeys(first.call_sites + each.call_sites))
        merged[each.name] = replace(first, call_sites=sites)
    return list(merged.values())


def _in_file(path: Path, piece: Piece, functions: list[FunctionFacts]) -> list[FunctionFacts]:
    def move(location: Location) -> Location:
        is_in_piece = location.file == str(_PIECE) and 0 < (location.line or 0) <= len(piece.lines)
        line = piece.lines[(location.line or 0) - 1] if is_in_piece else piece.start
        return Location(str(path), line)

    start = Location(str(path), piece.start)
    return [
        replace(each, hazards=tuple(replace(h, location=h.location or start) for h in each.hazards))
        for each in relocated(tuple(functions), move)
    ]
