"""Turns a file of kernels into a harness."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from capdb.database.catalog import get_device
from capdb.database.device import Device
from capdb.drivers.kernel_code import KernelCode
from capdb.engine.report import Report
from capdb.errors import UsageError
from capdb.facts.vocabulary import Api, Severity
from capdb.readers.inputs import Input
from capdb.support.files import PathLike
from capdb.support.workers import Budget, Progress
from capdb.version import __version__
from capdb.workflows.check import check
from capdb.workflows.harness.folder import Files, previous_harness, store, write_folder
from capdb.workflows.harness.manifest import ListedKernel, Manifest
from capdb.workflows.kernel_code import Function, findings_on, kernel_code, read_functions

_ANY_BROWSER = "chrome-webgpu-f16"
"""Its kernels use no subgroups, so they suit every adapter."""


def export_harness(
    path: Path | None,
    folder: Path,
    device: Device | None,
    bounds: Mapping[str, int],
    warmup: int,
    runs: int,
    rule_dirs: Iterable[PathLike] = (),
    progress: Progress | None = None,
) -> Manifest:
    """With no `path`, the page only reads the adapter. With no `device`, it shows no findings."""
    if device and device.api != Api.WEBGPU:
        raise UsageError(
            f"a harness runs in a browser, and {device.id} is for {device.api}; name a WebGPU "
            "device, or none"
        )
    previous_harness(folder)  # Before the slow part.
    manifest, files = Manifest(capdb_version=__version__, warmup=warmup, runs=runs), Files()
    if path is not None:
        given, target = Input.of(path), device or get_device(_ANY_BROWSER)
        report = check(given, target, bounds, rule_dirs=rule_dirs, progress=progress)
        functions = read_functions(given, Budget())
        codes = kernel_code(given, functions, report, target, Budget())
        manifest.source = path.name.encode(errors="replace").decode()
        manifest.device = device.id if device else None
        manifest.kernels = [_kernel(code, report, device, files) for code in codes]
        if given.library:
            _add_notes(manifest, None, "no inputs: a compiled file does not tell how to launch it")
        else:
            runnable = _runnable(functions, codes, report, manifest)
            _add_examples(manifest, files, runnable, target, bounds, progress)
    write_folder(folder, manifest, files)
    return manifest


def _kernel(code: KernelCode, report: Report, device: Device | None, files: Files) -> ListedKernel:
    findings = findings_on(code, report, device) if device else ()
    return ListedKernel(
        name=code.name,
        function=code.function,
        entry_point=code.entry_point,
        shader=store(files, "shaders", code.source.encode(), code.name, ".wgsl")
        if code.source
        else None,
        note=f"TVM refuses it: {code.lacking}" if code.refused_by_tvm else code.lacking,
        findings=[str(each) for each in findings if each.severity != Severity.UNKNOWN],
    )


def _runnable(
    functions: list[Function], codes: list[KernelCode], report: Report, manifest: Manifest
) -> list[Function]:
    """Those whose work is all in kernels that have a shader."""
    lacking = {code.function for code in codes if not code.source}
    on_host = {f.function for f in report.findings if f.rule == "unscheduled-function"}
    for name in lacking:
        _add_notes(manifest, name, "no inputs: another kernel of its function has no shader")
    for name in filter(None, on_host):
        _add_notes(manifest, name, "no inputs: its function does some of the work on the host")
    whole = {code.function for code in codes} - lacking - on_host
    return [function for function in functions if function.name in whole]


def _add_examples(
    manifest: Manifest,
    files: Files,
    functions: list[Function],
    device: Device,
    bounds: Mapping[str, int],
    progress: Progress | None,
) -> None:
    from capdb.workflows.harness.examples import prepare_examples

    for done, (name, prepared) in enumerate(prepare_examples(functions, device, bounds), 1):
        manifest.examples += [prepared.example] if prepared.example else []
        files |= prepared.files
        _add_notes(manifest, name, prepared.note)
        if progress:
            progress(name, done, len(functions))
    manifest.examples.sort(key=lambda example: example.function)


def _add_notes(manifest: Manifest, function: str | None, note: str) -> None:
    """To the kernels of one function, or of all, that have none yet."""
    for kernel in manifest.kernels:
        if function in (None, kernel.function):
            kernel.note = kernel.note or note
