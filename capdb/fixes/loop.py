"""Applies fixes in the graph's order, measuring again after each, until none helps."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

import tvm

from capdb.engine.report import NOT_ANALYZED, Finding, Report
from capdb.errors import CapdbError
from capdb.facts.changes import Declined, Step
from capdb.facts.vocabulary import Severity
from capdb.fixes.checker import Checker
from capdb.fixes.definition import Fix, NotApplicableError, Problem
from capdb.ir import editing as ed
from capdb.ir import nodes as ir
from capdb.ir.explicit import with_root_block
from capdb.ir.failures import TvmError, explain_error
from capdb.ir.nodes import Node
from capdb.support.bugs import describe_bug
from capdb.support.workers import Crash, run_jobs

# A cure can call for a fix that comes earlier in the order, but not again and again.
_MOST_ROUNDS = 4


@dataclass
class Loop:
    module: Node
    checker: Checker
    why_partial: str = ""
    """If the module is only a part of the user's, the reason. No fix may then change all of it."""
    warnings: Collection[str] = ()
    """The rules whose warnings are cured as errors are."""
    steps: list[Step] = field(default_factory=list)
    declined: dict[tuple[str, str], Declined] = field(default_factory=dict)
    report: Report = field(init=False)
    _tried: dict[tuple[str, int], Node] = field(default_factory=dict)

    def run(self, fixes: Sequence[Fix], unsafe: bool) -> None:
        self.report, progress = self.checker.check_first(self.module), self.checker.how.progress
        for _ in range(_MOST_ROUNDS):
            steps_before = len(self.steps)
            for done, fix in enumerate(fixes):
                if progress:
                    progress(fix.id, done, len(fixes))
                self._apply(fix, fix.safe or unsafe)
            if len(self.steps) == steps_before:
                break
        still_needed = {(fix, f.function) for f in self._to_cure(self.report) for fix in f.fixes}
        self.declined = {key: each for key, each in self.declined.items() if key in still_needed}

    def _to_cure(self, report: Report) -> list[Finding]:
        return [
            each
            for each in report.findings
            if each.severity == Severity.ERROR
            or (each.severity == Severity.WARNING and each.rule in self.warnings)
        ]

    def _failures(self, report: Report, function: str) -> list[Finding]:
        unread = (
            f for f in report.findings if f.rule == NOT_ANALYZED and f.severity != Severity.ERROR
        )
        return [each for each in (*self._to_cure(report), *unread) if each.function == function]

    def _apply(self, fix: Fix, allowed: bool) -> None:
        called_for = (each for each in self._to_cure(self.report) if fix.id in each.fixes)
        names = list(dict.fromkeys(str(each.function) for each in called_for))
        if fix.whole_module and self.why_partial:
            self._decline(fix, names, f"it changes callers too, and {self.why_partial}")
        elif not allowed:
            self._decline(fix, names, "it is unsafe, so it has to be asked for")
        elif names and fix.whole_module:
            self._apply_to_module(fix, names)
        elif names:
            self._apply_to_functions(fix, names)

    def _apply_to_module(self, fix: Fix, names: list[str]) -> None:
        if not self._is_untried(fix, self.module):
            return
        attempt = partial(self._attempt, fix, self.module, names)
        # A module that came back from a worker would share no function with this one.
        rehearsal = [lambda: result if isinstance(result := attempt(), str) else None]
        objection = self._in_workers(rehearsal)[0] if self.checker.budget else None
        candidate = objection or attempt()
        if isinstance(candidate, str):
            self._decline(fix, names, candidate)
            return
        report = self.checker.check(candidate)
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
        before, after = self._to_cure(self.report), self._to_cure(report)
        if objection := broken[0].message if broken else _hidden(before, after):
            self._decline(fix, names, objection)
            return
        if _weight(fix, after) >= _weight(fix, before):
            self._decline(fix, names, "it did not help")
            return
        self.steps += [self._step(fix, name, report) for name in names if name in changed]
        self.module, self.report = candidate, report

    def _apply_to_functions(self, fix: Fix, names: list[str]) -> None:
        names = [name for name in names if self._is_untried(fix, self.module[name])]
        jobs = [partial(self._attempt, fix, self.module[name], [name]) for name in names]
        results = self._in_workers(jobs) if self.checker.budget else [job() for job in jobs]
        candidates = {}
        for name, result in zip(names, results, strict=True):
            if isinstance(result, str):
                self._decline(fix, [name], result)
            else:
                candidates[name] = _calling_into(self.module, result)
        if not candidates:
            return
        report = self.checker.check(replacing(self.module, candidates))
        for name in list(candidates):
            before, after = self._failures(self.report, name), self._failures(report, name)
            if objection := _objection(fix, before, after):
                self._decline(fix, [name], objection)
                del candidates[name]
            else:
                self.steps.append(self._step(fix, name, report))
        if candidates:
            self.module = replacing(self.module, candidates)
            self.report = self.checker.check(self.module)

    def _is_untried(self, fix: Fix, subject: Node) -> bool:
        is_new = (fix.id, ir.identity(subject)) not in self._tried
        self._tried[fix.id, ir.identity(subject)] = subject
        return is_new

    def _in_workers(self, jobs: Sequence[Callable[[], Node]]) -> list[Node]:
        results = dict(run_jobs(jobs, self.checker.budget))
        return [_stopped(x) if isinstance(x, Crash) else x for _, x in sorted(results.items())]

    def _attempt(self, fix: Fix, subject: Node, names: list[str]) -> Node | str:
        """What the fix makes of the subject, or why it makes nothing."""

        def errors_in(function: Node) -> list[Finding]:
            return self._failures(
                self.checker.check(replacing(self.module, {names[0]: function})), names[0]
            )

        findings = [
            each
            for each in self._to_cure(self.report)
            if each.function in names and fix.id in each.fixes
        ]
        kernels = [kernel for kernel in self.report.kernels if kernel.function in names]
        problem = Problem(self.checker.devices, findings, kernels, self.checker.bounds, errors_in)
        try:
            result = fix.rewrite(subject, problem)
            return result if fix.whole_module else with_root_block(result, subject)
        except (NotApplicableError, CapdbError) as reason:
            return str(reason)
        except Exception as error:
            return f"it was rolled back: {_failure(error)}"

    def _decline(self, fix: Fix, names: list[str], reason: str) -> None:
        self.declined |= {(fix.id, name): Declined(fix.id, name, reason) for name in names}

    def _step(self, fix: Fix, name: str, after: Report) -> Step:
        cause = next(each for each in self._failures(self.report, name) if fix.id in each.fixes)
        was, now = (tuple(k for k in r.kernels if k.function == name) for r in (self.report, after))
        return Step(fix.id, name, cause.message, was, now, fix.safe)


def _failure(error: Exception) -> str:
    words = explain_error(error)  # It lets Ctrl-C through.
    return f"TVM failed: {words}" if isinstance(error, TvmError) else describe_bug(error)


def _stopped(crash: Crash) -> str:
    return f"it was rolled back: {crash.cause if crash.at_limit else f'it crashed ({crash.cause})'}"


def _calling_into(module: Node, function: Node) -> Node:
    """A function that comes back from a worker has global variables of its own."""
    if not ir.find_all(function.body, tvm.ir.GlobalVar):
        return function
    return ed.rewrite(function, (tvm.ir.GlobalVar, lambda v: module.get_global_var(v.name_hint)))


def replacing(module: Node, functions: Mapping[str, Node]) -> Node:
    changed = {var: functions.get(var.name_hint, old) for var, old in module.functions_items()}
    return tvm.IRModule(changed, module.attrs, module.global_infos)


def _hidden(before: list[Finding], after: list[Finding]) -> str | None:
    """An error that no fix addresses has only gone from sight, unless a figure now fits."""
    still = {(each.function, each.rule) for each in after if each.severity == Severity.ERROR}
    for each in before:
        is_incurable = each.severity == Severity.ERROR and not each.fixes and each.limit is None
        if is_incurable and each.rule != NOT_ANALYZED and (each.function, each.rule) not in still:
            return f"it would hide an error that it does not cure: {each.message}"
    return None


def _weight(fix: Fix, findings: Sequence[Finding]) -> tuple[int, int]:
    """How much there is for this fix to do: the findings, and by how much they miss."""
    own = [each for each in findings if fix.id in each.fixes]
    return len(own), sum(each.used for each in own if isinstance(each.used, int))


def _objection(fix: Fix, before: list[Finding], after: list[Finding]) -> str | None:
    """Why a step is not kept. A new error is no objection if some fix may cure it in turn,
    unless the step was for the sake of a warning."""
    known = {each.rule for each in before if each.severity != Severity.WARNING}
    cures_error = any(fix.id in each.fixes and each.severity == Severity.ERROR for each in before)
    for finding in (each for each in after if each.severity != Severity.WARNING):
        is_bearable = finding.rule in known or (finding.fixes and cures_error)
        if finding.rule == NOT_ANALYZED or not is_bearable:
            return f"afterwards, {finding.message}"
    if hidden := _hidden(before, after):
        return hidden
    aimed_at = {each.rule for each in before if fix.id in each.fixes}
    remaining = [each for each in after if each.rule in aimed_at]
    return None if _weight(fix, remaining) < _weight(fix, before) else "it did not help"
