"""capdb explain"""

from typing import Annotated

import typer

from capdb.backends import all_faults
from capdb.cli import common
from capdb.engine.rule_files import known_id, list_rules
from capdb.render.rules import render_fault, render_list, render_rule


def explain(
    rule: Annotated[
        str | None, typer.Argument(help="A rule's or a fault's id. Without it, list the rules.")
    ] = None,
    list_faults: Annotated[bool, typer.Option("--faults", help="List the faults.")] = False,
    rule_dir: common.RuleDirs = None,
) -> None:
    """Explain a rule or a fault, with an example that fails."""
    rules, faults = {each.id: each for each in list_rules(rule_dirs=rule_dir or ())}, all_faults()
    if rule is None:
        common.show(render_list((faults if list_faults else rules).values()))
    elif (found := known_id(rule, {*rules, *faults})) in rules:
        common.show(render_rule(rules[found]))
    else:
        common.show(render_fault(faults[found], rules.values()))
