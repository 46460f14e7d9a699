"""Vulkan Profiles JSON: a set of requirements, or one device as `vulkaninfo --json` saves it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce

from capdb.database.importers.capture import Capture, vendor_of
from capdb.database.importers.values import fields, items, once, version, words
from capdb.database.importers.vulkan import Members, read_device, read_features, read_limits
from capdb.errors import InputError
from capdb.facts.vocabulary import Api, Basis

MOST_PROFILES = 256


@dataclass(frozen=True)
class _Promise:
    """What every device that meets some requirements has."""

    limits: Mapping[str, int] = field(default_factory=dict)
    features: frozenset[str] = frozenset()
    missing: frozenset[str] = frozenset()

    def both(self, other: "_Promise") -> "_Promise":
        limits = dict(self.limits)
        for name, value in other.limits.items():
            limits[name] = max(value, limits.get(name, 0))
        return _Promise(limits, self.features | other.features, self.missing | other.missing)

    def either(self, other: "_Promise") -> "_Promise":
        shared = (name for name in self.limits if name in other.limits)
        limits = {name: min(self.limits[name], other.limits[name]) for name in shared}
        return _Promise(limits, self.features & other.features)


@dataclass(frozen=True)
class _Profile:
    name: str
    settings: Mapping[str, object]
    blocks: Mapping[str, object]
    """The capabilities of the file that it stands in."""
    promises: dict[str, _Promise]
    """Those of the blocks read so far, shared by the file's profiles."""

    def block(self, name: object) -> dict[str, object]:
        if words(name).lower() not in self.blocks:
            raise InputError(f"{self.name} needs the capabilities {words(name)!r}; none are given")
        return fields(self.blocks[words(name).lower()], words(name))

    def promise(self, block: object) -> _Promise:
        name = words(block).lower()
        if name not in self.promises:
            self.promises[name] = _block_promise(self.block(block))
        return self.promises[name]

    def listed(self, key: str) -> Sequence[object]:
        return items(self.settings.get(key), f"{self.name}.{key}")


def is_profiles(data: Mapping[str, object]) -> bool:
    return {"profiles", "capabilities"} <= fields(data, "the file").keys()


def read_profiles(
    data: Mapping[str, object], others: Iterable[Mapping[str, object]] = ()
) -> list[Capture]:
    """One capture for each profile of `data`. The files `others` may hold those they require."""
    own = _profiles(data)
    if not own:
        raise InputError("the file defines no profile")
    known = {p.name.lower(): p for file in (*map(_profiles, others), own) for p in file}
    promises: dict[str, _Promise] = {}
    return [_device(profile) or _requirements(profile, known, promises) for profile in own]


def _profiles(data: Mapping[str, object]) -> list[_Profile]:
    file = fields(data, "the file")
    blocks, profiles = fields(file.get("capabilities"), "capabilities"), once(file.get("profiles"))
    if not isinstance(profiles, Mapping):
        raise InputError("profiles: expected an object with one entry for each profile")
    if len(profiles) > MOST_PROFILES:
        raise InputError(f"it has more than {MOST_PROFILES} profiles")
    promises: dict[str, _Promise] = {}
    return [
        _Profile(words(name), fields(settings, words(name)), blocks, promises)
        for name, settings in profiles.items()
    ]


def _members(block: Mapping[str, object]) -> Members:
    members = Members()
    for part in ("features", "properties"):
        members.add_structures(fields(block.get(part), part))
    return members


def _device(profile: _Profile) -> Capture | None:
    """The profile as one real device, if a tool exported it from one."""
    listed = profile.listed("capabilities")
    if not listed or words(listed[0]).lower() != "device":
        return None
    block = profile.block("device")
    members = _members(block)
    exported = profile.name.upper().startswith(("VP_VULKANINFO", "VP_GPUINFO"))
    if not (exported or {"deviceName", "vendorID"} & members.stated.keys()):
        return None
    from_site = profile.name.upper().startswith("VP_GPUINFO")
    origin = "A profile from vulkan.gpuinfo.org (CC BY 4.0)" if from_site else "vulkaninfo --json"
    capture = read_device(members, fields(block.get("extensions"), "extensions"), origin)
    label = words(profile.settings.get("label"))
    name = members.text("deviceName") or re.split("(?i) driver ", label)[0]
    return replace(
        capture,
        name=name or profile.name,
        vendor=capture.vendor or vendor_of(name),
        url="https://vulkan.gpuinfo.org" if from_site else None,
    )


def _requirements(
    profile: _Profile, known: Mapping[str, _Profile], promises: dict[str, _Promise]
) -> Capture:
    promise = _promise(profile, known, promises, ())
    return Capture(
        name=profile.name,
        api=Api.VULKAN,
        limits=promise.limits,
        features=dict.fromkeys(sorted(promise.features), True),
        origin=f"The Vulkan profile {profile.name}",
        basis=Basis.SPECIFIED,
        api_version=version(profile.settings.get("api-version")),
        label=words(profile.settings.get("label")) or None,
        missing_profiles=tuple(sorted(promise.missing)),
    )


def _promise(
    profile: _Profile,
    known: Mapping[str, _Profile],
    promises: dict[str, _Promise],
    chain: tuple[str, ...],
) -> _Promise:
    if profile.name in chain:
        raise InputError(f"profiles require each other: {' -> '.join((*chain, profile.name))}")
    if profile.name in promises:
        return promises[profile.name]
    total = _Promise()
    for name in map(words, profile.listed("profiles")):
        if len(total.missing) > MOST_PROFILES:
            raise InputError(f"{profile.name} requires more than {MOST_PROFILES} profiles")
        if required := known.get(name.lower()):
            total = total.both(_promise(required, known, promises, (*chain, profile.name)))
        else:
            total = total.both(_Promise(missing=frozenset({name})))
    for entry in profile.listed("capabilities"):
        # A list holds alternatives, of which a device need meet only one.
        choices = entry if isinstance(entry, list) else [entry]
        if offers := [total.both(profile.promise(name)) for name in choices]:
            total = total.both(reduce(_Promise.either, offers))
    promises[profile.name] = total
    return total


def _block_promise(block: Mapping[str, object]) -> _Promise:
    members = _members(block)
    limits = read_limits(members)
    # A required subgroup size is a floor; it says nothing of the largest.
    if sizes := members.numbers("subgroupSize"):
        limits["subgroup_min"] = min(sizes)
    # A feature given as false is not required, which does not make it absent.
    features = frozenset(name for name, needed in read_features(members).items() if needed)
    return _Promise(limits, features)
