"""capdb schema"""

from typing import Annotated

import typer

from capdb.cli import common
from capdb.render.json_schemas import SchemaKind, json_schema


def schema(
    kind: Annotated[
        SchemaKind, typer.Argument(case_sensitive=False, help="The kind of YAML file.")
    ] = SchemaKind.DEVICE,
) -> None:
    """Print the JSON Schema of descriptors, fleets or rules, for an editor."""
    common.show_json(json_schema(kind))
