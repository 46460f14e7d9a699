"""WebAssembly: data lies in thousands of segments, with the runs of zeros left out."""

from collections.abc import Iterator

from capdb.languages.binary import (
    MOST_ITEMS,
    MOST_UNPACKED_BYTES,
    damaged,
    require_within,
    too_large,
)

_FUNCTIONS, _CODE, _DATA, _DATA_COUNT = 3, 10, 11, 12
_PASSIVE, _NAMES_ITS_MEMORY = 1, 2
_GLOBAL_GET, _CONSTANTS, _END = 0x23, (0x41, 0x42), b"\x0b"
_TRAILING_ZEROS = 2**16


def matches(head: bytes) -> bool:
    return head.startswith(b"\0asm")


def memory(data: bytes) -> bytearray:
    """The module's memory as it starts, from its first segment on."""
    sections = dict(_sections(data))
    for announcing, announced in ((_FUNCTIONS, _CODE), (_DATA_COUNT, _DATA)):
        if sections.get(announcing, b"").strip(b"\0") and announced not in sections:
            raise damaged("a WebAssembly section that it announces is missing")
    segments = list(_segments(sections.get(_DATA, b"\0")))
    placed = [(address, content) for address, content in segments if address is not None]
    low = min((address for address, _ in placed), default=0)
    high = max((address + len(content) for address, content in placed), default=0)
    if high - low > MOST_UNPACKED_BYTES:
        raise too_large("its data segments spread over", MOST_UNPACKED_BYTES)
    image = bytearray(high - low + _TRAILING_ZEROS)
    for address, content in placed:
        image[address - low : address - low + len(content)] = content
    # Code places passive segments, so each is readable only if it is whole.
    image += b"".join(content for address, content in segments if address is None)
    return image


def _sections(data: bytes) -> Iterator[tuple[int, bytes]]:
    require_within(data, 0, 8, "the WebAssembly header")
    at = 8
    for _ in range(MOST_ITEMS):
        if at == len(data):
            return
        kind = data[at]
        size, at = _number(data, at + 1)
        require_within(data, at, size, "a WebAssembly section")
        yield kind, data[at : at + size]
        at += size
    raise damaged(f"it has over {MOST_ITEMS:,} WebAssembly sections")


def _segments(section: bytes) -> Iterator[tuple[int | None, bytes]]:
    count, at = _number(section, 0)
    if count > min(MOST_ITEMS, len(section)):
        raise damaged(f"it claims {count:,} data segments")
    for _ in range(count):
        kind, at = _number(section, at)
        address = None
        if kind == _NAMES_ITS_MEMORY:
            _, at = _number(section, at)
        if kind != _PASSIVE:
            address, at = _address(section, at)
        size, at = _number(section, at)
        if at + size > len(section):
            raise damaged("a data segment runs past the end of its section")
        yield address, section[at : at + size]
        at += size


def _address(section: bytes, at: int) -> tuple[int, int]:
    value, end = _number(section, at + 1)
    if not section.startswith(_END, end) or section[at] not in (_GLOBAL_GET, *_CONSTANTS):
        raise damaged("a data segment has no plain address")
    # A side module's one segment lies wherever the loader puts it.
    return (0 if section[at] == _GLOBAL_GET else value), end + 1


def _number(data: bytes, at: int) -> tuple[int, int]:
    """An unsigned LEB128, and where it ends."""
    value = shift = 0
    for byte in data[at : at + 10]:
        value |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            return value, at + shift // 7
    raise damaged("a WebAssembly section ends inside a number")
