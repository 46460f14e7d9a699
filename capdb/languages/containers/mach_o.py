"""Mach-O: macOS libraries and iOS objects, for one processor or several."""

from capdb.languages.binary import MOST_ITEMS, damaged, require_within, unpack

_THIN, _UNIVERSAL = b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"
_SYMBOL_TABLE, _SEGMENT = 0x2, 0x19
_HEADER_BYTES = 32


def matches(head: bytes) -> bool:
    # Java's class files share the universal magic, and have a version of 45 or more after it.
    return head.startswith(_THIN) or (head.startswith(_UNIVERSAL) and head[4:8] < b"\0\0\0\x20")


def require_whole(data: bytes) -> None:
    if data.startswith(_UNIVERSAL):
        for index in range(unpack(">4xI", data, 0, "the Mach-O header")[0]):
            start, size = unpack(">8xII", data, 8 + 20 * index, "the Mach-O header")
            require_within(data, start, size, "a Mach-O slice")
        return
    (count,) = unpack("<16xI12x", data, 0, "the Mach-O header")
    if count > MOST_ITEMS:
        raise damaged(f"it claims {count:,} Mach-O commands")
    at = _HEADER_BYTES
    for _ in range(count):
        kind, size = unpack("<II", data, at, "a Mach-O command")
        if size < 8:
            raise damaged("a Mach-O command is empty")
        if kind in (_SEGMENT, _SYMBOL_TABLE):
            layout = "<40xQQ" if kind == _SEGMENT else "<16xII"
            start, length = unpack(layout, data, at, "a Mach-O command")
            require_within(data, start, length, "a Mach-O segment")
        at += size
