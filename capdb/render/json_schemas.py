"""The JSON Schemas of capdb's YAML formats, for editors."""

from enum import StrEnum
from typing import Any

from pydantic import BaseModel

from capdb.database.fleet import FleetFile
from capdb.database.schema import Descriptor
from capdb.engine.rule_schema import Rule


class SchemaKind(StrEnum):
    DEVICE = "device"
    FLEET = "fleet"
    RULE = "rule"


_MODELS: dict[SchemaKind, type[BaseModel]] = {
    SchemaKind.DEVICE: Descriptor,
    SchemaKind.FLEET: FleetFile,
    SchemaKind.RULE: Rule,
}
_HINTS = {
    "id": "Unique. Look-ups ignore letter case, and treat space, - and _ alike.",
    "extends": "The parent, whose values and sources this device inherits.",
    "abstract": "True for a descriptor that is only a parent.",
    "platforms": "The systems that it is found on. Fleets select by these.",
    "sources": "Where the values come from, by a name of your choice.",
    "default_source": "For values that name none. A file's only source is its default.",
    "limits": "What the hardware and driver allow. null takes back a parent's value.",
    "features": "What the hardware and driver offer. One that is absent is unknown.",
    "codegen": "What TVM's code generator for the API imposes.",
    "runtime": "What the library that launches kernels requires and requests.",
    "quirks": "Failures that were seen within the stated limits.",
    "target": "More attributes for the TVM target.",
    "devices": "Ids, aliases and other fleets.",
    "select": "Adds every device that matches all of these keys.",
    "exclude": "Ids, aliases and fleets to leave out.",
}


def json_schema(kind: SchemaKind) -> dict[str, Any]:
    """Pydantic's schema, and the short forms that the models take before they validate."""
    schema = _MODELS[kind].model_json_schema(ref_template="#/definitions/{model}")
    definitions = schema.pop("$defs")
    for name, definition in definitions.items():
        definition.pop("description", None)
        if name.startswith("Entry"):
            definition["title"] = "A value with its source"
            definition["properties"]["spread"] = {"type": "object"}
            definitions[name] = {"anyOf": [definition["properties"]["value"], definition]}
    if kind == SchemaKind.FLEET:
        for part in (schema, definitions["Selection"]):
            for key, listed in part["properties"].items():
                if "items" in listed:
                    part["properties"][key] = {"anyOf": [listed["items"], listed]}
    if kind == SchemaKind.DEVICE:
        schema["anyOf"] = [{"required": ["extends"]}, {"required": ["api"]}]
    for key in schema["properties"].keys() & _HINTS.keys():
        schema["properties"][key]["description"] = _HINTS[key]
    schema["properties"]["schema_version"] = {"const": 1}
    schema.pop("description", None)
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        **schema,
        "title": f"A capdb {kind}",
        "definitions": definitions,
    }
