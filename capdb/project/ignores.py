"""Ignores by rule, fault, kernel, device and path, and which of them did nothing."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from capdb.engine.report import NOT_ANALYZED, Finding, Report
from capdb.project.config import Config
from capdb.project.paths import fixed_start


@dataclass
class ResolvedIgnore:
    """One entry of a configuration, over one run."""

    config: Config
    index: int
    rules: frozenset[str]
    """Their ids, or those of faults."""
    faults: frozenset[str]
    devices: frozenset[str]
    had_a_chance: bool = False
    has_matched: bool = False

    def applies_to(self, file: Path, report: Report, disabled_rules: set[str]) -> bool:
        paths = self.config.table.ignore[self.index].paths
        applies = (
            (not paths or self.config.covers(file, paths))
            and (not self.devices or not self.devices.isdisjoint(report.devices))
            and not (self.rules and self.rules <= disabled_rules)
        )
        self.had_a_chance |= applies
        return applies

    def matches(self, finding: Finding, names: Sequence[str]) -> bool:
        patterns = self.config.table.ignore[self.index].kernel
        is_match = (
            (not self.rules or finding.rule in self.rules or finding.fault in self.rules)
            and (not self.faults or finding.fault in self.faults)
            and (not self.devices or finding.device in self.devices)
            and (not patterns or any(fnmatchcase(n, each) for n in names for each in patterns))
        )
        self.has_matched |= is_match
        return is_match

    def complaint(self, configured_devices: set[str]) -> str | None:
        """Nothing, if it matched or may be meant for a file that was not checked."""
        paths = self.config.table.ignore[self.index].paths
        starts = (self.config.folder / fixed_start(pattern) for pattern in paths)
        if self.has_matched:
            return None
        if self.had_a_chance:
            cause = "matches no finding in the files that were checked"
        elif paths and not any(map(os.path.lexists, starts)):
            cause = f"matches nothing: there is no {' or '.join(paths)}"
        elif self.devices and configured_devices and self.devices.isdisjoint(configured_devices):
            cause = "matches nothing: no file is checked against its device"
        else:
            return None
        return self.config.problem(("ignore", self.index), f"this ignore {cause}")


def split_ignored(
    report: Report, ignores: Sequence[ResolvedIgnore]
) -> tuple[list[Finding], list[Finding]]:
    """The findings that stay, and those that are ignored."""
    functions = {kernel.name: kernel.function for kernel in report.kernels}

    def is_ignored(finding: Finding) -> bool:
        subjects = [(finding.kernel, finding.function)]
        subjects += [
            (each, functions.get(each, finding.function)) for each in finding.other_kernels
        ]
        # In full, not lazily: each ignore has to learn that it matched.
        hits = [
            [each.matches(finding, list(filter(None, names))) for each in ignores]
            for names in subjects
        ]
        return all(map(any, hits))

    kept: list[Finding] = []
    ignored: list[Finding] = []
    for finding in report.findings:
        (ignored if finding.rule != NOT_ANALYZED and is_ignored(finding) else kept).append(finding)
    return kept, ignored
