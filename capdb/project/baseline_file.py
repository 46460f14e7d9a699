"""The baseline as it is stored: sorted JSON, with no line numbers and no wording."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from capdb.errors import InputError
from capdb.facts.vocabulary import Severity
from capdb.support.files import read_json, write_atomically
from capdb.support.validation import validate_json

SCHEMA_VERSION = 1


@dataclass(frozen=True)
class Entry:
    """One finding, on one kernel and device."""

    __pydantic_config__ = ConfigDict(extra="forbid")

    file: str
    """Relative to the baseline's folder."""
    rule: str
    severity: Severity
    function: str | None = None
    kernel: str | None = None
    fact: str | None = None
    used: int | str | None = None
    variables: tuple[str, ...] = ()
    fits_up_to: int | None = None
    devices: Annotated[tuple[str, ...], Field(min_length=1)] = ()
    """Just one in memory. The file lists together those that have the same entry."""


@dataclass(frozen=True)
class _Stored:
    findings: list[Entry]


def read_entries(path: Path) -> list[Entry]:
    document = read_json(path)
    version = document.get("capdb_baseline") if isinstance(document, dict) else None
    if not isinstance(version, int):
        raise InputError(f"{path}: not a baseline; `capdb check --update-baseline` writes those")
    if version != SCHEMA_VERSION:
        raise InputError(
            f"{path}: this capdb reads baselines of version {SCHEMA_VERSION}, not {version}; "
            "upgrade capdb"
        )
    stored = validate_json(_Stored, json.dumps(document), path)
    return [replace(each, devices=(device,)) for each in stored.findings for device in each.devices]


def write_entries(path: Path, entries: Iterable[Entry]) -> None:
    # A kernel may have one finding twice, as for two buffers of one size: each gets its own record.
    devices: dict[tuple[Entry, int], list[str]] = defaultdict(list)
    for entry, count in Counter(entries).items():
        for copy in range(count):
            devices[replace(entry, devices=()), copy] += entry.devices
    records = [_record(replace(e, devices=tuple(sorted(ids)))) for (e, _), ids in devices.items()]
    records.sort(key=lambda r: (r["file"], r.get("function", ""), r.get("kernel", ""), str(r)))
    document = {"capdb_baseline": SCHEMA_VERSION, "findings": records}
    write_atomically(path, json.dumps(document, indent=2) + "\n")


def _record(entry: Entry) -> dict[str, Any]:
    return {key: value for key, value in asdict(entry).items() if value not in (None, ())}
