"""A file's facts: from the cache, without TVM, or else from a worker process."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from capdb.errors import InputError
from capdb.measure.cache.environment import pass_settings
from capdb.measure.cache.records import Records
from capdb.measure.cache.script_inputs import neighbour_digest
from capdb.measure.devices import Measuring
from capdb.measure.lowerings import Lowering, Measurements
from capdb.readers.inputs import Input
from capdb.support.store import digest
from capdb.support.workers import CAN_FORK, Budget, Crash, Progress, exclusive, run_isolated

T = TypeVar("T")


def measure_file(given: Input, lowerings: Sequence[Lowering], how: Measuring) -> Measurements:
    path, content, records = given.file, given.content, how.records()
    key = digest("file", str(path), str(path.resolve()), content) if records else ""
    known = _from_cache(path, records, key, lowerings) if records else {}
    if missing := [lowering for lowering in lowerings if lowering not in known]:
        job = partial(_job, given, missing, how.budget, records, key)
        known |= in_worker(given, job, how.budget, how.progress)
    return known


def in_worker(
    given: Input, job: Callable[[], T], budget: Budget, progress: Progress | None = None
) -> T:
    """Raises an InputError that names the file, if the process dies or passes a limit."""
    with exclusive:
        if CAN_FORK:
            import capdb.measure.schedule.file  # noqa: F401 (once here, and not in each worker)
        elif pass_settings() != "":
            return job()  # A process that is not forked would lack the caller's settings.
        result = run_isolated(job, budget, progress)
    if isinstance(result, Crash):
        doing = f" while {result.stage}" if result.stage else ""
        if result.at_limit:
            raise InputError(f"{given}: stopped{doing}: {result.cause}")
        is_exit = result.has_exited
        event = "the process ended" if is_exit else "TVM crashed"
        hint = "" if is_exit else "; the file is damaged, or holds malformed IR"
        raise InputError(f"{given}: {event} ({result.cause}){doing}{hint}")
    return result


def _job(*arguments: Any) -> Measurements:
    from capdb.measure.schedule.file import load_and_measure

    return load_and_measure(*arguments)


def _from_cache(
    path: Path, records: Records, key: str, lowerings: Sequence[Lowering]
) -> Measurements:
    found = {lowering: records.get(key, lowering.config) for lowering in lowerings}
    folder = path.resolve().parent
    recorded = {pair for record in found.values() if record for pair in record.neighbours}
    current = {(name, stamp) for name, stamp in recorded if neighbour_digest(folder, name) == stamp}
    return {
        lowering: list(record.functions)
        for lowering, record in found.items()
        if record and current.issuperset(record.neighbours)
    }
