"""Reads `[tool.capdb]`, and lists all the faults in its form."""

import json
import re
import tomllib
from collections.abc import Iterator
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, get_origin

from pydantic import TypeAdapter, ValidationError

from capdb.database.schema import parse_amount
from capdb.errors import DefinitionError, did_you_mean
from capdb.project.config import Config, Ignore, KeyPath, Override, Table
from capdb.project.paths import anchored
from capdb.support.validation import describe

_Fault = tuple[KeyPath, str]
_ENTRIES = {"overrides": Override, "ignore": Ignore}


def parse_config(path: Path, text: str) -> Config | None:
    """None if the file has no such table."""
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    written = _written_table(path, text)
    if written is None:
        return None
    config = Config(path=anchored(path), text=text)
    faults: list[_Fault] = []
    # By way of JSON, strict validation takes lists for tuples, and still no true for 1.
    tidied = json.dumps(_tidy(written, Table, (), faults), default=str)
    try:
        config = replace(config, table=TypeAdapter(Table).validate_json(tidied, strict=True))
        faults += _faults_of_meaning(config.table)
    except ValidationError as error:
        faults += (describe(details, Table, "toml") for details in error.errors())
    if faults:
        raise DefinitionError(config.problem(*fault) for fault in faults)
    return config


def _written_table(path: Path, text: str) -> object:
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error), re.DOTALL)
        cause, line = place.groups() if place else (error, text.rstrip().count("\n") + 1)
        raise DefinitionError([f"{path}:{line}: not valid TOML: {cause}"]) from None
    except (RecursionError, ValueError):
        raise DefinitionError([f"{path}: too deeply nested, or too large a number"]) from None
    for prefix, holder in (("", document), *((f"{k}.", v) for k, v in document.items())):
        is_near = isinstance(holder, dict) and prefix.lower() in ("", "tool.", "tools.")
        for key in holder if is_near else ():
            if key.lower() == "capdb" and prefix + key != "tool.capdb":
                raise DefinitionError([f"{path}: [{prefix}{key}] should be [tool.capdb]"])
    tools = document.get("tool")
    return tools.get("capdb") if isinstance(tools, dict) else None


def _tidy(written: Any, kind: type, keys: KeyPath, faults: list[_Fault]) -> Any:
    """Takes `-` and `_` alike in keys, and one value for a list of one. Drops unknown keys."""
    if kind is Ignore and isinstance(written, str):
        written = {"rule": written}
    if not isinstance(written, dict):
        return written
    types = {each.name: each.type for each in fields(kind)}
    tidied = {}
    for key, value in written.items():
        name = key.replace("-", "_")
        if name not in types:
            known = [each.replace("_", "-") for each in types]
            hint = did_you_mean(key.lower(), known) or f"; there are {', '.join(known)}"
            faults.append(((*keys, key), f"unknown key{hint}"))
            continue
        if name in tidied:
            faults.append(((*keys, key), "repeated, in another spelling"))
        if get_origin(types[name]) is tuple and isinstance(value, str | dict):
            value = [value]
        if value in ([], [""]) and (kind is not Table or name == "select"):
            # Read as "no condition", an empty list would do the opposite of what it says.
            faults.append(((*keys, key), "is empty; give it a value, or leave it out"))
        if name in _ENTRIES and isinstance(value, list):
            value = [_tidy(v, _ENTRIES[name], (key, i), faults) for i, v in enumerate(value)]
        if name == "bounds" and isinstance(value, dict):
            value = {variable: _as_number(bound) for variable, bound in value.items()}
        tidied[name] = value
    return tidied


def _as_number(written: object) -> object:
    """Text is read as --bound reads it. What is no number is left for validation to name."""
    try:
        return parse_amount(written) if isinstance(written, str) else written
    except ValueError:
        return written


def _faults_of_meaning(table: Table) -> Iterator[_Fault]:
    holders: list[tuple[KeyPath, Table | Override]] = [((), table)]
    holders += [(("overrides", index), each) for index, each in enumerate(table.overrides)]
    for keys, holder in holders:
        for name, bound in holder.bounds.items():
            if bound < 1:
                yield (*keys, "bounds", name), f"expected 1 or more, not {bound}"
    patterns: list[tuple[KeyPath, tuple[str, ...]]] = [
        (("include",), table.include),
        (("exclude",), table.exclude),
        *((("overrides", i, "paths"), each.paths) for i, each in enumerate(table.overrides)),
        *((("ignore", i, "paths"), each.paths) for i, each in enumerate(table.ignore)),
    ]
    for keys, listed in patterns:
        for index, pattern in enumerate(listed):
            if not pattern.strip() or pattern.startswith("!"):
                yield (*keys, index), f"{pattern!r}: a pattern cannot be blank, or start with !"
    for index, ignore in enumerate(table.ignore):
        if not (ignore.rule or ignore.fault or ignore.kernel or ignore.device or ignore.paths):
            yield ("ignore", index), "needs a rule, a fault, a kernel, a device or paths"
