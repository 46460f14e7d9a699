"""The body of a GPU module in TVM's blob: a record for each kernel, and their code."""

from collections.abc import Callable
from typing import NamedTuple

from capdb.facts.vocabulary import Api
from capdb.languages.binary import Cursor, UnreadableError, damaged

_HANDLE = 3


class Record(NamedTuple):
    """How the runtime launches a kernel."""

    buffer_count: int
    scalar_bytes: tuple[int, ...]
    tags: tuple[str, ...]
    """The axes that it binds, without their sizes, and some flags."""


class DeviceModule(NamedTuple):
    api: Api
    code_format: str
    records: dict[str, Record]
    code: tuple[bytes, ...]
    """One piece for all kernels, or one for each record, in their order."""


ReadRecords = Callable[[], dict[str, Record]]
ReadBody = Callable[[Cursor, ReadRecords], tuple[str, dict[str, Record], bytes | dict[str, bytes]]]
"""Returns the format, the records, and the code of all kernels or of each."""


def one_program(cursor: Cursor, records: ReadRecords) -> tuple[str, dict[str, Record], bytes]:
    return cursor.name(), records(), cursor.sized()


def read_device_module(api: Api, read_body: ReadBody, cursor: Cursor) -> DeviceModule:
    """Nothing says whether records end in extra tags, so both layouts are tried."""

    def read(has_extra_tags: bool) -> DeviceModule:
        code_format, records, code = read_body(
            cursor, lambda: cursor.map_of(lambda: _record(cursor, has_extra_tags))
        )
        if not isinstance(code, dict):
            if not code:
                raise damaged(f"its {api} module has no code")
            return DeviceModule(api, code_format, records, (code,))
        if code.keys() != records.keys():
            raise damaged(f"its {api} module does not have code for each kernel")
        return DeviceModule(api, code_format, records, tuple(code[name] for name in records))

    start = cursor.at
    try:
        return read(True)
    except UnreadableError:
        cursor.at = start
        return read(False)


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
