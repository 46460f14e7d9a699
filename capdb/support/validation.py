"""Words for what pydantic finds wrong with a YAML, TOML or JSON file."""

import json
import re
from typing import Literal, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from capdb.errors import InputError, did_you_mean

T = TypeVar("T")
KeyPath = tuple[str | int, ...]
Syntax = Literal["yaml", "toml", "json"]

_LONGEST_VALUE = 80
_MAPPINGS = {
    "yaml": "lines of the form 'key: value'",
    "toml": "a table of the form { name = value }",
    "json": 'an object of the form {"key": value}',
}
_EXPECTED = {
    **dict.fromkeys(("tuple_type", "list_type"), "a list in [brackets]"),
    **dict.fromkeys(("int_type", "int_parsing"), "a whole number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "true or false"),
    "string_type": "text in quotes",
}


def describe(error: ErrorDetails, shape: type, syntax: Syntax) -> tuple[KeyPath, str]:
    """The place and the cause of one error in validating `shape`."""
    keys = tuple(key for key in error["loc"] if key != "[key]")
    kind, given = error["type"], _as_written(error["input"])
    if kind in ("extra_forbidden", "unexpected_keyword_argument"):
        return keys, "unknown key" + did_you_mean(str(keys[-1]).lower(), _field_names(shape))
    if kind == "missing":
        return keys, "this key is required"
    if kind == "value_error":
        return keys, str(error["ctx"]["error"])
    if kind in ("literal_error", "enum"):
        choices = str(error["ctx"]["expected"])
        hint = did_you_mean(str(error["input"]).lower(), re.findall("'(.*?)'", choices))
        cause = "unknown key" if "[key]" in error["loc"] else f"{given} is not valid"
        return keys, cause + (hint or f"; expected {choices}")
    is_mapping = kind in ("model_type", "dict_type", "dataclass_type")
    if expected := _MAPPINGS[syntax] if is_mapping else _EXPECTED.get(kind):
        return keys, f"expected {expected}, not {given}"
    return keys, f"{error['msg'][0].lower()}{error['msg'][1:]}, not {given}"


def validate_json(shape: type[T], text: str, place: object, strict: bool = True) -> T:
    """For what a program wrote, where the first error says enough."""
    try:
        return TypeAdapter(shape).validate_json(text, strict=strict)
    except ValidationError as error:
        keys, cause = describe(error.errors()[0], shape, "json")
        name = ".".join(map(str, keys))
        raise InputError(f"{place}: {name and f'{name}: '}{cause}") from None


def _as_written(value: object) -> str:
    text = json.dumps(value) if isinstance(value, bool | None) else repr(value)
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}..."


def _field_names(shape: type) -> set[str]:
    schema = TypeAdapter(shape).json_schema()
    parts = (schema, *schema.get("$defs", {}).values())
    return {name for part in parts for name in part.get("properties", ())}
