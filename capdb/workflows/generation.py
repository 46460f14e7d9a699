"""Has TVM generate source kernel by kernel, so that one that it refuses hides no other."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import tvm
from tvm import tirx

from capdb.database.device import Device
from capdb.drivers.kernel_code import KernelCode
from capdb.errors import InputError
from capdb.facts import KernelFacts
from capdb.ir import pipeline
from capdb.ir.call_graph import with_callees
from capdb.ir.failures import explain_error
from capdb.ir.generated_source import generate_source
from capdb.ir.nodes import Node
from capdb.ir.stages import is_kernel, is_packed
from capdb.measure.lower.lowerer import Lowerer, Lowering, TooLargeError
from capdb.readers import parse_modules, read_source
from capdb.readers.printed import PrintedModule
from capdb.readers.script import read_script
from capdb.support.workers import Crash, run_jobs
from capdb.workflows.kernel_code import Function


def load_functions(path: Path) -> list[Function]:
    """As `check` reads them: a printed module in pieces, of which some may be unreadable."""
    text = read_source(path)
    printed = PrintedModule.split(text)
    if printed is None:
        return _functions_of(parse_modules(path, text))
    functions, pieces = [], printed.kernel_pieces()
    for piece in pieces:
        with suppress(InputError):
            functions += _functions_of(read_script(path, piece.text))
    if len(functions) < sum(len(piece.names) for piece in pieces):
        with suppress(InputError):
            return _functions_of(parse_modules(path, text))
    return functions


def _functions_of(modules: Mapping[str, Node]) -> list[Function]:
    """`modules` is by the name that the file gives each."""
    held = [
        (holder, module, str(var.name_hint))
        for holder, module in modules.items()
        for var in module.get_global_vars()
    ]
    uses = Counter(name for _, _, name in held)
    return [
        Function(f"{holder}.{name}" if uses[name] > 1 else name, name, with_callees(module, name))
        for holder, module, name in held
        if isinstance(module[name], tirx.PrimFunc)
    ]


def lower(function: Function, device: Device) -> tuple[Node, Node]:
    """A module with the host function and its kernels, and the target that they are for."""
    module = tvm.IRModule(function.group)
    original = module[function.own_name]
    lowering = Lowering.for_device(device).as_asked_by(original)
    if not (any(map(is_kernel, function.group.values())) or is_packed(original)):
        module = Lowerer(function.own_name, function.group).lower(lowering).module
    return module, lowering.target()


def generate_kernels(
    functions: Sequence[Function], kernels: Mapping[str, list[KernelFacts]], device: Device
) -> dict[str, list[KernelCode]]:
    """The code of these kernels. Both are by function."""
    wanted = [function for function in functions if function.name in kernels]
    jobs = [partial(_generate, function, kernels[function.name], device) for function in wanted]
    found = {}
    for index, result in run_jobs(jobs):
        name = wanted[index].name
        if isinstance(result, Crash):
            why = result.cause if result.at_limit else f"it crashed ({result.cause})"
            result = _without_source(name, kernels[name], why, not result.at_limit)
        found[name] = result
    return found


def _generate(function: Function, kernels: list[KernelFacts], device: Device) -> list[KernelCode]:
    try:
        module, target = lower(function, device)
    except TooLargeError as error:
        return _without_source(function.name, kernels, str(error), False)
    except Exception as error:
        return _without_source(function.name, kernels, explain_error(error), True)
    qualifier = function.name.removesuffix(function.own_name)
    return [_kernel(module, each.name.removeprefix(qualifier), each, target) for each in kernels]


def _kernel(module: Node, name: str, facts: KernelFacts, target: Node) -> KernelCode:
    parts = {var: f.with_attr("target", target) for var, f in with_callees(module, name).items()}
    finish = [*pipeline.legalize_storage(), tirx.transform.LowerIntrin()]
    try:
        source = generate_source(pipeline.run(finish, tvm.IRModule(parts)), target)
    except Exception as error:
        return _without_source(facts.function, [facts], explain_error(error), True)[0]
    entry_point = str(module[name].attrs.get("global_symbol", name))
    return KernelCode(facts.function, facts, entry_point, source)


def _without_source(
    function: str, kernels: Sequence[KernelFacts], why: str, refused: bool
) -> list[KernelCode]:
    subjects: list[KernelFacts | None] = [*kernels] or [None]
    return [KernelCode(function, each, lacking=why, refused_by_tvm=refused) for each in subjects]
