"""Applies rules to facts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from capdb.database.device import Device
from capdb.engine.comparisons import (
    KERNEL_COMPARISONS,
    Subject,
    has_value,
    hazard_violations,
    runtime_violations,
    some_of,
    values_read,
)
from capdb.engine.gaps import Gap, gap_findings, is_unchecked
from capdb.engine.report import Finding
from capdb.engine.rule_schema import Check, Rule
from capdb.engine.wording import draft_finding, on_device
from capdb.facts import Buffer, FunctionFacts, KernelFacts
from capdb.facts.vocabulary import Api, Severity

_MODEL = "the model"


class _Part(NamedTuple):
    """A kernel, or weights of one shape, or with neither, a function as a whole."""

    function: FunctionFacts
    kernel: KernelFacts | None = None
    weights: Sequence[Buffer] = ()


class _Objection(NamedTuple):
    rule: Rule
    check: Check
    findings: list[Finding]
    has_gap: bool = False


class Judge:
    """Judges one measurement for devices of one API.

    Most devices agree on most values, so each check runs once for each value that it meets.
    """

    def __init__(
        self,
        functions: Iterable[FunctionFacts],
        api: Api,
        rules: Sequence[Rule],
        bounds: Mapping[str, int],
    ) -> None:
        self._parts = [part for function in functions for part in _parts_of(function, api)]
        checks = [(rule, check) for rule in rules for check in rule.checks_for(api)]
        self._checks = sorted(checks, key=lambda pair: pair[1].only_if == "kernel-has-no-error")
        self._bounds = bounds
        self._objections: dict[object, dict[int, _Objection]] = {}

    def findings_on(self, device: Device) -> list[Finding]:
        findings: list[Finding] = []
        by_part: dict[int, list[_Objection]] = {}
        for number, (rule, check) in enumerate(self._checks):
            if has_value(check, device) is False or (
                check.unless_limit and device.limit(check.unless_limit)
            ):
                continue
            if check.compare == "runtime-starts":
                findings += (draft_finding(rule, check, v) for v in runtime_violations(device))
                continue
            key = number, values_read(check, device)
            if key not in self._objections:
                self._objections[key] = dict(self._object(rule, check, device))
            for index, objection in self._objections[key].items():
                by_part.setdefault(index, []).append(objection)
        gaps: list[Gap] = []
        for index in sorted(by_part):
            findings += _standing(self._parts[index], by_part[index], gaps)
        drafts = (*_group_by_variable(findings), *gap_findings(gaps))
        return [on_device(finding, device.id) for finding in drafts]

    def _object(self, rule: Rule, check: Check, device: Device) -> Iterator[tuple[int, _Objection]]:
        for index, (function, kernel, weights) in enumerate(self._parts):
            if kernel is None:
                hazards = function.hazards if check.compare == "absent" else ()
                violations = list(hazard_violations(check, hazards))
            elif weights and check.fact != "buffer_bytes":
                continue
            else:
                subject = Subject(kernel, function.call_sites, self._bounds)
                violations = list(KERNEL_COMPARISONS[check.compare](check, subject, device))
            stated = [each for each in violations if not each.is_unchecked]
            named = _described(weights) if weights else None
            findings = [draft_finding(rule, check, v, function.name, kernel, named) for v in stated]
            if weights:
                findings = [_of_weights(finding, weights) for finding in findings]
            has_gap = len(stated) < len(violations) or bool(kernel and is_unchecked(check, kernel))
            if findings or has_gap:
                yield index, _Objection(rule, check, findings, has_gap and not weights)


def evaluate(
    functions: Iterable[FunctionFacts],
    device: Device,
    rules: Sequence[Rule],
    bounds: Mapping[str, int],
) -> list[Finding]:
    return Judge(functions, device.api, rules, bounds).findings_on(device)


def skipped_rules(devices: Sequence[Device], rules: Sequence[Rule]) -> dict[str, tuple[str, ...]]:
    """By device, the rules that compare with the descriptor, and find nothing in it."""
    candidates = [r for r in rules if all(check.compare != "supported" for check in r.checks)]
    asking = {
        api: [(r.id, [c for c in r.checks_for(api) if _needs_value(c)]) for r in candidates]
        for api in {device.api for device in devices}
    }
    return {
        device.id: tuple(
            rule
            for rule, checks in asking[device.api]
            if checks and not any(has_value(check, device) for check in checks)
        )
        for device in devices
    }


def _needs_value(check: Check) -> bool:
    """With `absent`, a quirk only names the devices that have a fault."""
    return bool(check.limit or (check.quirk and check.compare != "absent"))


def _parts_of(function: FunctionFacts, api: Api) -> Iterator[_Part]:
    """A weight is judged as a buffer that some kernel binds."""
    alike: dict[object, list[Buffer]] = {}
    for weight in function.weights:
        alike.setdefault((weight.dtype, weight.shape), []).append(weight)
    for weights in alike.values():
        bound = replace(weights[0], name=_described(weights))
        binder = KernelFacts(_MODEL, function.name, api, bound.location, buffers=(bound,))
        yield _Part(function, binder, weights)
    yield _Part(function)
    yield from (_Part(function, kernel) for kernel in function.kernels)


def _described(weights: Sequence[Buffer]) -> str:
    names = [weight.name for weight in weights]
    return f"each of the weights {some_of(names)}" if names[1:] else f"the weight {names[0]}"


def _of_weights(finding: Finding, weights: Sequence[Buffer]) -> Finding:
    return replace(
        finding,
        kernel=weights[0].name,
        other_kernels=tuple(weight.name for weight in weights[1:]),
        buffers=(weights[0],),
    )


def _standing(part: _Part, objections: list[_Objection], gaps: list[Gap]) -> list[Finding]:
    """Leaves out what would only repeat another. Adds to `gaps` what the code does not tell."""
    findings: list[Finding] = []
    for rule, check, found, has_gap in objections:
        if part.kernel and _is_overshadowed(rule, check, findings):
            continue
        if part.kernel and has_gap:
            gaps.append(Gap(rule, check, part.kernel))
        findings += found
    return findings


def _is_overshadowed(rule: Rule, check: Check, findings: list[Finding]) -> bool:
    if check.only_if == "kernel-has-no-error":
        return any(finding.severity == Severity.ERROR for finding in findings)
    return check.only_if == "rule-is-silent" and any(
        f.rule == rule.id and (f.severity == Severity.ERROR or check.severity != Severity.ERROR)
        for f in findings
    )


def _group_by_variable(findings: list[Finding]) -> list[Finding]:
    """Keeps one finding for each rule and missing bound: the one that needs the lowest."""
    groups: dict[object, list[Finding]] = {}
    for index, finding in enumerate(findings):
        unbounded = finding.severity == Severity.UNKNOWN and finding.fits_while
        groups.setdefault((finding.rule, finding.variables) if unbounded else index, []).append(
            finding
        )
    return [group[0] if len(group) == 1 else _tightest(group) for group in groups.values()]


def _tightest(group: list[Finding]) -> Finding:
    tightest = min(group, key=lambda finding: finding.fits_up_to or 0)
    names = (name for each in group for name in (str(each.kernel), *each.other_kernels))
    others = dict.fromkeys(name for name in names if name != tightest.kernel)
    return replace(tightest, other_kernels=tuple(others))
