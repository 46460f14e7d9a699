"""capdb as TVM passes, to put in a build that already exists."""

from collections.abc import Callable, Sequence
from typing import Any

from capdb.database.catalog import DeviceSpec, resolve_devices
from capdb.errors import CheckError, InputError, InternalError, MismatchError, UsageError
from capdb.support.tvm_version import import_tvm
from capdb.workflows.check import check
from capdb.workflows.fix import fix, one_api
from capdb.workflows.fix_result import FixResult

Devices = DeviceSpec | Sequence[DeviceSpec]
Listener = Callable[[FixResult], object]


def Check(device: Devices, **options: Any) -> Any:
    """Raises CheckError unless the module is `ok`. The options are those of `capdb.check`."""
    devices = resolve_devices(device, options.pop("device_dirs", ()))

    def transform(module: Any) -> Any:
        check(module, devices, **options).raise_for_errors()
        return module

    return _as_pass("Check", transform)


def Fix(device: Devices, *, on_result: Listener | None = None, **options: Any) -> Any:
    """Fixes the module, and raises CheckError if errors remain. The options are `capdb.fix`'s.

    on_result: called with the FixResult, which lists the steps and the interface changes.
    """
    run = _fixer(device, on_result, options)

    def transform(module: Any) -> Any:
        result = run(module)
        result.report.raise_for_errors()
        return result.module

    return _as_pass("Fix", transform)


def ScheduleToFit(device: Devices, *, on_result: Listener | None = None, **options: Any) -> Any:
    """Stands in for `dlight.ApplyDefaultSchedule`, and steps down until each kernel fits.

    It applies the other fixes too, and leaves the judging of what remains to `Check`.
    """
    run = _fixer(device, on_result, options)
    return _as_pass("ScheduleToFit", lambda module: run(module).module)


def _fixer(
    device: Devices, on_result: Listener | None, options: dict[str, Any]
) -> Callable[[Any], FixResult]:
    # Now, so that a misspelt device is not found minutes into a build.
    devices = one_api(resolve_devices(device, options.pop("device_dirs", ())))

    def run(module: Any) -> FixResult:
        result = fix(module, devices, **options)
        if on_result:
            on_result(result)
        return result

    return run


def _as_pass(name: str, transform: Callable[[Any], Any]) -> Any:
    def run(module: Any, _context: Any) -> Any:
        return transform(module)

    tvm = import_tvm()
    from tvm_ffi import register_error

    # An error leaves a pass through C++, which makes a RuntimeError of any kind it does not know.
    for kind in (CheckError, InputError, InternalError, MismatchError, UsageError):
        register_error(f"capdb.{kind.__name__}", kind)  # TVM has an InternalError of its own.
    return tvm.transform.module_pass(run, opt_level=0, name=f"capdb.{name}")
