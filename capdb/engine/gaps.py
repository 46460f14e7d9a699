"""What built code does not tell: one unknown finding for each rule, however many kernels."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from capdb.database.device import Device
from capdb.engine.report import Finding
from capdb.engine.rule_schema import Check, Rule
from capdb.facts import KernelFacts, Location, Topic
from capdb.facts.vocabulary import Severity

UNCHECKED_ADVICE = "check the IR that it was built from"
_TOPICS: dict[str, Topic] = {
    "types": "types",
    "vector_lanes": "types",
    "features": "features",
    "subgroup-matches": "features",
    "private_array_bytes": "private",
    "subgroup-holds": "races",
    "nonuniform_barrier": "barriers",
    "unrolls-like-known-good": "unrolling",
}
# By the start of a topic's or a fact's name.
_WORDS = {
    "threads": "the block size of",
    "block": "the block's shape of",
    "grid": "the grid size of",
    "buffer": "the buffer sizes of",
    "shared": "the shared memory of",
    "static": "the shared memory of",
    "padded": "the shared memory of",
    "private": "the private memory of",
    "types": "the types of",
    "features": "the instructions of",
    "races": "whether threads race in",
    "barriers": "whether all threads reach the barriers of",
    "unrolling": "the unrolling of",
}


class Gap(NamedTuple):
    rule: Rule
    check: Check
    kernel: KernelFacts


def topic_of(check: Check) -> Topic | None:
    return _TOPICS.get(check.fact or check.compare)


def gap_findings(gaps: Iterable[Gap], device: Device) -> Iterator[Finding]:
    by_rule: dict[str, list[Gap]] = {}
    for gap in gaps:
        by_rule.setdefault(gap.rule.id, []).append(gap)
    for rule, group in by_rule.items():
        _, check, kernel = min(group, key=lambda gap: gap.kernel.name)
        others = sorted({gap.kernel.name for gap in group} - {kernel.name})
        fact = topic_of(check) or str(check.fact)
        what = _WORDS.get(fact.partition("_")[0], f"the {fact.replace('_', ' ')} of")
        more = f" and {len(others):,} more" if others else ""
        place = kernel.location
        yield Finding(
            rule=rule,
            severity=Severity.UNKNOWN,
            device=device.id,
            function=kernel.function,
            kernel=kernel.name,
            message=f"built code does not tell {what} {kernel.name}{more}; "
            f"unchecked on {device.id}",
            location=Location(place.file) if place and others else place,
            advice=UNCHECKED_ADVICE,
            other_kernels=tuple(others),
        )
