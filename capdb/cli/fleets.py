"""capdb fleets"""

from capdb.cli import common
from capdb.cli.common import Format
from capdb.database.catalog import list_fleets
from capdb.render.fleets import fleet_to_json, render_fleet_list


def fleets(
    output_format: common.FormatOption = Format.TEXT, device_dir: common.DeviceDirs = None
) -> None:
    """List the fleets. `capdb show FLEET` lists the devices of one."""
    known = list_fleets(device_dirs=device_dir or ())
    if output_format == Format.JSON:
        common.show_json([fleet_to_json(fleet) for fleet in known])
    else:
        common.show(render_fleet_list(known))
