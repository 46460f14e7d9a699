"""Rules and faults, as text."""

import textwrap
from collections.abc import Iterable

from rich.text import Text

from capdb.backends import all_backends
from capdb.backends.fault import Fault
from capdb.engine.rule_schema import Rule
from capdb.render.layout import columns, paragraphs, text

_WIDTH = 96


def render_list(entries: Iterable[Rule | Fault]) -> Text:
    return paragraphs([columns([text(each.id, "bold"), each.summary] for each in entries)])


def render_fault(fault: Fault, rules: Iterable[Rule]) -> Text:
    facts = {
        "APIs": [backend.api for backend in all_backends() if fault in backend.faults],
        "TVM": fault.tvm_versions,
        "Effect": [fault.effect],
        "Rule": [rule.id for rule in rules if any(c.fact == fault.kind for c in rule.checks)],
        "Fix": [fault.fix or ("respell" if fault.cures else "none; change the kernel")],
    }
    title = textwrap.wrap(f"{fault.id}: {fault.summary}", _WIDTH)
    return paragraphs(
        [
            [text(line, "bold") for line in title],
            [text(f"{label}: {', '.join(values)}") for label, values in facts.items()],
            _titled(f"Found on {fault.example.device}:", fault.example.code),
        ]
    )


def render_rule(rule: Rule) -> Text:
    blocks = [[text(f"{rule.id}: {rule.summary}", "bold"), text(f"APIs: {', '.join(rule.apis)}")]]
    docs = rule.docs
    if docs:
        blocks.append([text(line) for line in textwrap.wrap(docs.why, _WIDTH)])
    if docs and docs.error_text:
        blocks.append(_titled("What users see without capdb:", docs.error_text))
    if rule.advice:
        blocks.append(_titled("What to do:", rule.advice))
    for verb, example in (("Fails", docs.failing), ("Passes", docs.passing)) if docs else ():
        if example:
            blocks.append(_titled(f"{verb} on {example.device}:", example.code))
    return paragraphs(blocks)


def _titled(title: str, body: str) -> list[Text]:
    return [text(title, "bold"), *(text(f"    {line}") for line in body.splitlines())]
