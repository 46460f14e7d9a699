"""capdb validate"""

from pathlib import Path
from typing import Annotated

import typer

from capdb.cli import common
from capdb.cli.common import ExitStatus
from capdb.errors import DefinitionError
from capdb.render.layout import plural, text
from capdb.workflows.validate import is_definition, validate_files


def validate(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            help="Descriptors, fleets, rules, or folders. Without any, all that are installed."
        ),
    ] = None,
    skip_unrelated: Annotated[
        bool, typer.Option("--skip-unrelated", help="Pass over YAML that is not for capdb.")
    ] = False,
    device_dir: common.GivenDeviceDirs = None,
    rule_dir: common.GivenRuleDirs = None,
) -> None:
    """Check descriptors, fleets and rules for form and meaning, and list all of their faults."""
    if skip_unrelated and not (files := list(filter(is_definition, files or ()))):
        return
    devices, rules = common.project_folders(files or [Path.cwd()])
    devices, rules = [*(device_dir or ()), *devices], [*(rule_dir or ()), *rules]
    try:
        count = validate_files(files or [], devices, rules)
    except DefinitionError as error:
        common.complain(error)
        raise typer.Exit(ExitStatus.FOUND_ERRORS) from None
    common.show(text(f"{plural(count, 'file')} valid", "green"))
