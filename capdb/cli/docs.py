"""capdb docs"""

from pathlib import Path
from typing import Annotated

import typer

from capdb.cli import common
from capdb.cli.common import ExitStatus
from capdb.errors import UsageError
from capdb.render.documents import Change, DocsFormat, apply_changes, find_changes
from capdb.render.layout import plural, text

_DEFAULT_FOLDER = Path("docs/reference")


def docs(
    files: Annotated[
        list[Path] | None,
        typer.Argument(help="Markdown files whose tables between capdb's markers are kept fresh."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="DIR", help="The folder for Markdown and the site."),
    ] = None,
    only: Annotated[
        DocsFormat | None,
        typer.Option("--format", case_sensitive=False, help="Write only this kind of page."),
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing; list what is stale, and exit with 1.")
    ] = False,
    device_dir: common.DeviceDirs = None,
    rule_dir: common.RuleDirs = None,
) -> None:
    """Write tables of devices and rules, as Markdown and as a site that works offline.

    With neither FILES nor -o, writes the Markdown alone, to docs/reference.
    """
    if files and only and not output:
        raise UsageError("--format is for pages; name their folder with -o")
    folder = output or (None if files else _DEFAULT_FOLDER)
    formats = list(DocsFormat) if output and not only else [only or DocsFormat.MARKDOWN]
    changes = find_changes(files or [], folder, formats, device_dir or [], rule_dir or [])
    if check and changes:
        for change in changes:
            common.show(text(f"{change.path}: {change.state}"))
        advice = "to update, run the same command without --check"
        common.show(text(f"{plural(len(changes), 'file')} out of date; {advice}", "red"))
        raise typer.Exit(ExitStatus.FOUND_ERRORS)
    apply_changes(changes)
    for line in _summary(changes, files or [], folder):
        common.show(text(line))
    if folder and DocsFormat.SITE in formats and not check:
        common.show(text(f"open {folder / 'index.html'} in a browser"))


def _summary(changes: list[Change], files: list[Path], folder: Path | None) -> list[str]:
    lines = []
    pages = 0
    for change in changes:
        if change.content is None:
            lines.append(f"removed {change.path}")
        elif change.path in files:
            lines.append(f"updated {change.path}")
        else:
            pages += 1
    if folder:
        lines.append(
            f"wrote {plural(pages, 'file')} in {folder}" if pages else f"{folder} is up to date"
        )
    return lines
