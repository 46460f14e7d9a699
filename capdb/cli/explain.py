"""capdb explain"""

from typing import Annotated

import typer

from capdb.cli import common
from capdb.engine.rule_files import get_rule, list_rules
from capdb.render.rules import render_rule, render_rule_list


def explain(
    rule: Annotated[str | None, typer.Argument(help="A rule's id. Without it, list them.")] = None,
    rule_dir: common.RuleDirs = None,
) -> None:
    """Explain a rule, with an example that fails and one that passes."""
    if rule is None:
        common.show(render_rule_list(list_rules(rule_dirs=rule_dir or ())))
    else:
        common.show(render_rule(get_rule(rule, rule_dirs=rule_dir or ())))
