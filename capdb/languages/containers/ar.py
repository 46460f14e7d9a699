"""Static libraries, into which MLC-LLM packs several models for Android and iOS."""

from collections.abc import Iterator

from capdb.languages.binary import damaged, require_within

_MAGIC = b"!<arch>\n"
_HEADER_BYTES = 60


def matches(head: bytes) -> bool:
    return head.startswith(_MAGIC)


def members(data: bytes) -> Iterator[bytes]:
    at = len(_MAGIC)
    while at < len(data):
        header = data[at : at + _HEADER_BYTES]
        if header[58:] != b"`\n" or not header[48:58].strip().isdigit():
            raise damaged(f"the archive has no member header at byte {at:,}")
        start, size = at + _HEADER_BYTES, int(header[48:58])
        require_within(data, start, size, "a member of the archive")
        # BSD's ar puts a long name before the content.
        name = header[3:16].strip() if header.startswith(b"#1/") else b""
        yield data[start + (int(name) if name.isdigit() else 0) : start + size]
        at = start + size + size % 2
