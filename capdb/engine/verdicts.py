"""What a report's findings come to, for each kernel and each device."""

from typing import Literal

from capdb.engine.report import NOT_ANALYZED, Report
from capdb.facts.vocabulary import Severity

DeviceVerdict = Literal["fails", "not fully checked", "no errors found", "passes"]
WORST_FIRST = list(Severity)


def device_verdict(report: Report, device: str) -> DeviceVerdict:
    findings = report.findings_on(device)
    severities = {finding.severity for finding in findings}
    if Severity.ERROR in severities:
        return "fails"
    if any(finding.rule == NOT_ANALYZED for finding in findings):
        return "not fully checked"
    return "no errors found" if Severity.UNKNOWN in severities else "passes"


def kernel_verdicts(report: Report, device: str) -> dict[tuple[str, str], str]:
    """By function and kernel, the worst severity or "ok". A function's own findings count too."""
    findings = report.findings_on(device)
    kernels = report.kernels_by_device.get(device, ())
    whole_device = [finding.severity for finding in findings if finding.function is None]
    severities = {(kernel.function, kernel.name): list(whole_device) for kernel in kernels}
    for finding in findings:
        if finding.function is not None:
            key = finding.function, finding.kernel or finding.function
            severities.setdefault(key, []).append(finding.severity)
        for kernel in kernels if finding.other_kernels else ():
            if kernel.name in finding.other_kernels:
                severities[kernel.function, kernel.name].append(finding.severity)
    return {
        key: min(found, key=WORST_FIRST.index, default="ok") for key, found in severities.items()
    }
