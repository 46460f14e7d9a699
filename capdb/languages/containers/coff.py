"""Windows: DLLs, and the COFF objects that they are linked from."""

from capdb.languages.binary import require_within, unpack

_MACHINES = (b"\x64\x86", b"\x64\xaa")  # x86-64 and ARM64
_HEADER_BYTES, _SECTION_BYTES, _SYMBOL_BYTES = 20, 40, 18


def matches(head: bytes) -> bool:
    # Both marks are short enough to begin a text, and no text has a zero byte.
    return head.startswith((b"MZ", *_MACHINES)) and b"\0" in head[:64]


def require_whole(data: bytes) -> None:
    at = unpack("<60xI", data, 0, "the DOS header")[0] + 4 if data.startswith(b"MZ") else 0
    count, symbols, symbol_count, optional = unpack("<2xH4xIIH2x", data, at, "the COFF header")
    for index in range(count):
        entry = at + _HEADER_BYTES + optional + index * _SECTION_BYTES
        size, start = unpack("<16xII", data, entry, "the COFF section table")
        if start:
            require_within(data, start, size, "a COFF section")
    if symbols:
        names = symbols + symbol_count * _SYMBOL_BYTES
        (size,) = unpack("<I", data, names, "the COFF symbol table")
        require_within(data, names, size, "the COFF symbol table")
