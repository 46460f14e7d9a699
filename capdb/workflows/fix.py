"""`fix`: rewrites kernels until they fit."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from capdb.database.catalog import DeviceSpec, resolve_devices
from capdb.database.device import Device
from capdb.engine.rule_files import list_rules
from capdb.errors import InputError, MismatchError, UsageError
from capdb.measure.devices import measure
from capdb.support.files import PathLike
from capdb.support.workers import CRASHED, Budget
from capdb.workflows.check import locate_in, to_module, validate_bounds
from capdb.workflows.fix_result import FixResult
from capdb.workflows.whole_module import read_one_module as read_one_module


def fix(
    mod: object,
    device: DeviceSpec | Sequence[DeviceSpec],
    bounds: Mapping[str, int] | None = None,
    *,
    unsafe: bool = False,
    verify: bool = False,
    inputs: Mapping[str, Sequence[Any]] | None = None,
    device_dirs: Iterable[PathLike] = (),
    rule_dirs: Iterable[PathLike] = (),
    progress: Callable[[str, int, int], None] | None = None,
) -> FixResult:
    """Rewrites the functions that have errors, until they fit all the devices or nothing helps.

    It takes what `check` takes, with devices of one API, and leaves its input unchanged.

    unsafe: allows fixes that change an interface, or narrow a range without proof.
    verify: runs each changed function before and after, and raises MismatchError if they differ.
    inputs: by function, arguments to verify it with, where capdb cannot make up valid ones.
        They imply `verify`.
    """
    devices, valid_bounds = one_api(resolve_devices(device, device_dirs)), validate_bounds(bounds)
    if isinstance(mod, str | os.PathLike):
        return fix_file(
            Path(mod), read_one_module(Path(mod)), devices, valid_bounds, unsafe=unsafe,
            verify=verify, inputs=inputs, rule_dirs=rule_dirs, progress=progress,
        )  # fmt: skip
    module, rules = to_module(mod), list_rules(rule_dirs=rule_dirs)

    import tvm

    from capdb.fixes.graph import all_fixes, require_known_fixes
    from capdb.fixes.interface import find_changes
    from capdb.fixes.loop import Loop

    require_known_fixes(rules)
    copy = tvm.IRModule(dict(module.functions_items()), module.attrs, module.global_infos)
    loop = Loop(copy, devices, rules, valid_bounds, progress)
    loop.run(all_fixes(), unsafe)
    is_lone = isinstance(mod, tvm.ir.BaseFunc)
    result = FixResult(
        module=next(iter(loop.module.functions.values())) if is_lone else loop.module,
        steps=loop.steps,
        declined=list(loop.declined.values()),
        interface_changes=find_changes(module, loop.module),
        report=loop.report,
    )
    if not (verify or inputs):
        return result
    from capdb.execute.comparison import verify_modules

    result = replace(
        result,
        verifications=verify_modules(module, loop.module, inputs or {}, valid_bounds, progress),
    )
    if mismatches := [each for each in result.verifications if each.status == "mismatch"]:
        raise MismatchError(
            "\n".join(
                f"{m.function} computes something else after fixing: {m.detail}" for m in mismatches
            )
        )
    return result


def fix_file(
    path: Path, module: Any, devices: Sequence[Device], *arguments: Any, **options: Any
) -> FixResult:
    """`fix`, for the module that was read from this file."""
    # Fixes run in this process, so what crashes TVM has to be found in workers first.
    measured = measure(to_module(module), devices, True, options.get("progress"), None, Budget())
    for function in (each for functions in measured.values() for each in functions):
        for hazard in function.hazards:
            if hazard.kind == "not_analyzed" and hazard.detail.startswith(CRASHED):
                raise InputError(f"{path}: cannot fix {function.name}: {hazard.detail}")
    result = fix(module, devices, *arguments, **options)
    return replace(result, report=locate_in(path, result.report))


def one_api(devices: list[Device]) -> list[Device]:
    if len(apis := {device.api for device in devices}) > 1:
        raise UsageError(
            f"a module is fixed for one API at a time, not for {' and '.join(sorted(apis))}"
        )
    return devices
