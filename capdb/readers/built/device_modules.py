"""The body of a GPU module in TVM's blob: a record for each kernel, and their code."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from capdb.facts.vocabulary import Api
from capdb.languages.binary import Cursor, UnreadableError, damaged

_HANDLE = 3
_METAL_VERSION = re.compile(r"\d+\.\d+\.\d+")
_METAL_FORMATS = (b"\5\0\0\0\0\0\0\0metal", b"\10\0\0\0\0\0\0\0metallib")
_SPIRV = b"\x03\x02\x23\x07"


class Record(NamedTuple):
    """How the runtime launches a kernel."""

    buffer_count: int
    scalar_bytes: tuple[int, ...]
    tags: tuple[str, ...]
    """The axes that it binds, without their sizes, and some flags."""


@dataclass(frozen=True)
class DeviceModule:
    api: Api
    code_format: str
    records: dict[str, Record]
    code: tuple[bytes, ...]
    """One piece for all kernels, or one for each record, in their order."""


def read_device_module(api: Api, cursor: Cursor) -> DeviceModule:
    """Nothing says whether records end in extra tags, so both layouts are tried."""
    start = cursor.at
    try:
        return _read(api, cursor, has_extra_tags=True)
    except UnreadableError:
        cursor.at = start
        return _read(api, cursor, has_extra_tags=False)


def _read(api: Api, cursor: Cursor, has_extra_tags: bool) -> DeviceModule:
    def records() -> dict[str, Record]:
        return cursor.map_of(lambda: _record(cursor, has_extra_tags))

    def by_kernel(found: dict[str, Record], pieces: dict[str, bytes]) -> tuple[bytes, ...]:
        if pieces.keys() != found.keys():
            raise damaged(f"its {api} module does not have code for each kernel")
        return tuple(pieces[name] for name in found)

    code_format = "wgsl" if api == Api.WEBGPU else cursor.name()
    if api == Api.METAL and _METAL_VERSION.fullmatch(code_format):
        pieces = cursor.map_of(cursor.sized)
        is_format_next = cursor.data.startswith(_METAL_FORMATS, cursor.at)
        code_format, found = cursor.name() if is_format_next else "", records()
        code_format = code_format or cursor.name()
        return DeviceModule(api, code_format, found, by_kernel(found, pieces))
    found = records()
    if api in (Api.CUDA, Api.OPENCL):
        if not (code := cursor.sized()):
            raise damaged(f"its {api} module has no code")
        return DeviceModule(api, code_format, found, (code,))
    read: Callable[[], bytes] = (lambda: _spirv(cursor)) if api == Api.VULKAN else cursor.sized
    return DeviceModule(api, code_format, found, by_kernel(found, cursor.map_of(read)))


def _record(cursor: Cursor, has_extra_tags: bool) -> Record:
    cursor.name()  # Often empty; the map's key has it.
    arguments = cursor.list_of(lambda: cursor.take(4))
    tags = cursor.list_of(cursor.name)
    if has_extra_tags:
        extra = cursor.list_of(lambda: cursor.number(4))
        if len(extra) not in (0, len(arguments)) or max(extra, default=0) > 0xFF:
            raise damaged("a kernel's record does not match its arguments")
    scalars = tuple(max(bits // 8, 1) for code, bits, *_ in arguments if code != _HANDLE)
    return Record(len(arguments) - len(scalars), scalars, tuple(tags))


def _spirv(cursor: Cursor) -> bytes:
    """A flag and a list of words, which the current layout wraps in a length."""
    is_bare = cursor.data[cursor.at + 12 : cursor.at + 16] == _SPIRV
    shader = cursor if is_bare else cursor.part()
    shader.skip(4)
    return shader.take(4 * shader.number())
