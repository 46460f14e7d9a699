"""Writes an imported device as a descriptor, in the layout of the shipped ones."""

import re
from collections.abc import Mapping
from typing import get_args

import yaml

from capdb.backends import backend_for
from capdb.database.device import Device
from capdb.database.importers.capture import Capture
from capdb.database.importers.parents import architecture
from capdb.database.importers.reconciling import Statement, is_below_guarantee
from capdb.facts.vocabulary import Api, Basis, FeatureName, LimitName

_ORDER = (*get_args(LimitName), *get_args(FeatureName))
_CAP = "all that the runtime asks for"
_PRIVATE = re.compile(
    r"(?i)(?:gpu-|mig-)?[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}\b"  # A UUID.
    r"|(?<![\w)\]/])(?:[a-z]:[\\/]|~?/[\w.]+/)\S*"  # A path.
    r"|local branch:.*?(?=compiler|$)"  # Where Qualcomm built the driver.
)


class _Inline(dict[str, object]):
    """A mapping that is written on one line."""


class _Dumper(yaml.SafeDumper):
    pass


_Dumper.add_representer(
    _Inline, lambda dumper, data: dumper.represent_mapping("tag:yaml.org,2002:map", data, True)
)
_Dumper.add_representer(
    list, lambda dumper, data: dumper.represent_sequence("tag:yaml.org,2002:seq", data, True)
)


def public(text: str) -> str:
    """Without what would identify the machine or its owner."""
    return " ".join(_PRIVATE.sub("", text).split())


def descriptor_text(
    capture: Capture, device_id: str, parent: Device, own: Statement, file_name: str | None
) -> str:
    driver = capture.driver and public(capture.driver)
    title = ", ".join(filter(None, (capture.origin, driver and f"driver {driver}", file_name)))
    source = {"title": title, "url": capture.url, "basis": capture.basis.value}
    caps = {
        name: _Inline(value=_amount(name, value), source=_runtime_source(parent, name), note=_CAP)
        for name, value in own.caps.items()
    }
    name, api = public(capture.label or capture.name), backend_for(capture.api).title
    descriptor = {
        "schema_version": 1,
        "id": device_id,
        "name": name if api.lower() in name.lower() else f"{name}, {api}",
        "vendor": capture.vendor and public(capture.vendor),
        "extends": parent.id,
        "notes": " ".join(f"{_sentence(warning)}." for warning in own.warnings),
        "sources": {"dump": _without_empty(source)},
        "limits": _entries(own.limits, capture, own),
        "features": _entries(own.features, capture, own),
        "codegen": {"limits": caps} if caps else None,
        "target": _target(capture, parent),
    }
    return yaml.dump(
        _without_empty(descriptor), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100
    )


def _runtime_source(parent: Device, limit: str) -> str:
    source = parent.runtime.requests[limit].source
    return next(name for name, each in parent.sources.items() if each == source)


def _sentence(warning: str) -> str:
    """Names such as shared_bytes and capdb keep their case."""
    return re.sub(r"^(the|it|a|no)\b", lambda match: match[0].capitalize(), warning)


def _without_empty(entries: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in entries.items() if value}


def _entries(
    values: Mapping[str, int | None], capture: Capture, own: Statement
) -> dict[str, object]:
    return {name: _entry(name, values[name], capture, own) for name in _ORDER if name in values}


def _entry(name: str, value: int | None, capture: Capture, own: Statement) -> object:
    if value is None:
        return None
    is_limit = not isinstance(value, bool)
    written = _amount(name, value) if is_limit else value
    details = _without_empty(
        {
            "basis": name in capture.inferred and Basis.INFERRED.value,
            "below_guarantee": is_limit and is_below_guarantee(capture.api, name, value),
            "note": own.notes.get(name),
        }
    )
    return _Inline(value=written, **details) if details else written


def _amount(name: str, value: int) -> int | str:
    for unit, size in (("GiB", 2**30), ("MiB", 2**20), ("KiB", 2**10)):
        if name.endswith("_bytes") and value % size == 0 and value < size * 2**14:
            return f"{value // size} {unit}"
    return value


def _target(capture: Capture, parent: Device) -> dict[str, object]:
    target: dict[str, object] = {}
    if arch := architecture(capture):
        target = {"arch": arch}
    elif capture.api in (Api.OPENCL, Api.VULKAN) and "adreno" in capture.name.lower():
        # TVM chooses its schedules for Adreno by these.
        target = {"device": "adreno", "keys": ["adreno", capture.api.value, "gpu"]}
    return {key: value for key, value in target.items() if parent.target_extras.get(key) != value}
