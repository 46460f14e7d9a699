"""capdb target"""

import json
from typing import Annotated

import typer

from capdb.cli import common
from capdb.database.catalog import get_fleet
from capdb.facts.vocabulary import Api


def target(
    device: common.DeviceArgument,
    api: Annotated[
        Api | None,
        typer.Option("--api", case_sensitive=False, help="For a fleet that has several."),
    ] = None,
    device_dir: common.DeviceDirs = None,
) -> None:
    """Print a device's TVM target, or a fleet's strictest, as JSON for tvm.target.Target."""
    fleet = get_fleet(device, device_dirs=device_dir or ())
    print(json.dumps((fleet.only(api) if api else fleet).target_config()))
