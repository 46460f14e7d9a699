"""Applies fixes in the graph's order, measuring again after each, until none helps."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import tvm

from capdb.database.device import Device
from capdb.engine.judging import judge
from capdb.engine.report import NOT_ANALYZED, Finding, Report
from capdb.engine.rule_schema import Rule
from capdb.errors import CapdbError
from capdb.facts.changes import Declined, Step
from capdb.facts.vocabulary import Severity
from capdb.fixes.definition import Fix, NotApplicableError, Problem
from capdb.ir import nodes as ir
from capdb.ir.explicit import with_root_block
from capdb.ir.failures import explain_error
from capdb.ir.nodes import Node
from capdb.measure.devices import measure

# A cure can call for a fix that comes earlier in the order, but not again and again.
_MOST_ROUNDS = 4


@dataclass
class Loop:
    module: Node
    devices: Sequence[Device]
    rules: Sequence[Rule]
    bounds: Mapping[str, int]
    progress: Callable[[str, int, int], None] | None = None
    steps: list[Step] = field(default_factory=list)
    declined: dict[tuple[str, str], Declined] = field(default_factory=dict)
    report: Report = field(init=False)
    _tried: dict[tuple[str, int], Node] = field(default_factory=dict)

    def run(self, fixes: Sequence[Fix], unsafe: bool) -> None:
        self.report = self._check(self.module)
        for _ in range(_MOST_ROUNDS):
            steps_before = len(self.steps)
            for done, fix in enumerate(fixes):
                if self.progress:
                    self.progress(fix.id, done, len(fixes))
                self._apply(fix, fix.safe or unsafe)
            if len(self.steps) == steps_before:
                break
        still_needed = {(fix, each.function) for each in self.report.errors for fix in each.fixes}
        self.declined = {key: each for key, each in self.declined.items() if key in still_needed}

    def _check(self, module: Node) -> Report:
        return judge(measure(module, self.devices), self.devices, self.rules, self.bounds)

    def _apply(self, fix: Fix, allowed: bool) -> None:
        names = list(
            dict.fromkeys(str(each.function) for each in self.report.errors if fix.id in each.fixes)
        )
        if not allowed:
            self._decline(fix, names, "it is unsafe, so it has to be asked for")
        elif names and fix.whole_module:
            self._apply_to_module(fix, names)
        elif names:
            self._apply_to_functions(fix, names)

    def _apply_to_module(self, fix: Fix, names: list[str]) -> None:
        candidate = self._attempt(fix, self.module, names)
        if candidate is None:
            return
        report = self._check(candidate)
        changed = [
            str(var.name_hint)
            for var, f in candidate.functions_items()
            if not f.same_as(self.module[var.name_hint])
        ]
        broken = [
            each
            for each in report.findings
            if each.rule == NOT_ANALYZED and each not in self.report.findings
        ]
        if broken or _weight(fix, report.errors) >= _weight(fix, self.report.errors):
            self._decline(fix, names, broken[0].message if broken else "it did not help")
            return
        self.steps += [self._step(fix, name, report) for name in names if name in changed]
        self.module, self.report = candidate, report

    def _apply_to_functions(self, fix: Fix, names: list[str]) -> None:
        attempts = {name: self._attempt(fix, self.module[name], [name]) for name in names}
        candidates = {
            name: with_root_block(each, self.module[name])
            for name, each in attempts.items()
            if each is not None
        }
        if not candidates:
            return
        report = self._check(_replacing(self.module, candidates))
        for name in list(candidates):
            if objection := _objection(fix, _failures(self.report, name), _failures(report, name)):
                self._decline(fix, [name], objection)
                del candidates[name]
            else:
                self.steps.append(self._step(fix, name, report))
        if candidates:
            self.module = _replacing(self.module, candidates)
            self.report = self._check(self.module)

    def _attempt(self, fix: Fix, subject: Node, names: list[str]) -> Node | None:
        if (fix.id, ir.identity(subject)) in self._tried:
            return None
        self._tried[fix.id, ir.identity(subject)] = subject

        def errors_in(function: Node) -> list[Finding]:
            return _failures(self._check(_replacing(self.module, {names[0]: function})), names[0])

        findings = [
            each for each in self.report.errors if each.function in names and fix.id in each.fixes
        ]
        kernels = [kernel for kernel in self.report.kernels if kernel.function in names]
        try:
            return fix.rewrite(
                subject, Problem(self.devices, findings, kernels, self.bounds, errors_in)
            )
        except (NotApplicableError, CapdbError) as reason:
            self._decline(fix, names, str(reason))
        except Exception as error:
            self._decline(fix, names, f"it failed, and was rolled back: {explain_error(error)}")
        return None

    def _decline(self, fix: Fix, names: list[str], reason: str) -> None:
        self.declined |= {(fix.id, name): Declined(fix.id, name, reason) for name in names}

    def _step(self, fix: Fix, name: str, after: Report) -> Step:
        cause = next(each for each in _failures(self.report, name) if fix.id in each.fixes)
        was, now = (tuple(k for k in r.kernels if k.function == name) for r in (self.report, after))
        return Step(fix.id, name, cause.message, was, now, fix.safe)


def _replacing(module: Node, functions: Mapping[str, Node]) -> Node:
    changed = {var: functions.get(var.name_hint, old) for var, old in module.functions_items()}
    return tvm.IRModule(changed, module.attrs, module.global_infos)


def _failures(report: Report, function: str) -> list[Finding]:
    return [
        each
        for each in report.findings
        if each.function == function
        and (each.severity == Severity.ERROR or each.rule == NOT_ANALYZED)
    ]


def _weight(fix: Fix, findings: Sequence[Finding]) -> tuple[int, int]:
    """How much there is for this fix to do: the findings, and by how much they miss."""
    own = [each for each in findings if fix.id in each.fixes]
    return len(own), sum(each.used for each in own if isinstance(each.used, int))


def _objection(fix: Fix, before: list[Finding], after: list[Finding]) -> str | None:
    """Why a step is not kept. A new error is no objection if some fix may cure it in turn."""
    known = {each.rule for each in before}
    for finding in after:
        if finding.rule == NOT_ANALYZED or not (finding.fixes or finding.rule in known):
            return f"afterwards, {finding.message}"
    aimed_at = {each.rule for each in before if fix.id in each.fixes}
    remaining = [each for each in after if each.rule in aimed_at]
    return None if _weight(fix, remaining) < _weight(fix, before) else "it did not help"
