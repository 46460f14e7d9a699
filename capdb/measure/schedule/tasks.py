"""Does as little measuring as it can: it asks the cache, and measures equal functions once."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from capdb.facts import FunctionFacts, Hazard, Reason
from capdb.facts.relabelling import renamed
from capdb.measure.cache.records import Record, Records
from capdb.measure.lowerings import Lowering, Measurements
from capdb.support.workers import Budget, Crash, Progress, enter_stage, run_jobs

# Such a name means nothing special in any shading language, once `_kernel` is added to it.
_PLAIN_NAME = re.compile(r"(?!gl_)[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*")


@dataclass(frozen=True)
class Options:
    records: Records | None = None
    budget: Budget | None = None
    """With one, no function is lowered where a crash would cost more than that function."""
    progress: Progress | None = None


@dataclass(frozen=True)
class Task:
    name: str
    lowerings: Sequence[Lowering]
    measure: Callable[[Sequence[Lowering]], Measurements]
    content: str | None = None
    """A digest of all that the result depends on, but for the name and the lowering."""
    effort: int = 0


def is_cacheable(functions: Sequence[FunctionFacts]) -> bool:
    """A failure may come of a crash or of a lack of memory, so it is never remembered."""
    return all(hazard.kind != "not_analyzed" for each in functions for hazard in each.hazards)


def run_tasks(tasks: Sequence[Task], options: Options) -> list[Measurements]:
    results = [_from_cache(task, options.records) for task in tasks]
    open_tasks = [i for i, task in enumerate(tasks) if len(results[i]) < len(task.lowerings)]
    finished = 0

    def finish(index: int, measured: Measurements) -> None:
        nonlocal finished
        finished += 1
        results[index] |= measured
        _to_cache(tasks[index], measured, options.records)
        if options.progress:
            options.progress(tasks[index].name, finished, len(open_tasks))

    def measure(indices: list[int]) -> None:
        # The slowest go first, so that no worker is left with one at the end.
        indices.sort(key=lambda index: -tasks[index].effort)
        missing = [[x for x in tasks[i].lowerings if x not in results[i]] for i in indices]
        jobs = [partial(_run, tasks[i], each) for i, each in zip(indices, missing, strict=True)]
        for at, result in run_jobs(jobs, options.budget):
            if isinstance(result, Crash):
                result = dict.fromkeys(missing[at], [_crashed(tasks[indices[at]].name, result)])  # noqa: RUF024
            finish(indices[at], result)

    firsts: dict[object, int] = {}
    first_of = {i: firsts.setdefault(_duplicate_key(tasks[i]) or i, i) for i in open_tasks}
    measure(list(firsts.values()))
    duplicates = [index for index, first in first_of.items() if index != first]
    copyable = {first for first in firsts.values() if _is_free_of_its_name(results[first])}
    for index in duplicates:
        if first_of[index] in copyable:
            source, name = results[first_of[index]], tasks[index].name
            finish(index, {lowering: [renamed(f[0], name)] for lowering, f in source.items()})
    measure([index for index in duplicates if first_of[index] not in copyable])
    if options.records:
        options.records.store.trim()
    return results


def _run(task: Task, lowerings: Sequence[Lowering]) -> Measurements:
    enter_stage(f"lowering {task.name}")
    return task.measure(lowerings)


def _crashed(name: str, crash: Crash) -> FunctionFacts:
    detail = f"TVM crashed on it ({crash.cause}). Look for what is malformed in it"
    detail, reason = (
        (crash.cause, Reason.OVER_BUDGET) if crash.at_limit else (detail, Reason.CRASHED)
    )
    return FunctionFacts(name, hazards=(Hazard("not_analyzed", detail, reason=reason),))


def _duplicate_key(task: Task) -> object:
    is_plain = task.content and _PLAIN_NAME.fullmatch(task.name)
    return (task.content, *task.lowerings) if is_plain else None


def _is_free_of_its_name(measured: Measurements) -> bool:
    """A hazard's text may quote the function's name."""
    return all(
        len(functions) == 1
        and not (function := functions[0]).hazards
        and all(not k.hazards and k.name.startswith(function.name) for k in function.kernels)
        for functions in measured.values()
    )


def _from_cache(task: Task, records: Records | None) -> Measurements:
    if not (records and task.content):
        return {}
    found = {x: records.get(task.content, task.name, x.config) for x in task.lowerings}
    return {lowering: list(record.functions) for lowering, record in found.items() if record}


def _to_cache(task: Task, measured: Measurements, records: Records | None) -> None:
    for lowering, functions in measured.items():
        if records and task.content and is_cacheable(functions):
            records.put(Record(tuple(functions)), task.content, task.name, lowering.config)
