"""Measures a module or a file for devices, once for each way in which they lower it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from capdb.database.device import Device
from capdb.engine.judging import Measured
from capdb.measure.lowerings import Lowering, Measurements
from capdb.support.workers import Budget, Progress, exclusive

if TYPE_CHECKING:
    from capdb.measure.cache.records import Records


def measure(
    module: Any,
    devices: Sequence[Device],
    remember: bool = True,
    progress: Progress | None = None,
    records: "Records | None" = None,
    budget: Budget | None = None,
) -> Measured:
    with exclusive:
        from capdb.measure.schedule.module import measure_module
        from capdb.measure.schedule.tasks import Options

        options = Options(records, budget, progress)
        return _per_device(devices, lambda each: measure_module(module, each, remember, options))


def measure_path(
    path: Path, devices: Sequence[Device], cache: bool, budget: Budget, progress: Progress | None
) -> Measured:
    from capdb.measure.checked_files import measure_file

    return _per_device(devices, lambda each: measure_file(path, each, cache, budget, progress))


def _per_device(
    devices: Sequence[Device], measure_for: Callable[[list[Lowering]], Measurements]
) -> Measured:
    """Measures once for each distinct lowering."""
    lowerings = {device.id: Lowering.for_device(device) for device in devices}
    facts = measure_for(list(dict.fromkeys(lowerings.values())))
    return {device: facts[lowering] for device, lowering in lowerings.items()}
