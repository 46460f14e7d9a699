"""Measures a module function by function, so that one that fails does not hide the others."""

import threading
from collections import Counter, OrderedDict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import tvm
import tvm_ffi
from tvm import relax, tirx

from capdb.facts import FunctionFacts, KernelFacts
from capdb.facts.formulas import round_up
from capdb.facts.vocabulary import Api
from capdb.ir import nodes as ir
from capdb.ir.call_graph import callees, with_callees
from capdb.ir.nodes import Node
from capdb.ir.stages import is_kernel
from capdb.measure.analyses.shared_memory import CUDA_ARRAY_ALIGNMENT
from capdb.measure.cache.environment import has_callbacks, pass_settings
from capdb.measure.lower.function import measure_function
from capdb.measure.lowerings import Lowering, Measurements
from capdb.measure.model.relax_calls import find_call_sites, find_operators_without_kernels
from capdb.measure.schedule.tasks import Options, Task, is_cacheable, run_tasks
from capdb.support.store import digest

Group = dict[Node, Node]
"""A function and those that it calls, by global variable."""

_FEW_FUNCTIONS = 8
_MOST_REMEMBERED = 4096
# The functions are kept with their facts: while they live, nothing else can have their identity.
_remembered: OrderedDict[object, tuple[Group, list[FunctionFacts]]] = OrderedDict()


def measure_module(
    module: Node, lowerings: Sequence[Lowering], remember: bool, options: Options
) -> Measurements:
    """With `remember`, the very same function objects are measured once in this process."""
    measured = _measure_prim_funcs(module, lowerings, remember, options)
    has_kernels = any(measured.values())
    return assemble(measured, read_callers(module, has_kernels))


def read_callers(module: Node, has_kernels: bool) -> list[FunctionFacts]:
    """What the Relax functions say: each PrimFunc's call sites, and their own hazards."""
    sites = [FunctionFacts(name, call_sites=each) for name, each in find_call_sites(module).items()]
    return sites + [
        FunctionFacts(name, hazards=(hazard,))
        for name, function in sorted(_by_name(module).items())
        if isinstance(function, relax.Function) and "Codegen" not in function.attrs
        if (hazard := find_operators_without_kernels(function, has_kernels))
    ]


def assemble(measured: Measurements, callers: Sequence[FunctionFacts]) -> Measurements:
    sites = {each.name: each.call_sites for each in callers}
    pending = [each for each in callers if each.hazards]
    results = {}
    for lowering, functions in measured.items():
        facts = [
            replace(each, call_sites=sites.get(each.name, each.call_sites))
            for each in sorted(functions, key=lambda each: each.name)
        ]
        is_cuda = lowering.api == Api.CUDA
        results[lowering] = (_pad_for_dynamic(facts) if is_cuda else facts) + pending
    return results


def _measure_prim_funcs(
    module: Node, lowerings: Sequence[Lowering], remember: bool, options: Options
) -> Measurements:
    groups = {name: _group(module, name, called) for name, called in _roots(module).items()}
    remember = remember and pass_settings() == "" and not has_callbacks()
    keys = {
        (name, lowering): (name, lowering, *map(ir.identity, group.values()))
        for name, group in groups.items()
        for lowering in lowerings
    }
    known = {at: _remembered[key][1] for at, key in keys.items() if remember and key in _remembered}
    missing = {name: [each for each in lowerings if (name, each) not in known] for name in groups}
    names = [name for name in groups if missing[name]]
    contents = _contents({name: groups[name] for name in names}, bool(options.records))
    tasks = [
        Task(n, missing[n], partial(_measure, n, groups[n]), contents.get(n), _effort(groups[n]))
        for n in names
    ]
    for name, measured in zip(names, run_tasks(tasks, options), strict=True):
        for lowering, functions in measured.items():
            known[name, lowering] = functions
            if remember and is_cacheable(functions):
                _remembered[keys[name, lowering]] = groups[name], functions
    while len(_remembered) > _MOST_REMEMBERED:
        _remembered.popitem(last=False)
    return {each: [f for name in groups for f in known[name, each]] for each in lowerings}


def _measure(name: str, group: Group, lowerings: Sequence[Lowering]) -> Measurements:
    outer = tvm.transform.PassContext.current()
    # The caller's settings count, but its instruments are not for capdb's passes.
    context = tvm.transform.PassContext(
        outer.opt_level, None, list(outer.disabled_pass), None, dict(outer.config)
    )
    with context:
        results = measure_function(name, group, lowerings)
    return {lowering: [facts] for lowering, facts in zip(lowerings, results, strict=True)}


def _by_name(module: Node) -> dict[str, Node]:
    return {str(var.name_hint): function for var, function in module.functions_items()}


def _roots(module: Node) -> dict[str, list[str]]:
    """The functions to measure, with their callees. A private callee goes with its callers."""
    functions = _by_name(module)
    calls = {name: callees(f) for name, f in functions.items() if isinstance(f, tirx.PrimFunc)}
    called = {callee for name, names in calls.items() for callee in names if callee != name}
    return {
        name: names
        for name, names in calls.items()
        if name not in called
        or ("global_symbol" in functions[name].attrs and not is_kernel(functions[name]))
    }


def _group(module: Node, name: str, called: list[str]) -> Group:
    return with_callees(module, name) if called else {module.get_global_var(name): module[name]}


def _contents(groups: dict[str, Group], of_all: bool) -> dict[str, str]:
    """A digest for each function, or only for those that may be equal to another.

    TVM's structural hash is quick, but blind to names and places, which facts hold.
    """
    if not of_all:
        hashes = {name: _rough_hash(group) for name, group in groups.items()}
        counts = Counter(hashes.values())
        groups = {name: group for name, group in groups.items() if counts[hashes[name]] > 1}
    # TVM saves a function without Python's lock. A program that is ending can start no executor.
    use_threads = len(groups) > _FEW_FUNCTIONS and threading.main_thread().is_alive()
    with ThreadPoolExecutor(2) as threads:
        contents = (threads.map if use_threads else map)(_content, groups, groups.values())
        return {name: content for name, content in zip(groups, contents, strict=True) if content}


def _rough_hash(group: Group) -> int:
    return int(tvm_ffi.structural_hash([each.body for each in group.values()], map_free_vars=True))


def _content(name: str, group: Group) -> str | None:
    parts = []
    for var, function in group.items():
        is_nameless = len(group) == 1 and function.attrs.get("global_symbol", name) == name
        if is_nameless and not is_kernel(function):
            parts.append(function.without_attr("global_symbol"))
        else:
            parts += [str(var.name_hint), function]
    try:
        return digest(tvm.ir.save_json(parts))
    except Exception:  # It holds an object that TVM cannot save.
        return None


def _effort(group: Group) -> int:
    return sum(len(ir.find_all(each.body, tirx.For, tirx.IfThenElse)) for each in group.values())


def _pad_for_dynamic(functions: list[FunctionFacts]) -> list[FunctionFacts]:
    """Once one kernel of a CUDA module has dynamic shared memory, ptxas leaves room in all."""
    if all(kernel.dynamic_shared == 0 for each in functions for kernel in each.kernels):
        return functions

    def pad(kernel: KernelFacts) -> KernelFacts:
        return replace(kernel, static_shared=round_up(kernel.static_shared, CUDA_ARRAY_ALIGNMENT))

    return [replace(each, kernels=tuple(map(pad, each.kernels))) for each in functions]
