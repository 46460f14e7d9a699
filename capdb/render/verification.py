"""What `capdb verify` found, for people and for programs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from rich.text import Text

from capdb.drivers.registers import Registers
from capdb.drivers.stand_ins.answers import Answer, Outcome
from capdb.engine.report import NOT_ANALYZED, Finding, Report
from capdb.facts.vocabulary import Severity, format_amount
from capdb.render.json_report import report_to_json
from capdb.render.layout import columns, paragraphs, plural, text
from capdb.workflows.verify import DeviceVerdicts, KernelVerdicts

SCHEMA_VERSION = 1

_STYLES = {
    **dict.fromkeys(("error", "refused", "NO"), "bold red"),
    **dict.fromkeys(("ok", "accepted"), "green"),
    **dict.fromkeys(("unknown", "cannot tell", "not asked"), "bold cyan"),
    "warning": "bold yellow",
}
_MOST_NAMES = 3
_MOST_COLUMNS = 300


def render_verdicts(results: Sequence[DeviceVerdicts]) -> Text:
    return paragraphs(block for result in results for block in _device(result))


def _device(result: DeviceVerdicts) -> Iterator[list[Text]]:
    asked = f", with {result.stand_in.name} standing in" if result.stand_in else ""
    yield [Text.assemble(text(result.device, "bold"), text(asked))]
    yield _table(result.kernels)
    alike: dict[tuple[str, ...], tuple[list[Text], list[str]]] = {}
    for kernel in result.kernels:
        if lines := _details(kernel):
            _, names = alike.setdefault(tuple(line.plain for line in lines), (lines, []))
            names.append(kernel.kernel or kernel.function)
    for lines, names in alike.values():
        more = f" and {len(names) - _MOST_NAMES} more" if len(names) > _MOST_NAMES else ""
        yield [text(", ".join(names[:_MOST_NAMES]) + more, "bold"), *lines]
    yield [_finding(finding) for finding in result.findings]
    yield [text(f"note: {note}", "dim") for note in _notes(result)]
    yield [_summary(result)]


def _table(kernels: Sequence[KernelVerdicts]) -> list[Text]:
    titles = ["kernel", "capdb", "compiler", "agree"]
    if any(kernel.answer.registers for kernel in kernels):
        titles.append("registers")
    rows: list[list[Text | str]] = [[text(title, "bold") for title in titles]]
    for kernel in kernels:
        agree = {True: "yes", False: "NO", None: "-"}[kernel.agree]
        cells = (kernel.severity or "ok", _outcome(kernel.answer), agree)
        row: list[Text | str] = [kernel.kernel or kernel.function]
        row += [text(cell, _STYLES.get(cell, "")) for cell in cells]
        if kernel.answer.resources:
            row.append(", ".join(_resource(*each) for each in kernel.answer.resources))
        elif kernel.answer.registers:
            row.append(_registers(kernel.answer.registers))
        rows.append(row)
    return columns(rows)


def _outcome(answer: Answer) -> str:
    if answer.outcome != Outcome.UNKNOWN:
        return answer.outcome
    return "cannot tell" if answer.by else "not asked"


def _registers(registers: Registers) -> str:
    limit = "" if registers.limit is None else f" of {registers.limit:,}"
    if registers.threads is None:
        room = f": room for {registers.most_threads:,} threads" if limit else ""
        return f"{registers.per_thread} a thread{room}"
    used = f"{registers.per_thread} x {plural(registers.threads, 'thread')}"
    return f"{used} take {registers.per_block:,}{limit}"


def _resource(name: str, amount: int) -> str:
    return f"{name.removesuffix('_bytes')} {format_amount(amount, name)}"


def _details(kernel: KernelVerdicts) -> list[Text]:
    answer = kernel.answer
    lines = [
        Text.assemble(("  capdb: ", "bold"), _finding(finding))
        for finding in kernel.findings
        if not _is_aside(finding, kernel)
    ]
    for number, line in enumerate(answer.message.splitlines()):
        shown = line if len(line) <= _MOST_COLUMNS else f"{line[:_MOST_COLUMNS]}..."
        lead = "    " if number else f"  {answer.by}: "
        lines.append(Text.assemble(text(lead, "bold"), text(shown)))
    notes = [answer.note] if answer.note else []
    if answer.outcome == Outcome.ACCEPTED and kernel.refused and kernel.agree is None:
        rules = dict.fromkeys(f.rule for f in kernel.findings if f.severity == Severity.ERROR)
        notes.append(f"{answer.by} does not check {' or '.join(rules)}, so this is no pass")
    return lines + [Text.assemble(("  note: ", "bold"), text(note)) for note in notes]


def _is_aside(finding: Finding, kernel: KernelVerdicts) -> bool:
    """Most kernels have some unknown, such as a size with no bound, that no compiler settles."""
    return finding.severity == Severity.UNKNOWN and finding.rule not in (
        NOT_ANALYZED,
        *kernel.answer.sees,
    )


def _notes(result: DeviceVerdicts) -> Iterator[str]:
    aside = {f.rule for each in result.kernels for f in each.findings if _is_aside(f, each)}
    if aside:
        yield f"capdb cannot tell {', '.join(sorted(aside))}; `capdb check` says what it needs"
    yield from result.stand_in.notes if result.stand_in else ()


def _finding(finding: Finding) -> Text:
    label = text(f"{finding.severity}[{finding.rule}]", _STYLES[finding.severity])
    return Text.assemble(label, " ", text(finding.message))


def _summary(result: DeviceVerdicts) -> Text:
    counts = Counter(
        "refused" if kernel.refused else "accepted" if kernel.decided else "not verified"
        for kernel in result.kernels
    )
    parts = [f"{count:,} {state}" for state, count in sorted(counts.items())]
    if disagreements := sum(kernel.agree is False for kernel in result.kernels):
        parts.append(plural(disagreements, "disagreement"))
    if result.refused:
        verdict = text("fails", _STYLES["error"])
    elif result.complete:
        verdict = text("accepted", _STYLES["ok"])
    else:
        verdict = text("not fully verified", _STYLES["unknown"])
    return columns([[text(result.device, "bold"), verdict, ", ".join(parts)]])[0]


def verdicts_to_json(results: Sequence[DeviceVerdicts]) -> dict[str, Any]:
    """Keys may be added; none is renamed or removed."""
    complete = all(result.complete for result in results)
    return {
        "schema_version": SCHEMA_VERSION,
        "ok": complete and not any(result.refused for result in results),
        "complete": complete,
        "devices": [
            {
                "id": result.device,
                "stand_in": result.stand_in and result.stand_in.name,
                "notes": list(result.stand_in.notes if result.stand_in else ()),
                "problems": list(result.problems),
                "findings": _findings_to_json(result.findings),
            }
            for result in results
        ],
        "kernels": [
            _kernel_to_json(result.device, kernel)
            for result in results
            for kernel in result.kernels
        ],
    }


def _findings_to_json(findings: Sequence[Finding]) -> object:
    return report_to_json(Report(list(findings)))["findings"]


def _kernel_to_json(device: str, kernel: KernelVerdicts) -> dict[str, Any]:
    answer, registers = kernel.answer, kernel.answer.registers
    figures = ("per_thread", "threads", "per_block", "limit", "most_threads")
    return {
        "device": device,
        "function": kernel.function,
        "name": kernel.kernel,
        "capdb": {
            "verdict": kernel.severity or "ok",
            "findings": _findings_to_json(kernel.findings),
        },
        "compiler": {
            "verdict": answer.outcome,
            "name": answer.by,
            "message": answer.message,
            "note": answer.note,
        },
        "agree": kernel.agree,
        "registers": registers and {name: getattr(registers, name) for name in figures},
        "resources": dict(answer.resources),
    }
